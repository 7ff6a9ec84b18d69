"""fatebot's own meaning words."""

from enum import StrEnum
from functools import cache
from importlib import resources

from bot.rules.table import Table


class Role(StrEnum):
    """A built-in table that one of a game's own can replace."""

    FOCUS = "Event focus"
    ACTIONS = "Actions"
    SUBJECTS = "Subjects"
    DESCRIPTIONS = "Descriptions"


# What /meaning rolls for each list. An action needs something to act on.
PAIRS = {
    Role.ACTIONS: (Role.ACTIONS, Role.SUBJECTS),
    Role.SUBJECTS: (Role.SUBJECTS, Role.SUBJECTS),
    Role.DESCRIPTIONS: (Role.DESCRIPTIONS, Role.DESCRIPTIONS),
}
# Lists that only /meaning rolls on, two entries at a time.
TOPICS = ("Places", "People", "Motives", "Objects", "Creatures", "Names", "Twists")


@cache
def words(role: str) -> Table:
    """Return one of the built-in word lists, as a table."""
    source = resources.files("bot.rules") / "words" / f"{role.lower()}.txt"
    return Table.even(source.read_text(encoding="utf-8").splitlines())
