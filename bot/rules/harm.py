"""Stress boxes and consequence slots."""

from collections.abc import Collection
from enum import StrEnum


class Track(StrEnum):
    """A stress track. Its box number n absorbs n shifts."""

    PHYSICAL = "Physical"
    MENTAL = "Mental"


class Slot(StrEnum):
    """A consequence slot, lowest first."""

    MILD = "Mild"
    MODERATE = "Moderate"
    SEVERE = "Severe"


ABSORBS = dict(zip(Slot, (2, 4, 6), strict=True))


def box_for(shifts: int, boxes: int, marked: Collection[int]) -> int | None:
    """The lowest free box that takes all the shifts, or else the one that takes the most."""
    free = [box for box in range(1, boxes + 1) if box not in marked]
    return next((box for box in free if box >= shifts), max(free, default=None))


def lowest_free_slot(taken: Collection[Slot]) -> Slot | None:
    return next((slot for slot in Slot if slot not in taken), None)
