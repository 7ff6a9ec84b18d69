"""Rows of cells, from any format, and where one table ends and the next begins."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import pairwise
from typing import NamedTuple

from bot.features.tables.reader import faces, headers

# As many as a menu holds. Any more are joined to the last.
MOST_COLUMNS = 25
JOINT = " · "
_SAMPLE = 200


class Line(NamedTuple):
    """One row of a file. `gap` says that a blank row came before it."""

    number: int
    cells: list[str]
    gap: bool = False

    def cell(self, column: int) -> str:
        """Return a cell. A short row's missing ones are empty."""
        return self.cells[column].strip() if column < len(self.cells) else ""

    @property
    def filled(self) -> list[str]:
        """Return the cells that aren't empty."""
        return [cell for cell in self.cells if cell.strip()]


@dataclass
class Grid:
    """One table of a file, with its header if it has one."""

    lines: list[Line]
    title: str = ""
    # Whether the first line is a header, if the format says.
    headed: bool | None = None
    # Whether the format says that the first column holds the faces.
    numbered: bool = False
    # What goes between the cells of one entry.
    joint: str = JOINT
    # The dice that its title names, which the rows must fit, and those that prose only mentions.
    dice: str = ""
    hint: str = ""
    # The titles and prose that were passed over.
    skipped: list[str] = field(default_factory=list)
    # What was assumed in reading it. A table that assumes anything is never saved unasked.
    doubt: str = ""
    # It is the file's other lists as one, so saving them all leaves it out.
    is_whole: bool = False

    @property
    def width(self) -> int:
        """Return the number of columns."""
        return max(len(line.cells) for line in self.lines)

    def entitle(self, above: list[str]) -> None:
        """Take the lines that stand above the table. The last is its title, if it is short."""
        if above and len(above[-1]) <= headers.LONGEST_TITLE and not self.title:
            self.title, self.dice = above[-1], self.dice or headers.in_title(above[-1])
        titled = filter(None, map(headers.in_title, reversed(above)))
        self.hint = self.hint or headers.mentioned(self.title) or next(titled, headers.told(above))
        self.skipped[:0] = above


def mostly(flags: Iterable[object]) -> bool:
    """Return whether more than half are true."""
    return sum(1 if flag else -1 for flag in flags) > 0


def holds_numbers(lines: list[Line], column: int) -> bool:
    """Return whether most of a column's filled cells hold faces or weights."""
    cells = (line.cell(column) for line in lines[:_SAMPLE])
    return mostly(faces.is_number(cell) for cell in cells if cell.strip("-–—"))


def split(lines: list[Line]) -> list[Grid]:
    """Return the tables among some rows. Blank rows, blank columns and new headers divide them."""
    grids: list[Grid] = []
    above: list[str] = []
    for group in _groups(lines):
        is_wide = any(len(line.filled) > 1 for line in group)
        while group and len(group[0].filled) == 1 and (is_wide or len(group) == 1 < len(lines)):
            above += group.pop(0).filled
        if not group:
            continue
        parts = _side_by_side(group)
        found = [Grid(parts[0])] if len(parts) == 1 else [g for part in parts for g in split(part)]
        for grid in found[:1]:
            grid.entitle(above)
        grids, above = [*grids, *found], []
    for grid in grids[-1:] if above else ():
        grid.skipped += above
        grid.doubt = "I left out the lines after it"
    return grids


def _groups(lines: list[Line]) -> list[list[Line]]:
    is_double_spaced = mostly(line.gap for line in lines[1:])
    starts = [
        at
        for at, (before, line) in enumerate(pairwise(lines), 1)
        if (line.gap and not is_double_spaced)
        or (headers.only_dice(line.cell(0)) and faces.is_number(before.cell(0)))
    ]
    return [lines[start:end] for start, end in pairwise([0, *starts, len(lines)])]


def _side_by_side(lines: list[Line]) -> list[list[Line]]:
    """Divide rows at each blank column, and at each column of faces that begins another table."""
    parts: list[list[int]] = [[]]
    for column in range(min(max(len(line.cells) for line in lines), 10 * MOST_COLUMNS)):
        if not any(line.cell(column) for line in lines):
            parts.append([])
        elif parts[-1] and _begins_a_table(lines, parts[-1][0], column):
            parts.append([column])
        else:
            parts[-1].append(column)
    cut = (
        [line._replace(cells=[line.cell(column) for column in part]) for line in lines]
        for part in filter(None, parts)
    )
    return [[line for line in part if line.filled] for part in cut]


def _begins_a_table(lines: list[Line], first: int, column: int) -> bool:
    top, has_text_after = lines[0].cell(column), any(line.cell(column + 1) for line in lines)
    is_named = headers.only_dice(top) or (top == lines[0].cell(first) and headers.names_faces(top))
    # Books print a long table in halves.
    runs_on = faces.follows(lines[-1].cell(first), top)
    is_placed = has_text_after and (is_named or runs_on) and holds_numbers(lines[1:], column)
    return is_placed and not holds_numbers(lines, column - 1)


def join(grids: list[Grid]) -> list[Grid]:
    """Join each table to the one before it, if its faces go on from there."""
    joined: list[Grid] = []
    for grid in grids:
        body = grid.lines if faces.is_number(grid.lines[0].cell(0)) else grid.lines[1:]
        if not (joined and body and faces.follows(joined[-1].lines[-1].cell(0), body[0].cell(0))):
            joined.append(grid)
            continue
        whole = joined[-1]
        whole.lines += body
        whole.skipped += grid.skipped
        is_apart = grid.skipped or (
            body is not grid.lines and grid.lines[0].cells != whole.lines[0].cells
        )
        whole.doubt = "I joined parts whose faces run on" if is_apart else whole.doubt or grid.doubt
    return joined
