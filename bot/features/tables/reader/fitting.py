"""Check a draft's rows against its dice, or find the dice that they fit."""

import re
from bisect import bisect_left
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from bot import limits
from bot.errors import Refusal
from bot.features.tables.reader import faces
from bot.features.tables.reader.drafts import Draft, Line, too_many
from bot.rules import expressions
from bot.rules.table import Row, Table

# Rows that exactly fit one of these can hardly mean anything else.
_PLAINLY = ("2d6", "3d6", "4dF", "d66", "d666")
_PERHAPS = ("2d4", "2d8", "2d10", "d8+d12", "2d12", "2d20", "3d4", "4d6", "d44", "d88")
_OPEN_ENDED = ("2d6", "d6", "d8", "d10", "d12", "d20", "3d6", "4dF", "d100", "d1000")
_FLAT = re.compile(r"1?d([0-9]+|%)")
_DIGITS = re.compile(r"1?d([468])\1{1,2}")
_PAIR = re.compile(r"\s*([1-6])[-–,./ ] ?([1-6])\s*")


class Fit(NamedTuple):
    """A whole table, and what had to be assumed about its dice."""

    table: Table
    doubt: str = ""


class _Dice(NamedTuple):
    name: str
    totals: range | tuple[int, ...]
    # Empty for one flat die.
    expression: str = ""


class _Placed(NamedTuple):
    span: faces.Span
    line: Line

    def __str__(self) -> str:
        return f"{self.line.number} ({Row(self.span.low, self.span.high, '').faces})"


def fit(draft: Draft) -> list[Fit]:
    """Every fair way to roll the draft, likeliest first. A fault is refused, naming its row."""
    if draft.fault:
        raise Refusal(draft.fault)
    if not draft.lines:
        raise Refusal("That file has no rows. Put one entry on each line.")
    if len(draft.lines) > limits.TABLE_ROWS:
        raise too_many(draft.lines[limits.TABLE_ROWS].number)
    if not draft.numbered:
        return _unnumbered(draft)
    if draft.dice:
        return [_on_named_dice(draft)]
    return _on_likely_dice(_place(draft.lines), draft.hint)


def fits(draft: Draft) -> bool:
    """Whether the draft makes a table at all."""
    with suppress(Refusal):
        return bool(fit(draft))
    return False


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


def _unnumbered(draft: Draft) -> list[Fit]:
    table = _counted_off(draft)
    if draft.dice or not draft.hint:
        return [Fit(table)]
    try:
        hinted = _counted_off(replace(draft, dice=draft.hint))
    except Refusal:
        return [Fit(table, f"Rolled on d{table.die}, not {draft.hint}")]
    if not hinted.dice:
        return [Fit(table)]
    return [Fit(hinted, f"Rolled on {draft.hint}"), Fit(table, "Even odds")]


def _counted_off(draft: Draft) -> Table:
    """Unnumbered rows take the dice's totals in order."""
    texts = [line.text for line in draft.lines]
    if not draft.dice:
        return Table.even(texts)
    for dice in _meanings(draft.dice):
        if len(dice.totals) == len(texts):
            rows = (Row(at, at, words) for at, words in zip(dice.totals, texts, strict=True))
            return Table(tuple(rows), dice.expression)
    dice = _meanings(draft.dice)[0]
    raise Refusal(
        f"The header says {dice.name}, which needs {len(dice.totals):,} rows, but there are "
        f"{len(texts):,}. Correct the header, or give each row its range."
    )


def _on_named_dice(draft: Draft) -> Fit:
    meanings, lines = _meanings(draft.dice), draft.lines
    pairs = [_PAIR.fullmatch(line.faces) for line in lines]
    if meanings[0].expression == "d66" and all(pairs):
        lines = [a._replace(faces=b[1] + b[2]) for a, b in zip(lines, pairs, strict=True) if b]
    placed = _place(lines)
    for dice in meanings:
        with suppress(Refusal):
            return Fit(_share_out(placed, dice))
    dice = meanings[-1] if placed[0].span.low == 0 and len(meanings) > 1 else meanings[0]
    # A Markdown list can only count from 1, whatever its dice.
    if [each.span[:2] for each in placed] == [(at, at) for at in range(1, len(dice.totals) + 1)]:
        doubt = f"Its {len(placed)} rows take the totals of {dice.name} in order"
        return Fit(_counted_off(replace(draft, lines=[each.line for each in placed])), doubt)
    # Open ends past the dice are there for a modifier.
    reached = [each for each in placed if _reaches(each.span, dice)]
    if reached and len(reached) < len(placed) and (placed[0].span.down or placed[-1].span.up):
        _refuse_overlaps(placed)
        left = ", ".join(
            each.line.faces.strip() for each in placed if not _reaches(each.span, dice)
        )
        return Fit(_share_out(reached, dice), f"With no modifier, so without {left[:80]}")
    return Fit(_share_out(placed, dice, named=True))


def _on_likely_dice(placed: list[_Placed], hint: str) -> list[Fit]:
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
        return [Fit(_share_out(placed, flat), "" if agrees else f"Rolled on {die}, not {hint}")]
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
        return [Fit(_share_out(placed, dice))]
    sure = len(found) == 1 and (is_open or not found.keys().isdisjoint((hint, *_PLAINLY)))
    return [Fit(table, "" if sure else f"Rolled on {name}") for name, table in found.items()]


def _place(lines: list[Line]) -> list[_Placed]:
    signed = any(line.faces.lstrip("*( ")[:1] in ("-", "−", "–", "+", "<", "≤") for line in lines)
    placed: list[_Placed] = []
    for line in lines:
        if faces.is_date(line.faces):
            raise Refusal(
                f"Row {line.number} has “{line.faces.strip()}” where its range should be: a "
                "spreadsheet turned it into a date. Format that column as text and retype the "
                "range."
            )
        spans = faces.read(line.faces, first=signed or line is lines[0])
        if not spans:
            raise Refusal(
                f"Row {line.number} has no number or range, but the others do. "
                "Number it like 7 or 7-9, or take it out."
            )
        for span in spans:
            if span.high < span.low < 0 or span.high < 0 <= span.low:
                span = span._replace(low=span.high, high=span.low)
            if span.high < span.low:
                raise Refusal(
                    f"Row {line.number} runs backwards, from {span.low} to {span.high}. "
                    "Swap the two."
                )
            if placed and placed[-1].line is line and placed[-1].span.high + 1 == span.low:
                before = placed.pop().span
                span = span._replace(low=before.low, down=before.down)
            placed.append(_Placed(span, line))
    if len(placed) > limits.TABLE_ROWS:
        raise too_many(placed[limits.TABLE_ROWS].line.number)
    return sorted(placed)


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
