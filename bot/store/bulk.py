"""Work on all of a game's rows, a few at a time. A table belongs to games if it has a `game`."""

from collections.abc import Iterator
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
        key = _key(db, table)
        some = f"SELECT {key} FROM {table} WHERE game = ? LIMIT {_ROWS}"
        while db.execute(f"DELETE FROM {table} WHERE ({key}) IN ({some})", (game,)).rowcount:
            yield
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
    return sum(db.execute(f"SELECT count(*) FROM {each}").fetchone()[0] for each in tables(db))


def user_tables(db: Connection) -> list[str]:
    """Return the games' tables that have a `user` column, besides the log."""
    return sorted(set(tables(db)) & set(tables(db, "user")) - {"entries"})


def drop_user(game: int, user: str, alias: str, db: Connection) -> Iterator[None]:
    """Delete a user's rows from those. What waits on them waits on the alias, for a GM to end."""
    for table in user_tables(db):
        key = _key(db, table)
        change = f"DELETE FROM {table}"
        if table == "waiting":
            change = "UPDATE OR REPLACE waiting SET user = :alias"
        some = f"SELECT {key} FROM {table} WHERE game = :game AND user = :user LIMIT {_ROWS}"
        query = f"{change} WHERE ({key}) IN ({some})"
        while db.execute(query, {"game": game, "user": user, "alias": alias}).rowcount:
            yield


def _key(db: Connection, table: str) -> str:
    query = "SELECT name FROM pragma_table_info(?) WHERE pk ORDER BY pk"
    return ", ".join(f'"{name}"' for (name,) in db.execute(query, (table,))) or "rowid"
