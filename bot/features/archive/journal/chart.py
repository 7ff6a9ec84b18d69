"""The Chaos Factor over a whole game, as a line of steps."""

from dataclasses import dataclass
from itertools import groupby

from bot.features.archive.journal.book import Book

# The drawing's own units. The page stretches it to fit.
WIDTH, HEIGHT = 1000, 100
LEVELS = (1, 3, 5, 7, 9)
# More steps than this are a smear on a phone, so a longer game is drawn as averages.
_STEPS = 80
_SCENES_NAMED = 8


@dataclass(frozen=True)
class Chart:
    """The drawing of the Chaos Factor.

    `scenes` are labels along the bottom, each with its distance across as a percentage.
    """

    path: str
    scenes: list[tuple[float, int]]
    averaged: bool
    first: int
    last: int
    lowest: int
    highest: int


def height(chaos: float) -> float:
    """Return how far down the drawing a value is."""
    return round((9.5 - chaos) * HEIGHT / 9, 1)


def draw(book: Book) -> Chart | None:
    """Draw the chart, or return None if chaos never moved.

    Entries are evenly spaced, so a month's pause takes no room.
    """
    if len(book.chaos) < 2:
        return None

    def across(number: int) -> float:
        return (number - book.entries.start) / len(book.entries)

    steps: list[tuple[float, float]] = [(across(number), cf) for number, cf in book.chaos]
    if averaged := len(steps) > _STEPS:
        slices = groupby(steps, lambda step: int(step[0] * _STEPS))
        held = ((index, [cf for _, cf in group]) for index, group in slices)
        steps = [(index / _STEPS, sum(values) / len(values)) for index, values in held]
    path = "".join(f"H{at * WIDTH:.0f}V{height(cf)}" for at, cf in steps[1:])
    scenes: list[tuple[float, int]] = []
    for heading in book.contents:
        at = round(across(heading.number) * 100, 1)
        if heading.scene and at < 96 and (not scenes or at - scenes[-1][0] >= 100 / _SCENES_NAMED):
            scenes.append((at, heading.scene))
    values = [cf for _, cf in book.chaos]
    path = f"M0 {height(steps[0][1])}{path}H{WIDTH}"
    return Chart(path, scenes, averaged, values[0], values[-1], min(values), max(values))
