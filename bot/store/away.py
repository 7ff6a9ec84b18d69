"""Which of a game's players are away."""

from sqlite3 import Connection

from bot.store import games, log, user_data
from bot.store.entry import Audience
from bot.store.pieces.fate import Character
from bot.store.pieces.game import Away


def players(db: Connection, game: int) -> dict[str, str]:
    """Return the id and name of each player who is away, or who has been forgotten."""
    marked = [mark.player for mark in games.get_all(db, game, Away) if not _is_back(db, game, mark)]
    owners = (sheet.owner for sheet in games.get_all(db, game, Character) if not sheet.npc)
    forgotten = [owner for owner in owners if int(owner.id) in user_data.ALIASES]
    return {player.id: player.name for player in (*marked, *forgotten)}


def _is_back(db: Connection, game: int, mark: Away) -> bool:
    own = log.Filter(user=mark.player.id, own=True)
    return bool(log.page(db, game, Audience(), own, 1, beyond=mark.since, newer=True))
