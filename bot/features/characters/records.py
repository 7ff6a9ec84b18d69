"""What is stored about characters and counters."""

from collections.abc import Collection, Iterable, Mapping
from typing import Annotated, ClassVar, Self

from msgspec import Meta
from msgspec.structs import replace

from bot import limits
from bot.store.records import BaseFact, BasePiece, NamedPiece
from bot.store.values import LINES, Count, Name, Number, Person, Record, SideIndex
from bot.text import fold

Amount = Annotated[int, Meta(ge=0, le=limits.COUNTER)]
# Longer than anyone may type, since a converted sheet keeps here what has no place on it.
Notes = Annotated[str, Meta(max_length=5 * limits.PROSE, pattern=LINES, extra={"words": True})]


class Tally(Record, frozen=True):
    """A counter's value, and the most that it may reach if there is a most."""

    amounts: ClassVar[Collection[str]] = ("value",)

    value: Amount
    most: Amount | None = None

    @property
    def is_valid(self) -> bool:
        """Return whether its value is within its most."""
        return self.most is None or self.value <= self.most

    def __str__(self) -> str:
        """Return it as "3/4", or as "3"."""
        return str(self.value) if self.most is None else f"{self.value}/{self.most}"


class Counter(BasePiece, frozen=True):
    """One of the game's own counters. It is as secret as `origin`, the entry that made it."""

    name: Name
    origin: Number
    tally: Tally

    @property
    def identity(self) -> str:
        """Return the entry that made it."""
        return str(self.origin)


class Character(NamedPiece, frozen=True):
    """What every character has. Each game system stores a subclass, with its own sheet's fields.

    A subclass must say what is `rated`, and how to `write` and show it. The rest has defaults.
    """

    key_prefix: ClassVar[str] = "character"
    # Where a pasted line that had no place can be moved to, such as "Aspect".
    places: ClassVar[tuple[str, ...]] = ()

    owner: Person
    npc: bool = False
    # An NPC is the GMs', unless this makes it its owner's.
    run_by_owner: bool = False
    # Players see its name and its harm, and nothing else.
    hidden: bool = False
    notes: Notes = ""
    counters: Annotated[dict[Name, Tally], Meta(max_length=limits.COUNTERS)] = {}
    # Each named roll's formula.
    rolls: Annotated[dict[Name, Name], Meta(max_length=limits.NAMED_ROLLS)] = {}

    def counter_named(self, name: str) -> str | None:
        """Return the name of one of its counters as the sheet spells it."""
        return next((known for known in self.counters if fold(known) == fold(name)), None)

    def for_players(self) -> Self:
        """Return the sheet without whatever only its owner and the GMs may see."""
        return self.without_secrets() if self.hidden else self

    def without_secrets(self) -> Self:
        """Return the sheet without all that hiding it would hide."""
        return replace(self, notes="", counters={}, rolls={})

    # How it stands.

    @property
    def rated(self) -> Mapping[str, int]:
        """Return its skills or traits, with their ratings."""
        raise NotImplementedError

    @property
    def is_valid(self) -> bool:
        """Return whether its fields agree with one another."""
        return all(tally.is_valid for tally in self.counters.values())

    @property
    def is_out(self) -> bool:
        """Return whether it is too badly hurt to take a turn."""
        return False

    @property
    def headcount(self) -> int:
        """Return how many nameless NPCs it stands for, or 0 for an ordinary character."""
        return 0

    @property
    def lasting_harm(self) -> tuple[str, ...]:
        """Return a key for each injury that it would bring into a conflict."""
        return ()

    # In words.

    def write(self) -> str:
        """Return the sheet as the text of its form, without its notes, counters and rolls."""
        raise NotImplementedError

    def sections(self, holdings: str) -> dict[str, list[str]]:
        """Return its page's rows of Markdown by heading. The first heading is "", for the top."""
        raise NotImplementedError

    def parts(self) -> dict[str, str]:
        """Return a few words for each part of it, by label, to show what an edit changed."""
        raise NotImplementedError

    def lost_in(self, after: "Character") -> list[str]:
        """Return what an edit has taken off the sheet."""
        kept = set(map(fold, after.rated))
        return [
            f"{name} {rating:+}" for name, rating in self.rated.items() if fold(name) not in kept
        ]

    def unrated_lines(self) -> list[str]:
        """Return all but its ratings as lines, for the notes of a sheet of another system."""
        return []

    def with_line(self, place: str, line: str) -> Self:
        """Return the sheet with a line added to one of its `places`."""
        raise NotImplementedError

    def describe_harm_since(self, was: Self) -> Iterable[str]:
        """Say how its harm differs from an earlier version's, for a void."""
        return ()

    @property
    def labels(self) -> list[str]:
        """Return what a list of characters says of it, such as "Taken out"."""
        return []

    @property
    def buttons(self) -> dict[str, str]:
        """Return the labels of its page's own buttons, each with the route that answers it."""
        return {}

    @property
    def epithets(self) -> tuple[str, ...]:
        """Return what describes it in the journal's cast."""
        return ()


class SheetSaved(BaseFact, frozen=True):
    """A character is made or changed."""

    name: Name
    created: bool = False
    # Whether the sheet lost anything, and so Undo is offered.
    dropped: bool = False
    # It came from the form, so its card shows the whole sheet.
    pasted: bool = False
    # How many lines had no place on the sheet. They are the last lines of its notes.
    unplaced: Count = 0


class LineMoved(BaseFact, frozen=True):
    """A line that had no place is given one."""

    name: Name


class SheetRestored(BaseFact, frozen=True):
    """Undo puts back what a save changed."""

    name: Name


class SheetRenamed(BaseFact, frozen=True):
    """A character has a new name."""

    name: Name
    was: Name


class SheetRemoved(BaseFact, frozen=True):
    """A character is removed."""

    name: Name


class CounterSet(BaseFact, frozen=True):
    """A counter is made, changed or removed. With no `character`, it is the game's own."""

    name: Name
    before: Tally | None
    after: Tally | None
    character: Name = ""
    # It was moved by an amount, and not set to a value.
    moved: bool = False


class HandedOver(BaseFact, frozen=True):
    """One side of a roll has a new player, who answers for it from here on."""

    side: SideIndex
    player: Person


class Answered(BaseFact, frozen=True):
    """One of the party has made the roll that was requested, which is entry `roll`."""

    player: Person
    roll: Number


SheetFact = SheetSaved | SheetRemoved | LineMoved | SheetRenamed | SheetRestored
