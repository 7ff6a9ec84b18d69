"""Saving an uploaded table: its rows go in by small steps, and one last step puts it in play."""

from collections.abc import Sequence
from functools import partial
from sqlite3 import Connection

from bot import limits, text
from bot.engine.context import Call, Replayed
from bot.engine.forms import Answers
from bot.engine.session import Session
from bot.engine.stories import Move, Story, StoryKind, Transaction, Verb
from bot.errors import Refusal
from bot.features.tables import table_offers, table_rows, tables
from bot.features.tables.reader import Option, Upload
from bot.features.tables.records import SavedTable, TableRestored, TableSaved
from bot.features.tables.table_offers import Choice, Offer
from bot.store import log
from bot.store.database import Database
from bot.store.entry import Category

# The text of all a game's tables. At this size they still export in a few parts.
MOST_BYTES = 32 * 2**20
_SAMPLE_ROWS, _SAMPLE_LETTERS = 5, 80


class Gone(Refusal):
    """The offer has been answered, pushed out or erased."""

    def __init__(self) -> None:
        super().__init__(
            "That upload is no longer waiting: it was answered, or newer ones took its place. "
            "/table list shows what is saved."
        )


def check(tx: Transaction, name: str) -> str:
    """Refuse what can be refused before the file is fetched. Returns the tidy name."""
    tx.require_narrator("change the tables")
    name = text.name(name)
    if text.fold(name) == text.fold(tables.BUILT_IN):
        raise Refusal(f"“{tables.BUILT_IN}” means the bot's own tables. Pick another name.")
    _check_room(tx, {name: 0})
    return name


def _check_room(tx: Transaction, sizes: dict[str, int]) -> None:
    before = table_rows.sizes(tx.db, tx.game)
    after = before | {SavedTable.key_for(name): size for name, size in sizes.items()}
    if len(after) > max(limits.TABLES, len(before)):
        raise Refusal(f"A game has up to {limits.TABLES} tables. /table remove makes room.")
    # A game from before this limit may be past it, and can still make a table smaller.
    if sum(after.values()) > max(MOST_BYTES, sum(before.values())):
        raise Refusal(
            f"A game's tables hold up to {MOST_BYTES // 2**20} MiB of text in all, and this would "
            f"make {sum(after.values()) / 2**20:.1f}. /table remove makes room."
        )


async def stage(session: Session, call: Call, name: str, upload: Upload) -> Offer:
    """Write every option's rows where no roll can reach them. Then `ask`, `save` or `cancel`."""
    game, offer = await session.write(call, partial(_open, name, upload))
    for choice, option in zip(offer.choices, upload.options, strict=True):
        for batch in table_rows.batches(option.table.rows):
            await session.db.write(partial(_write, game, offer.id, choice.row_set, batch))
    return offer


def _open(name: str, upload: Upload, tx: Transaction) -> tuple[int, Offer]:
    if table_offers.is_open(tx.db, tx.game, tx.call.interaction):
        raise Replayed
    name = check(tx, name)
    _check_room(tx, {name: min(option.size for option in upload.options)})
    tx.create_game()
    game, number = tx.game, tx.call.interaction
    taken: set[str] = set()
    choices = [
        _choice(option, table_rows.new_set(tx.db, game, number, option.size), name, taken)
        for option in upload.options
    ]
    offer = Offer(number, name, tuple(choices), upload.faults)
    table_offers.put(tx.db, game, offer, tx.call.at)
    return game, offer


def _choice(option: Option, row_set: int, name: str, taken: set[str]) -> Choice:
    table, among_all = option.table, ""
    if option.one_of_all:
        own = f"{name}: {option.title}" if option.title else ""
        if text.fold(option.title).startswith(text.fold(name)):
            own = option.title
        among_all, count = text.clip(own, limits.NAME), 0
        while not among_all or text.fold(among_all) in taken:
            count += 1
            among_all = f"{text.clip(own or name, limits.NAME - 4)} {count + bool(own)}"
        taken.add(text.fold(among_all))
    # A total or a credit that was taken for a row is usually the last.
    shown = (*table.rows[:-1][: _SAMPLE_ROWS - 1], table.rows[-1])
    *sample, last = (f"{row.faces}: {text.clip(row.text, _SAMPLE_LETTERS)}" for row in shown)
    shape = table.die, table.dice, len(table.rows), option.size
    return Choice(
        row_set, *shape, tuple(sample), option.title, option.doubt, option.skipped, among_all, last
    )


