"""The searches that are too long for a button's id, kept so that their pages can be turned."""

from hashlib import sha256
from sqlite3 import Connection


def digest(words: str) -> str:
    """Return what stands for a search in an id."""
    return sha256(words.encode()).hexdigest()[:16]


def keep(db: Connection, game: int, user: str, words: str) -> None:
    """Store a search's words under their digest."""
    row = game, digest(words), user, words
    db.execute("INSERT OR IGNORE INTO searches VALUES (?, ?, ?, ?)", row)


def find(db: Connection, game: int, digest: str) -> str | None:
    """Return the words that a digest stands for, if they are still stored."""
    query = "SELECT words FROM searches WHERE game = ? AND digest = ?"
    return next((words for (words,) in db.execute(query, (game, digest))), None)
