"""How to take a grid as a table: its header, its column of faces, its columns of text, its dice."""

import re
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple, Self

from bot import limits, text
from bot.errors import Refusal
from bot.features.tables.reader import faces, fitting, grids, headers
from bot.features.tables.reader.fitting import Entry, Fits
from bot.features.tables.reader.grids import Grid, Line
from bot.rules.table import LONGEST_ROW, Table

_NO_ROWS = "That file has no rows. Put one entry on each line, like “1-3 Sun” or “Sun”."
# Odds in a layout that isn't read, or another program's notation.
_STRAY = re.compile(
    r"^(?:\w+ )?[0-9]+(?:[-–/][0-9]|,[1-9][0-9]{2} |[A-Z][a-z])| [0-9][-–0-9]*+[.)]? [A-Z]"
    r"|[{}]|^[/%=]"
    r"|(?:[x×^(]|[a-z]\*|: )[0-9][-–0-9%)]*+$|\|[^|]+$|^(?:\S+ ){3,}\S$"
)
_TITLE = re.compile(
    r".*\b(?:tables?|list of|random|generator|names|encounters)\b.*|.*:"
    r"|(?:weather|event|loot|treasure|rumou?r|noun|verb|adjective|title|monster)s?",
    re.IGNORECASE,
)
_CREDIT = re.compile(r"(?:source|credits?|from|by|note): |©|https?://", re.IGNORECASE)
_DASHES = ("-", "--", "–", "—")
_SUMS = frozenset({"total", "totals", "sum"})
_ALSO_MASS = ("weight", "gewicht", "poids", "peso", "waga", "вес")


class Odds(StrEnum):
    """What says how likely each row is. The values are in the ids of menus."""

    EVEN = "e"
    FACES = "f"
    WEIGHTS = "w"
    # The lowest face is in one column, and the highest in the next.
    FROM_TO = "r"


class Pick(NamedTuple):
    """One way to take a grid. `dice` counts among those that fit."""

    has_header: bool
    odds: Odds
    column: int
    text: tuple[int, ...]
    dice: int = 0

    @property
    def used(self) -> range:
        """Return the columns that give the odds."""
        width = {Odds.EVEN: 0, Odds.FROM_TO: 2}.get(self.odds, 1)
        return range(self.column, self.column + width)


class Found(NamedTuple):
    """One of a file's tables, with the likeliest way to take it, and how that turns out."""

    grid: Grid
    pick: Pick
    table: Table | None
    fault: str = ""
    # Whether no other dice could be meant.
    is_sure: bool = False


@dataclass(frozen=True)
class Upload:
    """All of a file's tables. `plain` is its one table, if there is nothing to ask."""

    found: list[Found]
    plain: Table | None
    # What to tell whoever uploaded it about the file as a whole.
    remark: str = ""

    @classmethod
    def of(cls, found_grids: list[Grid], remark: str) -> Self:
        """Take each grid in its likeliest way. Refuse if no other way could help."""
        found = [_try(grid) for grid in found_grids]
        # Tables with dice come before a page's other lists.
        found.sort(key=lambda one: one.pick.odds is Odds.EVEN)
        if not found:
            raise Refusal(_NO_ROWS)
        first = found[0]
        is_plain = len(found) == 1 and not doubts(first.grid, first.pick)
        has_choices = first.pick.odds is Odds.WEIGHTS or first.grid.doubt or first.grid.width != 2
        if first.fault == _NO_ROWS or (
            len(found) == 1 and first.fault and (is_plain or not has_choices)
        ):
            raise Refusal(first.fault)
        return cls(found, first.table if is_plain and first.is_sure else None, remark)


def _try(grid: Grid) -> Found:
    pick = guess(grid, _has_header(grid))
    try:
        fits = fit(grid, pick)
    except Refusal as fault:
        return Found(grid, pick, None, str(fault))
    return Found(grid, pick, fits.tables[0], is_sure=fits.is_sure)


def header_of(grid: Grid, has_header: bool) -> Line:
    """Return a grid's header, which is empty if it has none."""
    return grid.lines[0] if has_header else Line(0, [])


