"""What is stored about tables, and about draws from them."""

from typing import Annotated, ClassVar

from msgspec import Meta

from bot import limits
from bot.rules import table
from bot.rules.meaning import Role
from bot.rules.table import LONGEST_ROW
from bot.store.records import BaseFact, BasePiece
from bot.store.values import Count, Face, Name, Record

RowText = Annotated[
    str,
    Meta(max_length=LONGEST_ROW, pattern=r"\A[^\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]*\Z"),
]
DiceText = Name
Total = Annotated[int, Meta(ge=-limits.TABLE_DIE, le=limits.TABLE_DIE)]


class Draw(Record, frozen=True):
    """One roll on one table: a `face` of its one `die`, or the total of its `dice`."""

    table: Name
    die: Face
    face: Total
    text: RowText
    dice: DiceText = ""
    # What each of the `dice` showed, as it is written.
    shown: Name = ""

    def __post_init__(self) -> None:
        if not self.dice and not 0 <= self.face <= self.die:
            raise ValueError(f"a d{self.die} can't show {self.face}")


Draws = Annotated[tuple[Draw, ...], Meta(max_length=3)]


class Drawn(BaseFact, frozen=True):
    """Meaning words, or a roll on a list or a table."""

    draws: Draws


class TableSaved(BaseFact, frozen=True):
    """An upload. The rows stay out of the log, so it can't be voided."""

    voidable: ClassVar[bool] = False

    name: Name
    die: Face
    rows: Count
    replaced: bool = False
    dice: DiceText = ""


class TableRestored(BaseFact, frozen=True):
    """Undo puts back the tables that an upload replaced."""

    voidable: ClassVar[bool] = False

    names: Annotated[tuple[Name, ...], Meta(min_length=1, max_length=limits.TABLES)]


class TableRemoved(BaseFact, frozen=True):
    """A table and its rows are gone."""

    voidable: ClassVar[bool] = False

    name: Name


class TableUse(BaseFact, frozen=True):
    """One of the game's tables takes a role, or with no name, the built-in one has it again."""

    role: Role
    name: Name = ""


class Uses(BasePiece, frozen=True):
    """The game's own tables that stand in for built-in ones."""

    tables: dict[Role, Name] = {}


class SavedTable(BasePiece, frozen=True, tag="table"):
    """One of the game's own tables. Its rows are in `table_rows`. With `dice`, `die` is 0."""

    key_prefix: ClassVar[str] = "table"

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

    def fill(self, piece: SavedTable) -> bool:
        """Return whether these are whole rows for that table, which an import must check."""
        found = table.Table(tuple(map(table.Row._make, self.rows)), piece.dice)
        return len(self.rows) == piece.rows and found.is_whole and found.die == piece.die
