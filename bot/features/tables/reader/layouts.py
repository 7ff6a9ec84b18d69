"""How a numbered table's columns are laid out: from and to, in halves, or several to a text."""

from itertools import pairwise

from bot.features.tables.reader import faces, headers, weights
from bot.features.tables.reader.cells import MOST_COLUMNS, Grid, Record
from bot.features.tables.reader.drafts import Block, Draft, Line, mostly
from bot.features.tables.reader.fitting import fits


def is_dash(record: Record, column: int) -> bool:
    """Whether the row says that this column's dice never give it."""
    return record.cell(column).strip() in ("-", "--", "–", "—")


def read(grid: Grid, header: Record, body: list[Record], column: int) -> list[Block]:
    """The tables in rows whose `column` holds faces."""
    if block := _from_to(grid, header, body, column):
        return [block]
    width = max(len(row.cells) for row in body)
    later = range(column + 1, min(width, MOST_COLUMNS))
    starts = [column, *(at for at in later if _more_faces(header, body, column, at))]
    if len(starts) > 1 and starts[1] == column + 1:
        return [_sharing(grid, header, body, at, starts) for at in starts]
    if len(starts) > 1 and starts[-1] < width - 1:
        return _side_by_side(grid, header, body, starts, width)
    draft = _draft(grid, header, body, column, [column])
    block = Block([draft], _title(header, [column]))
    if not headers.names_faces(header.cell(column)) and weights.out_of_order(draft.lines):
        weights.offer(block)
    elif pieces := _word_columns(header, body, column):
        block.pieces, draft.doubt = pieces, "One roll gives the whole row"
    return [block]


def _word_columns(header: Record, body: list[Record], column: int) -> list[Block]:
    """Columns of words, such as one for each season, may be rolled on one by one."""
    named = [at for at, cell in enumerate(header.cells) if at != column and cell.strip()]
    if not 1 < len(named) < MOST_COLUMNS:
        return []
    blocks, dice = [], headers.in_header(header.cell(column))
    for at in named:
        cells = [row.cell(at).strip(" *_[") for row in body]
        worded = mostly(cell[:1].isalpha() for cell in cells)
        if not (worded and all(cells)) or headers.word(header.cell(at)) in headers.DETAILS:
            return []
        lines = [Line(row.number, row.cell(column), row.cell(at)) for row in body]
        blocks.append(Block([Draft(lines, dice=dice)], header.cell(at)))
    return blocks


def _title(header: Record, faces_at: list[int]) -> str:
    return next((c for at, c in enumerate(header.cells) if at not in faces_at and c.strip()), "")


def _draft(grid: Grid, header: Record, body: list[Record], column: int, omit: list[int]) -> Draft:
    # Under a header of two columns, or none, a stray comma is part of the entry.
    columns = sum(bool(cell.strip()) for cell in header.cells) > len(omit) + 1
    if not header.cells and len(body) > 2 and len({len(row.cells) for row in body}) == 1:
        columns = not any(cell.startswith(" ") for row in body for cell in row.cells)
    left_out = set(omit)
    lines = []
    for row in body:
        cells = (cell for at, cell in enumerate(row.cells) if at not in left_out)
        lines.append(Line(row.number, row.cell(column), grid.text(cells, columns)))
    return Draft(lines, dice=headers.in_header(header.cell(column)))


def _from_to(grid: Grid, header: Record, body: list[Record], column: int) -> Block | None:
    """Two columns of numbers are the ends of a range, or else a face and an amount."""
    pairs = [(row.cell(column).strip(), row.cell(column + 1).strip()) for row in body]
    whole = [a.lstrip("+-").isdigit() and b.lstrip("+-").isdigit() for a, b in pairs]
    first, second = headers.word(header.cell(column)), headers.word(header.cell(column + 1))
    named = first in headers.FROM or second in headers.TO
    worded = all("".join(row.cells[:column] + row.cells[column + 2 :]).strip() for row in body)
    if not (named and second not in headers.TEXTS and mostly(whole)) and not (
        all(whole) and worded
    ):
        return None
    ranged = _draft(grid, header, body, column, [column, column + 1])
    ranged.lines = [
        line._replace(faces=f"{low} to {high}" if high else low)
        for line, (low, high) in zip(ranged.lines, pairs, strict=True)
    ]
    single = _draft(grid, header, body, column, [column])
    title = _title(header, [column, column + 1])
    if named or (not second and not fits(single)):
        return Block([ranged], title)
    if second in headers.AMOUNTS or not fits(ranged):
        return None
    single.doubt, ranged.doubt = "The second number is an amount", "The two numbers are a range"
    return Block([single, ranged], title)


def _more_faces(header: Record, body: list[Record], first: int, column: int) -> bool:
    """Whether a later column holds faces too, and not amounts."""
    cells = [
        row.cell(column) for row in body if row.cell(column).strip() and not is_dash(row, column)
    ]
    if not cells or not all(map(faces.are_faces, cells)):
        return False
    name = headers.word(header.cell(column))
    if name and name == headers.word(header.cell(first)):
        return True
    ends = [each for at, cell in enumerate(cells) if (each := faces.ends(cell, at == 0))]
    if name in headers.AMOUNTS or not ends or any(b[0] <= a[1] for a, b in pairwise(ends)):
        return False
    own = [each for row in body if (each := faces.ends(row.cell(first)))]
    runs_on = len(ends) > 1 and all(b[0] - a[1] in (1, 5) for a, b in pairwise(ends))
    if column == first + 1 or any(map(faces.is_range, cells)):
        same_end = bool(own) and ends[-1][1] == own[-1][1] and any(map(faces.is_range, cells))
        if runs_on and same_end:
            return True
    return not name and column > first + 1 and bool(own) and ends[0][0] - own[-1][1] in (1, 5)


def _sharing(grid: Grid, header: Record, body: list[Record], at: int, starts: list[int]) -> Block:
    """One of several columns of faces that share their texts, such as one for each region."""
    rows = [row for row in body if row.cell(at).strip() and not is_dash(row, at)]
    return Block([_draft(grid, header, rows, at, starts)], header.cell(at))


def _side_by_side(
    grid: Grid, header: Record, body: list[Record], starts: list[int], width: int
) -> list[Block]:
    """Books print a long table in halves, and short ones next to each other."""
    blocks = []
    for start, end in pairwise([*starts, width]):
        head = header._replace(cells=header.cells[start:end])
        rows = [row._replace(cells=row.cells[start:end]) for row in body]
        rows = [row for row in rows if "".join(row.cells).strip(" -–—")]
        blocks.append(Block([_draft(grid, head, rows, 0, [0])], _title(head, [0])))
    lines = [line for block in blocks for line in block.first.lines]
    lows = [faces.ends(block.first.lines[0].faces) for block in blocks if block.first.lines]
    if len({ends[0] for ends in lows if ends}) < len(blocks):
        return blocks
    return [Block([Draft(lines, dice=blocks[0].first.dice)], blocks[0].title)]