def _write(game: int, offer: int, row_set: int, rows: list[table_rows.Row], db: Connection) -> None:
    if not table_offers.is_open(db, game, offer):
        raise Refusal("The game was erased or replaced while I read that file. Upload it again.")
    table_rows.add(db, game, row_set, rows)


def find(tx: Transaction, offer: int) -> Offer:
    """Return an open offer, or refuse if it is gone or this person may not answer it."""
    tx.require_narrator("change the tables")
    if found := table_offers.get(tx.db, tx.game, offer):
        return found
    raise Gone


def ask(tx: Transaction, offer: int) -> None:
    """Keep the offer until someone answers it."""
    table_offers.ask(tx.db, tx.game, find(tx, offer).id)


def cancel(tx: Transaction, offer: int) -> None:
    """Save nothing of it."""
    table_offers.drop(tx.db, tx.game, offer)


def save(tx: Transaction, offer: int, picked: int | None) -> Story:
    """Save one choice under the name that was typed, or with None, all of the file's tables."""
    found = find(tx, offer)
    named: Sequence[tuple[str, Choice]]
    if picked is None:
        named = [
            (choice.name_among_all, choice) for choice in found.choices if choice.name_among_all
        ]
    else:
        named = [(found.name, found.choices[picked])]
    _check_room(tx, {name: choice.size for name, choice in named})
    story = None
    for name, choice in named:
        before, after = (
            tx.get(SavedTable, name),
            SavedTable(name, choice.die, choice.rows, choice.dice),
        )
        tx.change(before, after)
        # Rows stay out of the log, so that removing a table really removes it.
        table_rows.attach(tx.db, tx.game, after, choice.row_set)
        fact = TableSaved(name, choice.die, choice.rows, before is not None, choice.dice)
        story = tx.record(Category.TABLE, fact, _describe(fact), on=story)
    table_offers.drop(tx.db, tx.game, offer)
    assert story
    return story


async def sweep(db: Database) -> None:
    """Delete the rows that were replaced, removed or not chosen, a batch at a time."""
    while await db.read(table_rows.any_unused):
        await db.write(table_rows.sweep)


def _describe(fact: TableSaved) -> str:
    verb = "Replaced" if fact.replaced else "Added"
    return f"{verb} {fact.name}: {tables.size(fact.die, fact.dice, fact.rows)}"


def _restorable(tx: Transaction, story: Story) -> dict[SavedTable, int]:
    """Return the tables that an upload replaced, with their sizes, if nothing has changed them."""
    found = {}
    for entry in story.entries:
        for old in (
            change.before for change in entry.changes if isinstance(change.before, SavedTable)
        ):
            size = table_rows.previous_size(tx.db, tx.game, old)
            if size is not None and not any(
                log.changing_after(tx.db, tx.game, old.key, entry.number)
            ):
                found[old] = size
    return found


def _undo(tx: Transaction, story: Story, answers: Answers) -> Story:
    replaced = _restorable(tx, story)
    _check_room(tx, {old.name: size for old, size in replaced.items()})
    for old in replaced:
        tx.change(tx.get(SavedTable, old.name), old)
        table_rows.restore(tx.db, tx.game, old)
    fact = TableRestored(tuple(old.name for old in replaced))
    return tx.record(Category.TABLE, fact, _describe_undo(fact), on=story)


def _describe_undo(fact: TableRestored) -> str:
    return f"Put back the earlier {', '.join(fact.names)}"


_UNDO = Verb("undo_table", _undo)


def _resolve_moves(tx: Transaction, story: Story) -> list[Move]:
    return [Move(_UNDO, "Undo", narrators="change the tables")] if _restorable(tx, story) else []


def _headline(story: Story) -> str:
    if restored := story.last(TableRestored):
        return _describe_undo(restored)
    saved = sum(isinstance(entry.fact, TableSaved) for entry in story.entries)
    return f"Saved {saved} tables" if saved > 1 else _describe(story.first(TableSaved))


KIND = StoryKind(
    roots=(TableSaved,),
    steps=(TableSaved, TableRestored),
    headline=_headline,
    summary=lambda story: text.sentence(_headline(story)),
    resolve_moves=_resolve_moves,
)
