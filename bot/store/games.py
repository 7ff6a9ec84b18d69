"""Which channel plays which game, and each game's pieces."""

from sqlite3 import Connection
from typing import NamedTuple, TypeVar

import msgspec

from bot.store.record_types import RECORD_TYPES
from bot.store.records import BasePiece

P = TypeVar("P", bound=BasePiece)

# A link comes before a channel's own game, which is set aside until an unlink.
_CANDIDATES = ", ".join(
    "(SELECT game FROM links CROSS JOIN games AS home ON home.id = game"
    f" WHERE links.channel = {each} AND active AND home.channel IS NOT NULL),"
    f" (SELECT id FROM games WHERE channel = {each})"
    for each in ("?1", "?2")
)


class Found(NamedTuple):
    """A game, with all that an ordinary roll needs to know about it."""

    id: int
    channel: str
    last_number: int
    replayed: bool
    pieces: list[BasePiece]


def find(
    db: Connection, channel: str, parent: str | None = None, interaction: int = 0
) -> Found | None:
    """Return the game that a channel plays in, or else its parent's.

    One query: every command runs it.
    """
    singles = ", ".join(map(repr, RECORD_TYPES.single_keys))
    row = db.execute(
        f"""
        SELECT id, channel,
            (SELECT coalesce(max(number), 0) FROM entries WHERE game = id),
            EXISTS (SELECT 1 FROM entries WHERE interaction = ?3),
            (SELECT group_concat(value, char(10)) FROM pieces
                WHERE game = id AND key IN ({singles}))
        FROM games WHERE id = coalesce({_CANDIDATES})
        """,
        (channel, parent, interaction),
    ).fetchone()
    if row is None:
        return None
    return Found(row[0], row[1], row[2], bool(row[3]), _decode_many(row[4]))


def own_game(db: Connection, channel: str) -> int | None:
    """Return the game whose home a channel is, even if a link has set it aside."""
    row = db.execute("SELECT id FROM games WHERE channel = ?", (channel,)).fetchone()
    return int(row[0]) if row else None


def _decode_many(values: str | None) -> list[BasePiece]:
    # One at a time, since no other thread runs during a call, and sheets can come to megabytes.
    return [RECORD_TYPES.decode_piece(part) for part in values.split("\n")] if values else []


def create(db: Connection, channel: str | None) -> int:
    """Create a game for a channel, or for none, and return its id."""
    created = db.execute("INSERT INTO games (channel) VALUES (?)", (channel,)).lastrowid
    assert created
    return created


def attach(db: Connection, game: int, channel: str | None) -> None:
    """Give a game to a channel, or with None, put it out of everyone's reach."""
    db.execute("UPDATE games SET channel = ? WHERE id = ?", (channel, game))


def set_starter(db: Connection, game: int, user: str) -> None:
    """Note who began a game in a DM."""
    db.execute("INSERT OR IGNORE INTO starters VALUES (?, ?)", (game, user))


def starter(db: Connection, game: int) -> str | None:
    """Return who began a game in a DM, unless they have been forgotten."""
    row = db.execute("SELECT user FROM starters WHERE game = ?", (game,)).fetchone()
    return row[0] if row else None


def overview(db: Connection) -> list[tuple[str, int, int | None]]:
    """Return each game's channel, its number of entries and the time of its last."""
    return db.execute(
        "SELECT games.channel, count(number), max(at) FROM games LEFT JOIN entries ON game = id"
        " WHERE games.channel IS NOT NULL GROUP BY id ORDER BY max(at) DESC"
    ).fetchall()


def get(db: Connection, game: int, key: str) -> BasePiece | None:
    """Return the piece that has this key, if the game has one."""
    row = db.execute("SELECT value FROM pieces WHERE game = ? AND key = ?", (game, key)).fetchone()
    return RECORD_TYPES.decode_piece(row[0]) if row else None


def get_all(db: Connection, game: int, kind: type[P]) -> list[P]:
    """Return a game's pieces of one type, in the order that they are listed."""
    return [piece for piece in with_prefix(db, game, kind.key_for()) if isinstance(piece, kind)]


def with_prefix(db: Connection, game: int, prefix: str) -> list[BasePiece]:
    """Return the pieces whose keys begin alike, in the order that they are listed."""
    # "0" is the character after "/".
    (values,) = db.execute(
        "SELECT group_concat(value, char(10)) FROM pieces WHERE game = ?1 AND key > ?2 || '/'"
        " AND key < ?2 || '0'",
        (game, prefix),
    ).fetchone()
    return sorted(_decode_many(values), key=lambda piece: piece.sort_key)


def all_pieces(db: Connection, game: int) -> list[BasePiece]:
    """Return all of a game's pieces, in order of key."""
    rows = db.execute("SELECT value FROM pieces WHERE game = ? ORDER BY key", (game,))
    return [RECORD_TYPES.decode_piece(value) for (value,) in rows]


def holding(db: Connection, game: int, piece_id: int) -> list[BasePiece]:
    """Return the pieces that may have this id, or refer to it."""
    query = "SELECT value FROM pieces WHERE game = ? AND instr(value, ?) ORDER BY key"
    rows = db.execute(query, (game, f'"id":{piece_id},'))
    return [RECORD_TYPES.decode_piece(value) for (value,) in rows]


def put(db: Connection, game: int, piece: BasePiece) -> None:
    """Store a piece, in place of any with the same key."""
    value = msgspec.json.encode(piece).decode()
    db.execute("INSERT OR REPLACE INTO pieces VALUES (?, ?, ?)", (game, piece.key, value))


def remove(db: Connection, game: int, key: str) -> None:
    """Delete the piece that has this key."""
    db.execute("DELETE FROM pieces WHERE game = ? AND key = ?", (game, key))
