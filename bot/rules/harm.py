"""Stress boxes and consequence slots: how many a sheet starts with, and what they absorb."""

from collections.abc import Collection, Mapping
from enum import StrEnum

from bot.text import fold

_SUPERB = 5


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


SKILLS = {Track.PHYSICAL: "Physique", Track.MENTAL: "Will"}
# At Mediocre or less, at Average or Fair, and at Good or more.
_BOXES = {Edition.CORE: (2, 3, 4), Edition.CONDENSED: (3, 4, 6), Edition.ACCELERATED: (3, 3, 3)}


class Quality(StrEnum):
    """How good a nameless NPC is, or that a character is not one."""

    AVERAGE = "Average"
    FAIR = "Fair"
    GOOD = "Good"
    NO = "No"


QUALITY_RATINGS = {Quality.AVERAGE: 1, Quality.FAIR: 2, Quality.GOOD: 3}


def toughness(skills: Mapping[str, int], track: Track) -> int:
    """Return the rating of the skill that lengthens a track."""
    return next((rating for name, rating in skills.items() if fold(name) == fold(SKILLS[track])), 0)


def boxes(edition: Edition, rating: int) -> int:
    """Return the length of a track, by its skill's rating."""
    return _BOXES[edition][(rating >= 1) + (rating >= 3)]


def has_extra_mild(edition: Edition, rating: int) -> bool:
    """Return whether a track's skill earns a second mild slot."""
    return edition is not Edition.ACCELERATED and rating >= _SUPERB


def mook_boxes(quality: int) -> int:
    """Return a mook's boxes: none if Average, one if Fair, and two if better."""
    return min(max(quality - 1, 0), 2)
