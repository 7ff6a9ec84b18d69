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
from bot.store.values import ChaosFactor, Count, Face, Name, Number, Person, Time, Words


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
    # Each earlier name, and the entry that ended its use.
    former_names: Annotated[dict[Name, Number], Meta(max_length=limits.RENAMES)] = {}

    @property
    def identity(self) -> str:
        """Return the item's list and name."""
        return f"{self.list}/{self.name}"


class ItemNote(BasePiece, frozen=True):
    """A note on a list's item. It is as secret as `origin`, the entry that wrote it."""

    list: ListKind
    name: Name
    origin: Number
    text: Words

    @property
    def identity(self) -> str:
        """Return the entry that wrote it."""
        return str(self.origin)

    @property
    def item_key(self) -> str:
        """Return the key of the item that it is on."""
        return Item(self.list, self.name).key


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


OraclePiece = Chaos | Scene | Uses | Item | ItemNote | Table | Rows
