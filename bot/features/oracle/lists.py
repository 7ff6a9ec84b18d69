"""The Threads and Characters lists."""

import re
from collections.abc import Iterator

from msgspec.structs import replace

from bot import limits, text
from bot.engine import held_commands
from bot.engine.context import GameContext
from bot.engine.held_commands import Command, Doubt
from bot.engine.piece_kinds import Limit, Mentions, PieceKind
from bot.engine.stories import Story, StoryKind, Transaction
from bot.errors import Refusal
from bot.features.characters import lookup, party
from bot.features.characters.records import Character
from bot.features.oracle import item_notes, records
from bot.features.oracle.records import Item, ItemNote
from bot.features.tables import tables
from bot.features.tables.records import Draw, Drawn
from bot.rules.mythic.events import HEAVIEST, Effect, ListKind
from bot.rules.table import Table
from bot.store import log
from bot.store.entry import Audience, Category
from bot.store.values import NOBODY, Ref

_AT_ONCE, _TYPO = 20, 0.65
# How far back to look for cards that still offer to close a thread.
_RECENT_EVENTS = 50


def items(tx: GameContext, kind: ListKind) -> list[Item]:
    """Return a list's items, in order of name."""
    return [item for item in tx.get_all(Item) if item.list is kind]


def listed(tx: GameContext, kind: ListKind, typed: str) -> Item | None:
    """Return the item that has this name, if one does."""
    wanted = text.fold(text.tidy_line(typed))
    return next((item for item in items(tx, kind) if item.sort_key == wanted), None)


def require(tx: GameContext, item_id: str | int) -> Item:
    """Return the item that a button or a form is about, or refuse if it has gone."""
    if item := tx.get(Item, item_id):
        return item
    raise Refusal("That is no longer on the lists. /history kind:List says what became of it.")


class AddItems(Command, frozen=True):
    """/list add. Semicolons divide its items, since names and threads often have commas."""

    kind: ListKind
    typed: str
    note: str | None = None
    # With None, a note is as secret as the one that it replaces.
    secret: bool | None = None
    # Whether its author knows who will read the names.
    confirmed: bool = False

    def run(self, tx: Transaction) -> Story:
        """Add the items. A note on one that is listed already leaves its weight alone."""
        known, names = listed(tx, self.kind, self.typed), _split(tx, self.kind, self.typed)
        if self.secret and not self.note:
            raise Refusal("Only a note can be secret. Everyone can read the lists themselves.")
        if self.note and len(names) > 1:
            raise Refusal("A note is about one item, so add that one by itself.")
        if known and self.note:
            secret = self.secret
            if secret is None:
                answers = replace(self, secret=True), replace(self, secret=False)
                secret = item_notes.is_next_secret(tx, known, *answers)
            return item_notes.write(tx, known, self.note, secret=secret)
        if self.note and self.secret is None:
            self._ask_if_secret(tx, text.name(names[0]))
        story = add_several(tx, self.kind, self.typed)
        if self.note and (item := listed(tx, self.kind, names[0])):
            item_notes.write(tx, item, self.note, secret=bool(self.secret), on=story)
            tx.withheld = "The secret note is saved." if self.secret else ""
        if not self.confirmed:
            held_commands.confirm_sharing(tx, "the lists", replace(self, confirmed=True))
        return story

    def _ask_if_secret(self, tx: Transaction, name: str) -> None:
        """Ask before a new item's note is made public, if it may be about someone's secret."""
        secrets = [item.name for item in items(tx, self.kind) if item_notes.has_secret(tx, item)]
        hidden = [sheet.name for sheet in tx.get_all(Character) if sheet.hidden]
        if near := text.nearest(name, [*secrets, *hidden], _TYPO):
            choices = {
                f"Keep it secret, on {text.label(near, 50)}": replace(
                    self, typed=near, secret=True
                ),
                f"Make it public, on {text.label(name, 50)}": replace(self, secret=False),
            }
            raise Doubt(f"{near} has secrets. Who may read this note?", choices)


def add_several(tx: Transaction, kind: ListKind, typed: str, on: Story | None = None) -> Story:
    """Add the items that semicolons divide, as one story."""
    known, (first, *more) = listed(tx, kind, typed), _split(tx, kind, typed)
    story = add(tx, kind, first, on)
    for name in more:
        add(tx, kind, name, on=story)
    if "," in typed and not (known or more):
        tx.note = "I took that as one item. To add several, put ; between them."
    return story


def remove_several(tx: Transaction, kind: ListKind, typed: str, one_weight: bool) -> Story:
    """Take items off, for /list remove."""
    first, *more = dict.fromkeys(map(text.one_line, _split(tx, kind, typed)))
    story = remove(tx, kind, first, one_weight)
    for part in more:
        remove(tx, kind, part, one_weight, on=story)
    return story


