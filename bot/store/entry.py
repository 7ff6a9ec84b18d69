"""One numbered entry of a game's log, and who may see it."""

from dataclasses import dataclass
from enum import StrEnum

from bot.store import facts
from bot.store.pieces import Piece
from bot.store.values import Id, Line, Number, Person, Record, Time


class Kind(StrEnum):
    """What history can be filtered by."""

    FATE = "Fate"
    ORACLE = "Oracle"
    CHECK = "Check"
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


class Place(Record, frozen=True):
    """Where in Discord an entry was made."""

    guild: Id | None
    channel: Id
    message: Id | None = None

    @property
    def link(self) -> str:
        channel = f"https://discord.com/channels/{self.guild or '@me'}/{self.channel}"
        return f"{channel}/{self.message}" if self.message else channel


class Change(Record, frozen=True):
    """A piece before and after an entry. The two are equal if the entry only relied on it."""

    before: Piece | None
    after: Piece | None

    def __post_init__(self) -> None:
        if len({piece.key for piece in (self.before, self.after) if piece}) != 1:
            raise ValueError("a change must be about exactly one thing")

    @property
    def key(self) -> str:
        piece = self.before or self.after
        assert piece
        return piece.key


class Entry(Record, frozen=True):
    """`root` is the entry that began the story: itself, or the roll that it answers."""

    number: Number
    root: Number
    kind: Kind
    author: Person
    at: Time
    place: Place
    line: Line
    fact: facts.Fact
    changes: tuple[Change, ...] = ()
    scene: Number | None = None
    secret_to: Id | None = None
    private_thread: Id | None = None
    by_hand: bool = False
    imported: bool = False
    void: bool = False

    @property
    def audience(self) -> "Audience":
        """What all of this entry's readers may see."""
        return Audience(self.private_thread, self.secret_to)

    @property
    def marks(self) -> list[str]:
        """What stands beside the line, wherever it appears."""
        marks = {
            "void": self.void,
            "entered by hand": self.by_hand,
            "imported": self.imported,
            "secret": self.secret_to,
            "private thread": self.private_thread,
        }
        ruleset = [self.fact.ruleset.value] if isinstance(self.fact, facts.Fate) else []
        return [mark for mark, applies in marks.items() if applies] + ruleset


@dataclass(frozen=True)
class Audience:
    """Who is looking. With no fields set, that is anyone at all."""

    thread: str | None = None
    user: str | None = None
    gm: bool = False

    def sees(self, entry: Entry) -> bool:
        return self.gm or (
            entry.secret_to in (None, self.user) and entry.private_thread in (None, self.thread)
        )

    @property
    def sql(self) -> tuple[str, list[object]]:
        """`sees`, as a condition on the entries table."""
        return (
            "(? OR ((secret_to IS NULL OR secret_to = ?)"
            " AND (private_thread IS NULL OR private_thread = ?)))",
            [self.gm, self.user, self.thread],
        )
