"""Ending the waits on someone who can't answer: a player who is away, or a removed character."""

from collections.abc import Iterator

from bot.play.engine.stories import Story, Transaction
from bot.play.fate.characters import ownership
from bot.play.fate.conflicts import roster, turns
from bot.store import log, wait_index
from bot.store.entry import Audience, Category
from bot.store.facts.checks import PartyRequest, Request
from bot.store.facts.dice import PoolRequest
from bot.store.facts.record import Excused
from bot.store.pieces.conflicts import Fighter
from bot.store.pieces.fate import Character
from bot.store.values import Person

# Only a player's newest prompts are looked at. A GM can end any older ones.
_RECENT = 100


def excuse_player(tx: Transaction, player: Person) -> None:
    """Pass a player's turn, and let the party's requests go on without them."""
    turns.skip_player(tx, player)
    for story in _waiting_on(tx, player):
        if _asks_the_party(story):
            _excuse(tx, story, player)


def remove_character(tx: Transaction, sheet: Character) -> None:
    """Take a character out of the conflict and of all that waits for them, as their sheet goes."""
    if fighter := tx.get(Fighter, sheet.name):
        turns.skip(tx, fighter.name)
        roster.leave(tx, fighter)
    player = ownership.player_of(tx, sheet)
    played = [other for other in ownership.player_characters(tx) if other.owner.id == player.id]
    for story in _waiting_on(tx, player):
        is_request = isinstance(story.root.fact, Request | PartyRequest | PoolRequest)
        is_theirs = any(sheet.name in entry.characters for entry in story.entries)
        if is_theirs or (played == [sheet] and is_request):
            _excuse(tx, story, player)


def _waiting_on(tx: Transaction, player: Person) -> Iterator[Story]:
    """Yield the rolls and requests that wait on a player, hidden ones too."""
    for number in wait_index.roots_waiting_on(
        tx.db, tx.game, player.id, Audience(gm=True), _RECENT
    ):
        root = log.get(tx.db, tx.game, number)
        if root and root.category is not Category.CONFLICT:
            yield tx.story_of(root)


def _asks_the_party(story: Story) -> bool:
    asked = story.root.fact
    return isinstance(asked, PartyRequest) or (
        isinstance(asked, PoolRequest) and len(asked.players) > 1
    )


def _excuse(tx: Transaction, story: Story, player: Person) -> None:
    line = f"No longer waiting for {player.marked}."
    tx.add_step(story, story.root.category, Excused(player), line, about=[player])
