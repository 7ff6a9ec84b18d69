"""Text split by commas, semicolons, tabs or bars: whether it is, and its cells."""

import csv
import io
import re
from collections import Counter

from bot.errors import Refusal
from bot.features.tables.reader import faces, grids, unnumbered
from bot.features.tables.reader.cells import Grid, Record
from bot.features.tables.reader.drafts import Block, in_order, mostly
from bot.features.tables.reader.fitting import fits

# Blank rows as spreadsheets save them, Markdown's rules and fences, and Excel's separator hint.
FILLER = re.compile(r"[\s,;|:=*_\"`–—+\u2500-\u257f-]*+|\"?sep=.\"?[,;\t]*+")
_BAR = re.compile(r"(?<!\\)\|")
_THOUSANDS = re.compile(r"\s*+[0-9]{1,3}(?:,[0-9]{3})++(?![0-9])")
_LIST_MARK = re.compile(r"\s*+(?:[-*+•]|[0-9]{1,4}(?:[-–,] ?[0-9]{1,4}){0,9}[.):]?) ++\S")


def numbered(source: str, start: int = 1) -> list[Block]:
    """The tables in text that has a column of faces or weights. `start` is its first line."""
    for delimiter in "\t|;,":
        if delimiter not in source:
            continue
        grid, unclosed = _grid(source, delimiter, start)
        if not (blocks := grids.numbered(grid)):
            continue
        if unclosed:
            raise Refusal(f"Row {unclosed} opens a quotation mark that it never closes. Close it.")
        return _or_amounts(blocks, source, start) if delimiter == "," else blocks
    return []


def without_faces(source: str, spreadsheet: bool, start: int = 1) -> Block | None:
    """Columns with no numbers. Commas alone don't make columns, since entries have them too."""
    lines = [line for line in source.split("\n") if not FILLER.fullmatch(line)]
    if len(lines) < 2 or mostly(_LIST_MARK.match(line) or _THOUSANDS.match(line) for line in lines):
        return None
    for delimiter in "\t|;,":
        if delimiter not in source:
            continue
        grid, _ = _grid(source, delimiter, start)
        filled = [sum(bool(cell.strip()) for cell in row.cells) for row in grid.records]
        if len(filled) < 2 or max(filled) < 2 or not mostly(len(r.cells) > 1 for r in grid.records):
            continue
        spaced = mostly(f"{delimiter} " in line and '"' not in line for line in lines)
        even = Counter(len(row.cells) for row in grid.records).most_common(1)[0][1] == len(filled)
        headed = even and unnumbered.is_header(grid.records[0].cells)
        if delimiter in "\t|" or not spaced or headed or (spreadsheet and even):
            return unnumbered.read(grid)
    return None


def bar_cells(line: str) -> list[str]:
    """The cells of a line that bars divide."""
    cells = [cell.replace("\\|", "|") for cell in _BAR.split(line.strip())]
    return cells[not cells[0] : -1 if len(cells) > 1 and not cells[-1] else None]


def _grid(source: str, delimiter: str, start: int) -> tuple[Grid, int]:
    """The records, and the first row that leaves a quotation open, if any does."""
    unclosed = 0
    rows = None if delimiter == "|" else _strictly(source, delimiter, start)
    if rows is None:
        # Not as a spreadsheet writes it, so its quotation marks are mostly speech.
        rows = []
        for number, line in enumerate(source.split("\n"), start):
            if delimiter == "|":
                rows.append((number, bar_cells(line)))
                continue
            whole = _strictly(line, delimiter, number)
            cells = whole[0][1] if whole else line.split(delimiter)
            if line.count('"') % 2 and not whole and any(cell[:1] == '"' for cell in cells):
                unclosed = unclosed or number
            rows.append((number, cells))
    records, gap = [], False
    for number, cells in rows:
        if blank := FILLER.fullmatch("".join(cells)) or cells[0].startswith("sep="):
            gap = True
            continue
        records.append(Record(number, cells, gap))
        gap = bool(blank)
    # A table that begins in column B has an empty column before it.
    indents = (next(at for at, cell in enumerate(row.cells) if cell.strip()) for row in records)
    if indent := min(indents, default=0):
        records = [row._replace(cells=row.cells[indent:]) for row in records]
    return Grid(records, delimiter), unclosed


def _strictly(source: str, delimiter: str, start: int) -> list[tuple[int, list[str]]] | None:
    reader = csv.reader(io.StringIO(source), delimiter=delimiter, strict=True)
    rows, number = [], start
    try:
        for cells in reader:
            later = (line for cell in cells if "\n" in cell for line in cell.split("\n")[1:])
            if any(delimiter in one and faces.read(one.partition(delimiter)[0]) for one in later):
                return None
            rows.append((number, cells))
            number = start + reader.line_num
    except csv.Error:
        return None
    return rows


def _or_amounts(blocks: list[Block], source: str, start: int) -> list[Block]:
    """`1,000 gold` is an amount, `1,100 gold` could be a row, and `1,2 Sun` has two faces."""
    lines = dict(enumerate(source.split("\n"), start))
    draft = blocks[0].first
    rows = [lines[line.number] for line in draft.lines]
    if len(blocks) > 1 or draft.dice or any("," in each for each in draft.skipped):
        return blocks
    if all(re.match(r"[^,]*+, ?[0-9]{1,2}\b", row) for row in rows) and not fits(draft):
        return (
            [] if mostly(re.match(r"[0-9, ]++(?<!,)(?<!, )[^0-9]", row) for row in rows) else blocks
        )
    amounts = [_THOUSANDS.match(row) for row in rows if "," in row]
    if not amounts or not all(amounts):
        return blocks
    if any(amount and ",0" in amount[0] for amount in amounts) or not fits(draft):
        return []
    draft.doubt = "The number before the comma is the roll"
    whole = ((line.number, lines[line.number]) for line in draft.lines)
    blocks[0].drafts.insert(0, in_order(whole, "Each line is an amount, kept whole"))
    return blocks
