"""A random table: rows that share out the faces of one die."""

from bisect import bisect_left
from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from bot.rules.dice import Roller


class Row(NamedTuple):
    """The text for faces `low` to `high`."""

    low: int
    high: int
    text: str

    @property
    def faces(self) -> str:
        return str(self.low) if self.low == self.high else f"{self.low}-{self.high}"


@dataclass(frozen=True)
class Table:
    """Rows in order, with no gap or overlap, from face 0 or 1."""

    rows: tuple[Row, ...]

    @classmethod
    def weighted(cls, items: Iterable[tuple[str, int]]) -> "Table":
        rows: list[Row] = []
        for text, weight in items:
            last = rows[-1].high if rows else 0
            rows.append(Row(last + 1, last + weight, text))
        return cls(tuple(rows))

    @classmethod
    def even(cls, texts: Iterable[str]) -> "Table":
        return cls.weighted((text, 1) for text in texts)

    @property
    def die(self) -> int:
        return self.rows[-1].high - self.rows[0].low + 1

    def at(self, face: int) -> str:
        return self.rows[bisect_left(self.rows, face, key=lambda row: row.high)].text

    def roll(self, roll: Roller) -> tuple[int, str]:
        face = roll(self.die) - 1 + self.rows[0].low
        return face, self.at(face)
