"""Finding, showing and changing a counter. A character's are on their sheet."""

import re
from dataclasses import dataclass

from msgspec.structs import replace

from bot import limits, text
from bot.errors import Refusal
from bot.play.engine import held_commands
from bot.play.engine.held_commands import Command, Doubt
from bot.play.engine.piece_kinds import MergeRules, PieceKind, say_nothing, show_whole
from bot.play.engine.stories import Story, StoryKind, Transaction, any_order, no_moves
from bot.play.fate.characters import lookup, ownership
from bot.store import log
from bot.store.entry import Audience, Category
from bot.store.facts.counters import CounterSet
from bot.store.pieces.counters import Counter, Tally
from bot.store.pieces.fate import Character

_TYPO, _ON_BUTTON = 0.65, 50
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
        found = find(tx, self.name, self.character)
        if not (found.tally or self.insists) and (near := _near_miss(tx, found)):
            meant = replace(self, name=near.name, character=near.character)
            choices = {f"Use {text.label(near.name, _ON_BUTTON)}": meant}
            choices["Make a new one"] = replace(self, insists=True)
            raise Doubt(f"There is no {found.name} yet. Did you mean {near.name}?", choices)
        if self.secret and not audience_of(tx, found).user and (found.sheet or found.piece):
            raise Refusal(
                "Only a new counter of the game's own can be made secret. "
                "A character's is as secret as their sheet."
            )
        story = change(tx, found, self.value, self.most, secret=self.secret)
        if found.sheet and not (found.tally or found.sheet.hidden or self.confirmed):
            held_commands.confirm_sharing(
                tx, "a character's counter", replace(self, confirmed=True)
            )
        return story


def of_game(tx: Transaction, audience: Audience) -> list[Counter]:
    """Return the game's own counters that an audience can see."""
    return log.visible_pieces(tx.db, tx.game, tx.get_all(Counter), audience)


def visible(tx: Transaction) -> list[Found]:
    """Return every counter that this person may see, the game's first."""
    found = [Found(each.name, each.tally, piece=each) for each in of_game(tx, tx.user_audience)]
    for sheet in tx.get_all(Character):
        shown = ownership.visible_sheet(tx, sheet).counters
        found += [Found(name, tally, sheet) for name, tally in shown.items()]
    return found


def find(tx: Transaction, name: str, character: str | None) -> Found:
    """Return the counter that is meant: the game's, or else this person's own character's."""
    name, sheet = text.name(name), lookup.find_character(tx, character) if character else None
    named = [each for each in visible(tx) if text.fold(each.name) == text.fold(name)]
    if sheet and sheet.hidden:
        lookup.find_controlled(tx, sheet.name)
    if sheet:
        return next((each for each in named if each.sheet == sheet), Found(name, sheet=sheet))
    own = [each for each in named if each.sheet and each.sheet.owner.id == tx.person.id]
    meant = [each for each in named if each.piece][:1] or own
    if len(meant) == 1:
        return meant[0]
    if named:
        whose = ", ".join(each.character for each in (own or named)[:5])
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


def button_tag(name: str, character: str) -> str:
    """Return a short code for a counter, for the ids of its buttons."""
    return text.tag(text.fold(f"{character}/{name}"))


def step(tx: Transaction, tag: str, by: str) -> Story:
    """Add to the counter that a button stands for, or take from it."""
    for each in visible(tx):
        owners = [each.character, *(each.sheet.former_names if each.sheet else ())]
        if tag in (button_tag(each.name, owner) for owner in owners):
            return change(tx, each, by, None)
    raise Refusal("That counter is gone, or hidden from you.")


def audience_of(tx: Transaction, found: Found) -> Audience:
    """Return who may read a change to a counter."""
    if found.sheet and found.sheet.hidden:
        return ownership.secret_audience(tx, found.sheet)
    made = log.get(tx.db, tx.game, found.piece.origin) if found.piece else None
    return made.audience if made and made.audience != Audience() else tx.audience(False)


def change(
    tx: Transaction, found: Found, value: str | None, most: int | None, *, secret: bool = False
) -> Story:
    """Give a counter a new value or most, or remove it."""
    if not (found.sheet and ownership.controls(tx, found.sheet)):
        tx.require_narrator("change a counter that isn't their own character's")
    after = _after(tx, found, text.one_line(value or ""), most)
    _store(tx, found, after)
    fact = CounterSet(found.name, found.tally, after, found.character)
    was = f"It was {found.tally}" if found.tally else ""
    audience = audience_of(tx, found)
    if secret and not (found.piece or found.sheet):
        audience = tx.gms_audience if tx.is_gm else tx.audience(secret)
    return tx.record(
        Category.COUNTER,
        fact,
        describe(fact.name, fact.character, after),
        was,
        secret=audience,
        about=[found.sheet.owner] if found.sheet else [],
        characters=[found.character],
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
    after = Tally(min(max(wanted, 0), top), most)
    if after == found.tally:
        raise Refusal(f"Nothing was changed. {describe(found.name, found.character, after)}.")
    if after.value != wanted:
        tx.note = f"It stops at {after.value}, and not {wanted}."
    return after


def unknown(tx: Transaction, found: Found) -> Refusal:
    """Return the refusal for a counter that doesn't exist."""
    names = [each.name for each in visible(tx)]
    return text.unknown("counter", found.name, names, "Give it a value, such as 0, to make it.")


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
    fact = story.first(CounterSet)
    return describe(fact.name, fact.character, fact.after)


KIND = StoryKind(
    roots=(CounterSet,), steps=(), headline=_headline, moves=no_moves, is_valid=any_order
)
PIECE_KIND = PieceKind(
    type=Counter,
    merge=MergeRules(),
    is_valid=lambda each: each.tally.is_valid,
    # A secret counter's name must stay out of a void's line.
    describe_void=say_nothing,
    for_players=show_whole,
)
