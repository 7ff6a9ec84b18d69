"""Deciding whether a button that was posted at some time may act now."""

from collections.abc import Collection
from dataclasses import dataclass

from bot.engine.stories import Move, Story, Transaction
from bot.errors import Refusal


@dataclass(frozen=True)
class Press:
    """A button as it was posted. `stamp` tells this entry from an erased one of its number."""

    verb: str
    root: int
    stamp: int
    revision: int
    choice: str = ""


class Stale(Exception):
    """The button is from an earlier state of its story."""

    def __init__(self, story: Story) -> None:
        self.story = story


def find(tx: Transaction, root: int, stamp: int) -> Story:
    """Return the story that a button was posted with."""
    # A thread that was split off, or a channel that was unlinked, holds another game's messages.
    for _ in tx.enter_each_game():
        try:
            story = tx.story(root)
        except Refusal:
            continue
        if (story.root.number, story.root.at) == (root, stamp):
            story.resolve_moves(tx)
            return story
    raise Refusal("That entry is hidden from you, or its game has been erased or set aside.")


def claim(tx: Transaction, press: Press, picked: Collection[str] = ()) -> tuple[Story, Move]:
    """Return a button's story and move, or refuse if this person may not make it now."""
    story, wanted = find(tx, press.root, press.stamp), (press.verb, press.choice)
    move = next(
        (move for move in story.available_moves if (move.verb.id, move.choice) == wanted), None
    )
    since = (entry for entry in story.entries if entry.number > press.revision)
    moved_on = any(story.kind.outdates(entry, tx.person) for entry in since)
    if move is None or (moved_on and not move.verb.any_revision):
        raise Stale(story)
    if picked and not any(option.value in picked for option in move.options):
        raise Stale(story)
    require_permission(tx, story, move)
    return story, move


def require_permission(tx: Transaction, story: Story, move: Move) -> None:
    """Refuse unless this person may make a move."""
    number = story.root.number
    if any(owner.id == tx.person.id for owner in move.owners):
        story.kind.check_presser(tx, story)
    elif move.narrators:
        tx.require_narrator(move.narrators)
    elif not move.owners:
        tx.require_gm(f"use “{move.label}” on #{number}")
    elif not tx.is_gm:
        names = " or ".join(dict.fromkeys(owner.name for owner in move.owners))
        raise Refusal(f"“{move.label}” on #{number} is for {names}, or a GM.")
