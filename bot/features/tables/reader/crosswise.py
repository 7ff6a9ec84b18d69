"""Tables whose faces run along the top, or that take one die after another."""

from itertools import pairwise

from bot import limits
from bot.features.tables.reader import faces, headers
from bot.features.tables.reader.cells import MOST_COLUMNS, Grid
from bot.features.tables.reader.drafts import Block, Draft, Line
from bot.features.tables.reader.fitting import fits

_Ends = tuple[int, int]


def read(grid: Grid) -> Block | None:
    """The grid's one table, if it is laid out in either way."""
    return _along_the_top(grid) or _in_two_columns(grid)


def _run(cells: list[str]) -> list[_Ends]:
    """The faces of cells that follow on from one another, or none."""
    ends = faces.all_ends(cells)
    whole = len(ends) == len(cells) and all(b[0] == a[1] + 1 for a, b in pairwise(ends))
    return ends if whole else []


def _along_the_top(grid: Grid) -> Block | None:
    header, *body = grid.records
    skip = 0 if faces.read(header.cell(0)) else 1
    tops = [cell for cell in header.cells[skip:] if cell.strip()]
    across = _run(tops) if 1 < len(tops) <= MOST_COLUMNS else []
    if not body or not across or across[0][0] > 3:
        return None
    if len(body) == 1 and not faces.read(body[0].cell(0)):
        lines = [Line(body[0].number, top, body[0].cell(at)) for at, top in enumerate(tops, skip)]
        dice = headers.in_header(header.cell(0) * skip)
        return Block([Draft(lines, dice=dice)], body[0].cell(0) * skip)
    down = _run([row.cell(0) for row in body])
    if not skip or not down:
        return None
    cells = _two_dice(
        [
            (row.number, first, second, row.cell(at))
            for row, first in zip(body, down, strict=True)
            for at, second in enumerate(across, 1)
        ]
    )
    if not cells:
        return None
    cells.doubt = "One die picks the row and another the column"
    rows = [Line(row.number, row.cell(0), grid.text(row.cells[1:], True)) for row in body]
    return Block([cells, Draft(rows, doubt="One die picks a whole row")])


def _in_two_columns(grid: Grid) -> Block | None:
    """The first die's face may be written only where it changes."""
    header = grid.records[0]
    headed = not faces.read(header.cell(1))
    rows, first = [], None
    for row in grid.records[headed:]:
        first = faces.ends(row.cell(0)) if row.cell(0).strip() else first
        second, words = faces.ends(row.cell(1)), grid.text(row.cells[2:], True)
        if not (first and second and words):
            return None
        rows.append((row.number, first, second, words))
    firsts = {row[1] for row in rows}
    draft = _two_dice(rows) if 1 < len(firsts) <= len(rows) / 2 else None
    return Block([draft], header.cell(2) * headed) if draft and fits(draft) else None


def _two_dice(rows: list[tuple[int, _Ends, _Ends, str]]) -> Draft | None:
    """Two d6 are a d66. Any other pair becomes one die with the same odds."""
    tall, wide = max(row[1][1] for row in rows), max(row[2][1] for row in rows)
    if tall * wide > limits.TABLE_DIE or min(min(*row[1], *row[2]) for row in rows) != 1:
        return None
    if sum(abs(row[1][1] - row[1][0]) + 1 for row in rows) > limits.TABLE_ROWS:
        return None
    d66 = tall == wide == 6
    draft = Draft([], dice="d66" if d66 else f"d{tall * wide}")
    for number, (top, bottom), (left, right), words in rows:
        for face in range(top, bottom + 1):
            start = 10 * face if d66 else wide * (face - 1)
            draft.lines.append(Line(number, f"{start + left} to {start + right}", words))
    return draft
