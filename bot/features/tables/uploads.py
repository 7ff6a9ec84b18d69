"""Saving an uploaded table: its rows go in by small steps, and one last step puts it in play."""

from collections.abc import Iterable
from dataclasses import replace
from functools import partial

from bot import limits, text
from bot.engine.context import Call, Replayed
from bot.engine.forms import Answers
from bot.engine.session import Played, Session
from bot.engine.stories import Move, Story, StoryKind, Transaction, Verb
from bot.errors import Refusal
from bot.features.tables import table_offers, table_rows, tables
from bot.features.tables.reader import headers
from bot.features.tables.reader.grids import Grid, Line
from bot.features.tables.reader.picks import Found
from bot.features.tables.records import SavedTable, TableRestored, TableSaved
from bot.features.tables.table_offers import Choice, Offer
from bot.rules.table import Table
from bot.store import log
from bot.store.database import Database
from bot.store.entry import Category

# The text of all a game's tables. At this size they still export as one zip.
MOST_BYTES = 32 * 2**20
# Divides the cells of a line that is kept as a row. No cell holds a control character.
_BETWEEN_CELLS = "\x1f"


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


async def open_offer(session: Session, call: Call, name: str, found: list[Found]) -> Offer:
    """Keep a file's grids where no roll can reach them. Then `ask`, `save` or `cancel`."""

    def begin(tx: Transaction) -> Offer:
        if table_offers.is_open(tx.db, tx.game, call.interaction):
            raise Replayed
        tx.create_game()
        offer = Offer(call.interaction, check(tx, name), tuple(_choice(tx, one) for one in found))
        table_offers.put(tx.db, tx.game, offer, call.at)
        return offer

    offer = await session.write(call, begin)
    for choice, one in zip(offer.choices, found, strict=True):
        lines = enumerate(one.grid.lines)
        rows = ((line.number, at, _BETWEEN_CELLS.join(line.cells)) for at, line in lines)
        await _write_rows(session, call, offer, choice.row_set, rows)
    return offer


def _choice(tx: Transaction, found: Found) -> Choice:
    row_set, table = table_rows.new_set(tx.db, tx.game, tx.call.interaction, 0), found.table
    summary = f"{tables.size_of(table)}: {table.rows[0].text}" if table else found.fault
    grid = replace(found.grid, lines=[])
    return Choice(row_set, grid, found.pick, text.clip(summary, limits.NAME), bool(table))


async def _write_rows(
    session: Session, call: Call, offer: Offer, row_set: int, rows: Iterable[table_rows.Row]
) -> None:
    def write(batch: list[table_rows.Row], tx: Transaction) -> None:
        table_rows.add(tx.db, tx.game, row_set, batch)
        find(tx, offer.id)

    for batch in table_rows.batches(rows):
        await session.write(call, partial(write, batch))


def grid_of(tx: Transaction, choice: Choice) -> Grid:
    """Return one of an offer's grids, with its lines."""
    rows = table_rows.of_set(tx.db, tx.game, choice.row_set)
    lines = [Line(number, cells.split(_BETWEEN_CELLS)) for number, _, cells in rows]
    return replace(choice.grid, lines=lines)


def names_among_all(offer: Offer, titles: Iterable[str]) -> list[str]:
    """Return a different name for each of several tables that are saved together."""
    names: dict[str, str] = {}
    for title in map(headers.without_dice, titles):
        has_prefix = text.fold(title).startswith(text.fold(offer.name))
        own = title if has_prefix else f"{offer.name}: {title}" if title else ""
        name, count = text.clip(own, limits.NAME), 1 if own else 0
        while not name or text.fold(name) in names:
            count += 1
            name = f"{text.clip(own or offer.name, limits.NAME - 4)} {count}"
        names[text.fold(name)] = name
    return list(names.values())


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


async def save(session: Session, call: Call, offer: Offer, named: dict[str, Table]) -> Played:
    """Write these tables' rows, and then put them all in play in one step."""
    sizes = {name: sum(len(row.text.encode()) for row in named[name].rows) for name in named}

    def make_room(tx: Transaction) -> dict[str, int]:
        find(tx, offer.id)
        _check_room(tx, sizes)
        return {name: table_rows.new_set(tx.db, tx.game, offer.id, sizes[name]) for name in named}

    def put_in_play(tx: Transaction) -> Story:
        find(tx, offer.id)
        _check_room(tx, sizes)
        story = None
        for name, table in named.items():
            before, size = tx.get(SavedTable, name), len(table.rows)
            tx.change(before, after := SavedTable(name, table.die, size, table.dice))
            # Rows stay out of the log, so that removing a table really removes it.
            table_rows.attach(tx.db, tx.game, after, row_sets[name])
            fact = TableSaved(name, table.die, size, before is not None, table.dice)
            story = tx.record(Category.TABLE, fact, _describe(fact), on=story)
        table_offers.drop(tx.db, tx.game, offer.id)
        assert story
        return story

    row_sets = await session.write(call, make_room)
    for name, table in named.items():
        await _write_rows(session, call, offer, row_sets[name], table.rows)
    return await session.play(call, put_in_play)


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
