"""Each game's timer, and the reminders and nudges that have been sent. None of it is exported."""

from collections.abc import Iterable
from sqlite3 import Connection
from typing import NamedTuple

# A game whose reminders fail is put off by less than this.
_SPARE_HOURS = 7


class Reminded(NamedTuple):
    """How often a story has reminded someone, and when it last did."""

    root: int
    user: str
    times: int
    at: int


def bring_forward(db: Connection, game: int, due: int) -> bool:
    """Have a game's timer go off by then. Says whether that changed anything."""
    query = "INSERT INTO timers VALUES (?1, ?2) ON CONFLICT DO UPDATE SET due = ?2 WHERE ?2 < due"
    return bool(db.execute(query, (game, due)).rowcount)


def reset(db: Connection, game: int, due: int | None) -> None:
    """Move a timer, or with None, stop it."""
    if due is None:
        db.execute("DELETE FROM timers WHERE game = ?", (game,))
    else:
        db.execute("UPDATE timers SET due = ? WHERE game = ?", (due, game))


def soonest(db: Connection, size: int, now: int) -> list[tuple[int, int]]:
    """Return the games whose timers go off soonest, each with its time.

    A timer that lies beyond its game's interval was set by a clock that ran ahead, and is due now.
    """
    interval = (
        "SELECT json_extract(value, '$.remind') FROM pieces"
        " WHERE game = timers.game AND key = 'settings'"
    )
    query = (
        f"SELECT game, CASE WHEN due > ?1 + (coalesce(({interval}), 0) + ?2) * 3600000"
        " THEN ?1 ELSE due END AS at FROM timers ORDER BY at LIMIT ?3"
    )
    return db.execute(query, (now, _SPARE_HOURS, size)).fetchall()


def home(db: Connection, game: int) -> tuple[str | None, str] | None:
    """Return a game's server and channel, or None if it has been erased or set aside."""
    row: tuple[str | None, str] | None = db.execute(
        "SELECT guild, channel FROM games LEFT JOIN servers ON game = id"
        " WHERE id = ? AND channel IS NOT NULL AND NOT EXISTS (SELECT 1 FROM links"
        " JOIN games AS other ON other.id = links.game AND other.channel IS NOT NULL"
        " WHERE links.channel = games.channel AND active)",
        (game,),
    ).fetchone()
    return row


def reminded(db: Connection, game: int) -> dict[tuple[int, str], Reminded]:
    """Return the reminders that a game has sent, by root and user."""
    rows = db.execute("SELECT root, user, times, at FROM reminded WHERE game = ?", (game,))
    return {(each.root, each.user): each for each in map(Reminded._make, rows)}


def mark_reminded(db: Connection, game: int, marks: Iterable[Reminded]) -> None:
    """Store these reminders, and drop those whose waits are over."""
    rows = ((game, *mark) for mark in marks)
    db.executemany("INSERT OR REPLACE INTO reminded VALUES (?, ?, ?, ?, ?)", rows)
    db.execute(
        "DELETE FROM reminded WHERE game = ? AND NOT EXISTS (SELECT 1 FROM waiting AS w"
        " WHERE (w.game, w.root, w.user) = (reminded.game, reminded.root, reminded.user))",
        (game,),
    )


def nudged_after(db: Connection, game: int, at: int) -> dict[str, int]:
    """Return whom Nudge has pinged since then, and when."""
    return dict(db.execute("SELECT user, at FROM nudged WHERE game = ? AND at > ?", (game, at)))


def mark_nudged(db: Connection, game: int, users: Iterable[str], at: int) -> None:
    """Note that these users have been nudged."""
    db.executemany("INSERT OR REPLACE INTO nudged VALUES (?, ?, ?)", ((game, u, at) for u in users))


def unmark_nudged(db: Connection, game: int, users: Iterable[str]) -> None:
    """Take back a nudge that could not be sent."""
    db.executemany("DELETE FROM nudged WHERE game = ? AND user = ?", ((game, u) for u in users))
