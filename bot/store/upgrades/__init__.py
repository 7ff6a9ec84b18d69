"""Brings what earlier releases stored up to date, in a database or from an export.

Each module takes one format to the next. It works on plain JSON, so it never has to change again.
"""

from sqlite3 import Connection
from typing import Any

import msgspec

from bot.store import games, log
from bot.store.record_types import RECORD_TYPES
from bot.store.upgrades import format1, format2, format3

# Later formats have only added tables, types and optional fields.
RECORDS_CHANGED_IN = 4
_BATCH = 1_000


class Upgrader:
    """Upgrades one game: its entries in order, and then its state.

    Each entry must be stored in `db` before the next is given, as a step needs its story's root.
    """

    def __init__(self, db: Connection, game: int, version: int) -> None:
        self._db, self._game, self._version = db, game, version
        self._format3 = format3.Upgrader()

    def entry(self, entry: dict[str, Any]) -> dict[str, Any]:
        """Return an entry as the present format has it."""
        if self._version >= 4:
            return entry
        root = entry
        if entry["root"] != entry["number"]:
            root = next(iter(log.as_plain_json(self._db, self._game, entry["root"] - 1, 1)), entry)
        # Formats 2 and 3 went on holding these two facts as format 1 wrote them.
        if entry["fact"]["type"] == "edit":
            entry["fact"] = format1.typed_fact(entry)
        if entry["fact"]["type"] == "applied" and entry["fact"].keys() <= {"type", "harm", "left"}:
            entry["fact"] |= format1.harm_details(entry)
        if self._version < 2:
            format1.upgrade(entry, root)
        if self._version < 3:
            format2.upgrade(entry, root)
        self._format3.upgrade(entry, root)
        return entry

    def piece(self, piece: dict[str, Any]) -> dict[str, Any]:
        """Return a piece of the state as the present format has it."""
        return piece if self._version >= 4 else self._format3.piece(piece)


def upgrade_database(db: Connection, version: int) -> None:
    """Rewrite the games of a database of this format, inside the migration's transaction."""
    for (game,) in db.execute("SELECT id FROM games").fetchall():
        last, upgrader = 0, Upgrader(db, game, version)
        while entries := log.as_plain_json(db, game, last, _BATCH):
            for plain in entries:
                entry = RECORD_TYPES.convert_entry(upgrader.entry(plain))
                log.upgrade(db, game, entry)
                entry.fact.index(db, game, entry)
            last = entry.number
        stored = db.execute("SELECT value FROM pieces WHERE game = ?", (game,)).fetchall()
        db.execute("DELETE FROM pieces WHERE game = ?", (game,))
        for (value,) in stored:
            piece = upgrader.piece(msgspec.json.decode(value))
            games.put(db, game, RECORD_TYPES.convert_piece(piece))
