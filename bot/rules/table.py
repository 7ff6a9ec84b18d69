"""A random table: rows that share out the totals of its dice."""

from bisect import bisect_left
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

from bot import limits
from bot.errors import Refusal
from bot.rules import expressions
from bot.rules.dice import Roller

# The most characters in a row.
LONGEST_ROW = 2_000


class Row(NamedTuple):
    """The text for faces `low` to `high`."""

    low: int
    high: int
    text: str

    @property
    def faces(self) -> str:
        """Return the row's faces as a book prints them."""
        joint = " to " if self.low < 0 else "-"
        return str(self.low) if self.low == self.high else f"{self.low}{joint}{self.high}"


@dataclass(frozen=True)
class Table:
    """Rows in order. With no `dice`, they are the faces of one die, from 0 or 1."""

    rows: tuple[Row, ...]
    # An expression such as 2d6, whose totals are not equally likely.
    dice: str = ""

    @classmethod
    def weighted(cls, items: Iterable[tuple[str, int]]) -> "Table":
        """Make a table in which each text gets as many faces as its weight."""
        rows: list[Row] = []
        for text, weight in items:
            last = rows[-1].high if rows else 0
            rows.append(Row(last + 1, last + weight, text))
        return cls(tuple(rows))

    @classmethod
    def even(cls, texts: Iterable[str]) -> "Table":
        """Make a table in which each text gets one face."""
        return cls.weighted((text, 1) for text in texts)

    @property
    def die(self) -> int:
        """Return the sides of its one die, or 0 if it has `dice`."""
        return 0 if self.dice else self.rows[-1].high - self.rows[0].low + 1

    @property
    def is_whole(self) -> bool:
        """Return whether every roll lands on exactly one row."""
        rows = self.rows
        if not rows or any(row.low > row.high for row in rows):
            return False
        if not self.dice:
            return rows[0].low in (0, 1) and all(a.high + 1 == b.low for a, b in pairwise(rows))
        try:
            totals = expressions.totals(expressions.parse(self.dice), limits.TABLE_DIE)
        except Refusal:
            return False
        if not totals or any(a.high >= b.low for a, b in pairwise(rows)):
            return False
        return {face for row in rows for face in range(row.low, row.high + 1)}.issuperset(totals)

    def at(self, face: int) -> str:
        """Return the text for a face."""
        return self.rows[bisect_left(self.rows, face, key=lambda row: row.high)].text

    def roll(self, roll: Roller) -> tuple[int, str]:
        """Roll the table's one die, and return the face and its text."""
        face = roll(self.die) - 1 + self.rows[0].low
        return face, self.at(face)


def dice_name(die: int, dice: str) -> str:
    """Return what a table is rolled on, as in d20 or 2d6."""
    return dice or f"d{die}"
