"""Finding, showing and changing a counter. A character's are on their sheet."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from msgspec.structs import replace

from bot import limits, text
from bot.engine import held_commands
from bot.engine.context import GameContext
from bot.engine.held_commands import Command, Doubt
from bot.engine.piece_kinds import Limit, Mentions, PieceKind, VoidRules
from bot.engine.stories import Story, StoryKind, Transaction
from bot.errors import Refusal
from bot.features.characters import lookup, ownership, sheet_changes
from bot.features.characters.records import Character, Counter, CounterSet, Tally
from bot.store import log
from bot.store.entry import Audience, Category

PARTY = "party"
_TYPO = 0.65
# These are spent, so there must be enough. Any other, such as hit points, stops at 0.
_SPENT = re.compile(r"\b(?:blood(?:pool)?(?! bond)|vitae|willpower|experience|xp)\b")
_VALUE = re.compile(r"(?P<sign>[-+−])? ?(?P<number>[0-9]{1,4})(?: ?/ ?(?P<most>[0-9]{1,4}))?")


@dataclass(frozen=True)
class Found:
    """A counter, with the sheet or the piece that holds it. A new one has no `tally`."""

    name: str
    tally: Tally | None = None
    sheet: Character | None = None
    piece: Counter | None = None

    @property
    def character(self) -> str:
        """Return whose it is, or nothing if it is the game's."""
        return self.sheet.name if self.sheet else ""

    @property
    def holder(self) -> int:
        """Return the id of its character, or the number of the entry that made it."""
        return self.sheet.id if self.sheet else self.piece.origin if self.piece else 0


class SetCounter(Command, frozen=True):
    """/counter with a value or a most."""

    name: str
    value: str | None
    most: int | None
    character: str | None
    secret: bool
    confirmed: bool = False
    # Make it, although its name is nearly another's.
    insists: bool = False

    def run(self, tx: Transaction) -> Story:
        """Make, change or remove the counter."""
        if len(sheets := named_characters(tx, self.character or "")) > 1:
            return self._change_all(tx, sheets)
        found = find(tx, self.name, sheets[0].name if sheets else None, secret=self.secret)
        if not (found.tally or self.insists) and (near := _near_miss(tx, found)):
            meant = replace(self, name=near.name, character=near.character)
            choices = {f"Use {text.label(near.name, held_commands.NAME_ON_BUTTON)}": meant}
            choices["Make a new one"] = replace(self, insists=True)
            raise Doubt(f"There is no {found.name} yet. Did you mean {near.name}?", choices)
        if self.secret and not audience_of(tx, found).user and (found.sheet or found.piece):
            if found.sheet:
                whose = found.sheet.name
                raise Refusal(f"{whose}'s counters follow their sheet. To hide them, hide it.")
            raise Refusal(f"{found.name} is public already. Only a new counter can be secret.")
        story = change(tx, found, self.value, self.most, secret=self.secret)
        if found.sheet and not (found.tally or found.sheet.hidden or self.confirmed):
            held_commands.confirm_sharing(
                tx, "a character's counter", replace(self, confirmed=True)
            )
        return story

    def _change_all(self, tx: Transaction, sheets: list[Character]) -> Story:
        """Change several characters' counters in one story, which one void takes back."""
        if self.secret or any(sheet.hidden for sheet in sheets):
            raise Refusal("Several counters change in the open. Change a hidden one by itself.")
        every = [find(tx, self.name, sheet.name, secret=False) for sheet in sheets]
        story, passed = None, []
        for found in every:
            try:
                story = change(tx, found, self.value, self.most, on=story)
            except _Unchanged as unchanged:
                passed.append(unchanged)
        if story is None:
            raise passed[0]
        if any(not found.tally for found in every) and not self.confirmed:
            confirmed = replace(self, confirmed=True)
            held_commands.confirm_sharing(tx, "a character's counter", confirmed)
        changed = {fact.character for fact in story.every(CounterSet)}
        if same := ", ".join(sheet.name for sheet in sheets if sheet.name not in changed):
            tx.add_note(f"Unchanged, with no such counter or no room in it: {same}.")
        return story


class _Unchanged(Refusal):
    """There is no such counter to move, or it is at that value already."""


