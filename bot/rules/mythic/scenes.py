"""Testing a scene, altering it, and what its end does to chaos."""

from enum import StrEnum

from bot.rules.dice import Roller
from bot.rules.mythic.chart import HIGHEST_CF, LOWEST_CF
from bot.rules.table import Table


class Opening(StrEnum):
    """How a scene begins."""

    FIRST = "First scene, not tested"
    UNTESTED = "Not tested"
    EXPECTED = "As expected"
    ALTERED = "Altered"
    INTERRUPT = "Interrupt"


class Control(StrEnum):
    """How the characters fared in a scene."""

    IN = "In control"
    OUT = "Out of control"
    MIXED = "Mixed"


_SINGLE = (
    "Remove a character",
    "Add a character",
    "Reduce an activity",
    "Increase an activity",
    "Remove an object",
    "Add an object",
)
ADJUSTMENTS = Table.weighted([*((text, 1) for text in _SINGLE), ("Two adjustments", 4)])


def opening(d10: int, cf: int) -> Opening:
    """Return how a scene opens, from its d10 and the Chaos Factor."""
    if d10 > cf:
        return Opening.EXPECTED
    return Opening.ALTERED if d10 % 2 else Opening.INTERRUPT


def adjust(roll: Roller) -> list[tuple[int, str]]:
    """Roll a scene's adjustment, and after a 7 or more, the two that follow as well."""
    first = ADJUSTMENTS.roll(roll)
    if first[0] <= len(_SINGLE):
        return [first]
    # Opposites are neighbours on the table, so each pair of faces may be used once.
    pairs: dict[int, tuple[int, str]] = {}
    while len(pairs) < 2:
        face, text = ADJUSTMENTS.roll(roll)
        if face <= len(_SINGLE):
            pairs.setdefault((face - 1) // 2, (face, text))
    return [first, *pairs.values()]


def chaos_after(control: Control, cf: int) -> int:
    """Return the Chaos Factor after a scene that ended this way."""
    step = {Control.IN: -1, Control.OUT: 1, Control.MIXED: 0}[control]
    return min(HIGHEST_CF, max(LOWEST_CF, cf + step))
