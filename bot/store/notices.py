"""The advice that each game has been given, so that it is given once."""

from sqlite3 import Connection


def was_given(db: Connection, game: int, topic: str) -> bool:
    """Return whether a game has had this advice."""
    query = "SELECT 1 FROM notices WHERE game = ? AND topic = ?"
    return bool(db.execute(query, (game, topic)).fetchone())


def note_given(db: Connection, game: int, topic: str) -> None:
    """Note that a game has had this advice."""
    db.execute("INSERT OR IGNORE INTO notices VALUES (?, ?)", (game, topic))
