"""Rows and columns, from any format: which column has the faces, and where each table begins."""

from typing import NamedTuple

from bot.features.tables.reader import crosswise, faces, headers, layouts, weights
from bot.features.tables.reader.cells import MOST_COLUMNS, MOST_HEADINGS, Grid, Record
from bot.features.tables.reader.drafts import Block, Draft, Line, mostly
from bot.features.tables.reader.fitting import fits


class _Section(NamedTuple):
    above: list[Record]
    body: list[Record]
    below: list[Record]


def numbered(grid: Grid) -> list[Block]:
    """The grid's tables, or none if no column holds faces or weights."""
    if not grid.records:
        return []
    if block := crosswise.read(grid):
        return [block]
    named, others = _candidates(grid)
    column = next((at for at in named if _holds_faces(grid, at)), None)
    if column is None and not _begins_with_totals(grid) and (block := weights.headed(grid)):
        return [block]
    if column is None:
        column = next((at for at in others if _holds_faces(grid, at)), None)
    if column is None:
        return []
    return [block for part in _sections(grid, column) for block in _blocks(grid, part, column)]


def starts_at_once(header: Record, body: list[Record]) -> bool:
    """Whether what Markdown must call a header is really the first row."""
    ends = faces.ends(header.cell(0), first=True)
    return bool(ends and body and faces.read(body[0].cell(0)))


def _candidates(grid: Grid) -> tuple[list[int], list[int]]:
    """Columns whose header names dice. Then the first, and any that has ranges from one 1."""
    top = grid.records[: 1 if grid.headed else MOST_HEADINGS]
    heads = [row.cells[:MOST_COLUMNS] for row in top if not any(map(faces.read, row.cells[:3]))]
    cells = [(at, cell) for row in (heads or [[]]) for at, cell in enumerate(row)]
    if grid.headed:
        cells = list(enumerate(top[0].cells[:MOST_COLUMNS]))
    named = [at for at, cell in cells if headers.only_dice(cell)]
    named += [at for at, cell in cells if headers.word(cell) in headers.FROM | {"roll", "range"}]
    amounts = {at for at, cell in cells if headers.word(cell) in headers.AMOUNTS}
    others = [at for at, cell in cells if headers.word(cell) in headers.FACES - {"total"}][:2]
    others.insert(0, 0)
    sample = grid.records[:200]
    for at in range(1, min(max(len(row.cells) for row in sample), 10)):
        column = [row.cell(at) for row in sample]
        starts = sum(ends[0] == 1 for cell in column if (ends := faces.ends(cell)))
        if starts == 1 and any(map(faces.is_range, column)):
            others.append(at)
    return list(dict.fromkeys(named))[:4], [at for at in others if at not in amounts][:4]


def _begins_with_totals(grid: Grid) -> bool:
    """Whether the first column is plainly rolls, so that one of chances only repeats their odds."""
    cells = [row.cell(0) for row in grid.records[1:]]
    if len(cells) < 3 or headers.word(grid.records[0].cell(0)) in headers.WEIGHTS:
        return False
    counts = cells[0].strip() in ("0", "1") and not any(map(faces.is_range, cells))
    return not counts and fits(Draft([Line(0, cell, "") for cell in cells]))


def _is_row(record: Record, column: int) -> bool:
    return len(record.cells) > 1 and faces.are_faces(record.cell(column))


def _holds_faces(grid: Grid, column: int) -> bool:
    """Whether most rows have faces there, counting from the first that does."""
    records = grid.records[grid.headed :]
    start = next(
        (at for at, r in enumerate(records[: MOST_HEADINGS + 1]) if _is_row(r, column)), -1
    )
    if start < 0:
        return False
    flags = [_is_row(row, column) for row in records[start:] if not layouts.is_dash(row, column)]
    worded = any(len([c for c in row.cells if c.strip()]) > 1 for row in records[start:])
    headed = start > 0 and headers.only_dice(records[start - 1].cell(column))
    return worded and mostly(flags) and (sum(flags) > 1 or len(records) <= 2 or headed)


def _sections(grid: Grid, column: int) -> list[_Section]:
    """Split at a new header, or where the numbers start again after a break."""
    sections = [_Section([], [], [])]
    loose: list[Record] = []
    lowest = None
    for record in grid.records:
        is_head = grid.headed and record is grid.records[0]
        dashed = layouts.is_dash(record, column) and (sections[-1].body or loose)
        if is_head or not (_is_row(record, column) or dashed):
            loose.append(record)
            continue
        ends = faces.ends(record.cell(column), first=True)
        again = ends is not None and ends[0] == lowest
        if not sections[-1].body:
            sections[-1].above.extend(loose)
        elif (again and (loose or record.gap)) or (loose and _is_heading(loose, column)):
            sections.append(_Section(loose, [], []))
        else:
            sections[-1].body.extend(loose)
        if not sections[-1].body:
            lowest = ends[0] if ends else None
        sections[-1].body.append(record)
        loose = []
    noted = loose and (loose[0].gap or loose[0].cell(0).startswith(("#", "^", "[^", "* ")))
    (sections[-1].below if noted else sections[-1].body).extend(loose)
    return sections


def _is_heading(records: list[Record], column: int) -> bool:
    cell = records[-1].cell(column)
    alone = cell.strip() == "".join(records[-1].cells).strip()
    return headers.names_faces(cell) or (alone and (records[0].gap or cell.strip()[:1] in "#*"))


def _blocks(grid: Grid, section: _Section, column: int) -> list[Block]:
    above = section.above
    wide = above and sum(bool(cell.strip()) for cell in above[-1].cells) > 1
    headed = wide or (above and (grid.headed or headers.only_dice(above[-1].cell(column))))
    header = above[-1] if headed else Record(0, [])
    titles = [grid.text(row.cells) for row in (above[:-1] if headed else above)]
    blocks = layouts.read(grid, header, section.body, column)
    for block in blocks:
        block.title = titles[-1] if titles and len(blocks) == 1 else block.title
        for draft in block.drafts:
            draft.skipped += [grid.text(row.cells) for row in above + section.below]
            if titles and draft.numbered:
                draft.dice = draft.dice or headers.in_title(titles[-1])
                draft.hint = headers.mentioned(titles[-1])
            if len(section.below) > 3:
                draft.doubt = draft.doubt or f"Nothing from row {section.below[0].number} on"
    return blocks