def number_columns(grid: Grid, has_header: bool) -> list[int]:
    """Return the columns that could give the odds. A lone column is always the text."""
    body = grid.lines[has_header:]
    found = [column for column in range(grid.width) if grids.holds_numbers(body, column)]
    return sorted({0, *found} if grid.numbered else found) if grid.width > 1 else []


def _has_header(grid: Grid) -> bool:
    if grid.headed is not None:
        return grid.headed
    top = grid.lines[0]
    if grid.width > 1:
        numbers = number_columns(grid, has_header=len(grid.lines) > 1)
        return not (numbers and faces.is_number(top.cell(numbers[0])))
    return headers.is_heading(top.cell(0)) or _looks_like_a_title(grid)


def _looks_like_a_title(grid: Grid) -> bool:
    """Return whether a list's first line is worded as a title, or is unlike all the rest."""
    first, *rest = (line.cell(0) for line in grid.lines)
    if len(rest) < 2 or len(first) > headers.LONGEST_TITLE:
        return False
    signs = (str.isupper, headers.in_title, _TITLE.fullmatch)
    is_short = len(first.split()) <= 2 and len(rest) > 2 and all(" " in one for one in rest)
    is_short = is_short and all(len(entry) > 2 * len(first) for entry in rest)
    return is_short or any(sign(first) and not any(map(sign, rest)) for sign in signs)


def guess(grid: Grid, has_header: bool) -> Pick:
    """Return the likeliest way to take a grid."""
    header, body = header_of(grid, has_header), grid.lines[has_header:]
    numbers, weighed = number_columns(grid, has_header), list[int]()
    for column in numbers:
        word, cells = headers.word(header.cell(column)), [line.cell(column) for line in body]
        # In 1,3 the comma may divide faces, or be a weight's decimal mark.
        ranges = any(faces.weight(cell) is None and faces.is_number(cell) for cell in cells)
        ranges |= word not in headers.WEIGHTS and any(map(faces.is_range, cells))
        if column + 1 in numbers and grid.width > 2 and _are_ends(header, body, column):
            return with_odds(grid, has_header, Odds.FROM_TO, column)
        if word in headers.AMOUNTS:
            continue
        if word in headers.WEIGHTS and not ranges:
            weighed.insert(0, column)
        elif grid.numbered or ranges or headers.names_faces(header.cell(column)) or _rises(cells):
            return with_odds(grid, has_header, Odds.FACES, column)
        elif not word and (column or grid.joint != " " or cells[0].endswith("%")):
            weighed.append(column)
    return with_odds(grid, has_header, Odds.WEIGHTS if weighed else Odds.EVEN, [*weighed, 0][0])


def _rises(cells: list[str]) -> bool:
    """Return whether lone numbers count up as faces do, or down as a long table's may."""
    is_marked = any(cell.endswith("%") or "x" in cell for cell in cells)
    numbers = [spans[0].low for cell in cells if (spans := faces.read(cell))][:-1]
    counts_up = faces.count_up(cells) and (len(cells) > 3 or numbers == sorted(numbers))
    return not is_marked and (counts_up or (len(cells) > 3 and faces.count_up(cells[::-1])))


def _are_ends(header: Line, body: list[Line], column: int) -> bool:
    first, second = (headers.word(header.cell(at)) for at in (column, column + 1))
    if first in headers.FROM or second in headers.TO:
        return True
    ranges = [f"{line.cell(column)} to {line.cell(column + 1)}" for line in body]
    return not second and faces.count_up(ranges) and any(map(faces.is_range, ranges))


def with_odds(grid: Grid, has_header: bool, odds: Odds, column: int) -> Pick:
    """Return the pick with these odds. Its text is the rest, but for any other columns of faces."""
    pick, body = Pick(has_header, odds, column, ()), grid.lines[has_header:]
    rest = [at for at in range(grid.width) if at not in pick.used]
    numbers = number_columns(grid, has_header) if odds is Odds.FACES else []
    rivals = [at for at in numbers if any(faces.is_range(line.cell(at)) for line in body)]
    return pick._replace(text=tuple([at for at in rest if at not in rivals] or rest))


