"""A cell of faces, such as 7, 7-9, 96-00, 1,2, 10+ or 3 or less, or a cell with a weight."""

import re
from fractions import Fraction
from itertools import pairwise, starmap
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

_WEIGHT = re.compile(r"[(\[]?[x×]?([0-9]{1,9}(?:[.,][0-9]{1,6})?) ?[%x×]?[)\]]?")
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


def read(cell: str) -> list[Span]:
    """Return the faces in a cell, or none. A zero is left as 0, though it may be a top face."""
    # A price is no roll, but $2-4$ is how a scanned book has one.
    if len(cell := cell.strip()) > _LONGEST or cell.count("$") == 1:
        return []
    # Spreadsheets guard a range as '1-5 or ="1-5", and may add .0 to a number.
    bare = " ".join(cell.translate(_DASHES).lower().replace("\\", "").split())
    bare = bare.lstrip("='\"*_`([# ").rstrip('"*_`)].:% ')
    if DATE.fullmatch(bare):
        return []
    # A doubled hyphen is a dash, but after a negative number it ends in a minus sign.
    bare = bare.replace("--", " to -") if bare.startswith("-") else bare
    spans = []
    for part in _LIST.split(_DECIMAL.sub("", _THOUSANDS.sub(r"\1\2", bare))):
        if not (found := _PART.fullmatch(part)):
            return []
        if found["sign"]:
            step, up = _SIGNS[found["sign"]]
            spans.append(Span(int(found["n"]) + step, int(found["n"]) + step, not up, up))
        else:
            low, high = int(found["low"]), int(found["high"] or found["low"])
            spans.append(Span(low, high, bool(found["down"]), bool(found["up"])))
    return spans


def weight(cell: str) -> Fraction | None:
    """Return the weight in a cell, such as 3, x3 or 12.5%."""
    found = _WEIGHT.fullmatch(cell.strip())
    return Fraction(found[1].replace(",", ".")) if found else None


def is_date(cell: str) -> bool:
    """Return whether a spreadsheet has made a date of what was a range."""
    return len(cell) < _LONGEST and bool(DATE.fullmatch(cell.strip()))


def is_number(cell: str) -> bool:
    """Return whether a cell holds faces or a weight, or did until it became a date."""
    return bool(read(cell)) or weight(cell) is not None or is_date(cell)


def is_range(cell: str) -> bool:
    """Return whether a cell holds more than a lone number, which could as well be an amount."""
    spans = read(cell)
    return bool(spans) and spans != [Span(spans[0].low, spans[0].low)]


def follows(before: str, after: str) -> bool:
    """Return whether one cell's faces begin just past another's, on one die or on a d66."""
    first, second = read(before), read(after)
    if not (first and second):
        return False
    end, start = first[-1].high, second[0].low
    return start == end + 1 or (end % 10 == 6 and start == end + 5) or (end, start) == (99, 0)


def count_up(cells: list[str]) -> bool:
    """Return whether at least half of the cells follow the one before them."""
    return 2 * sum(starmap(follows, pairwise(cells))) >= len(cells) - 1
