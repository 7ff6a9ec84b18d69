"""The forms that edit and resolve a list's item, and notes given to /character set."""

from zlib import crc32

from bot import limits, text
from bot.errors import Refusal
from bot.play.engine.forms import LEAVES_THREAD, Answers, Field, Form, menu
from bot.play.engine.stories import Story, Transaction
from bot.play.fate.characters.sheets import NOTHING, SheetOptions
from bot.play.oracle import item_notes, lists
from bot.rules.mythic.events import HEAVIEST, ListKind
from bot.store.pieces.fate import Character
from bot.store.pieces.oracle import Item

_FIELDS = ("name", "weight", "note", "secret")
_WEIGHTS = [str(each + 1) for each in range(HEAVIEST)]


def edit_form(tx: Transaction, tag: str) -> tuple[Form, list[str]]:
    """Return the form, and a checksum of what each field opens with."""
    item, in_thread = _find(tx, tag), tx.channel_audience.thread
    note, secret = (item_notes.editable(tx, item, secret=each) for each in (False, True))
    readers = "Only this private thread reads it" if in_thread else "Events show it to everyone"
    fields = [
        Field("name", "Name", LEAVES_THREAD if in_thread else "", item.name, required=True),
        Field(
            "weight",
            "Weight",
            "How often it comes up",
            str(item.weight),
            True,
            options=menu(_WEIGHTS),
        ),
        Field("note", "Note", readers, note.text if note else "", limit=limits.TEXT),
        Field(
            "secret",
            "Secret note",
            "Only you and the GMs read it",
            secret.text if secret else "",
            limit=limits.TEXT,
        ),
    ]
    return Form(item.name, fields), [_checksum(each.default) for each in fields]


def save(tx: Transaction, tag: str, opened: list[str], answers: Answers) -> Story:
    """Save only the fields that were changed, so that what others did meanwhile stays."""
    item, story = _find(tx, tag), None
    changed = {
        field: answers[field]
        for field, was in zip(_FIELDS, opened, strict=True)
        if _checksum(answers[field]) != was
    }
    if text.one_line(changed.get("name", item.name)) != item.name:
        item, story = lists.rename(tx, item, changed["name"])
    if changed.get("weight") in _WEIGHTS and int(changed["weight"]) != item.weight:
        story = lists.reweigh(tx, item, int(changed["weight"]), story)
    if "note" in changed:
        story = item_notes.write(tx, item, changed["note"], secret=False, on=story)
    if "secret" in changed:
        hidden = item_notes.write(tx, item, changed["secret"], secret=True)
        tx.withheld, story = "The secret note is saved.", story or hidden
    if not story:
        raise Refusal(f"That changes nothing about {item.name}.")
    return story


def ending_form(tx: Transaction, tag: str) -> Form:
    """Return the form that resolves an item."""
    hint = "Optional. It goes in the journal, and the item leaves its list"
    field = Field("text", "How did it end?", hint, limit=limits.TEXT)
    return Form(f"Resolve: {_find(tx, tag).name}", [field])


def person_without_sheet(tx: Transaction, name: str | None) -> Item | None:
    """Return the person of this name who is on the Characters list, if they have no sheet."""
    name = text.tidy_line(name)
    listed = tx.get(Item, Item(ListKind.CHARACTERS, name).identity)
    return None if not listed or tx.get(Character, name) else listed


def note_instead_of_sheet(tx: Transaction, name: str, given: SheetOptions) -> Story | None:
    """Keep notes on the list, if they are all that /character set gives someone with no sheet."""
    person = person_without_sheet(tx, name)
    if not (person and given.notes) or given != SheetOptions(
        notes=given.notes, hidden=given.hidden
    ):
        return None
    words = "" if given.notes.strip().lower() in NOTHING else given.notes
    tx.note = f"{person.name} is on the Characters list, so they need no sheet for this."
    return item_notes.write(tx, person, words, secret=bool(given.hidden))


def _find(tx: Transaction, tag: str) -> Item:
    tx.require_narrator("change the lists")
    return lists.find_by_tag(tx, tag)


def _checksum(typed: str) -> str:
    return f"{crc32(text.one_line(typed).encode()):x}"
