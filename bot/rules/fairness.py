"""Whether rolls ran high or low, and whether they look like fair dice."""

import math
from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from bot.rules.dice import WAYS

# A chi-squared test wants about five rolls expected in each of its groups.
ENOUGH_ROLLS = 30
_MOST_GROUPS = 6
# One test calls a run unusual below this chance. Several share _FALSE_ALARMS between them, so
# that a game with many sizes of dice doesn't cry wolf more often.
UNUSUAL = 0.01
_FALSE_ALARMS = 0.03


@dataclass
class Run:
    """The rolls of one kind of die, in a few groups of results whatever its size."""

    groups: list[range]
    # For each group, the ways that a fair die has to land in it, and the rolls that did.
    ways: list[int]
    seen: list[int]
    fair_mean: float
    fair_variance: float
    total: int = 0

    @classmethod
    def of_die(cls, sides: int, lowest: int = 1) -> "Run":
        """Start an empty run of a die whose faces are all as likely."""
        even = (count for count in (5, 6, 4) if sides % count == 0)
        count = sides if sides <= _MOST_GROUPS else next(even, 5)
        edges = [lowest + sides * index // count for index in range(count + 1)]
        groups = [range(*pair) for pair in pairwise(edges)]
        mean, variance = lowest + (sides - 1) / 2, (sides**2 - 1) / 12
        return cls(groups, [len(group) for group in groups], [0] * count, mean, variance)

    @classmethod
    def of_fate_throws(cls) -> "Run":
        """Start an empty run of totals of four Fate dice."""
        totals = sorted(WAYS)
        groups, ways = [range(n, n + 1) for n in totals], [WAYS[n] for n in totals]
        return cls(groups, ways, [0] * len(totals), 0, 4 * 2 / 3)

    def add(self, results: Sequence[int]) -> None:
        """Count more rolls."""
        ordered, below = sorted(results), 0
        for index, group in enumerate(self.groups):
            through = bisect_left(ordered, group.stop)
            self.seen[index] += through - below
            below = through
        self.total += sum(ordered)

    @property
    def rolls(self) -> int:
        """Return how many rolls were counted."""
        return sum(self.seen)

    @property
    def chance_of_spread(self) -> float | None:
        """Return how often fair dice stray this far from their odds, or None if unknown."""
        return chance_of_spread(_pooled(self.seen), _pooled(self.ways))


def chance_of_spread(seen: Sequence[int], ways: Sequence[int]) -> float | None:
    """Run a chi-squared test over groups of results.

    It returns None for too few rolls, or only one group.
    """
    rolls = sum(seen)
    if rolls < ENOUGH_ROLLS or len(seen) == 1:
        return None
    expected = [rolls * way / sum(ways) for way in ways]
    strayed = sum((got - due) ** 2 / due for got, due in zip(seen, expected, strict=True))
    return chi_squared_tail(strayed, len(seen) - 1)


def lean(runs: Sequence[Run]) -> float:
    """Return how high (above 0) or low all these rolls were, in standard deviations.

    Each roll weighs the same, whatever the size of its die.
    """
    runs = [run for run in runs if run.fair_variance]
    above = sum((r.total - r.rolls * r.fair_mean) / math.sqrt(r.fair_variance) for r in runs)
    return above / math.sqrt(sum(run.rolls for run in runs) or 1)


def chance_of_lean(runs: Sequence[Run]) -> float | None:
    """Return how often fair dice lean at least this far, either way. None for too few rolls."""
    if sum(run.rolls for run in runs if run.fair_variance) < ENOUGH_ROLLS:
        return None
    return math.erfc(abs(lean(runs)) / math.sqrt(2))


def is_unusual(runs: Sequence[Run]) -> bool | None:
    """Return whether their lean, or any one kind's spread, is rare. None for too few rolls."""
    tests = [chance_of_lean(runs), *(run.chance_of_spread for run in runs)]
    chances = [chance for chance in tests if chance is not None]
    return min(chances) < min(UNUSUAL, _FALSE_ALARMS / len(chances)) if chances else None


def chi_squared_tail(value: float, degrees: int) -> float:
    """Return the chance of a chi-squared value at least this large."""
    half, odd = value / 2, degrees % 2
    powers = (step + odd / 2 for step in range(degrees // 2))
    series = sum(math.pow(half, power) / math.gamma(power + 1) for power in powers)
    return odd * math.erfc(math.sqrt(half)) + math.exp(-half) * series


def _pooled(counts: list[int]) -> list[int]:
    """Join the rare totals of Fate dice: -2 or less, and +2 or more."""
    if len(counts) <= _MOST_GROUPS:
        return counts
    return [sum(counts[:3]), *counts[3:-3], sum(counts[-3:])]
