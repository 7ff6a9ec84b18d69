"""The rows of games' own tables. They are read one at a time, and written and deleted in batches.

Rows come in sets. A set is written under an offer, where no roll can reach it, and one small
update then makes it a table's.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from sqlite3 import Connection

from bot.features.tables.records import Rows, SavedTable
from bot.store import games

Row = tuple[int, int, str]

# What one step on the shared writer may handle.
_BATCH_ROWS, _BATCH_LETTERS = 500, 50_000
_OF_TABLE = "game = ?1 AND row_set = (SELECT id FROM row_sets WHERE game = ?1 AND piece = ?2)"
_PREVIOUS = "previous/"
_UNUSED = "SELECT game, id FROM row_sets WHERE piece IS NULL AND offer IS NULL LIMIT 1"


def row_at(db: Connection, game: int, table: SavedTable, face: int) -> Row:
    """Return the row that has this face, or else the next one up."""
    query = f"SELECT low, high, text FROM table_rows WHERE {_OF_TABLE} AND high >= ?3"
    row: Row = db.execute(f"{query} ORDER BY high LIMIT 1", (game, table.key, face)).fetchone()
    return row


def of_set(db: Connection, game: int, row_set: int) -> list[Row]:
    """Return all the rows of a set, in order."""
    query = "SELECT low, high, text FROM table_rows WHERE game = ? AND row_set = ? ORDER BY high"
    return db.execute(query, (game, row_set)).fetchall()


def sizes(db: Connection, game: int) -> dict[str, int]:
    """Return the bytes of text in each table, by its piece's key."""
    query = "SELECT piece, bytes FROM row_sets WHERE game = ? AND piece GLOB 'table/*'"
    return dict(db.execute(query, (game,)).fetchall())


def new_set(db: Connection, game: int, offer: int | None, size: int) -> int:
    """Create an empty set for `size` bytes of text, and return its id."""
    query = "SELECT coalesce(max(id), 0) + 1 FROM row_sets WHERE game = ?"
    number: int = db.execute(query, (game,)).fetchone()[0]
    db.execute("INSERT INTO row_sets VALUES (?, ?, NULL, ?, ?)", (game, number, offer, size))
    return number


def batches(rows: Iterable[Row]) -> Iterator[list[Row]]:
    """Yield the rows in parts small enough that nobody waits for one."""
    batch: list[Row] = []
    letters = 0
    for row in rows:
        batch.append(row)
        letters += len(row[2])
        if len(batch) == _BATCH_ROWS or letters >= _BATCH_LETTERS:
            yield batch
            batch, letters = [], 0
    if batch:
        yield batch


def add(db: Connection, game: int, row_set: int, rows: Sequence[Row]) -> None:
    """Write one batch."""
    values = ((game, row_set, high, low, text) for low, high, text in rows)
    db.executemany("INSERT INTO table_rows VALUES (?, ?, ?, ?, ?)", values)


def attach(db: Connection, game: int, table: SavedTable, row_set: int | None) -> None:
    """Give a table these rows and keep its old ones for `restore`, or with None, keep neither.

    Rows that nothing holds any more are left for `sweep`.
    """
    previous = _PREVIOUS + table.key
    _rename(db, game, previous, None)
    _rename(db, game, table.key, previous if row_set else None)
    query = "UPDATE row_sets SET piece = ?, offer = NULL WHERE game = ? AND id = ?"
    db.execute(query, (table.key, game, row_set))


def previous_size(db: Connection, game: int, table: SavedTable) -> int | None:
    """Return the bytes of the rows that a table had before its last upload, if they are kept."""
    query = "SELECT bytes FROM row_sets WHERE game = ? AND piece = ?"
    return next((size for (size,) in db.execute(query, (game, _PREVIOUS + table.key))), None)


def restore(db: Connection, game: int, table: SavedTable) -> None:
    """Give a table back the rows that it had before its last upload."""
    _rename(db, game, table.key, None)
    _rename(db, game, _PREVIOUS + table.key, table.key)


def _rename(db: Connection, game: int, old: str, new: str | None) -> None:
    db.execute("UPDATE row_sets SET piece = ? WHERE game = ? AND piece = ?", (new, game, old))


def any_unused(db: Connection) -> bool:
    """Return whether `sweep` has work to do."""
    return db.execute(_UNUSED).fetchone() is not None


def sweep(db: Connection) -> None:
    """Delete a batch of rows that nothing uses, in any game."""
    if not (found := db.execute(_UNUSED).fetchone()):
        return
    where = "FROM table_rows WHERE game = ? AND row_set = ?"
    rows = db.execute(f"SELECT low, high, text {where} ORDER BY high", found)
    batch = next(batches(rows), None)
    rows.close()
    if batch:
        db.execute(f"DELETE {where} AND high <= ?", (*found, batch[-1][1]))
    else:
        db.execute("DELETE FROM row_sets WHERE game = ? AND id = ?", found)


def exported(db: Connection, game: int) -> Iterator[Rows]:
    """Yield each table's rows, as an export holds them."""
    query = f"SELECT low, high, text FROM table_rows WHERE {_OF_TABLE} ORDER BY high"
    for table in games.get_all(db, game, SavedTable):
        yield Rows(table.name, tuple(db.execute(query, (game, table.key))))


def steps(game: int, rows: Rows) -> Iterator[Callable[[Connection], None]]:
    """Yield the writes that store an export's rows, for a game that nobody can reach yet."""
    table = SavedTable(rows.name, 0, 0)

    def begin(db: Connection) -> None:
        size = sum(len(text.encode()) for _, _, text in rows.rows)
        attach(db, game, table, new_set(db, game, None, size))

    def write(batch: list[Row], db: Connection) -> None:
        query = "SELECT id FROM row_sets WHERE game = ? AND piece = ?"
        add(db, game, db.execute(query, (game, table.key)).fetchone()[0], batch)

    yield begin
    yield from (partial(write, batch) for batch in batches(rows.rows))
