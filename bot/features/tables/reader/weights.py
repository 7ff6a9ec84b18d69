"""A column that says how likely each row is, in place of its faces."""

import math
import re
from fractions import Fraction
from itertools import pairwise

from bot import limits
from bot.features.tables.reader import faces, headers
from bot.features.tables.reader.cells import MOST_HEADINGS, Grid
from bot.features.tables.reader.drafts import Block, Draft, Line, in_order, mostly

_WEIGHT = re.compile(r"[x×]?([0-9]{1,9}(?:[.,][0-9]{1,6})?) ?[%x×]?")
_SUMS = frozenset({"total", "totals", "sum"})
_ALSO_MASS = ("weight", "gewicht", "poids", "peso", "waga", "вес")


def _weight(cell: str) -> Fraction | None:
    found = _WEIGHT.fullmatch(cell.strip())
    return Fraction(found[1].replace(",", ".")) if found else None


def draft(lines: list[Line]) -> Draft | None:
    """Turn the weights that stand in the lines' `faces` into ranges. None if any is no weight."""
    weights = [weight for line in lines if (weight := _weight(line.faces)) is not None]
    if len(weights) < len(lines) or not any(weights):
        return None
    scale = math.lcm(*(weight.denominator for weight in weights))
    counts = [int(weight * scale) for weight in weights]
    common = math.gcd(*counts) if sum(counts) > limits.TABLE_DIE else 1
    found, top = Draft([]), 0
    for line, count in zip(lines, counts, strict=True):
        if count:
            found.lines.append(line._replace(faces=f"{top + 1}-{top + count // common}"))
            top += count // common
        else:
            found.skipped.append(line.text)
    if top > limits.TABLE_DIE:
        found.fault = (
            f"Those weights need a d{top}. The most is d{limits.TABLE_DIE}, so round them."
        )
    return found


def offer(block: Block) -> None:
    """Ask whether a table's lone numbers are weights. They may be, unless they count up."""
    first = block.first
    if not first.numbered or block.drafts[1:] or not (other := draft(first.lines)):
        return
    first.doubt, other.doubt = "The numbers are rolls", "The numbers are weights"
    block.drafts.append(other)
    if not faces.count_up([line.faces for line in first.lines]):
        block.fallback = other


def out_of_order(lines: list[Line]) -> bool:
    """Whether the numbers neither rise, nor count down as a long table's may."""
    numbers = faces.all_ends([line.faces for line in lines])
    down = len(numbers) > 3 and faces.count_up([line.faces for line in reversed(lines)])
    return numbers != sorted(numbers) and not down


def _add_readings(block: Block, lines: list[Line], header: str) -> None:
    """Chances that don't add up may be rolls, or the tops of ranges."""
    numbers = [_weight(line.faces) or Fraction() for line in lines]
    percent = header in ("%", "percent", "percentage") or "%" in lines[0].faces
    if header in _ALSO_MASS or 99 <= sum(numbers, Fraction()) <= 101:
        return
    rising = all(a < b and b == int(b) for a, b in pairwise([Fraction(), *numbers]))
    if rising and (numbers[-1] in (20, 100) or numbers[-1] == len(numbers)):
        tops = zip(lines, pairwise([Fraction(), *numbers]), strict=True)
        ranged = [line._replace(faces=f"{a + 1}-{b}") for line, (a, b) in tops]
        block.drafts.append(Draft(ranged, doubt="Each number is the row's highest roll"))
    elif not percent:
        return
    block.first.doubt = "The numbers are weights, as they don't add up to 100"


def headed(grid: Grid) -> Block | None:
    """The table under a header such as `Weight,Result`."""
    for start, header in enumerate(grid.records[:MOST_HEADINGS], 1):
        words = [headers.word(cell) for cell in header.cells]
        column = next((at for at, word in enumerate(words) if word in headers.WEIGHTS), None)
        body = grid.records[start:]
        if column is None or sum(map(bool, words)) < 2:
            continue
        is_sum = len(body) > 1 and not _SUMS.isdisjoint(map(headers.word, body[-1].cells))
        body, sums = (body[:-1], body[-1:]) if is_sum else (body, [])
        cells = [row.cell(column) for row in body]
        # Under "Chance" or "%" there are often ranges.
        if any(map(faces.is_range, cells)) and not all(map(_weight, cells)):
            return None
        if not mostly(_weight(cell) is not None for cell in cells):
            return None
        wide = sum(map(bool, words)) > 2
        lines = [
            Line(row.number, cell, grid.text(row.cells[:column] + row.cells[column + 1 :], wide))
            for row, cell in zip(body, cells, strict=True)
        ]
        bad = next((line.number for line in lines if _weight(line.faces) is None), lines[0].number)
        found = draft(lines) or Draft([], fault=f"Row {bad} has no weight. Give it one, like 3.")
        above = [grid.text(row.cells) for row in grid.records[:start]]
        passed = [*above, *(grid.text(row.cells) for row in sums)]
        found.skipped[:0] = passed
        block = Block([found], above[0] if start > 1 else "")
        # After an item's name, a weight may be in pounds.
        if words[column] in _ALSO_MASS and column and headers.RESULTS.isdisjoint(words):
            found.doubt = "Weight is how likely each row is"
            rows = ((row.number, grid.text(row.cells, columns=True)) for row in body)
            block.fallback = in_order(rows, "Even odds, with the weight as text", passed)
            block.drafts.append(block.fallback)
        elif not found.fault:
            _add_readings(block, lines, words[column])
        return block
    return None
