"""Faces or weights that hide inside a list's entries. They are only ever offered, never assumed."""

import re

from bot.features.tables.reader import faces, weights
from bot.features.tables.reader.drafts import Draft, Line, mostly
from bot.features.tables.reader.fitting import fits

_RANGE = r"[0-9]{1,4}(?: ?[-–] ?[0-9]{1,4})?"
_NEXT_ROW = re.compile(rf" ({_RANGE})[.):]? (?=[^\W\d])")
_NEXT_MARKED_ROW = re.compile(rf" ({_RANGE})[.)] (?=[^\W\d])")
_FIRST_FACES = re.compile(
    r"\D{0,12}?(?P<number>\d{1,4}%?(?: ?[-–~〜～/] ?\d{1,4}%?)?)(?!\d|d\d)[\W_]{0,3}?"
    r"(?=[\w\[*\"“])"
)
_LAST_FACES = re.compile(rf"[ (\[](?P<number>{_RANGE})[)\]]?$")
_FIRST_WEIGHT = re.compile(r"[(\[]?(?P<number>[0-9]{1,4}(?:\.[0-9]{1,3})? ?[%x×])[)\]]?:? ")
_LAST_WEIGHT = re.compile(
    r"(?:[ (\[](?P<number>[0-9]{1,4}(?:\.[0-9]{1,3})? ?%|[x×][0-9]{1,4})[)\]]?"
    r"|(?:[\^*]|[:=] ?| [-–(\[] ?|(?<!·) )(?P<bare>[0-9]{1,4})[)\]]?)$"
)
# Text copied from a web page can lose the space after its number.
_GLUED = re.compile(r"[0-9]{1,4}[A-Z][a-z ]")
_SPACED = re.compile(r"[^:=–-] [0-9]+$")
_PLAIN = str.maketrans("/", ",", "%")
_END = 20


def odds(lines: list[Line]) -> Draft | None:
    """For unnumbered entries such as `Sun (1-3)`, `50% Sun` or `Sun x3`."""
    for pattern, where in ((_LAST_FACES, "end"), (_FIRST_FACES, "start")):
        if not _without(lines[0], pattern).faces:
            continue
        found = [_without(line, pattern) for line in lines]
        ranged = [line._replace(faces=line.faces.translate(_PLAIN)) for line in found]
        draft = Draft(ranged, doubt=f"The numbers at the {where} are rolls")
        glued = all(_GLUED.match(line.text) for line in lines)
        if (glued or any(faces.is_range(line.faces) for line in ranged)) and fits(draft):
            return draft
    for pattern in (_FIRST_WEIGHT, _LAST_WEIGHT):
        weighed = [_without(line, pattern) for line in lines]
        numbers = [line.faces for line in weighed if line.faces]
        # A number after nothing but a space is often part of a name, as in `Room 2`.
        spaced = mostly(
            _SPACED.search(line.text[-6:]) for line in lines if line.text[-1:].isdigit()
        )
        if spaced and (len(numbers) < len(lines) or faces.count_up(numbers)):
            continue
        if len(lines) > 1 and 4 * len(numbers) > len(lines):
            odds = weights.draft([line._replace(faces=line.faces or "1") for line in weighed])
            if odds:
                odds.doubt = "The numbers are how likely each row is"
                return odds
    return None


def _without(line: Line, pattern: re.Pattern[str]) -> Line:
    if pattern in (_FIRST_WEIGHT, _FIRST_FACES):
        found = pattern.match(line.text)
    else:
        found = pattern.search(line.text, max(0, len(line.text) - _END))
    if not found:
        return line._replace(faces="")
    rest = line.text[: found.start()] + line.text[found.end() :]
    return Line(line.number, found[found.lastgroup or 0], rest.strip(" :-–"))


def more_rows(lines: list[Line]) -> Draft | None:
    """For numbered lines that hold several rows, as text copied from a printed page does."""
    if len(lines) > 1_000:
        return None
    parts = [_NEXT_ROW.split(line.text, maxsplit=100) for line in lines]
    if not mostly(len(each) > 1 for each in [*parts, parts[0]]):
        parts = [_NEXT_MARKED_ROW.split(line.text, maxsplit=100) for line in lines]
    if all(len(part) == 1 for part in parts):
        return None
    draft = Draft([], doubt="Each line holds several rows")
    for line, (first, *rest) in zip(lines, parts, strict=True):
        cells = [(line.faces, first), *zip(rest[::2], rest[1::2], strict=True)]
        draft.lines += [Line(line.number, *cell) for cell in cells]
    return draft if fits(draft) else None
