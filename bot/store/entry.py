"""One numbered entry of a game's log, and who may see it."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Annotated

from msgspec import Meta, field

from bot.store.records import BaseFact, BasePiece
from bot.store.values import Id, Line, Mention, Number, Person, Record, Ref, Time

# Stands in `secret_to` for a secret that is no one person's, so that only GMs may see it.
GMS_ONLY = "0"


class Category(StrEnum):
    """What history can be filtered by."""

    FATE = "Fate"
    ORACLE = "Oracle"
    CHECK = "Check"
    V20 = "V20"
    ROLL = "Roll"
    CHAOS = "Chaos"
    EVENT = "Event"
    MEANING = "Meaning"
    SCENE = "Scene"
    POINTS = "Points"
    CHARACTER = "Character"
    ASPECT = "Aspect"
    LIST = "List"
    TABLE = "Table"
    GAME = "Game"
    VOID = "Void"
    REVEAL = "Reveal"
    NOTE = "Note"
    CONFLICT = "Conflict"
    COUNTER = "Counter"


class Place(Record, frozen=True):
    """Where in Discord an entry was made."""

    guild: Id | None
    channel: Id
    message: Id | None = None

    @property
    def link(self) -> str:
        """Return the address of the message, or else of its channel."""
        channel = f"https://discord.com/channels/{self.guild or '@me'}/{self.channel}"
        return f"{channel}/{self.message}" if self.message else channel


class Change(Record, frozen=True):
    """A piece before and after an entry. The two are equal if the entry only relied on it."""

    before: BasePiece | None
    after: BasePiece | None

    def __post_init__(self) -> None:
        if len({piece.key for piece in (self.before, self.after) if piece}) != 1:
            raise ValueError("a change must be about exactly one thing")

    @property
    def piece(self) -> BasePiece:
        """Return the piece after the change, or before it if the change removed it."""
        piece = self.after or self.before
        assert piece
        return piece

    @property
    def key(self) -> str:
        """Return the key of the piece that changed."""
        return self.piece.key


class Dice(Record, frozen=True):
    """Dice of one size that the bot rolled. Fate dice have three sides: -1, 0 and 1."""

    sides: Number
    faces: Annotated[tuple[int, ...], Meta(min_length=1, max_length=10_000)]
    fate: bool = False

    def __post_init__(self) -> None:
        low, high = (-1, 1) if self.fate else (1, self.sides)
        if not low <= min(self.faces) <= max(self.faces) <= high:
            raise ValueError(f"the faces of these dice run from {low} to {high}")


class Entry(Record, frozen=True):
    """One numbered item of a game's log.

    `root` is the entry that began the story: itself, or the roll that it answers.

    `author` typed the command or pressed the button. `about` is whom it was done for, whose dice
    they are, and then whom it was done to.
    """

    number: Number
    root: Number
    category: Category = field(name="kind")
    author: Person
    at: Time
    place: Place
    line: Line
    fact: BaseFact
    changes: tuple[Change, ...] = ()
    scene: Number | None = None
    secret_to: Id | None = None
    private_thread: Id | None = None
    by_hand: bool = False
    imported: bool = False
    void: bool = False
    about: tuple[Person, ...] = ()
    # The characters that it was for, and then those that it was done to, by their names then.
    characters: tuple[Ref, ...] = ()
    # Every die that the bot rolled for it.
    dice: tuple[Dice, ...] = ()
    # Each person who is named in it, and where in `line`, so that Forget me can find the name.
    mentions: tuple[Mention, ...] = ()

    @property
    def audience(self) -> "Audience":
        """Return the audience that all of this entry's readers belong to."""
        return Audience(self.private_thread, self.secret_to)

    @property
    def marks(self) -> list[str]:
        """Return what stands beside the line, wherever it appears."""
        marks = {
            "void": self.void,
            "entered by hand": self.by_hand,
            "imported": self.imported,
            "secret": self.secret_to,
            "private thread": self.private_thread,
        }
        return [mark for mark, applies in marks.items() if applies] + self.fact.marks


@dataclass(frozen=True)
class Audience:
    """Who is looking. With no fields set, that is anyone at all."""

    thread: str | None = None
    user: str | None = None
    gm: bool = False

    def sees(self, entry: Entry) -> bool:
        """Return whether this audience may see an entry."""
        return self.gm or (
            entry.secret_to in (None, self.user) and entry.private_thread in (None, self.thread)
        )

    def reaches_beyond(self, place: "Audience") -> bool:
        """Return whether words shown to this audience would leave where they were typed."""
        return place.thread not in (None, self.thread) or place.user not in (None, self.user)

    @property
    def sql(self) -> tuple[str, list[object]]:
        """Return `sees` as a condition on the entries table, with its values."""
        return (
            "(? OR ((secret_to IS NULL OR secret_to = ?)"
            " AND (private_thread IS NULL OR private_thread = ?)))",
            [self.gm, self.user, self.thread],
        )
