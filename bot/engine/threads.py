"""Who is known to be in a private thread, without asking Discord."""

from bot.engine.stories import Transaction
from bot.store import log

# In one player's entries.
_LATELY = 50


def may_be_outside(tx: Transaction, user: str) -> bool:
    """Return whether this is a private thread in which a user has done nothing lately."""
    if not tx.channel_audience.thread or user == tx.person.id:
        return False
    lately = log.page(tx.db, tx.game, tx.channel_audience, log.Filter(user=user, own=True), _LATELY)
    return all(entry.private_thread != tx.channel_audience.thread for entry in lately)
