"""The Threads and Characters lists."""

import re

from msgspec.structs import replace

from bot import limits, text
from bot.errors import Refusal
from bot.play.engine import held_commands
from bot.play.engine.context import GameContext
from bot.play.engine.held_commands import Command
from bot.play.engine.stories import Story, StoryKind, Transaction, any_order, no_moves
from bot.play.oracle import tables
from bot.rules.mythic.events import HEAVIEST, Effect, ListKind
from bot.rules.table import Table
from bot.store import log
from bot.store.entry import Category
from bot.store.facts import oracle as facts
from bot.store.pieces.oracle import Item

_AT_ONCE = 20
# How far back to look for cards that still offer to close a thread.
_RECENT_EVENTS = 50


def items(tx: GameContext, kind: ListKind) -> list[Item]:
    """Return a list's items, in order of name."""
    return [item for item in tx.get_all(Item) if item.list is kind]


class AddItems(Command, frozen=True):
    """/list add, once its author knows who will read it."""

    kind: ListKind
    typed: str

    def run(self, tx: Transaction) -> Story:
        """Add the items."""
        return add_several(tx, self.kind, self.typed, confirmed=True)


def add_several(
    tx: Transaction, kind: ListKind, typed: str, *, confirmed: bool = False, on: Story | None = None
) -> Story:
    """Add items, for /list add.

    Semicolons divide them, since names and threads often have commas.
    """
    known, parts = tx.get(Item, Item(kind, text.one_line(typed)).identity), _split(tx, kind, typed)
    story = add(tx, kind, parts[0], on)
    for part in parts[1:]:
        add(tx, kind, part, on=story)
    if not confirmed:
        held_commands.confirm_sharing(tx, "the lists", AddItems(kind, typed))
    if len(parts) == 1 and "," in typed and not known:
        tx.note = "I took that as one item. To add several, put ; between them."
    return story


def remove_several(tx: Transaction, kind: ListKind, typed: str, one_weight: bool) -> Story:
    """Take items off, for /list remove."""
    first, *more = _split(tx, kind, typed)
    story = remove(tx, kind, first, one_weight)
    for part in more:
        remove(tx, kind, part, one_weight, on=story)
    return story


def _split(tx: Transaction, kind: ListKind, typed: str) -> list[str]:
    if tx.get(Item, Item(kind, text.one_line(typed)).identity):
        return [typed]
    parts = [part for part in re.split("[;\n]", typed) if part.strip()]
    if len(parts) > _AT_ONCE:
        raise Refusal(f"That is {len(parts)} items. Give up to {_AT_ONCE} at a time.")
    return parts or [""]


def add(tx: Transaction, kind: ListKind, name: str, on: Story | None = None) -> Story:
    """Add one item, or raise its weight."""
    tx.require_narrator("change the lists")
    name = text.name(name)
    before = tx.get(Item, Item(kind, name).identity)
    if before is None:
        if len(items(tx, kind)) >= limits.LIST_ITEMS:
            raise Refusal(f"{kind} has its {limits.LIST_ITEMS} items. /list remove makes room.")
        return _change(tx, None, Item(kind, name), on)
    if before.weight >= HEAVIEST:
        raise Refusal(f"{before.name} already has weight {HEAVIEST}, the most. Nothing changed.")
    return _change(tx, before, replace(before, weight=before.weight + 1), on)


def remove(
    tx: Transaction, kind: ListKind, name: str, one_weight: bool = False, on: Story | None = None
) -> Story:
    """Take an item off, or only one of its weights."""
    tx.require_narrator("change the lists")
    name = text.name(name)
    item = tx.get(Item, Item(kind, name).identity)
    if item is None:
        names = [each.name for each in items(tx, kind)]
        raise text.unknown(f"item in {kind}", name, names, "/list show has them all.")
    if one_weight and item.weight > 1:
        return _change(tx, item, replace(item, weight=item.weight - 1), on)
    story = _change(tx, item, None, on)
    if kind is ListKind.THREADS:
        _redraw_offers_to_close(tx, item)
    return story


def to_close(story: Story) -> Item | None:
    """Return the thread that a story's event would close, unless its card has done that."""
    rolled = story.last(facts.Event)
    if not (rolled and rolled.target and rolled.effect is Effect.CLOSE_THREAD):
        return None
    return None if story.last(facts.ListChange) else Item(ListKind.THREADS, rolled.target.text)


def _redraw_offers_to_close(tx: Transaction, thread: Item) -> None:
    for entry in log.page(
        tx.db, tx.game, tx.channel_audience, log.Filter(Category.EVENT), _RECENT_EVENTS
    ):
        if isinstance(entry.fact, facts.Event) and entry.fact.effect is Effect.CLOSE_THREAD:
            story = tx.story_of(entry)
            if (offered := to_close(story)) and offered.key == thread.key:
                tx.touched[entry.root] = story


def draw(tx: Transaction, kind: ListKind) -> facts.Draw | None:
    """Draw an item by weight, or return None if the list is empty."""
    weighted = [(item.name, item.weight) for item in items(tx, kind)]
    return tables.draw(tx, kind.value, Table.weighted(weighted)) if weighted else None


def roll(tx: Transaction, kind: ListKind) -> Story:
    """Roll on a list, for /list roll."""
    drawn = draw(tx, kind)
    if drawn is None:
        raise Refusal(f"{kind} is empty. /list add puts something on it.")
    return tx.begin_story(
        Category.LIST, facts.Drawn((drawn,)), f"List: {kind}. {tables.show(drawn)}."
    )


def names(tx: Transaction, kind: str | None) -> list[str]:
    """Return the items of one list, or of both."""
    return [item.name for each in ListKind if kind in (None, each) for item in items(tx, each)]


def _change(tx: Transaction, before: Item | None, after: Item | None, on: Story | None) -> Story:
    item = after or before
    assert item
    tx.change(before, after)
    lowered = bool(before and after and after.weight < before.weight)
    fact = facts.ListChange(item.list, item.name, after.weight if after else 0, lowered)
    return tx.record(Category.LIST, fact, _describe(fact), on=on)


def _describe(change: facts.ListChange) -> str:
    if not change.weight:
        return f"Removed {change.name} from {change.list}"
    if change.weight == 1 and not change.lowered:
        return f"Added {change.name} to {change.list}"
    return f"{change.name} has weight {change.weight} in {change.list}"


def changes_in(story: Story) -> list[facts.ListChange]:
    """Return what a story has done to the lists."""
    return [entry.fact for entry in story.standing if isinstance(entry.fact, facts.ListChange)]


def _several(first: facts.ListChange, what: str = "") -> str:
    is_added = first.weight and not first.lowered
    return f"Added{what} to {first.list}" if is_added else f"Removed{what} from {first.list}"


def _headline(story: Story) -> str:
    first, *more = changes_in(story)
    return _several(first, f" {len(more) + 1} items") if more else _describe(first)


def _summary(story: Story) -> str:
    first, *more = changes = changes_in(story)
    names = text.clip("; ".join(each.name for each in changes), limits.TEXT)
    return text.sentence(f"{_several(first)}: {names}" if more else _describe(first))


KIND = StoryKind(
    roots=(facts.ListChange,),
    steps=(facts.ListChange,),
    headline=_headline,
    moves=no_moves,
    is_valid=any_order,
    summary=_summary,
)
