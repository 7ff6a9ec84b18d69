"""The forms that edit and resolve a list's item."""

from bot import limits, text
from bot.engine import merge
from bot.engine.forms import LEAVES_THREAD, Answers, Field, Form, menu
from bot.engine.stories import Story, Transaction
from bot.errors import Refusal
from bot.features.oracle import item_notes, lists
from bot.features.oracle.records import Item, ItemNote
from bot.rules.mythic.events import HEAVIEST
from bot.store.values import Record


class _Editable(Record, frozen=True):
    """The fields of an item's form."""

    name: str
    weight: str
    note: str
    secret: str


_WEIGHTS = [str(each + 1) for each in range(HEAVIEST)]


def edit_form(tx: Transaction, item_id: str) -> Form:
    """Return the form that edits an item."""
    item, in_thread = _find(tx, item_id), tx.channel_audience.thread
    now, weights = _editable(tx, item, tx.get_all(ItemNote)), menu(_WEIGHTS)
    readers = "Only this private thread reads it" if in_thread else "Events show it to everyone"
    secret_readers = "Only you and the GMs read it"
    fields = [
        Field("name", "Name", LEAVES_THREAD if in_thread else "", now.name, required=True),
        Field("weight", "Weight", "How often it comes up", now.weight, True, options=weights),
        Field("note", "Note", readers, now.note, limit=limits.TEXT),
        Field("secret", "Secret note", secret_readers, now.secret, limit=limits.TEXT),
    ]
    return Form(item.name, fields)


def _editable(tx: Transaction, item: Item, notes: list[ItemNote]) -> _Editable:
    """Return what the form holds for this person, given a version of an item and of all notes."""
    own = sorted((note for note in notes if note.item == item.id), key=lambda note: note.origin)

    def words(secret: bool) -> str:
        mine = (note for note in own if item_notes.readers(tx, note) == tx.audience(secret))
        return text.clip(" ".join(note.text for note in mine).strip(), limits.TEXT)

    return _Editable(item.name, str(item.weight), words(secret=False), words(secret=True))


def save(tx: Transaction, item_id: str, opened_at: int, answers: Answers) -> Story:
    """Save what was changed in the form, and keep what others have changed meanwhile."""
    item, story = _find(tx, item_id), None
    opened = _editable(tx, tx.get_as_of(item, opened_at), tx.get_all_as_of(ItemNote, opened_at))
    now = _editable(tx, item, tx.get_all(ItemNote))
    edited = _Editable(*(text.one_line(answers[field]) for field in _Editable.__struct_fields__))
    try:
        wanted = merge.merge(opened, edited, now)
    except merge.Clash as clash:
        raise Refusal(
            f"{item.name}'s {clash.fields} changed while that form was open, so I saved nothing."
        ) from None
    if wanted.name != now.name:
        item, story = lists.rename(tx, item, wanted.name)
    if wanted.weight != now.weight and wanted.weight in _WEIGHTS:
        story = lists.reweigh(tx, item, int(wanted.weight), story)
    if wanted.note != now.note:
        story = item_notes.write(tx, item, wanted.note, secret=False, on=story)
    if wanted.secret != now.secret:
        hidden = item_notes.write(tx, item, wanted.secret, secret=True)
        tx.withheld, story = "The secret note is saved.", story or hidden
    if not story:
        raise Refusal(f"That changes nothing about {item.name}.")
    return story


def ending_form(tx: Transaction, item_id: str | int) -> Form:
    """Return the form that resolves an item."""
    hint = "Optional. It goes in the journal, and the item leaves its list"
    if tx.channel_audience.thread:
        hint = "It leaves everyone's list, but only this private thread will read that it ended"
    field = Field("text", "How did it end?", hint, limit=limits.TEXT)
    return Form(f"Resolve: {_find(tx, item_id).name}", [field])


def _find(tx: Transaction, item_id: str | int) -> Item:
    tx.require_narrator("change the lists")
    return lists.require(tx, item_id)
