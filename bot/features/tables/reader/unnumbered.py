"""Columns with no faces. Each row may be an entry, or each column a list."""

from bot.features.tables.reader import headers, weights
from bot.features.tables.reader.cells import MOST_COLUMNS, Grid, Record
from bot.features.tables.reader.drafts import Block, Line, in_order


def is_header(cells: list[str]) -> bool:
    """Whether a first row has a word that headers use."""
    return any(headers.word(cell) in headers.TEXTS or headers.only_dice(cell) for cell in cells)


def read(grid: Grid) -> Block:
    """Every fair way to take the grid."""
    records = grid.records
    titles: list[str] = []
    while not grid.headed and len(titles) < 3 and len(records) > 2 and _filled(records[0]) == 1:
        titles.append(grid.text(records[0].cells))
        records = records[1:]
    header, *body = records
    skipped = [*titles, grid.text(header.cells, columns=True)]
    rows = [(row.number, grid.text(row.cells, columns=True)) for row in body]
    draft = in_order(rows, skip=skipped)
    block = Block([draft], titles[-1] if titles else "")
    width = min(max(len(row.cells) for row in records), MOST_COLUMNS)
    columns = [at for at in range(width) if any(row.cell(at).strip() for row in body)]
    named = [cell for cell in header.cells if headers.only_dice(cell)]
    draft.dice = headers.in_header(named[0]) if named else ""
    if len(columns) < 2 and grid.headed:
        block.title = header.cell(columns[0]) if columns else ""
        draft.dice = draft.dice or headers.in_title(block.title)
        return block
    draft.doubt = "Each row is one entry, under a header"
    headed = grid.headed or is_header(header.cells)
    if not headed:
        top = (header.number, skipped[-1])
        block.drafts.append(in_order([top, *rows], "Each row is one entry, with no header", titles))
    for at in columns:
        # A header is never a weight, so a first row that has one is a row.
        for start in (records, body):
            lines = (
                [
                    Line(
                        row.number,
                        row.cell(at),
                        grid.text(row.cells[:at] + row.cells[at + 1 :], True),
                    )
                    for row in start
                ]
                if len(block.drafts) < 3 and at in (columns[0], columns[-1])
                else []
            )
            if weighted := weights.draft(lines):
                weighted.doubt = f"Column {at + 1} is how likely each row is"
                block.drafts.append(weighted)
                break
        cells = [(row.number, row.cell(at)) for row in body if row.cell(at).strip()]
        piece = in_order(cells, f"Column {at + 1} alone", skipped)
        block.pieces.append(Block([piece], header.cell(at)))
    return block


def _filled(record: Record) -> int:
    return sum(bool(cell.strip()) for cell in record.cells)