def build(grid: Grid, pick: Pick) -> Table:
    """Return the table that a pick gives, or refuse and name the row at fault."""
    tables = fit(grid, pick).tables
    return tables[pick.dice % len(tables)]


def fit(grid: Grid, pick: Pick) -> Fits:
    """Return the table that a pick gives on each set of dice that could be meant."""
    header, entries = header_of(grid, pick.has_header), _entries(grid, pick)
    if not entries:
        raise Refusal(_NO_ROWS)
    if len(entries) > limits.TABLE_ROWS:
        raise fitting.too_many(entries[limits.TABLE_ROWS].number)
    if pick.odds is Odds.WEIGHTS:
        return fitting.by_weights(entries)
    if pick.odds is Odds.EVEN:
        named = headers.in_title(header.cell(0)) if grid.width == 1 else ""
        return fitting.in_order(entries, named or grid.dice, grid.hint)
    named = headers.in_header(header.cell(pick.column))
    return fitting.by_faces(entries, named or grid.dice, grid.hint)


def _entries(grid: Grid, pick: Pick) -> list[Entry]:
    entries, body = [], grid.lines[pick.has_header :]
    if pick.odds is Odds.WEIGHTS and body[1:] and _SUMS & set(map(headers.word, body[-1].cells)):
        body = body[:-1]
    has_rivals = len(number_columns(grid, pick.has_header)) > len(pick.used)
    for line in body:
        odds = " to ".join(filter(None, map(line.cell, pick.used)))
        words = grid.joint.join(filter(None, map(line.cell, pick.text)))
        words = words.rstrip(",;:" if pick.column else ",;") if grid.joint == " " else words
        # A dash says that this column's dice never give the row, and a list may be the shorter one.
        is_absent = odds in _DASHES or (has_rivals and not odds)
        if not (is_absent if pick.used else not words):
            if odds and not words and not faces.is_number(odds):
                words = odds
            words = text.required(words, f"text of row {line.number}", LONGEST_ROW)
            entries.append(Entry(line.number, odds, words))
    return entries


def doubts(grid: Grid, pick: Pick) -> list[str]:
    """Return what a pick assumes. Only a table that assumes nothing is saved unasked."""
    header, body = header_of(grid, pick.has_header), grid.lines[pick.has_header :]
    said, texts = [grid.doubt], [line.cell(pick.text[0]) for line in body]
    if grid.width > len(pick.used) + 1:
        said.append("Check which columns give the faces and the text")
    odds = [line.cell(pick.column) for line in body] if pick.used else []
    if any(cell in _DASHES or (not cell and grid.width > 2) for cell in odds):
        said.append("I left out the rows that have nothing in that column of faces")
    if len(header.cells) > 2 and all(map(faces.is_number, header.cells[1:])):
        said.append("I don't read faces along the top. Give each a row, like “11,Sun”")
    if pick.odds is Odds.WEIGHTS and not _are_plainly_weights(header, body, pick.column):
        said.append("I took the numbers as how likely each row is")
    if grid.headed is None and grid.width == 1 and not headers.is_heading(header.cell(0)):
        said.append("I took the first line as a title" if pick.has_header else "")
    strays = sum(bool(_STRAY.search(words)) for words in texts if len(words) <= limits.NAME)
    if 5 * strays > len(texts):
        said.append("Any numbers inside the rows are only text. Faces go first, like “1-3 Sun”")
    if grid.width == 1 and texts and _CREDIT.match(texts[-1]) and not _CREDIT.match(texts[0]):
        said.append("The last row may be a credit. If so, delete it from the file")
    return list(filter(None, said))


def _are_plainly_weights(header: Line, body: list[Line], column: int) -> bool:
    if (word := headers.word(header.cell(column))) not in headers.WEIGHTS:
        return False
    if word in _ALSO_MASS:
        # After an item's name, a weight may be in pounds.
        return not column or not headers.RESULTS.isdisjoint(map(headers.word, header.cells))
    # Chances that don't add up may be the tops of ranges.
    total = sum(float(faces.weight(line.cell(column)) or 0) for line in body)
    return any(abs(total - whole) <= whole / 100 for whole in (1, 100, 200))
