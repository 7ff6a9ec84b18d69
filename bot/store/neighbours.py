"""Which stories were first shown in one message, because one post rolled them all."""

from collections.abc import Sequence
from sqlite3 import Connection


def save(db: Connection, game: int, roots: Sequence[int]) -> None:
    """Note that these stories share a message."""
    rows = ((game, root, roots[0]) for root in roots)
    db.executemany("INSERT INTO neighbours VALUES (?, ?, ?)", rows)


def others(db: Connection, game: int, root: int) -> list[int]:
    """Return the roots of the other stories in this one's message."""
    query = (
        "SELECT other.root FROM neighbours AS own JOIN neighbours AS other USING (game, first)"
        " WHERE game = ? AND own.root = ? AND other.root != own.root"
    )
    return [other for (other,) in db.execute(query, (game, root))]
