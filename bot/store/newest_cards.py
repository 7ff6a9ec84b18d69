"""The latest message that showed a story again, which is edited along with its first card."""

from sqlite3 import Connection

from bot.store.entry import Place


def save(db: Connection, game: int, root: int, place: Place) -> None:
    """Note where a story has just been shown, unless its game has been erased since."""
    db.execute(
        "INSERT OR REPLACE INTO newest_cards SELECT id, ?, ?, ?, ? FROM games"
        " WHERE id = ? AND channel IS NOT NULL",
        (root, place.guild, place.channel, place.message, game),
    )


def find(db: Connection, game: int, root: int) -> Place | None:
    """Return where a story was last shown again, if it ever was."""
    query = "SELECT guild, channel, message FROM newest_cards WHERE game = ? AND root = ?"
    row = db.execute(query, (game, root)).fetchone()
    return Place(*row) if row else None
