"""The focus of a Random Event."""

from enum import StrEnum
from functools import cache

from bot.rules.mythic import read_data
from bot.rules.mythic.chart import Ruleset
from bot.rules.table import Row, Table
from bot.text import fold

CURRENT_CONTEXT = "Current Context"
HEAVIEST = 3


class ListKind(StrEnum):
    """The two lists that an event can fall on."""

    THREADS = "Threads"
    CHARACTERS = "Characters"


class Effect(StrEnum):
    """What an event does to the lists."""

    NEW_NPC = "New NPC"
    CLOSE_THREAD = "Close A Thread"


@cache
def focus_table(ruleset: Ruleset) -> Table:
    """Return a ruleset's table of event focuses."""
    wanted = ruleset.lower().replace(" ", "")
    rows = (row for row in read_data("event_focus.csv") if row["ruleset"] == wanted)
    return Table(tuple(Row(int(row["min"]), int(row["max"]), row["focus"]) for row in rows))


def list_for(focus: str) -> ListKind | None:
    """Return the list that a focus draws from, if any.

    It goes by name, so that a game's own focus table can use the lists too.
    """
    return _lists().get(fold(focus))


def is_about_a_pc(focus: str) -> bool:
    """Return whether a focus falls on a player's character."""
    return fold(focus) in ("pc negative", "pc positive")


def effect_of(focus: str) -> Effect | None:
    """Return the effect of a focus, going by its name.

    It is decided once, when the event is rolled.
    """
    return next((effect for effect in Effect if fold(effect) == fold(focus)), None)


@cache
def _lists() -> dict[str, ListKind]:
    rows = read_data("event_focus.csv")
    return {fold(row["focus"]): ListKind(row["list"].title()) for row in rows if row["list"]}
