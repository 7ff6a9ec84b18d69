"""A game's present state, as pieces that are each stored under a key.

A key is the piece's type, and then, where a game has many, a slash and what tells them apart.
"""

from typing import Annotated

from msgspec import Meta

from bot import limits
from bot.rules.harm import Slot, Track
from bot.rules.meaning import Role
from bot.rules.mythic.chart import STARTING_CF, Ruleset
from bot.rules.mythic.events import HEAVIEST, ListKind
from bot.store.values import (
    ChaosFactor,
    Count,
    Face,
    Id,
    Name,
    Number,
    Person,
    Rating,
    Record,
    Text,
    Time,
)
from bot.text import fold

STARTING_POINTS = 3
# Who holds a free invoke, where it is not one user.
ANYONE, OPPOSITION = Person("0", "anyone"), Person("1", "the opposition")

_Box = Annotated[int, Meta(ge=0, le=limits.STRESS_BOXES)]


class BasePiece(Record, frozen=True, tag=str.lower):
    """Something that knows its own key."""

    @classmethod
    def key_for(cls, name: str = "") -> str:
        return f"{cls.__name__.lower()}/{fold(name)}" if name else cls.__name__.lower()

    @property
    def key(self) -> str:
        return self.key_for(self.identity)

    @property
    def identity(self) -> str:
        return ""


class Chaos(BasePiece, frozen=True):
    """The Chaos Factor, and who last moved it."""

    cf: ChaosFactor = STARTING_CF
    by: Person | None = None
    at: Time = 0


class Settings(BasePiece, frozen=True):
    """What /game set changes."""

    ruleset: Ruleset = Ruleset.HOUSE
    coop: bool = False
    own_dice: bool = True


class Gm(Record, frozen=True):
    """A named GM: a user or a role."""

    id: Id
    name: Name
    role: bool = False


class Gms(BasePiece, frozen=True):
    """The GMs that the game has named."""

    named: Annotated[tuple[Gm, ...], Meta(max_length=limits.GMS + 1)] = ()


class Scene(BasePiece, frozen=True):
    """The latest scene."""

    number: Count = 0
    open: bool = False


class Uses(BasePiece, frozen=True):
    """The game's own tables that stand in for built-in ones."""

    tables: dict[Role, Name] = {}


class Points(BasePiece, frozen=True):
    """One player's fate points."""

    player: Person
    points: Count

    @property
    def identity(self) -> str:
        return self.player.id


class Stress(Record, frozen=True):
    """One stress track."""

    boxes: _Box = 2
    marked: Annotated[tuple[_Box, ...], Meta(max_length=limits.STRESS_BOXES)] = ()


class Character(BasePiece, frozen=True):
    """A player's character or a GM's NPC."""

    name: Name
    owner: Person
    skills: Annotated[dict[Name, Rating], Meta(max_length=limits.SKILLS)] = {}
    aspects: Annotated[tuple[Name, ...], Meta(max_length=limits.CHARACTER_ASPECTS)] = ()
    refresh: Annotated[int, Meta(ge=0, le=limits.RATING)] = STARTING_POINTS
    stress: dict[Track, Stress] = {}
    consequences: dict[Slot, Name] = {}

    @property
    def identity(self) -> str:
        return self.name

    def track(self, track: Track) -> Stress:
        return self.stress.get(track, Stress())


class Aspect(BasePiece, frozen=True):
    """An aspect or boost in play. It is as secret as `origin`, the entry that made it."""

    name: Name
    origin: Number
    boost: bool = False
    # One holder for each free invoke.
    free: Annotated[tuple[Person, ...], Meta(max_length=limits.FREE_INVOKES)] = ()

    def __post_init__(self) -> None:
        if self.boost and len(self.free) != 1:
            raise ValueError("a boost is exactly one free invoke")

    @property
    def identity(self) -> str:
        return f"{self.origin}/{'boost' if self.boost else 'aspect'}"


class Item(BasePiece, frozen=True):
    """A thread or character on a list."""

    list: ListKind
    name: Name
    weight: Annotated[int, Meta(ge=1, le=HEAVIEST)] = 1

    @property
    def identity(self) -> str:
        return f"{self.list}/{self.name}"


class Table(BasePiece, frozen=True):
    """One of the game's own tables. Its rows are kept apart, so that listing tables is light."""

    name: Name
    die: Face
    rows: Count

    @property
    def identity(self) -> str:
        return self.name


class Rows(BasePiece, frozen=True):
    """The rows of a table: lowest face, highest face, text."""

    name: Name
    rows: Annotated[tuple[tuple[Face, Face, Text], ...], Meta(max_length=limits.TABLE_ROWS)]

    @property
    def identity(self) -> str:
        return self.name


Piece = Chaos | Settings | Gms | Scene | Uses | Points | Character | Aspect | Item | Table | Rows
