"""Chaos, the scenes, the lists and the tables as they stand."""

from functools import partial

from bot import text
from bot.play.engine.forms import Option
from bot.play.engine.stories import Transaction
from bot.play.oracle import item_notes, lists, scenes, tables
from bot.rules.mythic.events import ListKind
from bot.store.pieces import oracle as pieces
from bot.text import escape
from bot.ui.discord import card, reply
from bot.ui.discord.paged_list import PagedList, Row, row
from bot.ui.discord.reply import Reply

_NOTE = 60


def chaos(tx: Transaction) -> Reply:
    """Draw /chaos show."""
    now = tx.get_single(pieces.Chaos)
    changed = f"Last changed by {escape(now.by.name)} {reply.ago(now.at)}." if now.by else ""
    return Reply("", reply.embed(f"Chaos is {now.cf}", changed or "Nobody has changed it yet."))


def _scenes(tx: Transaction) -> list[str]:
    now, starts = tx.get_single(pieces.Scene), scenes.starts(tx)
    rows = [
        f"**{fact.scene}: {escape(fact.title)}** · {card.link(entry)} · {reply.ago(entry.at)}"
        + (" · running" if now.open and now.number == fact.scene else "")
        for entry, fact in starts
    ]
    if rows and (oldest := starts[-1][1].scene) > 1:
        rows.append(f"For a scene before {oldest}, give its number to `/recap` or `/history`.")
    return rows or ["None. /scene start begins the first."]


def _tables(tx: Transaction) -> list[str]:
    uses, rows = tx.get_single(pieces.Uses).tables, []
    for table in tx.get_all(pieces.Table):
        roles = [role for role, name in uses.items() if text.fold(name) == text.fold(table.name)]
        used = f", used as {' and '.join(roles)}" if roles else ""
        rows.append(row(table.name, tables.size(table.die, table.dice, table.rows) + used))
    return rows or ["None. /table upload adds one."]


def _items(kind: ListKind, tx: Transaction) -> list[Row]:
    rows, notes = [], item_notes.latest(tx.db, tx.game, tx.channel_audience)
    for item in lists.items(tx, kind):
        weight = f" (weight {item.weight})" if item.weight > 1 else ""
        note = text.clip(notes.get(item.key, ""), _NOTE)
        option = Option(lists.button_tag(item, tx.last_number), item.name)
        rows.append(Row(f"{escape(item.name)}{weight}{note and f' · *{escape(note)}*'}", option))
    return rows or [Row("Empty. /list add puts something here.")]


def _both_lists(tx: Transaction) -> list[Row]:
    return [line for kind in ListKind for line in (Row(f"**{kind}**"), *_items(kind, tx))]


SCENES = PagedList("scenes", "Scenes", _scenes)
TABLES = PagedList("tables", "Tables", _tables)
# With no kind, both.
LISTS: dict[ListKind | None, PagedList] = {
    None: PagedList("lists", "Lists", _both_lists, "item"),
    **{kind: PagedList(kind.value, kind.value, partial(_items, kind), "item") for kind in ListKind},
}
