"""How many stress boxes and consequence slots a sheet starts with."""

from collections.abc import Mapping
from enum import StrEnum

from bot.rules.harm import Edition, Track
from bot.text import fold

SKILLS = {Track.PHYSICAL: "Physique", Track.MENTAL: "Will"}
# At Mediocre or less, at Average or Fair, and at Good or more.
_BOXES = {Edition.CORE: (2, 3, 4), Edition.CONDENSED: (3, 4, 6), Edition.ACCELERATED: (3, 3, 3)}
_SUPERB = 5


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
