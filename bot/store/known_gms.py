"""Who has been seen as a GM, since Discord won't list those who are one by role or permission."""

from collections.abc import Iterable
from sqlite3 import Connection


def seen(
    db: Connection, game: int, user: str, acted: int, manages: bool | None, *, in_public: bool
) -> None:
    """Note that a GM has done something, and so may be pinged again.

    Only what they do in public allows another public ping, which would otherwise give it away.
    """
    db.execute(
        "INSERT INTO known_gms (game, user, acted, manages) VALUES (?1, ?2, ?3, coalesce(?4, 0))"
        " ON CONFLICT DO UPDATE SET acted = max(acted, ?3), manages = coalesce(?4, manages),"
        " told = told AND NOT ?5, told_in_thread = 0"
        " WHERE told OR told_in_thread OR ?3 > acted OR manages != ?4",
        (game, user, acted, manages, in_public),
    )


def drop(db: Connection, game: int, user: str | None) -> None:
    """Note that someone is not a GM, or with None, that it is no longer known who is."""
    db.execute("DELETE FROM known_gms WHERE game = ? AND user = coalesce(?, user)", (game, user))


def mark_told(db: Connection, game: int, users: Iterable[str], *, in_thread: bool) -> list[str]:
    """Note that GMs are pinged, and return those who hadn't been. Private threads count apart."""
    told = "told_in_thread" if in_thread else "told"
    query = (
        f"INSERT INTO known_gms (game, user, {told}) VALUES (?, ?, 1)"
        f" ON CONFLICT DO UPDATE SET {told} = 1 WHERE NOT {told}"
    )
    return [user for user in users if db.execute(query, (game, user)).rowcount]


def mark_not_reached(game: int, users: Iterable[str], db: Connection) -> None:
    """Note that GMs weren't pinged in a private thread after all, since they are not in it."""
    query = "UPDATE known_gms SET told_in_thread = 0 WHERE game = ? AND user = ?"
    db.executemany(query, ((game, user) for user in users))


def latest(db: Connection, game: int) -> list[str]:
    """Return whoever last acted as a GM, or nobody."""
    query = "SELECT user FROM known_gms WHERE game = ? ORDER BY acted DESC LIMIT 1"
    return [user for (user,) in db.execute(query, (game,))]


def managed_home(db: Connection, game: int, user: str) -> bool:
    """Return whether a user had Manage Channels in the game's home, when last seen there."""
    query = "SELECT 1 FROM known_gms WHERE game = ? AND user = ? AND manages"
    return bool(db.execute(query, (game, user)).fetchone())