def _split(tx: Transaction, kind: ListKind, typed: str) -> list[str]:
    """Split what was typed into names, unless all of it is the name of one item."""
    if listed(tx, kind, typed):
        return [typed]
    parts = [part for part in re.split("[;\n]", typed) if part.strip()]
    if len(parts) > _AT_ONCE:
        raise Refusal(f"That is {len(parts)} items. Give up to {_AT_ONCE} at a time.")
    return parts or [""]


def add(tx: Transaction, kind: ListKind, name: str, on: Story | None = None) -> Story:
    """Add one item, or raise its weight."""
    tx.require_narrator("change the lists")
    name = text.name(name)
    before = listed(tx, kind, name)
    if before is None:
        if len(items(tx, kind)) >= limits.LIST_ITEMS:
            raise Refusal(f"{kind} has its {limits.LIST_ITEMS} items. /list remove makes room.")
        # Someone who has a sheet, or is in the conflict, is the same person on the list.
        known = tx.person_named(name).id if kind is ListKind.CHARACTERS else 0
        tx.change(None, item := Item(known or tx.new_id(), name, kind))
        return _record(tx, item, records.ListChange(kind, name, 1), on)
    if before.weight >= HEAVIEST:
        raise Refusal(f"{before.name} already has weight {HEAVIEST}, the most. Nothing changed.")
    return reweigh(tx, before, before.weight + 1, on)


def remove(
    tx: Transaction, kind: ListKind, name: str, one_weight: bool = False, on: Story | None = None
) -> Story:
    """Take an item off, or only one of its weights."""
    tx.require_narrator("change the lists")
    name = text.name(name)
    item = listed(tx, kind, name)
    if item is None:
        names = [item.name for item in items(tx, kind)]
        raise text.unknown(f"item in {kind}", name, names, "/list show has them all.")
    if one_weight and item.weight > 1:
        return reweigh(tx, item, item.weight - 1, on)
    return _take_off(tx, item, records.ListChange(kind, item.name, 0), on)


def resolve(tx: Transaction, item: Item, ending: str, on: Story | None = None) -> Story:
    """Take an item off because its part in the story is over, with a line on how it ended."""
    tx.require_narrator("change the lists")
    ending = text.optional(ending, "ending")
    fact = records.ListChange(item.list, item.name, 0, resolved=True, ending=ending)
    return _take_off(tx, item, fact, on)


def _take_off(tx: Transaction, item: Item, fact: records.ListChange, on: Story | None) -> Story:
    item_notes.remove_all(tx, item)
    tx.change(item, None)
    story = _record(tx, item, fact, on)
    if item.list is ListKind.THREADS:
        _redraw_offers_to_close(tx, item)
    return story


def reweigh(tx: Transaction, item: Item, weight: int, on: Story | None) -> Story:
    """Give an item another weight. The caller has checked that this person may."""
    tx.change(item, replace(item, weight=weight))
    fact = records.ListChange(item.list, item.name, weight, lowered=weight < item.weight)
    return _record(tx, item, fact, on)


def rename(tx: Transaction, item: Item, name: str) -> tuple[Item, Story]:
    """Give an item another name, along with any sheet of the same person."""
    after = replace(item, name=text.name(name))
    other = tx.person_named(after.name) if item.is_person else listed(tx, item.list, after.name)
    if other and other.id not in (0, item.id):
        raise Refusal(f"There is a {other.name} already. Pick another name.")
    if sheet := tx.get(Character, item.id):
        lookup.require_control(tx, sheet)
    tx.rename(item.ref, after.name)
    fact = records.ListChange(item.list, after.name, item.weight, was_called=item.name)
    story = _record(tx, after, fact, None)
    party.tell_features(tx, after.ref)
    return after, story


def to_close(story: Story) -> Ref:
    """Return the thread that a story's event would close, unless its card has done that."""
    rolled = story.last(records.Event)
    is_open = rolled and rolled.effect is Effect.CLOSE_THREAD and not story.last(records.ListChange)
    return rolled.falls_on if rolled and is_open else NOBODY


def _redraw_offers_to_close(tx: Transaction, thread: Item) -> None:
    for entry in log.page(
        tx.db, tx.game, tx.channel_audience, log.Filter(Category.EVENT), _RECENT_EVENTS
    ):
        if isinstance(entry.fact, records.Event) and entry.fact.effect is Effect.CLOSE_THREAD:
            story = tx.story_of(entry)
            if to_close(story).is_same(thread.ref):
                tx.touched[entry.root] = story


def draw(tx: Transaction, kind: ListKind) -> Draw | None:
    """Draw an item by weight, or return None if the list is empty."""
    weighted = [(item.name, item.weight) for item in items(tx, kind)]
    return tables.draw(tx, kind.value, Table.weighted(weighted)) if weighted else None


def roll(tx: Transaction, kind: ListKind) -> Story:
    """Roll on a list, for /list roll."""
    drawn = draw(tx, kind)
    if drawn is None:
        raise Refusal(f"{kind} is empty. /list add puts something on it.")
    tx.note = notes_on(tx, listed(tx, kind, drawn.text), tx.channel_audience)
    return tx.begin_story(Category.LIST, Drawn((drawn,)), f"List: {kind}. {tables.show(drawn)}.")


