"""Who has been seen as a GM, since Discord won't list those who are one by role or permission."""

from collections.abc import Iterable
from sqlite3 import Connection


def seen(db: Connection, game: int, user: str, acted: int, manages: bool | None) -> None:
    """Note that a GM has done something. It writes only if that is news."""
    db.execute(
        "INSERT INTO known_gms VALUES (?1, ?2, ?3, 0, coalesce(?4, 0)) ON CONFLICT DO UPDATE"
        " SET acted = max(acted, ?3), told = 0, manages = coalesce(?4, manages)"
        " WHERE told OR ?3 > acted OR manages != ?4",
        (game, user, acted, manages),
    )


def drop(db: Connection, game: int, user: str) -> None:
    """Note that someone is not a GM."""
    db.execute("DELETE FROM known_gms WHERE game = ? AND user = ?", (game, user))


def latest(db: Connection, game: int) -> list[str]:
    """Return whoever last acted as a GM, or nobody."""
    query = "SELECT user FROM known_gms WHERE game = ? ORDER BY acted DESC LIMIT 1"
    return [user for (user,) in db.execute(query, (game,))]


def managed_home(db: Connection, game: int, user: str) -> bool:
    """Return whether a user had Manage Channels in the game's home, when last seen there."""
    query = "SELECT 1 FROM known_gms WHERE game = ? AND user = ? AND manages"
    return bool(db.execute(query, (game, user)).fetchone())


def mark_told(db: Connection, game: int, users: Iterable[str], told: bool = True) -> list[str]:
    """Note that GMs have been pinged, or were not after all. Returns those for whom it is news."""
    query = (
        "INSERT INTO known_gms (game, user, told) VALUES (?1, ?2, ?3)"
        " ON CONFLICT DO UPDATE SET told = ?3 WHERE told != ?3"
    )
    return [user for user in users if db.execute(query, (game, user, told)).rowcount]
