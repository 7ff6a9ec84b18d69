"""What the entries about counters record."""

from bot.store.facts.base import BaseFact
from bot.store.pieces.counters import Tally
from bot.store.values import Name


class CounterSet(BaseFact, frozen=True):
    """A counter is made, changed or removed. With no `character`, it is the game's own."""

    name: Name
    before: Tally | None
    after: Tally | None
    character: Name = ""
