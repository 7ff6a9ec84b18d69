"""Chaos, the scene, the lists and a game's own tables."""

from typing import Annotated, ClassVar

from msgspec import Meta

from bot import limits
from bot.rules import table
from bot.rules.meaning import Role
from bot.rules.mythic.chart import STARTING_CF
from bot.rules.mythic.events import HEAVIEST, ListKind
from bot.store.facts.oracle import DiceText, RowText, Total
from bot.store.pieces.base import BasePiece
from bot.store.values import ChaosFactor, Count, Face, Name, Person, Time


class Chaos(BasePiece, frozen=True):
    """The Chaos Factor, and who last moved it."""

    cf: ChaosFactor = STARTING_CF
    by: Person | None = None
    at: Time = 0


class Scene(BasePiece, frozen=True):
    """The latest scene."""

    number: Count = 0
    open: bool = False


class Uses(BasePiece, frozen=True):
    """The game's own tables that stand in for built-in ones."""

    tables: dict[Role, Name] = {}


class Item(BasePiece, frozen=True):
    """A thread or character on a list."""

    list: ListKind
    name: Name
    weight: Annotated[int, Meta(ge=1, le=HEAVIEST)] = 1

    @property
    def identity(self) -> str:
        """Return the item's list and name."""
        return f"{self.list}/{self.name}"


class Table(BasePiece, frozen=True):
    """One of the game's own tables. Its rows are in `table_rows`. With `dice`, `die` is 0."""

    name: Name
    die: Face
    rows: Count
    dice: DiceText = ""

    @property
    def identity(self) -> str:
        """Return the table's name."""
        return self.name


class Rows(BasePiece, frozen=True):
    """A table's rows in an export: lowest face, highest face, text. Never stored as a piece."""

    bulky: ClassVar[bool] = True

    name: Name
    rows: Annotated[tuple[tuple[Total, Total, RowText], ...], Meta(max_length=limits.TABLE_ROWS)]

    @property
    def identity(self) -> str:
        """Return the table's name."""
        return self.name

    def fill(self, piece: Table) -> bool:
        """Return whether these are whole rows for that table, which an import must check."""
        found = table.Table(tuple(map(table.Row._make, self.rows)), piece.dice)
        return len(self.rows) == piece.rows and found.is_whole and found.die == piece.die


OraclePiece = Chaos | Scene | Uses | Item | Table | Rows