def named_characters(tx: Transaction, typed: str) -> list[Character]:
    """Return the characters that a text names: none, one, "Mara; Silas", or the party."""
    if sheet := tx.named(Character, text.one_line(typed)):
        return [sheet]
    found = list[Character]()
    for name in filter(None, map(text.one_line, typed.split(";" if ";" in typed else ","))):
        if text.fold(name).removeprefix("the ") != PARTY:
            found.append(lookup.find_character(tx, name, Character))
        elif party := ownership.player_characters(tx, Character):
            found += party
        else:
            raise Refusal("There is no player character yet. /character set makes one.")
    return list({sheet.id: sheet for sheet in found}.values())


def of_game(tx: Transaction, audience: Audience) -> list[Counter]:
    """Return the game's own counters that an audience can see."""
    return log.visible_pieces(tx.db, tx.game, tx.get_all(Counter), audience)


def visible(tx: Transaction) -> list[Found]:
    """Return every counter that this person may use here, the game's first.

    Another private thread's are left out even for a GM, since each thread has its own names.
    """
    found, here = [], tx.channel_audience.thread
    for counter in of_game(tx, tx.user_audience):
        if _readers(tx, counter).thread in (None, here):
            found.append(Found(counter.name, counter.tally, piece=counter))
    for sheet in tx.get_all(Character):
        shown = ownership.visible_sheet(tx, sheet).counters
        found += [Found(name, tally, sheet) for name, tally in shown.items()]
    return found


def _readers(game: GameContext, counter: Counter) -> Audience:
    made = log.get(game.db, game.game, counter.origin)
    return made.audience if made else Audience()


def find(tx: Transaction, name: str, character: str | None, *, secret: bool) -> Found:
    """Return the counter that is meant: the game's, or else this person's own character's."""
    name = text.name(name)
    named = [found for found in visible(tx) if text.fold(found.name) == text.fold(name)]
    if character:
        sheet = lookup.find_character(tx, character, Character)
        if sheet.hidden:
            lookup.require_control(tx, sheet)
        return next((found for found in named if found.sheet == sheet), Found(name, sheet=sheet))
    if games := [(found, _readers(tx, found.piece)) for found in named if found.piece]:
        # Of several, take the one that is as secret as was asked, and then this thread's own.
        return min(games, key=lambda pair: (bool(pair[1].user) != secret, not pair[1].thread))[0]
    own = [found for found in named if found.sheet and found.sheet.owner.id == tx.person.id]
    if len(own) == 1:
        return own[0]
    # A player can make no counter for the game, so they mean one of their own.
    if not own and not tx.is_narrator and ownership.owned_by(tx, tx.person, Character):
        return Found(name, sheet=lookup.find_character(tx, None, Character))
    if named:
        whose = ", ".join(found.character for found in (own or named)[:5])
        raise Refusal(f"Say whose {named[0].name} with character: {whose}.")
    return Found(name)


def _near_miss(tx: Transaction, new: Found) -> Found | None:
    """Return a counter that `find` would have given, had the name been typed a little otherwise."""
    within = {
        each.name: each
        for each in visible(tx)
        if each.sheet == new.sheet
        or (not new.sheet and each.sheet and each.sheet.owner.id == tx.person.id)
    }
    return within.get(text.nearest(new.name, within, _TYPO) or "")


def name_tag(name: str) -> str:
    """Return a short code for a counter's name, for the ids of its buttons."""
    return text.tag(text.fold(name))


def step(tx: Transaction, holder: str, tag: str, by: str) -> Story:
    """Add to the counter that a button stands for, or take from it."""
    for found in visible(tx):
        if (str(found.holder), name_tag(found.name)) == (holder, tag):
            return change(tx, found, by, None)
    raise Refusal("That counter is gone, or hidden from you.")


def audience_of(tx: Transaction, found: Found) -> Audience:
    """Return who may read a change to a counter."""
    if found.sheet and found.sheet.hidden:
        return ownership.secret_audience(tx, found.sheet)
    readers = _readers(tx, found.piece) if found.piece else Audience()
    return tx.channel_audience if readers == Audience() else readers


def change(
    tx: Transaction,
    found: Found,
    value: str | None,
    most: int | None,
    *,
    secret: bool = False,
    on: Story | None = None,
) -> Story:
    """Give a counter a new value or most, or remove it. With `on`, it is a step of that story."""
    if not (found.sheet and ownership.controls(tx, found.sheet)):
        tx.require_narrator("change a counter that isn't their own character's")
    typed = text.one_line(value or "")
    after = _after(tx, found, typed, most)
    _store(tx, found, after)
    fact = CounterSet(found.name, found.tally, after, found.character, moved=typed[:1] in "+-−")
    was = f"It was {found.tally}" if found.tally else ""
    audience = audience_of(tx, found)
    if secret and not (found.piece or found.sheet):
        audience = tx.gms_audience if tx.is_gm else tx.audience(secret)
    return tx.record(
        Category.COUNTER,
        fact,
        describe(fact.name, fact.character, after),
        was,
        on=on,
        secret=audience,
        about=[found.sheet.owner] if found.sheet else [],
        characters=[found.sheet.ref] if found.sheet else [],
    )


