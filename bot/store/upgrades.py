"""Brings entries of any earlier format up to date, in a database or from an export."""

from sqlite3 import Connection

from bot.store import format1, format2, format3, log, posts
from bot.store.entry import Entry

_BATCH = 1_000


class Upgrader:
    """Upgrades one game's entries from one format. It must be given them in order."""

    def __init__(self, version: int) -> None:
        self._version, self._format3 = version, format3.Format3Upgrader()

    def upgraded(self, entry: Entry, root: Entry) -> Entry:
        """Return an entry as the present format has it.

        `root` is the first entry of its story, upgraded or not.
        """
        if self._version < 2:
            entry = format1.upgraded(entry, root)
        if self._version < 3:
            entry = format2.upgraded(entry, root)
        if self._version < 4:
            entry = self._format3.upgraded(entry, root)
        return entry


def upgrade_database(db: Connection, version: int) -> None:
    """Rewrite the entries of a database of this format, inside the migration's transaction."""
    # Format 1 had no index to take the old version out of.
    store = log.upgrade if version == 1 else log.rewrite
    for (game,) in db.execute("SELECT id FROM games").fetchall():
        last, upgrader = 0, Upgrader(version)
        while entries := log.batch(db, game, last, _BATCH):
            for entry in entries:
                root = None if entry.root == entry.number else log.get(db, game, entry.root)
                new = upgrader.upgraded(entry, root or entry)
                if version == 1 or new != entry:
                    store(db, game, new)
                posts.place(db, game, new)
            last = entries[-1].number
