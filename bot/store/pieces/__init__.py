"""A game's present state, as pieces that are each stored under a key."""

from bot.store.pieces import conflicts, counters, fate, game, oracle

Piece = (
    conflicts.ConflictPiece
    | counters.Counter
    | fate.FatePiece
    | game.GamePiece
    | oracle.OraclePiece
)
