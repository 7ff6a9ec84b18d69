"""Which posts have been added to the journal."""

from sqlite3 import Connection

from bot.store.entry import Audience


def note_number(db: Connection, game: int, message: str, audience: Audience) -> int | None:
    """Return the latest note that was taken from a message and is not void."""
    seen, values = audience.sql
    row = db.execute(
        "SELECT number FROM entries INDEXED BY by_post WHERE game = ? AND kind = 'Note'"
        f" AND json_extract(fact, '$.post.message') = ? AND NOT void AND {seen}"
        " ORDER BY number DESC LIMIT 1",
        (game, message, *values),
    ).fetchone()
    return row[0] if row else None
