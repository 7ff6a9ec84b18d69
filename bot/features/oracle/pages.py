"""Chaos, the chart, the scenes and the lists as they stand."""

import textwrap
from functools import partial

from bot import text
from bot.engine import cards, ids, reply
from bot.engine.forms import Option
from bot.engine.paged_list import PagedList, Row
from bot.engine.records import Settings
from bot.engine.reply import Button, Embed, Reply
from bot.engine.stories import Transaction
from bot.features.oracle import item_notes, lists, records, scenes
from bot.features.oracle.records import Chaos, Item
from bot.rules.mythic import chart
from bot.rules.mythic.events import ListKind
from bot.store.entry import Audience
from bot.text import escape

_NOTE = 60

# A screen 320 px wide shows 21 characters of a code block. The chart's figures take 10.
_NAME_WIDTH = 11


def chaos(tx: Transaction) -> Reply:
    """Draw /chaos show."""
    now = tx.get_single(records.Chaos)
    changed = f"Last changed by {escape(now.by.name)} {reply.ago(now.at)}." if now.by else ""
    return Reply("", Embed(f"Chaos is {now.cf}", changed or "Nobody has changed it yet."))


def _scenes(tx: Transaction) -> list[str]:
    now, starts = tx.get_single(records.Scene), scenes.starts(tx)
    rows = [
        f"**{fact.scene}: {escape(fact.title)}** · {cards.link(entry)} · {reply.ago(entry.at)}"
        + (" · running" if now.open and now.number == fact.scene else "")
        for entry, fact in starts
    ]
    if rows and (oldest := starts[-1][1].scene) > 1:
        rows.append(f"For a scene before {oldest}, give its number to `/recap` or `/history`.")
    return rows or ["None. /scene start begins the first."]


def _items(kind: ListKind, tx: Transaction) -> list[Row]:
    rows, notes = [], item_notes.latest(tx.db, tx.game, tx.channel_audience)
    for item in lists.items(tx, kind):
        weight = f" (weight {item.weight})" if item.weight > 1 else ""
        note = text.clip(notes.get(item.id, ""), _NOTE)
        option = Option(str(item.id), item.name)
        rows.append(Row(f"{escape(item.name)}{weight}{note and f' · *{escape(note)}*'}", option))
    return rows or [Row("Empty. /list add puts something here.")]


def _both_lists(tx: Transaction) -> list[Row]:
    return [line for kind in ListKind for line in (Row(f"**{kind}**"), *_items(kind, tx))]


SCENES = PagedList("scenes", "Scenes", _scenes)
# With no kind, both.
LISTS: dict[ListKind | None, PagedList] = {
    None: PagedList("lists", "Lists", _both_lists, "list_item"),
    **{
        kind: PagedList(kind.value, kind.value, partial(_items, kind), "list_item")
        for kind in ListKind
    },
}


def item_page(tx: Transaction, item: Item, *, private: bool) -> Reply:
    """Draw an item. It is private anyway if it has a note that not everyone here may read."""
    notes, lines = item_notes.visible(tx, item, tx.user_audience), []
    for note, readers in notes.items():
        mark = "**Secret:** " if readers.user else "**Private thread:** " if readers.thread else ""
        lines.append(f"{mark}{escape(note.text)}")
    private = private or any(
        each not in (Audience(), tx.channel_audience) for each in notes.values()
    )
    body = "\n\n".join(lines) or "*No notes yet.*"
    buttons = [
        Button("Edit", ids.make("list_item_edit", item.id)),
        Button("Resolve", ids.make("list_item_end", item.id)),
    ]
    made = Embed(item.name, body, footer=f"{item.list} · Weight {item.weight}")
    return Reply("", made, buttons if tx.is_narrator else [], private)


def fate_chart(tx: Transaction) -> Reply:
    """Draw the Fate Chart's column for this game's chaos."""
    ruleset, cf = tx.get_single(Settings).ruleset, tx.get_single(Chaos).cf
    rows = [f"{'':{_NAME_WIDTH}} EY  Y  EN"]
    for odds in chart.Odds:
        cell = chart.bounds(ruleset, odds, cf)
        no = cell.exceptional_no if cell.exceptional_no <= 100 else "—"
        *above, name = textwrap.wrap(odds, _NAME_WIDTH, subsequent_indent=" ")
        figures = f"{cell.exceptional_yes or '—':>2} {cell.yes or '—':>2} {no:>3}"
        rows += [*above, f"{name:{_NAME_WIDTH}} {figures}"]
    key = (
        "A d100 up to **EY** is Exceptional Yes, up to **Y** is Yes, and from **EN** up is"
        " Exceptional No. The rest is No."
    )
    body = "\n".join(["```", *rows, "```", key])
    return Reply("", Embed(f"Chaos {cf} · {ruleset} chart", body))
