"""The forms that edit and resolve a list's item."""

from bot import limits, text
from bot.errors import Refusal
from bot.play.engine.forms import LEAVES_THREAD, Answers, Field, Form, menu
from bot.play.engine.stories import Story, Transaction
from bot.play.oracle import item_notes, lists
from bot.rules.mythic.events import HEAVIEST
from bot.store.pieces.oracle import Item

_FIELDS = ("name", "weight", "note", "secret")
_WEIGHTS = [str(each + 1) for each in range(HEAVIEST)]


def edit_form(tx: Transaction, tag: str) -> tuple[Form, list[str]]:
    """Return the form, and a checksum of what each field opens with."""
    item, in_thread = _find(tx, tag), tx.channel_audience.thread
    note, secret = (
        " ".join(each.text for each in item_notes.written(tx, item, secret=is_secret))
        for is_secret in (False, True)
    )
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
        Field("note", "Note", readers, note, limit=limits.TEXT),
        Field(
            "secret",
            "Secret note",
            "Only you and the GMs read it",
            secret,
            limit=limits.TEXT,
        ),
    ]
    return Form(item.name, fields), [
        _checksum(text.clip(each.default, each.limit)) for each in fields
    ]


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
    if tx.channel_audience.thread:
        hint = "It leaves everyone's list, but only this private thread will read that it ended"
    field = Field("text", "How did it end?", hint, limit=limits.TEXT)
    return Form(f"Resolve: {_find(tx, tag).name}", [field])


def _find(tx: Transaction, tag: str) -> Item:
    tx.require_narrator("change the lists")
    return lists.require(tx, tag)


def _checksum(typed: str) -> str:
    return text.tag(text.one_line(typed))
