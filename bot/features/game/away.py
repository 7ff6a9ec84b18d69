"""Marking a player away, so that party requests, turns and reminders pass them by."""

from sqlite3 import Connection

from bot.engine.piece_kinds import PieceKind
from bot.engine.stories import Story, StoryKind, Transaction
from bot.errors import Refusal
from bot.features.game.records import Away, MarkedAway
from bot.store import games, log
from bot.store.entry import Audience, Category
from bot.store.values import Person

AWAY = PieceKind(
    type=Away,
)


def mark_away(tx: Transaction, player: Person) -> Story:
    """Mark a player away until they next act. Anyone may mark themselves."""
    if player.id != tx.person.id:
        tx.require_gm("mark someone else away")
    if player.id in players(tx.db, tx.game):
        raise Refusal(f"{player.name} is away already. That ends when they next act.")
    tx.change(tx.get(Away, player.id), Away(player, tx.next_number))
    passed = "Turns, party requests and reminders skip them. They are back when they next play"
    return tx.record(
        Category.GAME, MarkedAway(player), f"{player.marked} is away", passed, about=[player]
    )


KIND = StoryKind(
    roots=(MarkedAway,),
    headline=lambda story: f"{story.first(MarkedAway).player.name} is away",
)


def players(db: Connection, game: int) -> dict[str, str]:
    """Return the id and name of each player who was marked away, and is not back."""
    marks = (mark for mark in games.get_all(db, game, Away) if not _is_back(db, game, mark))
    return {mark.player.id: mark.player.name for mark in marks}


def _is_back(db: Connection, game: int, mark: Away) -> bool:
    own = log.Filter(user=mark.player.id, own=True)
    return bool(log.page(db, game, Audience(), own, 1, beyond=mark.since, newer=True))
