"""Notes on the threads and characters of the lists.

An item has one note for each audience: the table, a private thread, or whoever keeps it secret.
"""

from sqlite3 import Connection

from msgspec.structs import replace

from bot import limits, text
from bot.errors import Refusal
from bot.play.engine.stories import Story, Transaction
from bot.rules.mythic.events import ListKind
from bot.store import games, log
from bot.store.entry import Audience, Category
from bot.store.facts.oracle import ItemNoted
from bot.store.pieces.oracle import Item, ItemNote


def visible(tx: Transaction, item: Item, audience: Audience) -> dict[ItemNote, Audience]:
    """Return the notes that an audience may read, oldest first, each with all its readers."""
    written = ((each, log.get(tx.db, tx.game, each.origin)) for each in _all(tx, item))
    return {note: entry.audience for note, entry in written if entry and audience.sees(entry)}


def latest(db: Connection, game: int, audience: Audience) -> dict[str, str]:
    """Return the newest note that an audience may read on each item, by the item's key."""
    notes = sorted(games.get_all(db, game, ItemNote), key=lambda each: each.origin)
    seen = log.visible(db, game, [each.origin for each in notes], audience)
    return {each.item_key: each.text for each in notes if each.origin in seen}


def editable(tx: Transaction, item: Item, *, secret: bool) -> ItemNote | None:
    """Return the note that one written here would replace. A GM may replace another's secret."""
    notes, wanted = visible(tx, item, tx.user_audience), tx.audience(secret)
    same = [note for note, readers in notes.items() if readers == wanted]
    others = [note for note, who in notes.items() if who.user and who.thread == wanted.thread]
    return next(reversed(same or (others if secret else [])), None)


def write(
    tx: Transaction, item: Item, typed: str, *, secret: bool, on: Story | None = None
) -> Story:
    """Give an item a note, or with no words, clear it. A secret one is a story of its own."""
    tx.require_narrator("keep notes on the lists")
    words, before = text.optional(typed, "note"), editable(tx, item, secret=secret)
    if words == (before.text if before else ""):
        raise Refusal(f"That changes nothing in the notes on {item.name}.")
    if before:
        tx.change(before, None)
    elif len(tx.get_all(ItemNote)) >= limits.LIST_NOTES:
        raise Refusal(f"The lists hold up to {limits.LIST_NOTES} notes. Clear one first.")
    if words:
        tx.change(None, ItemNote(item.list, item.name, tx.next_number, words))
    fact = ItemNoted(item.list, item.name, words)
    return tx.record(
        Category.LIST,
        fact,
        describe(fact),
        words,
        on=None if secret else on,
        secret=secret,
        characters=[item.name] if item.list is ListKind.CHARACTERS else [],
    )


def follow(tx: Transaction, item: Item, renamed: Item | None) -> None:
    """Move all of an item's notes to its new name, or with None, remove them."""
    for note in _all(tx, item):
        tx.change(note, replace(note, name=renamed.name) if renamed else None)


def describe(fact: ItemNoted) -> str:
    """Say in a few words whose note has changed."""
    return f"A note on {fact.name}" if fact.text else f"Cleared the note on {fact.name}"


def _all(tx: Transaction, item: Item) -> list[ItemNote]:
    notes = (each for each in tx.get_all(ItemNote) if each.item_key == item.key)
    return sorted(notes, key=lambda each: each.origin)
