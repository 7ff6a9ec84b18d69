"""Work on all of a game's rows, a few at a time. A table belongs to games if it has a `game`."""

from collections.abc import Iterator, Sequence
from sqlite3 import Connection

_ROWS = 20


def tables(db: Connection, column: str = "game") -> list[str]:
    """Return the tables that have this column."""
    query = (
        "SELECT each.name FROM sqlite_master AS each, pragma_table_info(each.name) AS field"
        " WHERE each.type = 'table' AND field.name = ? ORDER BY 1"
    )
    return [name for (name,) in db.execute(query, (column,))]


def detached(db: Connection) -> list[int]:
    """Return the games that are half imported or half erased."""
    return [game for (game,) in db.execute("SELECT id FROM games WHERE channel IS NULL")]


def is_played(db: Connection, game: int) -> bool:
    """Return whether a game is whole, and belongs to a channel."""
    query = "SELECT 1 FROM games WHERE id = ? AND channel IS NOT NULL"
    return bool(db.execute(query, (game,)).fetchone())


def delete_game(game: int, db: Connection) -> Iterator[None]:
    """Delete a game."""
    for table in tables(db):
        yield from _in_steps(db, table, f"DELETE FROM {table}", "game = ?", [game])
    db.execute("DELETE FROM games WHERE id = ?", (game,))


def copy(source: Connection, game: int, db: Connection) -> Iterator[None]:
    """Copy in the one game of another file, as `game`, at a row a step."""
    for table in tables(source):
        names = [name for _, name, *_ in source.execute(f"PRAGMA table_info({table})")]
        fields = ", ".join(str(game) if name == "game" else f'"{name}"' for name in names)
        rows = source.execute(f"SELECT {fields} FROM {table}")
        insert = f"INSERT INTO {table} VALUES ({', '.join('?' * len(names))})"
        for row in rows:
            db.execute(insert, row)
            yield


def count_rows(db: Connection) -> int:
    """Return how many rows `copy` would take from this file."""
    return sum(db.execute(f"SELECT count(*) FROM {table}").fetchone()[0] for table in tables(db))


def user_tables(db: Connection) -> list[str]:
    """Return the games' tables that have a `user` column, besides the log."""
    return sorted(set(tables(db)) & set(tables(db, "user")) - {"entries"})


def drop_user(game: int, user: str, alias: str, db: Connection) -> Iterator[None]:
    """Delete a user's rows from those, but for two kinds that go to the alias.

    What waits on them is for a GM to end, and their posts must not be heard a second time.
    """
    for table in user_tables(db):
        change = f"DELETE FROM {table}"
        if table in ("waiting", "heard_posts"):
            change = f"UPDATE OR REPLACE {table} SET user = '{int(alias)}'"
        yield from _in_steps(db, table, change, "game = ? AND user = ?", [game, user])


def _in_steps(
    db: Connection, table: str, change: str, condition: str, values: Sequence[object]
) -> Iterator[None]:
    """Change the rows that meet a condition, a few at a time, until none is left that does."""
    query = "SELECT name FROM pragma_table_info(?) WHERE pk ORDER BY pk"
    key = [f'"{name}"' for (name,) in db.execute(query, (table,))] or ["rowid"]
    some = f"SELECT {', '.join(key)} FROM {table} WHERE {condition} LIMIT {_ROWS}"
    # Given a list of keys in one statement, SQLite would scan the rest of the game for them.
    one = " AND ".join(f"{column} = ?" for column in key)
    while rows := db.execute(some, values).fetchall():
        db.executemany(f"{change} WHERE {one}", rows)
        yield
