"""What must hold of the pieces that a void leaves: their bounds, and the game's limits."""

from collections.abc import Iterable

import msgspec

from bot.errors import Refusal
from bot.play.engine.stories import Transaction
from bot.store.entry import Audience
from bot.store.pieces import Piece


def is_valid(tx: Transaction, piece: Piece | None) -> bool:
    """Return whether a piece could be stored and read again, and passes its kind's own check."""
    if piece is None:
        return True
    try:
        msgspec.json.decode(msgspec.json.encode(piece), type=type(piece))
    except msgspec.ValidationError:
        return False
    return tx.kinds.pieces.of(piece).is_valid(piece)


def check_room(tx: Transaction, number: int, audience: Audience, back: Iterable[Piece]) -> None:
    """Refuse the void of entry `number` if the pieces that it has just put back are too many."""
    for piece in back:
        find_limit = tx.kinds.pieces.of(piece).limit
        if find_limit and (limit := find_limit(tx, piece, audience)).held > limit.most:
            raise Refusal(
                f"Voiding #{number} would bring back {limit.name}, past the limit of {limit.most}. "
                f"Make room with {limit.command}, and void it again."
            )
