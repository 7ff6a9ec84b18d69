"""Notes on the threads and characters of the lists.

An item has one note for each audience: the table, a private thread, or whoever keeps it secret.
"""

from sqlite3 import Connection

from bot import limits, text
from bot.engine.held_commands import Command, Doubt
from bot.engine.stories import Story, Transaction
from bot.errors import Refusal
from bot.features.characters.records import Character
from bot.features.oracle.records import Item, ItemNote, ItemNoted
from bot.store import games, log
from bot.store.entry import Audience, Category
from bot.text import NOTHING


def visible(tx: Transaction, item: Item, audience: Audience) -> dict[ItemNote, Audience]:
    """Return the notes that an audience may read, oldest first, each with all its readers."""
    made = ((each, log.get(tx.db, tx.game, each.origin)) for each in _all(tx, item))
    # A note has no words once its writer has been forgotten.
    return {n: entry.audience for n, entry in made if n.text and entry and audience.sees(entry)}


def readers(tx: Transaction, note: ItemNote) -> Audience | None:
    """Return who may read a note."""
    made = log.get(tx.db, tx.game, note.origin)
    return made.audience if made else None


def latest(db: Connection, game: int, audience: Audience) -> dict[int, str]:
    """Return the newest note that an audience may read on each item, by the item's id."""
    notes = sorted(games.get_all(db, game, ItemNote), key=lambda note: note.origin)
    seen = log.visible_pieces(db, game, notes, audience)
    return {note.item: note.text for note in seen if note.text}


def written(tx: Transaction, item: Item, *, secret: bool) -> list[ItemNote]:
    """Return what a note written here would replace. After a reveal, that may be several."""
    wanted = tx.audience(secret)
    return [note for note in visible(tx, item, wanted) if readers(tx, note) == wanted]


def has_secret(tx: Transaction, item: Item) -> bool:
    """Return whether an item has a secret note that this person knows of."""
    keepers = [audience.user for audience in visible(tx, item, Audience(gm=True)).values()]
    return any(keepers) if tx.reads_secrets else tx.person.id in keepers


def is_next_secret(tx: Transaction, item: Item, secret: Command, public: Command) -> bool:
    """Return whether a note is secret, when its writer hasn't said. It is if the one before was.

    If the item has both kinds, this asks which to replace, with a command for each answer.
    """
    sheet = tx.get(Character, item.id)
    if not (has_secret(tx, item) or (sheet and sheet.hidden)):
        return False
    if written(tx, item, secret=False):
        choices = {"The secret note": secret, "The public note": public}
        raise Doubt(f"{item.name} has secrets, and a public note. Which is this?", choices)
    tx.add_note(f"It is secret, like the rest about {item.name}. /list show can add a public note.")
    return True


def write(
    tx: Transaction, item: Item, typed: str, *, secret: bool, on: Story | None = None
) -> Story:
    """Give an item a note, or with no words, clear it. A secret one is a story of its own."""
    tx.require_narrator("keep notes on the lists")
    words, before = text.optional(typed, "note"), written(tx, item, secret=secret)
    words = "" if words.lower() in NOTHING else words
    if words == " ".join(each.text for each in before):
        raise Refusal(f"That changes nothing in the notes on {item.name}.")
    for note in before:
        tx.change(note, None)
    if words and len(tx.get_all(ItemNote)) >= limits.LIST_NOTES:
        raise Refusal(f"The lists hold up to {limits.LIST_NOTES} notes. Clear one first.")
    if words:
        tx.change(None, ItemNote(item.id, tx.next_number, words))
    fact = ItemNoted(item.list, item.name, words)
    return tx.record(
        Category.LIST,
        fact,
        describe(fact),
        words,
        on=None if secret else on,
        secret=secret,
        characters=[item.ref] if item.is_person else [],
    )


def remove_all(tx: Transaction, item: Item) -> None:
    """Remove the notes of an item that is leaving its list."""
    for note in _all(tx, item):
        tx.change(note, None)


def describe(fact: ItemNoted) -> str:
    """Say in a few words whose note has changed."""
    return f"A note on {fact.name}" if fact.text else f"Cleared the note on {fact.name}"


def _all(tx: Transaction, item: Item) -> list[ItemNote]:
    notes = (note for note in tx.get_all(ItemNote) if note.item == item.id)
    return sorted(notes, key=lambda note: note.origin)
