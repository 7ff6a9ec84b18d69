"""Check a table's rows against its dice, or find the dice that they fit."""

import math
import re
from bisect import bisect_left
from contextlib import suppress
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from bot import limits
from bot.errors import Refusal
from bot.features.tables.reader import faces
from bot.rules import expressions
from bot.rules.table import Row, Table

# Rows that exactly fit one of these can hardly mean anything else.
_PLAINLY = ("2d6", "3d6", "4dF", "d66", "d666")
_PERHAPS = ("2d4", "2d8", "2d10", "d8+d12", "2d12", "2d20", "3d4", "4d6", "d44", "d88")
_OPEN_ENDED = ("2d6", "d6", "d8", "d10", "d12", "d20", "3d6", "4dF", "d100", "d1000")
_FLAT = re.compile(r"1?d([0-9]+|%)")
_DIGITS = re.compile(r"1?d([468])\1{1,2}")
_PAIR = re.compile(r"\s*([1-6])[-–,./ ] ?([1-6])\s*")


class Entry(NamedTuple):
    """A row of the file: where it is, the cell of its faces or its weight, and its text."""

    number: int
    faces: str
    text: str


class Fits(NamedTuple):
    """The table on each set of dice that could be meant, the likeliest first."""

    tables: list[Table]
    is_sure: bool = True


class _Dice(NamedTuple):
    name: str
    totals: range | tuple[int, ...]
    # Empty for one flat die.
    expression: str = ""


class _Placed(NamedTuple):
    span: faces.Span
    line: Entry

    def __str__(self) -> str:
        return f"{self.line.number} ({Row(self.span.low, self.span.high, '').faces})"


def too_many(number: int) -> Refusal:
    """Return the refusal for the row that passes the limit."""
    return Refusal(
        f"Row {number} is past the limit of {limits.TABLE_ROWS:,} rows. Split the table."
    )


def by_faces(entries: list[Entry], named: str, hint: str) -> Fits:
    """Fit rows that have faces to the dice that are `named`, or else to any likely ones."""
    if not named:
        return _on_likely_dice(_place(entries), hint)
    meanings, pairs = _meanings(named), [_PAIR.fullmatch(entry.faces) for entry in entries]
    if meanings[0].expression == "d66" and all(pairs):
        entries = [a._replace(faces=b[1] + b[2]) for a, b in zip(entries, pairs, strict=True) if b]
    placed = _place(entries)
    for dice in meanings:
        with suppress(Refusal):
            return Fits([_share_out(placed, dice)])
    return Fits([_share_out(placed, meanings[0 if placed[0].span.low else -1], named=True)])


