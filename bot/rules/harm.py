"""Stress boxes and consequence slots."""

from collections.abc import Collection
from enum import StrEnum


class Edition(StrEnum):
    """Which Fate a sheet follows."""

    CORE = "Core"
    CONDENSED = "Condensed"
    ACCELERATED = "Accelerated"


class Track(StrEnum):
    """A stress track, and the kind of harm that lands on it."""

    PHYSICAL = "Physical"
    MENTAL = "Mental"


class Slot(StrEnum):
    """A consequence slot, lowest first."""

    MILD = "Mild"
    MILD_PHYSICAL = "Mild (physical)"
    MILD_MENTAL = "Mild (mental)"
    MODERATE = "Moderate"
    SEVERE = "Severe"
    EXTREME = "Extreme"


ABSORBS = dict(zip(Slot, (2, 2, 2, 4, 6, 8), strict=True))
USUAL_SLOTS = (Slot.MILD, Slot.MODERATE, Slot.SEVERE)
# The slot that a Superb Physique or Will adds, for that kind of harm alone.
EXTRA_MILD = {Track.PHYSICAL: Slot.MILD_PHYSICAL, Track.MENTAL: Slot.MILD_MENTAL}


def boxes_for(shifts: int, boxes: int, marked: Collection[int], one_point: bool) -> list[int]:
    """Return what one hit marks: a one-point box for each shift, or else a single numbered box.

    That is the lowest free one that takes all the shifts, or else the one that takes the most.
    """
    free = [box for box in range(1, boxes + 1) if box not in marked]
    if one_point:
        return free[:shifts]
    return [box for box in free if box >= shifts][:1] or free[-1:]


def absorbed(boxes: Collection[int], one_point: bool) -> int:
    """Return the shifts that these boxes take."""
    return len(boxes) if one_point else sum(boxes)
