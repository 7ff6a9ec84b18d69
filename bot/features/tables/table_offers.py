"""An upload between being read and being saved, kept so that its buttons outlive a restart."""

from sqlite3 import Connection

import msgspec

from bot.features.tables.reader.grids import Grid
from bot.features.tables.reader.picks import Pick
from bot.store.values import Record

# The most questions that a game keeps open. A new one pushes out the oldest.
MOST_OPEN = 5
# An offer that is this old and still unasked was left by a crash.
_ABANDONED_MS = 60 * 60 * 1000


class Choice(Record, frozen=True):
    """One of a file's tables. Its lines are kept in `row_set`, so `grid` has none."""

    row_set: int
    grid: Grid
    pick: Pick
    # What that pick gives, in a line: the dice and the first row, or else the fault.
    summary: str
    is_sound: bool


class Offer(Record, frozen=True):
    """An upload that isn't saved yet, with its tables if the GM has to choose.

    `id` is that of the upload's interaction, so no later offer can have it.
    """

    id: int
    name: str
    choices: tuple[Choice, ...]


def put(db: Connection, game: int, offer: Offer, at: int) -> None:
    """Keep an offer whose rows are still to be written."""
    query = "SELECT id FROM table_offers WHERE game = ? AND NOT asked AND at < ?"
    for (stale,) in db.execute(query, (game, at - _ABANDONED_MS)).fetchall():
        drop(db, game, stale)
    value = msgspec.json.encode(offer).decode()
    db.execute("INSERT INTO table_offers VALUES (?, ?, ?, 0, ?)", (game, offer.id, at, value))


def ask(db: Connection, game: int, offer: int) -> None:
    """Keep it until it is answered."""
    db.execute("UPDATE table_offers SET asked = 1 WHERE game = ? AND id = ?", (game, offer))
    query = "SELECT id FROM table_offers WHERE game = ? AND asked ORDER BY at DESC, id DESC"
    for (old,) in db.execute(query, (game,)).fetchall()[MOST_OPEN:]:
        drop(db, game, old)


def is_open(db: Connection, game: int, offer: int) -> bool:
    """Return whether an offer is still there, in a game that is not being erased."""
    query = (
        "SELECT 1 FROM table_offers JOIN games ON games.id = game"
        " WHERE game = ? AND table_offers.id = ? AND channel IS NOT NULL"
    )
    return db.execute(query, (game, offer)).fetchone() is not None


def get(db: Connection, game: int, offer: int) -> Offer | None:
    """Return an offer, or None once it has been answered or pushed out."""
    query = "SELECT value FROM table_offers WHERE game = ? AND id = ?"
    row = db.execute(query, (game, offer)).fetchone()
    return msgspec.json.decode(row[0], type=Offer) if row else None


def drop(db: Connection, game: int, offer: int) -> None:
    """Forget it. The rows that no table took are left for `table_rows.sweep`."""
    db.execute("DELETE FROM table_offers WHERE game = ? AND id = ?", (game, offer))
    db.execute("UPDATE row_sets SET offer = NULL WHERE game = ? AND offer = ?", (game, offer))
