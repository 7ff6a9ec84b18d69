"""Which posts have been added to the journal, and where in the story each was written."""

from bisect import bisect_right
from sqlite3 import Connection
from typing import NamedTuple

from bot.store.entry import Audience

# How far our clock may be from Discord's.
_SKEW_MS = 5 * 60 * 1000


class PostPlace(NamedTuple):
    """The entry that a post follows, its message id, and the number of its note."""

    follows: int
    message: int
    number: int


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


def place(db: Connection, game: int, note: int, message: str, written: int) -> None:
    """Note which entry a newly stored post was written after, however much later it was added."""

    def time_at(number: int) -> int:
        query = "SELECT at FROM entries WHERE game = ? AND number >= ? ORDER BY number LIMIT 1"
        return int(db.execute(query, (game, number)).fetchone()[0])

    # Times narrow it down quickly. Ids settle it, since they rise by Discord's own clock.
    latest = bisect_right(range(1, note), written + _SKEW_MS, key=time_at)
    before = db.execute(
        "SELECT number, scene FROM entries WHERE game = ? AND number <= ? AND coalesce("
        " coalesce(interaction, CASE WHEN root = number THEN CAST(message AS INTEGER) END)"
        " < CAST(? AS INTEGER), at <= ?) ORDER BY number DESC LIMIT 1",
        (game, latest, message, written),
    ).fetchone()
    save_place(db, game, note, message, *(before or (0, None)))


def save_place(
    db: Connection, game: int, note: int, message: str, follows: int, scene: int | None
) -> None:
    """Note the entry and the scene that a post belongs after and in."""
    row = game, note, message, follows, scene
    db.execute("INSERT OR IGNORE INTO post_places VALUES (?, ?, ?, ?, ?)", row)


def in_order(
    db: Connection, game: int, *, scene: int | None = None, since: int = 0
) -> list[PostPlace]:
    """Return the places of a game's posts, or of a scene's, in the order that they were written.

    A post that was added after entry `since` is news, so it follows that entry at the earliest.
    """
    rows = db.execute(
        "SELECT max(follows, (number > :since) * :since), CAST(message AS INTEGER), number"
        " FROM post_places WHERE game = :game AND (:scene IS NULL OR scene = :scene)"
        " ORDER BY 1, 2, 3",
        {"game": game, "scene": scene, "since": since},
    )
    return list(map(PostPlace._make, rows))