def notes_on(tx: Transaction, item: Item | None, audience: Audience) -> str:
    """Return an item's notes that an audience may read, as one line."""
    notes = item_notes.visible(tx, item, audience) if item else {}
    return text.clip(" ".join(text.sentence(note.text) for note in notes), limits.TEXT)


def names(tx: Transaction, kind: str | None) -> list[str]:
    """Return the items of one list, or of both."""
    return [item.name for each in ListKind if kind in (None, each) for item in items(tx, each)]


def _record(tx: Transaction, item: Item, fact: records.ListChange, on: Story | None) -> Story:
    people = [item.ref, Ref(item.id, fact.was_called)] if item.is_person else []
    return tx.record(Category.LIST, fact, _describe(fact), fact.ending, on=on, characters=people)


def _describe(change: records.ListChange) -> str:
    if change.resolved:
        return f"Resolved: {change.name}"
    if change.was_called:
        return f"{change.was_called} is now called {change.name}"
    if not change.weight:
        return f"Removed {change.name} from {change.list}"
    if _is_new(change):
        return f"Added {change.name} to {change.list}"
    return f"{change.name} has weight {change.weight} in {change.list}"


def _is_new(change: records.ListChange) -> bool:
    return change.weight == 1 and not (change.lowered or change.was_called)


def plot(story: Story) -> str:
    """Tell what a story opened, ended, renamed or noted. Weights are only bookkeeping."""
    said, changes = [], story.every(records.ListChange)
    for kind, opens in ((ListKind.THREADS, "New thread"), (ListKind.CHARACTERS, "New character")):
        new = [change.name for change in changes if change.list is kind and _is_new(change)]
        said += [f"{opens}{'s' if len(new) > 1 else ''}: {'; '.join(new)}"] if new else []
    for each in changes:
        if each.resolved or each.was_called:
            said += [_describe(each), each.ending]
        elif not each.weight and each.list is ListKind.THREADS:
            said.append(f"Thread dropped: {each.name}")
    if (noted := story.last(records.ItemNoted)) and noted.text:
        said.append(noted.text if said else f"About {noted.name}: {noted.text}")
    return " ".join(map(text.sentence, filter(None, said)))


def _several(changes: list[records.ListChange]) -> tuple[str, str]:
    """Return the words that go before and after a batch of items."""
    kind = changes[0].list
    if any(change.lowered for change in changes):
        return "Lowered", f"in {kind}"
    return ("Added", f"to {kind}") if changes[0].weight else ("Removed", f"from {kind}")


def _headline(story: Story) -> str:
    if isinstance(story.root.fact, records.ItemNoted):
        return item_notes.describe(story.root.fact)
    first, *more = story.every(records.ListChange)
    if more and not first.was_called:
        return f" {len(more) + 1} items ".join(_several([first, *more]))
    return _describe(first)


def _summary(story: Story) -> str:
    if isinstance(story.root.fact, records.ItemNoted):
        return f"{_headline(story)}. {story.root.fact.text}".strip()
    first, *more = changes = story.every(records.ListChange)
    if more and not first.was_called:
        names = text.clip("; ".join(change.name for change in changes), limits.TEXT)
        return text.sentence(f"{' '.join(_several(changes))}: {names}")
    noted = story.last(records.ItemNoted)
    parts = _describe(first), first.ending, noted.text if noted else ""
    return " ".join(map(text.sentence, filter(None, parts)))


KIND = StoryKind(
    roots=(records.ListChange, records.ItemNoted),
    steps=(records.ListChange, records.ItemNoted),
    headline=_headline,
    summary=_summary,
    journal=(records.ListChange, records.ItemNoted),
)


def _describe_item(was: Item | None, now: Item | None, mentions: Mentions) -> Iterator[str]:
    if was and now and was.name != now.name:
        yield f"{was.name} is called {now.name} again"
    elif was and now:
        yield f"{now.name} has weight {now.weight} again"
    elif was:
        yield f"{was.name} is off {was.list}"
    elif now:
        yield f"{now.name} is back in {now.list}"


def _list_limit(game: GameContext, item: Item, audience: Audience) -> Limit:
    return Limit(len(items(game, item.list)), limits.LIST_ITEMS, item.name, "/list remove")


def _name_if_shared(game: GameContext, item: Item) -> str:
    names = [other.sort_key for other in items(game, item.list)]
    return item.name if names.count(item.sort_key) > 1 else ""


ITEM = PieceKind(
    type=Item,
    describe_void=_describe_item,
    limit=_list_limit,
    shared_name=_name_if_shared,
)
ITEM_NOTE = PieceKind(
    type=ItemNote,
    # It may be a secret, which must stay out of a void's line.
    parent_key=lambda note: Item.key_for(note.item),
)
