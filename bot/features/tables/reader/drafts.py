"""What the format readers hand on: parts of a file, and the ways in which each can be taken."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from bot import limits
from bot.errors import Refusal


class Line(NamedTuple):
    """A row of the file: where it is, the cell that should hold its faces, and its text."""

    number: int
    faces: str
    text: str


@dataclass
class Draft:
    """One way to take a table's rows, not yet checked against any dice."""

    lines: list[Line]
    # Otherwise the rows have no faces, and count off in order.
    numbered: bool = True
    # Says in words what was assumed. A draft that assumes anything is never saved unasked.
    doubt: str = ""
    skipped: list[str] = field(default_factory=list)
    # The dice that a header names, which the rows must fit.
    dice: str = ""
    # Dice that nearby words mention, which only settle a doubt.
    hint: str = ""
    fault: str = ""
    # The text is already free of markup.
    plain: bool = False


@dataclass
class Block:
    """One table of the file. If its first draft is at fault, only `fallback` can save it."""

    drafts: list[Draft]
    title: str = ""
    fallback: Draft | None = None
    # The tables that it would be, if its columns or groups were each one.
    pieces: list["Block"] = field(default_factory=list)

    @property
    def first(self) -> Draft:
        """The likeliest way to take it."""
        return self.drafts[0]


def in_order(rows: Iterable[tuple[int, str]], doubt: str = "", skip: Iterable[str] = ()) -> Draft:
    """A draft of unnumbered rows, given each one's place in the file and its text."""
    lines = [Line(number, "", words) for number, words in rows]
    return Draft(lines, numbered=False, doubt=doubt, skipped=list(skip))


def mostly(flags: Iterable[object]) -> bool:
    """Whether more than half are true."""
    return sum(1 if flag else -1 for flag in flags) > 0


def too_many(number: int) -> Refusal:
    """Refuse the row that passes the limit."""
    return Refusal(
        f"Row {number} is past the limit of {limits.TABLE_ROWS:,} rows. Split the table."
    )
