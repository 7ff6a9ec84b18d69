"""Marking a player away, so that party requests, turns and reminders pass them by."""

from bot.errors import Refusal
from bot.play.engine.stories import Story, StoryKind, Transaction, any_order, no_moves
from bot.store import away
from bot.store.entry import Category
from bot.store.facts.game import MarkedAway
from bot.store.pieces.game import Away
from bot.store.values import Person


def mark_away(tx: Transaction, player: Person) -> Story:
    """Mark a player away until they next act. Anyone may mark themselves."""
    if player.id != tx.person.id:
        tx.require_gm("mark someone else away")
    if player.id in away.players(tx.db, tx.game):
        raise Refusal(f"{player.name} is away already. That ends when they next act.")
    tx.change(tx.get(Away, player.id), Away(player, tx.next_number))
    passed = "Turns, party requests and reminders skip them. They are back when they next play"
    return tx.record(
        Category.GAME, MarkedAway(player), f"{player.marked} is away", passed, about=[player]
    )


KIND = StoryKind(
    roots=(MarkedAway,),
    steps=(),
    headline=lambda story: f"{story.first(MarkedAway).player.name} is away",
    moves=no_moves,
    is_valid=any_order,
)
