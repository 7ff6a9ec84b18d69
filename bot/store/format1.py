"""Brings the entries of format 1 up to date, in a database or from an export.

Format 1 kept no record of dice or of whom an entry was about, and stored bookkeeping as a
sentence. All that is worked out here, once. Lines stay as they were.
"""

from msgspec.structs import replace

from bot.rules.actions import OPPONENT
from bot.rules.mythic.events import effect_of
from bot.store.entry import Category, Dice, Entry
from bot.store.facts import Fact, checks, oracle, points
from bot.store.facts.record import Edit
from bot.store.pieces.fate import Character, Points
from bot.store.pieces.game import Gms
from bot.store.pieces.oracle import Item
from bot.store.values import Person


def upgraded(entry: Entry, root: Entry) -> Entry:
    """Return an entry of format 1 as the present format has it.

    `root` is the first entry of its story, upgraded or not.
    """
    return replace(
        entry,
        fact=_fact(entry, root),
        about=_about(entry, root),
        characters=_characters(entry),
        dice=_dice(entry),
    )


def _fact(entry: Entry, root: Entry) -> Fact:
    fact = entry.fact
    if isinstance(fact, oracle.Event):
        return replace(fact, effect=effect_of(fact.focus))
    # The bookkeeping that answers a prompt.
    if isinstance(fact, Edit) and entry.root != entry.number and entry.changes:
        before, after = entry.changes[0].before, entry.changes[0].after
        is_compel = isinstance(root.fact, points.Compel)
        if is_compel and isinstance(before, Points) and isinstance(after, Points):
            return points.CompelAnswer(after.points > before.points, before.points, after.points)
        if isinstance(item := after or before, Item):
            return oracle.ListChange(item.list, item.name, item.weight if after else 0)
    return fact


def _about(entry: Entry, root: Entry) -> tuple[Person, ...]:
    match root.fact:
        case checks.Request(player=player) | points.Compel(player=player):
            return (player,)
        case checks.Check(opponent=Person() as opponent):
            fact = entry.fact
            sided = isinstance(fact, checks.Invoke | checks.Accept) and fact.side == OPPONENT
            defends = sided or isinstance(fact, checks.Defence | checks.Applied)
            return (opponent, root.author) if defends else (root.author, opponent)
    return tuple(dict.fromkeys(_changed_for(root))) or (root.author,)


def _changed_for(entry: Entry) -> list[Person]:
    people: list[Person] = []
    for change in entry.changes if entry.category is not Category.CHECK else ():
        match change.before, change.after:
            case _, Points(player=player):
                people.append(player)
            case (_, Character(owner=owner)) | (Character(owner=owner), _):
                people.append(owner)
            case Gms(named=before), Gms(named=after):
                moved = [gm for gm in (*before, *after) if (gm in before) != (gm in after)]
                people += [Person(gm.id, gm.name) for gm in moved if not gm.role]
    return people


def _characters(entry: Entry) -> tuple[str, ...]:
    rolled = isinstance(entry.fact, checks.Check | checks.Defence) and entry.fact.throw.character
    sheets = (change.after or change.before for change in entry.changes)
    names = [rolled or "", *(sheet.name for sheet in sheets if isinstance(sheet, Character))]
    return tuple(dict.fromkeys(filter(None, names)))


def _dice(entry: Entry) -> tuple[Dice, ...]:
    typed: list[Dice] = []
    draws: list[oracle.Draw | None] = []
    match entry.fact:
        case oracle.Fate(d100=face):
            typed = [Dice(100, (face,))]
        case oracle.Oracle(d10=face):
            typed = [Dice(10, (face,))]
        case oracle.SceneStart(d10=int() as face, adjustments=adjustments):
            # Only the first: the dice after it were rerolled until they fitted, unrecorded.
            typed, draws = [Dice(10, (face,))], [*adjustments[:1]]
        case checks.Check(throw=throw) | checks.Defence(throw=throw):
            typed = [Dice(3, throw.faces, fate=True)]
        case checks.Invoke(faces=tuple() as faces):
            typed = [Dice(3, faces, fate=True)]
        case oracle.Event(rolled=rolled, target=target, words=words):
            draws = [rolled, target, *words]
        case oracle.Drawn(draws=drawn):
            draws = [*drawn]
    # A table numbered from 0 shows 0 for one of its die's faces.
    on_tables = [Dice(each.die, (each.face or each.die,)) for each in draws if each and each.die]
    return (*(() if entry.by_hand else typed), *on_tables)
