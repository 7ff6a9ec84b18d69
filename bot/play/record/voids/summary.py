"""What a void did, in words that everyone who can see its story may read."""

from bot.play.engine.piece_kinds import Mentions, origin_of
from bot.play.engine.stories import Transaction
from bot.store import log
from bot.store.entry import Audience, Change

_MOST_SENTENCES = 12


def describe(
    tx: Transaction, changes: list[Change], audience: Audience
) -> tuple[list[str], Mentions]:
    """Return the sentences for a void's changes, and whom they mention. Amounts come first."""

    def moves_an_amount(change: Change) -> bool:
        return bool(change.after and tx.kinds.pieces.of(change.after).merge.amounts)

    sentences, mentions = list[str](), Mentions()
    for change in sorted(changes, key=moves_an_amount, reverse=True):
        origin = origin_of(change.piece)
        if not origin or log.visible(tx.db, tx.game, [origin], audience):
            kind = tx.kinds.pieces.of(change.piece)
            sentences += kind.describe_void(change.before, change.after, mentions)
    if (more := len(sentences) - _MOST_SENTENCES) > 1:
        sentences[_MOST_SENTENCES:] = [f"{more} more changes are undone"]
    return sentences, mentions
