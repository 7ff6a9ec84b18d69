"""Which totals an expression can give, for checking a table's rows against its dice."""

from collections.abc import Sequence

from bot.rules.expressions.terms import Dice, Expression


def totals(expression: Expression, span: int) -> tuple[int, ...] | None:
    """Return every possible total, in rising order.

    None if the dice explode, or if from the lowest total to the highest is more than `span`
    numbers. That is known before any work, so the cost is bounded by `span`.
    """
    lowest, width = 0, 1
    steps: list[tuple[Sequence[int], int]] = []
    for term in expression.terms:
        if isinstance(term.of, int):
            lowest += term.of * term.factor
            continue
        if term.of.explode:
            return None
        values = _values(term.of)
        count = term.of.keep.kept(term.of.count) if term.of.keep else term.of.count
        low, high = sorted((values[0] * term.factor, values[-1] * term.factor))
        lowest, width = lowest + low * count, width + (high - low) * count
        if width > span:
            return None
        if high > low:
            steps.append(([value * term.factor - low for value in values], count))
    # Bit n is set if lowest + n can be reached.
    reached = 1
    for offsets, count in steps:
        for _ in range(count):
            before, reached = reached, 0
            for offset in offsets:
                reached |= before << offset
    return tuple(lowest + n for n, bit in enumerate(reversed(f"{reached:b}")) if bit == "1")


def _values(dice: Dice) -> Sequence[int]:
    """Return what one kept die can add, in rising order."""
    if not dice.target:
        return dice.faces
    always = dice.target.met_by(dice.faces[0]) and dice.target.met_by(dice.faces[-1])
    return (1,) if always else (0, 1)
