"""Rows of cells from a workbook, or from text that commas, semicolons, tabs or bars divide."""

import csv
import io
import re
from collections.abc import Iterator
from itertools import islice

from bot import limits
from bot.errors import Refusal
from bot.features.tables.reader import faces, grids, headers
from bot.features.tables.reader.grids import Grid, Line, mostly

# Blank rows as spreadsheets save them, Markdown's rules and fences, and Excel's separator hint.
FILLER = re.compile(r"[\s,;|:=*_\"`–—+\u2500-\u257f-]*+|\"?sep=.?\"?[,;\t]*+")
# A list's line, whose commas are part of its text: `- Sun`, `1. Sun`, `1 Sun` or `1,000 gold`.
_LISTED = re.compile(
    r"\s*+(?:(?:[-*+•]|[0-9]{1,4}(?:[-–] ?[0-9]{1,4})?[.):]?) ++\S|[0-9]+,[0-9]{3}\b)"
)
_TWO_FACES = re.compile(r"[0-9]+(?:, ?[0-9]+)+[.):]? ")
_LONE_CELL = re.compile(r'^"(?:[^"]++|"")*+"[,;\t]*+$', re.MULTILINE)
_UNIT = re.compile(r'"([^"]++)"$')
# Past these, a worksheet is over the limits whatever else it holds.
_MOST_ROWS, _MOST_COLUMNS = 100_000, 10 * grids.MOST_COLUMNS


def worksheets(data: bytes) -> Iterator[tuple[str, str]]:
    """Yield each worksheet's name, and its cells as text that tabs divide."""
    import openpyxl

    try:
        for sheet in openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True):
            # Some programs write a wrong size, which would cut the sheet short.
            sheet.reset_dimensions()
            out = io.StringIO()
            rows = csv.writer(out, delimiter="\t", lineterminator="\n")
            for cells in islice(sheet.rows, _MOST_ROWS + 1):
                rows.writerow(_as_shown(c.value, c.number_format) for c in cells[:_MOST_COLUMNS])
                if out.tell() > limits.UPLOAD_BYTES:
                    raise Refusal(f"The worksheet {sheet.title} is too large. Split it.")
            yield sheet.title, out.getvalue()
    except (Refusal, MemoryError):
        raise
    except Exception:
        # openpyxl lets the errors of zipfile and of its XML parser through as they are.
        raise Refusal(
            "That isn't a workbook that I can open. Save it as .xlsx or .csv, and try again."
        ) from None


def _as_shown(value: object, number_format: str) -> object:
    """Return a cell's value, with the percent sign or the unit that its format gives a number."""
    if not isinstance(value, int | float):
        return value
    if "%" in number_format:
        return f"{value * 100:g}%"
    unit = _UNIT.search(number_format)
    return f"{value} {unit[1].strip()}" if unit else value


def unbreak(source: str) -> str:
    """Put on one line each row that is a single quoted cell with line breaks in it."""
    return _LONE_CELL.sub(lambda cell: cell[0].replace("\n", " "), source)


def read(source: str, delimiters: str = "\t|;,", *, is_spreadsheet: bool = False) -> list[Grid]:
    """Return the tables in divided text, or none if it is a list that merely has commas in it."""
    texts = [line for line in source.split("\n") if not FILLER.fullmatch(line)]
    for delimiter in (mark for mark in delimiters if mark in source):
        if delimiter in ",;" and mostly(map(_LISTED.match, texts)):
            break
        lines = _lines(source, delimiter)
        wide = [line for line in lines if len(line.filled) > 1]
        if not wide or not _are_columns(lines, wide, delimiter, is_spreadsheet):
            continue
        if mostly(map(_TWO_FACES.match, texts)) and not faces.count_up([w.cell(0) for w in wide]):
            break
        if delimiter in ",;" and min(len(line.cells) for line in wide) == 2 == len(wide[0].cells):
            # Beside one column of faces, a comma that nobody quoted is part of the text.
            lines = [_in_two(line, delimiter) for line in lines]
        return grids.split(lines)
    return []


def _are_columns(lines: list[Line], wide: list[Line], delimiter: str, is_spreadsheet: bool) -> bool:
    has_header = any(map(headers.is_heading, wide[0].cells))
    if len(lines) == 1:
        return has_header or (len(wide[0].cells) == 2 and faces.is_number(wide[0].cell(0)))
    if 2 * len(wide) < len(lines) and not (has_header and is_spreadsheet):
        return False
    if has_header or delimiter in "\t|":
        return True
    has_numbers = grids.holds_numbers(wide, 0) or mostly(
        faces.is_number(w.filled[-1]) for w in wide
    )
    is_even = len({len(line.cells) for line in lines}) == 1
    # People put a space after a comma, and spreadsheets don't.
    is_typed = mostly(line.cells[1].startswith(" ") for line in wide)
    return has_numbers or not is_typed or (is_spreadsheet and is_even)


def _in_two(line: Line, delimiter: str) -> Line:
    if len(line.cells) <= 2:
        return line
    if faces.is_number(line.cells[-1]) and not faces.is_number(line.cells[0]):
        return line._replace(cells=[delimiter.join(line.cells[:-1]), line.cells[-1]])
    return line._replace(cells=[line.cells[0], delimiter.join(line.cells[1:]).rstrip(delimiter)])


def bar_cells(line: str) -> list[str]:
    """Return the cells of a line that bars divide."""
    cells = [cell.replace("\\|", "|") for cell in re.split(r"(?<!\\)\|", line.strip())]
    return cells[not cells[0] : -1 if len(cells) > 1 and not cells[-1] else None]


def _lines(source: str, delimiter: str) -> list[Line]:
    lines, gap = [], False
    for number, cells in _records(source, delimiter):
        if not (is_blank := bool(FILLER.fullmatch("".join(cells)))):
            lines.append(Line(number, cells, gap))
        gap = is_blank
    return lines


def _records(source: str, delimiter: str) -> list[tuple[int, list[str]]]:
    numbered = list(enumerate(source.split("\n"), 1))
    if delimiter == "|":
        return [(number, bar_cells(line)) for number, line in numbered]
    reader, records, start = (
        csv.reader(io.StringIO(source), delimiter=delimiter, strict=True),
        [],
        1,
    )
    try:
        for cells in reader:
            records.append((start, cells))
            start = reader.line_num + 1
    except csv.Error:
        for number, line in numbered:
            if line.count('"') % 2 and f'{delimiter}"' in line:
                raise Refusal(
                    f"Row {number} opens a quotation mark, and never closes it."
                ) from None
        # No spreadsheet wrote this, so its quotation marks are speech.
        return [(number, line.split(delimiter)) for number, line in numbered]
    return records
