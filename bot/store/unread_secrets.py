"""News of a secret story. Its owner's card can't be edited and nobody can be pinged about it."""

from sqlite3 import Connection

from bot.store.entry import GMS_ONLY, Audience, Entry


def follow(db: Connection, game: int, entry: Entry) -> None:
    """Mark a secret as unread when someone else adds to it, and as read when its owner does."""
    if entry.secret_to is None or entry.secret_to == GMS_ONLY or entry.root == entry.number:
        return
    if entry.author.id == entry.secret_to:
        clear(db, game, entry.secret_to, entry.root)
    else:
        row = game, entry.secret_to, entry.root
        db.execute("INSERT OR IGNORE INTO unseen VALUES (?, ?, ?)", row)


def has(db: Connection, game: int, user: str, root: int) -> bool:
    """Return whether a secret has news that its owner has not read."""
    query = "SELECT 1 FROM unseen WHERE (game, user, root) = (?, ?, ?)"
    return bool(db.execute(query, (game, user, root)).fetchone())


def clear(db: Connection, game: int, user: str, root: int) -> None:
    """Mark a secret's news as read."""
    db.execute("DELETE FROM unseen WHERE (game, user, root) = (?, ?, ?)", (game, user, root))


def clear_all(db: Connection, game: int, audience: Audience, user: str, as_of: int) -> int:
    """Clear the news that could be seen when entry `as_of` was the last, and count it."""
    seen, values = audience.sql
    story = "SELECT 1 FROM entries {} WHERE game = unseen.game AND {}"
    visible = story.format("", f"number = unseen.root AND {seen}")
    newer = story.format(
        "INDEXED BY by_root", "root = unseen.root AND root != number AND number > ?"
    )
    where = f"game = ? AND user = ? AND EXISTS ({visible}) AND NOT EXISTS ({newer})"
    return db.execute(f"DELETE FROM unseen WHERE {where}", (game, user, *values, as_of)).rowcount


def roots(db: Connection, game: int, audience: Audience, user: str, size: int) -> list[int]:
    """Return the stories with news for this user, newest first. A `size` of -1 takes them all."""
    seen, values = audience.sql
    rows = db.execute(
        "SELECT unseen.root FROM unseen CROSS JOIN entries"
        " ON entries.game = unseen.game AND number = unseen.root"
        f" WHERE unseen.game = ? AND unseen.user = ? AND {seen} ORDER BY unseen.root DESC LIMIT ?",
        (game, user, *values, size),
    )
    return [root for (root,) in rows]
