"""Who is in the running conflict, and how they stand."""

from msgspec.structs import replace

from bot import limits, text
from bot.errors import Refusal
from bot.play.engine.stories import Story, Transaction
from bot.play.fate.characters import mobs, ownership
from bot.rules import contests, health, traits, v20
from bot.rules.systems import System
from bot.store import away, log
from bot.store.entry import Category
from bot.store.facts.conflicts import ConflictStart, Joined, Left
from bot.store.pieces.conflicts import Conflict, Fighter
from bot.store.pieces.fate import Character
from bot.store.pieces.game import Settings
from bot.store.values import Person

PARTY = "The party"
# What a nameless NPC is likely to have, by Fate Core's three qualities, and what fells the best.
NAMELESS_RATINGS, NAMELESS_FALLS_AT = (1, 2, 3), 3
# Close enough to be a slip of the thumb, where a new name would be allowed.
_TYPO = 0.8
# So that the score of the largest contest fits on a card.
_SHORT = 30


def running(tx: Transaction) -> Conflict | None:
    """Return the running conflict or contest, if there is one."""
    conflict = tx.get_single(Conflict)
    return conflict if conflict.origin else None


def conflict_story(tx: Transaction) -> Story:
    """Return the story of the running conflict, or refuse if there is none."""
    origin = tx.get_single(Conflict).origin
    root = log.get(tx.db, tx.game, origin) if origin else None
    if root is None or not isinstance(root.fact, ConflictStart):
        raise Refusal("No conflict is running. /conflict start begins one.")
    return tx.story_of(root)


def is_out(tx: Transaction, fighter: Fighter) -> bool:
    """Return whether a fighter has been taken out."""
    sheet = tx.get(Character, fighter.name)
    return sheet.taken_out or health.is_incapacitated(sheet.wounds) if sheet else fighter.taken_out


def is_mob(tx: Transaction, name: str) -> bool:
    """Return whether this is the name of a mob."""
    sheet = tx.get(Character, name)
    return bool(sheet and sheet.is_mob)


def standing(tx: Transaction) -> list[Fighter]:
    """Return the fighters who can still take a turn, highest initiative first."""
    able = (each for each in tx.get_all(Fighter) if not is_out(tx, each))
    return sorted(able, key=lambda each: -(each.initiative or 0))


def present(tx: Transaction) -> list[Fighter]:
    """Return the standing fighters whose players are not away, unless all of them are."""
    every, absent = standing(tx), away.players(tx.db, tx.game)
    here = [each for each in every if each.is_party or player_of(tx, each).id not in absent]
    return here or every


def nameless(tx: Transaction, name: str) -> Fighter | None:
    """Return the NPC of this name who is in the conflict with no sheet, if there is one."""
    fighter = tx.get(Fighter, name) if name and not tx.get(Character, name) else None
    return None if fighter and fighter.is_party else fighter


def side_of(tx: Transaction, name: str) -> Fighter | None:
    """Return the fighter that a character rolls as: themselves, or in a contest, their party."""
    if not name:
        return None
    if own := tx.get(Fighter, name):
        return own
    party, sheet = tx.get(Fighter, PARTY), tx.get(Character, name)
    is_member = party and party.is_party and sheet and ownership.is_player_character(tx, sheet)
    return party if is_member else None


def played_by(tx: Transaction, player: Person) -> list[str]:
    """Return a player's characters who are standing in the conflict."""
    found = []
    for each in standing(tx):
        if each.is_party:
            found += [
                one.name for one in ownership.player_characters(tx) if one.owner.id == player.id
            ]
        elif player_of(tx, each).id == player.id:
            found.append(each.name)
    return list(dict.fromkeys(found))


def conceded(tx: Transaction) -> set[str]:
    """Return who has conceded the running conflict, and has not been brought back in."""
    steps = conflict_story(tx).every(Left) if running(tx) else []
    left = {each.name: each.conceded for each in steps}
    return {name for name, gave_up in left.items() if gave_up and not tx.get(Fighter, name)}


def player_of(tx: Transaction, fighter: Fighter) -> Person:
    """Return who plays a fighter now. A sheet may have changed hands since they joined."""
    sheet = tx.get(Character, fighter.name)
    return ownership.player_of(tx, sheet) if sheet else fighter.player


def names(tx: Transaction) -> list[str]:
    """Return the name of everyone in the conflict."""
    return [each.name for each in tx.get_all(Fighter)]


def targets(tx: Transaction) -> list[str]:
    """Return whom this person might aim at: the conflict first, and their own characters last."""
    sheets = [each for each in tx.get_all(Character) if not each.taken_out]
    owners = {each.name: each.player for each in standing(tx) if not each.is_party}
    owners |= {each.name: ownership.player_of(tx, each) for each in sheets}
    return sorted(owners, key=lambda name: owners[name].id == tx.person.id)