def _after(tx: Transaction, found: Found, typed: str, most: int | None) -> Tally | None:
    had = found.tally or Tally(0)
    if typed.lower() == "none":
        if not found.tally:
            raise unknown(tx, found)
        return None
    if not (read := _VALUE.fullmatch(typed or "+0")):
        raise Refusal(
            f"A value is a number up to {limits.COUNTER:,}, +1, -2, or none to remove it."
        )
    if read["sign"] and not found.tally and typed and most is None:
        raise unknown(tx, found)
    if read["most"]:
        most = int(read["most"])
    elif most is None:
        most = had.most
    if most is not None and not 1 <= most <= limits.COUNTER:
        raise Refusal(f"A counter's max is 1 to {limits.COUNTER:,}, not {most}.")
    number, top = int(read["number"]), most or limits.COUNTER
    wanted = had.value + (number if read["sign"] == "+" else -number) if read["sign"] else number
    if wanted < 0 and _SPENT.search(text.fold(found.name)):
        has = describe(found.name, found.character, had).removesuffix(": full")
        raise Refusal(f"{has} is not enough to spend {number}. Nothing was changed.")
    after = Tally(min(max(wanted, 0), top), most)
    if after == found.tally:
        raise _Unchanged(f"Nothing was changed. {describe(found.name, found.character, after)}.")
    if after.value != wanted:
        whose = f"{found.character}'s" if found.sheet else "It"
        tx.add_note(f"{whose} stops at {after.value}, and not {wanted}.")
    return after


def unknown(tx: Transaction, found: Found) -> Refusal:
    """Return the refusal for a counter that doesn't exist."""
    names = [each.name for each in visible(tx)]
    way_out = "Give it a value, such as 0, to make it."
    return _Unchanged(str(text.unknown("counter", found.name, names, way_out)))


def _store(tx: Transaction, found: Found, after: Tally | None) -> None:
    held = len(found.sheet.counters if found.sheet else tx.get_all(Counter))
    if not found.tally and held >= limits.COUNTERS:
        raise Refusal(f"A game or a sheet has up to {limits.COUNTERS} counters. Remove one first.")
    if sheet := found.sheet:
        every = sheet.counters | {found.name: after}
        tx.change(sheet, replace(sheet, counters={k: v for k, v in every.items() if v}))
    else:
        origin = found.piece.origin if found.piece else tx.next_number
        tx.change(found.piece, Counter(found.name, origin, after) if after else None)


def describe(name: str, character: str, tally: Tally | None) -> str:
    """Say how a counter stands, such as "Alarm 4/4: full"."""
    called = f"{character}'s {name}" if character else name
    if tally is None:
        return f"{called} is removed"
    return f"{called} {tally}{': full' if tally.value == tally.most else ''}"


def _headline(story: Story) -> str:
    fact, count = story.first(CounterSet), len(story.every(CounterSet))
    if count > 1:
        return f"{fact.name} changes for {count} characters"
    return describe(fact.name, fact.character, fact.after)


KIND = StoryKind(
    roots=(CounterSet,),
    steps=(CounterSet,),
    headline=_headline,
)


def _describe_void(was: Counter | None, now: Counter | None, named: Mentions) -> Iterator[str]:
    if was and now and was.tally != now.tally:
        yield f"{now.name} {was.tally} → {now.tally}"


def _name_if_shared(game: GameContext, counter: Counter) -> str:
    alike = (one for one in game.get_all(Counter) if text.fold(one.name) == text.fold(counter.name))
    readers = [_readers(game, one) for one in alike]
    return counter.name if readers.count(_readers(game, counter)) > 1 else ""


PIECE_KIND = PieceKind[Counter](
    type=Counter,
    voids=VoidRules(is_reset_by=sheet_changes.sets_counters),
    is_valid=lambda counter: counter.tally.is_valid,
    describe_void=_describe_void,
    limit=lambda game, counter, audience: Limit(
        len(game.get_all(Counter)), limits.COUNTERS, counter.name, "/counter value:none"
    ),
    shared_name=_name_if_shared,
)
