"""Who must act on which story."""

from collections.abc import Collection, Iterable
from sqlite3 import Connection

from bot.store.entry import Audience

# Stands for a user in a row that waits on any GM, or on any narrator.
GMS, NARRATORS = "gms", "narrators"


def users(db: Connection, game: int, root: int) -> set[str]:
    """Return whom one story waits on."""
    rows = db.execute("SELECT user FROM waiting WHERE game = ? AND root = ?", (game, root))
    return {user for (user,) in rows}


def update(
    db: Connection, game: int, root: int, *, add: Collection[str], drop: Collection[str] = ()
) -> None:
    """Add and drop the users whom a story waits on."""
    for user in add:
        db.execute("INSERT INTO waiting VALUES (?, ?, ?)", (game, root, user))
    for user in drop:
        db.execute("DELETE FROM waiting WHERE (game, root, user) = (?, ?, ?)", (game, root, user))


def people(db: Connection, game: int) -> list[str]:
    """Return the users whom anything waits on by name.

    It hops from each to the next in the index.
    """
    query = "SELECT min(user) FROM waiting INDEXED BY waiting_by_user WHERE game = ? AND user > ?"
    found = [""]
    while user := db.execute(query, (game, found[-1])).fetchone()[0]:
        found.append(user)
    return [user for user in found[1:] if user not in (GMS, NARRATORS)]


def roots_waiting_on(
    db: Connection,
    game: int,
    user: str,
    audience: Audience,
    size: int,
    *,
    channel: str | None = None,
    before: int = 2**62,
) -> list[int]:
    """Return the roots of the stories that wait on just this user or group, newest first.

    With a `channel`, only those that began there.
    """
    seen, values = audience.sql
    rows = db.execute(
        "SELECT waiting.root FROM waiting INDEXED BY waiting_by_user CROSS JOIN entries"
        " ON entries.game = waiting.game AND number = waiting.root"
        " WHERE waiting.game = ? AND waiting.user = ? AND waiting.root < ?"
        f" AND coalesce(channel = ?, 1) AND {seen} ORDER BY waiting.root DESC LIMIT ?",
        (game, user, before, channel, *values, size),
    )
    return [root for (root,) in rows]


def roots(
    db: Connection,
    game: int,
    audience: Audience,
    anyone_of: Iterable[str],
    size: int,
    *,
    channel: str | None = None,
    before: int = 2**62,
) -> list[int]:
    """Return the roots of the stories that wait on any of these users or groups, newest first."""
    each = (
        roots_waiting_on(db, game, user, audience, size, channel=channel, before=before)
        for user in anyone_of
    )
    return sorted(set().union(*each), reverse=True)[:size]


def homes(db: Connection, guild: str, user: str, size: int) -> list[str]:
    """Return the channels of a server's games in which anything waits on this user or a group."""
    rows = db.execute(
        "SELECT channel FROM servers JOIN games ON id = servers.game WHERE guild = ?"
        " AND channel IS NOT NULL AND EXISTS (SELECT 1 FROM waiting INDEXED BY waiting_by_user"
        " WHERE waiting.game = id AND user IN (?, ?, ?)) ORDER BY id DESC LIMIT ?",
        (guild, user, GMS, NARRATORS, size),
    )
    return [channel for (channel,) in rows]


def stale_games(db: Connection) -> list[int]:
    """Return the games whose rows were worked out by an older release's rules."""
    return [game for (game,) in db.execute("SELECT game FROM stale_waits")]


def replace_all(db: Connection, game: int, waits: Iterable[tuple[int, Collection[str]]]) -> None:
    """Start a game's rows afresh, from each story's root and the users that it waits on."""
    db.execute("DELETE FROM waiting WHERE game = ?", (game,))
    for root, due in waits:
        update(db, game, root, add=due)
    db.execute("DELETE FROM stale_waits WHERE game = ?", (game,))
