"""Commands that wait for an answer, kept so that the question's buttons outlive a restart."""

from sqlite3 import Connection

# For each person in a game. A new question pushes out the oldest.
_MOST_HELD = 20


def put(db: Connection, game: int, user: str, number: int, choices: str) -> None:
    """Keep the JSON of what each answer would do."""
    db.execute(
        "INSERT OR REPLACE INTO held_commands VALUES (?, ?, ?, ?)", (game, user, number, choices)
    )
    db.execute(
        "DELETE FROM held_commands WHERE game = ?1 AND user = ?2 AND id NOT IN (SELECT id"
        " FROM held_commands WHERE game = ?1 AND user = ?2 ORDER BY id DESC LIMIT ?3)",
        (game, user, _MOST_HELD),
    )


def take(db: Connection, game: int, user: str, number: int) -> str | None:
    """Remove a held command and return its choices, or None if it has been answered."""
    where, key = "FROM held_commands WHERE (game, user, id) = (?, ?, ?)", (game, user, number)
    row = db.execute(f"SELECT choices {where}", key).fetchone()
    db.execute(f"DELETE {where}", key)
    return row[0] if row else None


def drop_naming(db: Connection, game: int, user: str) -> None:
    """Delete anyone's held commands that hold this user's id."""
    db.execute("DELETE FROM held_commands WHERE game = ? AND instr(choices, ?)", (game, user))
