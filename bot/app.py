"""The one list of features and game systems."""

from functools import cache

from bot.engine.stories import Registry
from bot.features import characters, dice, game, oracle, record, tables, turns
from bot.systems import fate, other, v20

# The first is the one that a new game plays.
SYSTEMS = (fate, v20, other)
FEATURES = (game, characters, turns, dice, tables, oracle, record)


@cache
def registry() -> Registry:
    """Return all that the features tell the engine. Call it before reading any stored record."""
    return Registry([package.FEATURE for package in (*SYSTEMS, *FEATURES)], registry)
