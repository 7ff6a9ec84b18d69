"""Build an export's game in a scratch database, and check that it could have been played.

The bot's own database is not touched, so a bad file costs other games nothing.
"""

import shutil
import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import closing
from itertools import chain
from pathlib import Path

from msgspec.structs import replace

from bot import limits
from bot.engine.piece_kinds import origin_of
from bot.engine.records import Void
from bot.engine.stories import Registry, Story
from bot.errors import Refusal
from bot.features.archive.importing.parse import File, Limits, impossible, too_large
from bot.features.tables import table_rows
from bot.features.tables.records import Rows, SavedTable
from bot.store import commits, games, log, schema, upgrades, wait_index
from bot.store.entry import Audience, Change, Entry
from bot.store.records import BasePiece

_GAME = 1
# Leaves counters room to grow inside their stored bounds.
_LARGEST = 10**8
_MOST_DICE = 1_000


def build(kinds: Registry, paths: Sequence[Path], encoding: str, target: Path, most: Limits) -> int:
    """Write the game to the new file `target`, and return its number of entries."""
    file = File(paths, encoding, most)
    # It will be stored twice for a while, and must not take the room that other games need.
    room = min(most.stored, shutil.disk_usage(target.parent).free // 3)
    with closing(schema.scratch(target, room)) as db:
        try:
            with commits.transaction(db):
                records = file.records(upgrades.Upgrader(db, _GAME, file.version))
                count = _Builder(db, kinds, most).add_all(records)
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode != sqlite3.SQLITE_FULL:
                raise
            if room == most.stored:
                raise too_large(f"over {room // 2**20:,} MiB to store") from None
            raise Refusal(
                f"The bot's disk is too full for that game: it can spare {room // 2**20:,} MiB. "
                "Nothing was imported. Tell whoever hosts the bot."
            ) from None
    return count


class _Builder:
    """Checks each record as it comes, and at the end what rests on several."""

    def __init__(self, db: sqlite3.Connection, kinds: Registry, most: Limits) -> None:
        self._db, self._kinds, self._most = db, kinds, most
        self._last = self._count = 0
        self._keys: set[str] = set()
        self._origins: dict[int, str] = {}

    def add_all(self, records: Iterator[BasePiece | Entry]) -> int:
        for record in records:
            if isinstance(record, Entry):
                self._add_entry(record)
            else:
                self._add_piece(record)
        for number, key in self._origins.items():
            if not log.get(self._db, _GAME, number):
                raise impossible(f"{key} comes from entry {number}, which is missing")
        self._check_tables()
        for story in self._stories():
            wait_index.update(self._db, _GAME, story.root.number, add=_check_story(story))
        return self._count

    def _add_piece(self, piece: BasePiece) -> None:
        if piece.key in self._keys:
            raise impossible("its state holds the same thing twice")
        self._keys.add(piece.key)
        self._check_piece(piece)
        if not isinstance(piece, Rows):
            games.put(self._db, _GAME, piece)
            return
        if len({high for _, high, _ in piece.rows}) < len(piece.rows):
            raise _uncovered(piece.name)
        for step in table_rows.steps(_GAME, piece):
            step(self._db)

    def _check_piece(self, piece: BasePiece) -> None:
        """Check a piece that is in play, or that a void could put back, and note its origin."""
        if number := origin_of(piece):
            self._origins[number] = piece.key
        for field in self._kinds.pieces[type(piece)].growing:
            if (number := getattr(piece, field)) > _LARGEST:
                raise impossible(f"{piece.key} is {number}, past the limit of {_LARGEST:,}")

    def _add_entry(self, entry: Entry) -> None:
        number = entry.number
        if not self._last < number <= _LARGEST:
            raise impossible(f"entry {number} is out of order, or past {_LARGEST:,}")
        root = entry if entry.root == number else log.get(self._db, _GAME, entry.root)
        if root is None or root.root != root.number or root.audience != entry.audience:
            raise impossible(
                f"entry {number} answers entry {entry.root}, which is missing or hidden"
            )
        if sum(len(each.faces) for each in entry.dice) > _MOST_DICE or any(
            each.sides > limits.TABLE_DIE for each in entry.dice
        ):
            raise impossible(f"entry {number} has more or larger dice than can be rolled")
        if entry.root == number and not self._kinds.begins(entry.fact):
            raise impossible(f"entry {number} answers nothing")
        changes = tuple(change for change in entry.changes if not self._was_hidden(change, number))
        for piece in filter(None, chain.from_iterable((c.before, c.after) for c in changes)):
            if piece.bulky:
                raise impossible(f"entry {number} holds the rows of a table")
            self._check_piece(piece)
        log.append(self._db, _GAME, replace(entry, changes=changes, imported=True))
        self._last, self._count = number, self._count + 1

    def _was_hidden(self, change: Change, number: int) -> bool:
        """Return whether a change is to a piece whose origin the file left out.

        Format 1 left a hidden entry out of an export, but not the changes to what it made.
        """
        made = origin_of(change.piece)
        return 0 < made < number and not log.get(self._db, _GAME, made)

    def _check_tables(self) -> None:
        tables = games.get_all(self._db, _GAME, SavedTable)
        if len(tables) > limits.TABLES:
            raise impossible(f"it has {len(tables)} tables, past the limit of {limits.TABLES}")
        for table, rows in zip(tables, table_rows.exported(self._db, _GAME), strict=True):
            if not rows.rows or not rows.fill(table):
                raise _uncovered(table.name)
        if spare := table_rows.sizes(self._db, _GAME).keys() - self._keys:
            raise impossible(f"it has the rows of {min(spare)}, but not the table")

    def _stories(self) -> Iterator[Story]:
        most = self._most
        # A story is read whole for each press of its buttons.
        if found := log.oversized_story(self._db, _GAME, most.steps, most.run_bytes):
            root, steps = found
            size = f"{most.run_bytes // 2**20} MiB of" if steps <= most.steps else f"{most.steps:,}"
            raise too_large(f"over {size} steps on entry {root}")
        for entry in log.everything(self._db, _GAME, Audience(gm=True)):
            if entry.root == entry.number:
                yield self._kinds.load(self._db, _GAME, entry)


def _uncovered(table: str) -> Refusal:
    return impossible(f"the rows of table {table} don't cover its die")


def _check_story(story: Story) -> set[str]:
    """Refuse a story that could not have been played, and return whom it waits on."""
    numbers = {entry.number for entry in story.entries}
    voids = (entry.fact for entry in story.entries if isinstance(entry.fact, Void))
    if not story.is_valid or any(void.number not in numbers for void in voids):
        raise impossible(f"the steps of entry {story.root.number} don't fit it")
    # If this fails, `is_valid` has a gap. Better a logged error now than one at every showing.
    _ = story.headline, story.summary
    return story.waits_on