def by_weights(entries: list[Entry]) -> Fits:
    """Give each row as many faces as its weight. A row that weighs nothing is left out."""
    weights = []
    for entry in entries:
        if (weight := faces.weight(entry.faces)) is None:
            raise Refusal(f"Row {entry.number} has no weight. Give it one, like 3.")
        weights.append(weight)
    if not any(weights):
        raise Refusal("Every weight is 0. Give a row one, like 3.")
    scale = math.lcm(*(weight.denominator for weight in weights))
    counts = [int(weight * scale) for weight in weights]
    common = math.gcd(*counts) if sum(counts) > limits.TABLE_DIE else 1
    if (die := sum(counts) // common) > limits.TABLE_DIE:
        raise Refusal(
            f"Those weights need a d{die}. The most is d{limits.TABLE_DIE}, so round them."
        )
    pairs = zip(entries, counts, strict=True)
    return Fits([Table.weighted((entry.text, count // common) for entry, count in pairs if count)])


def in_order(entries: list[Entry], named: str, hint: str) -> Fits:
    """Give rows that have no faces the totals of their dice, in order."""
    texts = [entry.text for entry in entries]
    if named:
        return Fits([_counted_off(texts, named)])
    with suppress(Refusal):
        hinted = _counted_off(texts, hint) if hint else Table.even(texts)
        return Fits([hinted, Table.even(texts)], is_sure=False) if hinted.dice else Fits([hinted])
    return Fits([Table.even(texts)], is_sure=False)


@lru_cache(maxsize=64)
def _meanings(name: str) -> tuple[_Dice, ...]:
    """What a header may mean: a d66 is two dice, or sometimes one, and a d10 may start at 0."""
    found = []
    if digits := _DIGITS.fullmatch(name):
        die = f"d{digits[1]}"
        tens = f"{die}*10+{die}" if name.count(digits[1]) == 2 else f"{die}*100+{die}*10+{die}"
        found.append(_rolled("d66" if name.endswith("d66") else tens)._replace(name=name))
    if not (flat := _FLAT.fullmatch(name)):
        return (_rolled(name),)
    sides = 100 if flat[1] in ("%", "00") else int(flat[1])
    if not 1 <= sides <= limits.TABLE_DIE:
        raise Refusal(f"The header says d{sides}. Tables go from d1 to d{limits.TABLE_DIE}.")
    return *found, _Dice(f"d{sides}", range(1, sides + 1)), _Dice(f"d{sides}", range(sides))


def _rolled(name: str) -> _Dice:
    try:
        expression = expressions.parse(name)
    except Refusal as fault:
        raise Refusal(f"I can't roll that table's dice. {str(fault).rstrip('.')}.") from None
    totals = expressions.totals(expression, limits.TABLE_DIE)
    if not totals or max(-totals[0], totals[-1]) > limits.TABLE_DIE:
        raise Refusal(
            f"A table can't roll on {expression}: its totals must stay within {limits.TABLE_DIE:,}."
        )
    return _Dice(str(expression), totals, str(expression))


def _counted_off(texts: list[str], named: str) -> Table:
    for dice in _meanings(named):
        if len(dice.totals) == len(texts):
            rows = (Row(at, at, words) for at, words in zip(dice.totals, texts, strict=True))
            return Table(tuple(rows), dice.expression)
    dice = _meanings(named)[0]
    raise Refusal(
        f"The header says {dice.name}, which needs {len(dice.totals):,} rows, but there are "
        f"{len(texts):,}. Correct the header, or give each row its range."
    )


def _on_likely_dice(placed: list[_Placed], hint: str) -> Fits:
    first, last = placed[0].span, placed[-1].span
    flat = _Dice("", range(max(0, min(first.low, 1)), last.high + 1))
    is_open = first.down or last.up
    if not is_open and first.low in (0, 1):
        if len(flat.totals) > limits.TABLE_DIE:
            raise Refusal(
                f"Row {placed[-1].line.number} makes it a d{len(flat.totals)}. "
                f"The most is d{limits.TABLE_DIE}."
            )
        die = f"d{len(flat.totals)}"
        agrees = hint.removeprefix("1").replace("%", "100") in ("", die)
        return Fits([_share_out(placed, flat)], agrees)
    found: dict[str, Table] = {}
    for name in (*filter(None, [hint]), *(_OPEN_ENDED if is_open else _PLAINLY + _PERHAPS)):
        with suppress(Refusal):
            dice = _meanings(name)[0]
            # Nobody writes 10+ for the top nine tenths of a d100.
            if not (last.up and dice.totals[-1] > max(2 * last.low, 12) and name != hint):
                found[name] = _share_out(placed, dice)
        if hint in found:
            break
    if not found:
        # Name the fault against the dice that the rows come nearest to.
        ends = (first.low, last.high)
        known = (_meanings(name)[0] for name in _PLAINLY)
        dice = next((one for one in known if (one.totals[0], one.totals[-1]) == ends), flat)
        if is_open or first.low < 0:
            _share_out(placed, dice if dice.name else _Dice("", range(first.low, last.high + 1)))
            raise Refusal("I can't tell which dice those rows are for. Name them in a header.")
        return Fits([_share_out(placed, dice)])
    sure = len(found) == 1 and (is_open or not found.keys().isdisjoint((hint, *_PLAINLY)))
    return Fits(list(found.values()), sure)


def _place(entries: list[Entry]) -> list[_Placed]:
    placed: list[_Placed] = []
    for entry in entries:
        if faces.is_date(entry.faces):
            raise Refusal(
                f"Row {entry.number} has “{entry.faces}” where its range should be: a spreadsheet "
                "turned it into a date. Format that column as text and retype the range."
            )
        if not (spans := faces.read(entry.faces)):
            raise Refusal(
                f"Row {entry.number} has no number or range, but the others do. "
                "Number it like 7 or 7-9, or take it out."
            )
        for span in (_rising(span, entry.number) for span in spans):
            if placed and placed[-1].line is entry and placed[-1].span.high + 1 == span.low:
                before = placed.pop().span
                span = span._replace(low=before.low, down=before.down)
            placed.append(_Placed(span, entry))
    if len(placed) > limits.TABLE_ROWS:
        raise too_many(placed[limits.TABLE_ROWS].line.number)
    # A die shows its top face as 0 or 00, and a spreadsheet saves either as 0.
    top = max(one.span.high for one in placed) + 1
    if len(placed) > 1 and placed[-1].span == faces.Span(0, 0) and top in (10, 100, 1000):
        placed[-1] = placed[-1]._replace(span=faces.Span(top, top))
    return sorted(placed)


def _rising(span: faces.Span, number: int) -> faces.Span:
    if span.high == 0 < span.low:
        return span._replace(high=10 ** len(str(span.low)))
    if span.high < min(span.low, 0):
        return span._replace(low=span.high, high=span.low)
    if span.high < span.low:
        raise Refusal(f"Row {number} runs backwards, from {span.low} to {span.high}. Swap the two.")
    return span


def _reaches(span: faces.Span, dice: _Dice) -> bool:
    at = 0 if span.down else bisect_left(dice.totals, span.low)
    return at < len(dice.totals) and (span.up or dice.totals[at] <= span.high)


def _refuse_overlaps(placed: list[_Placed]) -> None:
    for before, after in pairwise(placed):
        if after.span.low <= before.span.high or before.span.up or after.span.down:
            raise Refusal(f"Row {after} overlaps row {before}. Give each face one row.")


def _share_out(placed: list[_Placed], dice: _Dice, named: bool = False) -> Table:
    """Give every total of the dice to exactly one row."""
    _refuse_overlaps(placed)
    totals, rows, due = dice.totals, [], 0
    says = f"The header says {dice.name}" if named else f"These look like rows for {dice.name}"
    for each in placed:
        span = each.span
        low, high = totals[0] if span.down else span.low, totals[-1] if span.up else span.high
        if not _reaches(span, dice) or low < totals[0] or high > totals[-1]:
            raise Refusal(
                f"{says}, which rolls {totals[0]} to {totals[-1]}, but row {each} has faces that "
                "it can't roll. Correct the header or the row."
            )
        start = bisect_left(totals, low)
        if start > due:
            advice = " If the numbers are part of the entries, start each line with a dash."
            raise Refusal(
                f"Row {each.line.number} starts at {low}, which leaves a gap: nothing covers "
                f"{Row(totals[due], totals[start - 1], '').faces}. A table needs a row for every "
                f"face.{'' if dice.name else advice}"
            )
        due = bisect_left(totals, high + 1)
        rows.append(Row(totals[start], totals[due - 1], each.line.text))
    if due < len(totals):
        raise Refusal(
            f"{says}, but the rows stop at {rows[-1].high}, in row {placed[-1].line.number}. "
            f"Add rows up to {totals[-1]}, or correct the header."
        )
    return Table(tuple(rows), dice.expression)
