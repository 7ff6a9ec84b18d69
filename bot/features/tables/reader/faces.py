"""The cell that says which faces a row has: 7, 7-9, 96-00, 1,2, 10+, 3 or less, -4 to -2."""

import re
from itertools import pairwise
from typing import NamedTuple

_DASHES = str.maketrans("‐‑‒–—−~〜～－０１２３４５６７８９＋", "----------0123456789+", "$")
_LONGEST = 60
_NUMBER = r"[-+]?[0-9]{1,9}"
_TO = "to|bis|à|até|до"
_UP = r"\+|(?:or|and|&) (?:more|higher|above|over|greater|better|up)"
_DOWN = r"(?:or|and|&) (?:less|lower|below|under|fewer|worse)"
_PART = re.compile(
    rf"(?P<low>{_NUMBER})(?: ?(?:--?(?= ?[0-9])(?<! --)|-|\.\.\.?|…|{_TO}|a) ?(?P<high>{_NUMBER}))?"
    rf"(?: ?(?:(?P<up>{_UP})|(?P<down>{_DOWN}|-)))?"
    rf"|(?P<sign>[<>]=?|[≤≥]|up to|under|below|less than|over|above|more than) ?(?P<n>{_NUMBER})"
)
_LIST = re.compile(r" ?(?:, ?or|,|/|&|\bor\b|\band\b) ?(?=[-+]?[0-9])")
_THOUSANDS = re.compile(r"\b([0-9]{1,2}),([0-9]{3})\b")
_DECIMAL = re.compile(r"(?<=[0-9])(?:\.0+|(?<![9]),0+)$")
_SIGNS = {
    **dict.fromkeys(("<", "under", "below", "less than"), (-1, False)),
    **dict.fromkeys(("<=", "≤", "up to"), (0, False)),
    **dict.fromkeys((">", "over", "above", "more than"), (1, True)),
    **dict.fromkeys((">=", "≥"), (0, True)),
}
_MONTH = (
    r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec|mär|mrz|mai|okt|dez|janv|févr|mars|avr"
    r"|juin|juil|août|sept|déc|ene|abr|ago|dic|january|february|march|april|june|july|august"
    r"|september|october|november|december)\.?"
)
DATE = re.compile(
    rf"(?:[0-9]{{1,2}}(?:-|/|\. ?| ){_MONTH}(?:[-/ ][0-9]{{2,4}})?"
    rf"|{_MONTH}[-/ ][0-9]{{1,4}}(?:, [0-9]{{4}})?"
    r"|[0-9]{1,4}([-/.])[0-9]{1,2}\1[0-9]{1,4}|[0-9]{1,2}/[0-9]{1,2}|[34][0-9]{4})"
    r"(?:[ T][0-9]{1,2}:[0-9:]{2,5})?(?=\s|$)",
    re.IGNORECASE,
)
# What can begin a line and be its faces. `read` has the last word.
LEADING = (
    rf"(?:[<>]=? ?|[≤≥] ?)?[-+−–]?[0-9]{{1,9}}(?:(?:, ?| or )[0-9]{{1,2}}(?![0-9])){{0,9}}"
    rf"(?: ?(?:[-‐‑‒–—−~]{{1,2}}|\.\.|{_TO}) ?[-+−–]?[0-9]{{1,9}}(?=[^\w%]|$))?"
    rf"(?:\+| (?:{_UP}|{_DOWN})\b|-(?=[ :]))?"
)


class Span(NamedTuple):
    """Faces from `low` to `high`, which may run on `down` or `up` to the dice's end."""

    low: int
    high: int
    down: bool = False
    up: bool = False


def read(cell: str, first: bool = False) -> list[Span] | None:
    """The faces in a cell, or None. In the `first` row a zero is a zero, and not a top face."""
    if len(cell) > 4 * _LONGEST:
        cell = cell.strip()
    if len(cell) > 4 * _LONGEST:
        return None
    # A price is no roll, but $2-4$ is how a scanned book has one.
    if cell.count("$") == 1:
        return None
    # Spreadsheets guard a range as '1-5 or ="1-5", and may add .0 to a number.
    bare = " ".join(cell.translate(_DASHES).lower().replace("\\", "").split())
    bare = bare.lstrip("='\"*_`([# ").rstrip('"*_`)].:% ')
    if bare.isascii() and bare.isdigit() and len(bare) < 5:
        return [_span(bare, bare, first)]
    if len(bare) > _LONGEST or DATE.fullmatch(bare):
        return None
    # A doubled hyphen is a dash, but after a negative number it ends in a minus sign.
    bare = bare.replace("--", " to -") if bare.startswith("-") else bare
    spans = []
    for part in _LIST.split(_DECIMAL.sub("", _THOUSANDS.sub(r"\1\2", bare))):
        if not (found := _PART.fullmatch(part)):
            return None
        if found["sign"]:
            step, up = _SIGNS[found["sign"]]
            spans.append(Span(int(found["n"]) + step, int(found["n"]) + step, not up, up))
            continue
        span = _span(found["low"], found["high"] or found["low"], first or bool(found["down"]))
        spans.append(span._replace(down=bool(found["down"]), up=bool(found["up"])))
    return spans


def _span(start: str, end: str, zero: bool) -> Span:
    """Dice show their top face as 0, 00 or 000."""
    low = int(start) or (0 if zero or not start.isdigit() else 10 ** len(start))
    high = int(end) or (10 ** len(end) if low > 0 else 0)
    return Span(low, high)


def is_date(cell: str) -> bool:
    """Whether a spreadsheet has made a date of what was a range."""
    return len(cell) < _LONGEST and bool(DATE.fullmatch(cell.strip()))


def are_faces(cell: str) -> bool:
    """Whether the cell holds faces, or did until it became a date."""
    return read(cell) is not None or is_date(cell)


def is_range(cell: str) -> bool:
    """Whether the cell holds more than a lone number, which could as well be an amount."""
    spans = read(cell, first=True)
    return spans is not None and spans != [Span(spans[0].low, spans[0].low)]


def all_ends(cells: list[str]) -> list[tuple[int, int]]:
    """The ends of each cell that has faces."""
    signed = any(cell.lstrip("*( ")[:1] in ("-", "−", "–") for cell in cells)
    return [found for at, cell in enumerate(cells) if (found := ends(cell, signed or not at))]


def count_up(cells: list[str]) -> bool:
    """Whether most cells begin where the one before them ended."""
    found = all_ends(cells)
    return 2 * sum(b[0] == a[1] + 1 for a, b in pairwise(found)) >= len(found) - 1


def ends(cell: str, first: bool = False) -> tuple[int, int] | None:
    """The lowest and highest face in the cell."""
    spans = read(cell, first)
    return (spans[0].low, spans[-1].high) if spans else None