def find(tx: Transaction, name: str) -> Fighter:
    """Return the fighter with this name, or refuse."""
    name = text.name(name)
    if fighter := tx.get(Fighter, name):
        return fighter
    raise text.unknown("one in the conflict", name, names(tx), "/conflict add brings them in.")


def near_miss(tx: Transaction, name: str) -> str | None:
    """Return a known name that this new one may be a slip for. Guard 2 is no slip for Guard 1."""
    close = text.nearest(name, [*names(tx), *(each.name for each in tx.get_all(Character))], _TYPO)
    digits = str.maketrans("", "", "0123456789 ")
    numbered = close and text.fold(close).translate(digits) == text.fold(name).translate(digits)
    return None if numbered else close


def enter(tx: Transaction, name: str, zone: str = "") -> Fighter:
    """Put a character, or a name with no sheet, in the conflict. The caller writes the entry."""
    if len(tx.get_all(Fighter)) >= limits.IN_CONFLICT:
        raise Refusal(f"A conflict holds up to {limits.IN_CONFLICT}. Make some of them a mob.")
    sheet = tx.get(Character, name)
    fighter = Fighter(name, tx.person, zone)
    if sheet:
        fighter = Fighter(sheet.name, sheet.owner, zone, came_with=tuple(sheet.consequences))
    if tx.get_single(Settings).system is System.V20 and not tx.get_single(Conflict).contest:
        rated, wounds = (sheet.skills, sheet.wounds) if sheet else ({}, {})
        speed = traits.rating(rated, "Dexterity") + traits.rating(rated, "Wits")
        fighter = replace(fighter, initiative=speed - health.penalty(wounds) + tx.roller(v20.SIDES))
    tx.change(None, fighter)
    return fighter


def initiatives(tx: Transaction) -> str:
    """Return the order of initiative as a sentence, or nothing if none was rolled."""
    rolled = (each for each in standing(tx) if each.initiative is not None)
    order = ", ".join(f"{text.clip(each.name, _SHORT)} {each.initiative}" for each in rolled)
    return order and f"Initiative: {order}."


def join(tx: Transaction, name: str, zone: str = "") -> Story:
    """Bring someone in, or move one who is in already."""
    conflict, before = conflict_story(tx), tx.get(Fighter, name)
    if before:
        tx.change(before, fighter := replace(before, zone=zone))
    else:
        fighter = enter(tx, name, zone)
    fact = Joined(fighter.name, zone, moved=before is not None, mob=is_mob(tx, name))
    return _record(tx, conflict, fighter, fact)


def leave(tx: Transaction, fighter: Fighter, *, conceded: bool = False) -> Story:
    """Take someone out of the turn order. The caller has passed on any turn of theirs."""
    conflict = conflict_story(tx)
    tx.change(fighter, None)
    return _record(tx, conflict, fighter, Left(fighter.name, conceded, is_mob(tx, fighter.name)))


def describe(fact: Joined | Left) -> str:
    """Say in a few words who joined, moved or left."""
    if isinstance(fact, Left):
        does = "concedes" if fact.conceded else "leaves"
    else:
        does = ("moves" if fact.moved else "joins") + (fact.zone and f" ({fact.zone})")
    return mobs.agree(f"{fact.name} {does}", fact.name, fact.mob)


def victories(tx: Transaction) -> dict[str, int]:
    """Return each side's victories in a contest.

    An exchange counts as soon as everyone has rolled, and follows invokes.
    """
    fighters, exchange = standing(tx), tx.get_single(Conflict).exchange
    score = {each.name: each.victories for each in fighters}
    if all(each.acted == exchange for each in present(tx)):
        efforts = {f.name: (f.effort.total, f.effort.difficulty) for f in fighters if f.effort}
        if won := contests.victor(efforts):
            score[won[0]] += won[1]
    return score


def winners(tx: Transaction) -> list[str]:
    """Return whoever has won the contest."""
    return _winners(victories(tx))


def score(tx: Transaction) -> str:
    """Return a contest's victories, as a sentence."""
    tally = victories(tx)
    marked = ", ".join(f"{text.clip(name, _SHORT)} {won}" for name, won in tally.items())
    return " ".join([f"Victories: {marked}.", *(f"{name} wins." for name in _winners(tally))])


def _winners(tally: dict[str, int]) -> list[str]:
    return [name for name, marked in tally.items() if marked >= contests.VICTORIES]


def _record(tx: Transaction, conflict: Story, fighter: Fighter, fact: Joined | Left) -> Story:
    about, named = [fighter.player], [fighter.name]
    is_new = isinstance(fact, Joined) and not fact.moved and fighter.initiative is not None
    rolled = f"Initiative {fighter.initiative}" if is_new else ""
    return tx.record(
        Category.CONFLICT, fact, describe(fact), rolled, on=conflict, about=about, characters=named
    )
