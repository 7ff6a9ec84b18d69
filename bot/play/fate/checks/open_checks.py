"""Finding the checks among the stories that wait."""

from collections.abc import Iterable, Iterator

from bot.play.engine.stories import Story, Transaction
from bot.store import log
from bot.store.facts.checks import Check, Request


def among(tx: Transaction, roots: Iterable[int]) -> Iterator[Story]:
    """Yield the stories that are checks. Others can be very long, so they are never loaded."""
    for root in roots:
        entry = log.get(tx.db, tx.game, root)
        if entry and isinstance(entry.fact, Check | Request):
            yield tx.story_of(entry)
