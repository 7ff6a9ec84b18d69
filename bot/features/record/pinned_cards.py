"""Where each game's pinned /status card is. None of it is exported."""

from sqlite3 import Connection
from typing import NamedTuple

from bot.store.entry import Place


class PinnedCard(NamedTuple):
    """A game's card. `shown` is a digest of what it shows."""

    game: int
    guild: str | None
    channel: str
    parent: str | None
    message: str
    shown: str

    @property
    def place(self) -> Place:
        """Return where the card is."""
        return Place(self.guild, self.channel, self.message)


def every(db: Connection) -> list[PinnedCard]:
    """Return the pinned cards of all games."""
    return list(map(PinnedCard._make, db.execute("SELECT * FROM pinned_cards")))


def find(db: Connection, game: int) -> PinnedCard | None:
    """Return a game's pinned card, if it has one."""
    row = db.execute("SELECT * FROM pinned_cards WHERE game = ?", (game,)).fetchone()
    return PinnedCard._make(row) if row else None


def save(db: Connection, card: PinnedCard) -> None:
    """Make this its game's pinned card."""
    db.execute("INSERT OR REPLACE INTO pinned_cards VALUES (?, ?, ?, ?, ?, ?)", card)


def record_shown(message: str, shown: str, db: Connection) -> None:
    """Note what a card shows now."""
    db.execute("UPDATE pinned_cards SET shown = ? WHERE message = ?", (shown, message))


def remove(db: Connection, message: str) -> None:
    """Stop following a card."""
    db.execute("DELETE FROM pinned_cards WHERE message = ?", (message,))
