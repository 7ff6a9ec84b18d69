"""Whether a set of rolls looks like fair dice."""

import math
from collections.abc import Sequence

# A chi-squared test wants about five rolls expected in each of its five groups.
ENOUGH_ROLLS = 30
# /stats runs up to three tests at once, so one in twenty would cry wolf too often.
UNUSUAL = 0.01


def chance_of_spread(seen: Sequence[int], ways: Sequence[int]) -> float | None:
    """How often fair dice stray at least this far over five groups; None for too few rolls."""
    if len(seen) != 5:
        raise ValueError("the closed form below is for four degrees of freedom")
    rolls = sum(seen)
    if rolls < ENOUGH_ROLLS:
        return None
    expected = [rolls * each / sum(ways) for each in ways]
    half = sum((got - due) ** 2 / due for got, due in zip(seen, expected, strict=True)) / 2
    return math.exp(-half) * (1 + half)
