"""Which of a game's players are away."""

from sqlite3 import Connection

from bot.store import games, log
from bot.store.entry import Audience
from bot.store.pieces.game import Away


def players(db: Connection, game: int) -> dict[str, str]:
    """Map to their names the ids of those marked away, who have not acted in the open since."""
    marks = (mark for mark in games.get_all(db, game, Away) if not _is_back(db, game, mark))
    return {mark.player.id: mark.player.name for mark in marks}


def _is_back(db: Connection, game: int, mark: Away) -> bool:
    own = log.Filter(user=mark.player.id, own=True)
    return bool(log.page(db, game, Audience(), own, 1, beyond=mark.since, newer=True))
