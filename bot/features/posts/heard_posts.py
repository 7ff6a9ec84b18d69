"""What became of each post that mattered, so that it counts once and its edits can follow."""

from sqlite3 import Connection
from typing import NamedTuple

from bot.engine.stories import Transaction


class Heard(NamedTuple):
    """One post. A number that is 0 is not set."""

    game: int
    message: int
    channel: str
    # Its author, even if a proxy sent it.
    user: str
    # The post that it is a proxy's copy of. A roll or an answer is recorded on that.
    original: int = 0
    # The entries that keep it, that it answered a card with, and that it rolled first.
    note: int = 0
    answer: int = 0
    roll: int = 0
    # A digest of the brackets that couldn't be rolled, and the bot's message that said so.
    failed_digest: str = ""
    error_message: int = 0


class NothingToDo(Exception):
    """Ends the transaction of a post that changes nothing, and needs no reply."""


def find(db: Connection, message: int) -> Heard | None:
    """Return a post's record, whichever game it was heard in. Channels change games."""
    row = db.execute("SELECT * FROM heard_posts WHERE message = ?", (message,)).fetchone()
    return Heard._make(row) if row else None


def find_or_make(tx: Transaction, message: int) -> Heard:
    """Return a post's record, or an unsaved one for this person's post here."""
    new = Heard(tx.game, message, tx.call.place.channel, tx.person.id)
    return find(tx.db, message) or new


def save(db: Connection, heard: Heard) -> None:
    """Store a post's record."""
    db.execute(f"INSERT OR REPLACE INTO heard_posts VALUES ({','.join('?' * len(heard))})", heard)


def record_copy(copy: int, original: int, db: Connection) -> None:
    """Note that a proxy has copied a post, if that post mattered."""
    if heard := find(db, original):
        save(db, Heard(heard.game, copy, heard.channel, heard.user, original))


def latest_kept(db: Connection, channel: int, size: int) -> list[int]:
    """Return the ids of the latest posts that are kept from a channel, newest first."""
    query = "SELECT message FROM heard_posts WHERE channel = ? AND note ORDER BY 1 DESC LIMIT ?"
    return [message for (message,) in db.execute(query, (str(channel), size))]


def channels(db: Connection) -> set[int]:
    """Return the channels that any post is kept from."""
    rows = db.execute("SELECT DISTINCT channel FROM heard_posts WHERE note")
    return {int(channel) for (channel,) in rows}
