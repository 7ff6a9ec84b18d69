"""The cards of draws, the list of tables, and the preview of an upload."""

from bot import text
from bot.engine import ids, reply
from bot.engine.forms import Option
from bot.engine.paged_list import PagedList, row
from bot.engine.reply import Button, ButtonStyle, CardBody, Embed, Menu, Reply
from bot.engine.stories import Story, Transaction
from bot.features.tables import records, tables
from bot.features.tables.records import SavedTable
from bot.features.tables.table_offers import Choice, Offer
from bot.text import escape

# In the ids of posted buttons. Any other word there is a choice's place in the offer.
ALL, CANCEL, PAGE = "all", "cancel", "page"
_MOST_BUTTONS, _MOST_FAULTS, _PER_PAGE = 3, 3, 10


def table(story: Story) -> CardBody:
    """Draw a roll on a table, a list or the meaning words, or a change to the tables."""
    fact = story.root.fact
    if not isinstance(fact, records.Drawn) or story.headline != tables.brief(fact.draws):
        # The line holds what the headline has no room for.
        return CardBody()
    subject = " · ".join(dict.fromkeys(draw.table for draw in fact.draws))
    return CardBody(subject=subject, record=[story.root])


def _tables(tx: Transaction) -> list[str]:
    uses, rows = tx.get_single(records.Uses).tables, []
    for table in tx.get_all(records.SavedTable):
        roles = [role for role, name in uses.items() if text.fold(name) == text.fold(table.name)]
        used = f", used as {' and '.join(roles)}" if roles else ""
        rows.append(row(table.name, tables.size(table.die, table.dice, table.rows) + used))
    return rows or ["None. /table upload adds one."]


TABLES = PagedList("tables", "Tables", _tables)


def rows(choice: Choice, depth: int | None = None) -> str:
    """Return the first rows, the last one and what was passed over, as plain lines."""
    first, last = choice.sample[:depth], [choice.last] if choice.last else []
    more = choice.rows - len(first) - len(last)
    lines = [*first, *([f"…{more:,} more…"] if more else []), *last]
    if choice.skipped:
        lines.append(f"Not read as rows: {choice.skipped}")
    return "\n".join(lines)


def question(tx: Transaction, offer: Offer, page: int = 0) -> Reply:
    """Draw each choice with a few of its rows, and a way to save it."""
    several = [choice.name_among_all for choice in offer.choices if choice.name_among_all]
    above, below = _above(tx, offer), "\n".join(_below(tx, offer, several))
    depth = 2 if len(offer.choices) <= 5 else 1
    blocks = [_block(number, each, depth) for number, each in enumerate(offer.choices, 1)]
    pages, start = [], 0
    while start < len(blocks):
        room = reply.DESCRIPTION - len(above) - len(below) - 4
        count = len(reply.fitting(blocks[start : start + _PER_PAGE], 2, room))
        pages.append(range(start, start + count))
        start += count
    page = min(page, len(pages) - 1)
    body = "\n\n".join(filter(None, [above, *(blocks[at] for at in pages[page]), below]))
    buttons = _pickers(offer, pages[page])
    if len(several) > 1:
        label, style = f"Save all {len(several)}", ButtonStyle.PRIMARY
        if len(several) < len(offer.choices) <= _MOST_BUTTONS + 2:
            numbers = (str(n) for n, each in enumerate(offer.choices, 1) if each.name_among_all)
            label, style = f"Save {' and '.join(numbers)}", ButtonStyle.PLAIN
        buttons.append(Button(label, ids.make("table", offer.id, ALL), style))
    if len(pages) > 1:
        for label, to in (("Previous", page - 1), ("Next", page + 1)):
            turn = ids.make("table", offer.id, PAGE, to)
            buttons.append(Button(label, turn, disabled=not 0 <= to < len(pages)))
    buttons.append(Button("Cancel", ids.make("table", offer.id, CANCEL)))
    if len(offer.choices) == 1:
        title = "Is this the table?"
    else:
        title = "Which table?" if len(several) == len(offer.choices) else "How should I read it?"
    footer = f"Page {page + 1} of {len(pages)}" if len(pages) > 1 else ""
    return Reply("", Embed(title, body, reply.MIXED, footer), buttons, private=True)


def _above(tx: Transaction, offer: Offer) -> str:
    fate = "replaces" if tx.get(SavedTable, offer.name) else "becomes"
    which = "It" if len(offer.choices) == 1 else "The one you pick"
    return f"Nothing is saved yet. {which} {fate} **{escape(offer.name)}**."


def _block(number: int, choice: Choice, depth: int) -> str:
    size = tables.size(choice.die, choice.dice, choice.rows)
    name = f"{escape(choice.title)} · " if choice.title else ""
    doubt = [f"*{escape(text.sentence(choice.doubt))}*"] if choice.doubt not in choice.title else []
    sample = [f"> {escape(row)}" for row in rows(choice, depth).split("\n")]
    return "\n".join([f"**{number} · {name}{size}**", *doubt, *sample])


def _below(tx: Transaction, offer: Offer, several: list[str]) -> list[str]:
    lines = []
    if len(several) > 1:
        names = text.clip(", ".join(f"“{name}”" for name in several), 200)
        replaced = sum(bool(tx.get(SavedTable, name)) for name in several)
        warning = f" That replaces {text.count(replaced, 'table')} of yours." if replaced else ""
        lines.append(f"Saved together, they are named {escape(names)}.{warning}")
    if offer.faults:
        lines.append(f"**{text.count(len(offer.faults), 'other table')} can't be read:**")
        lines += [f"- {escape(text.clip(fault, 220))}" for fault in offer.faults[:_MOST_FAULTS]]
    return lines


def _pickers(offer: Offer, shown: range) -> list[Button | Menu]:
    if len(offer.choices) == 1:
        return [Button("Save", ids.make("table", offer.id, 0), ButtonStyle.PRIMARY)]
    if len(offer.choices) <= _MOST_BUTTONS:
        return [Button(f"Save {at + 1}", ids.make("table", offer.id, at)) for at in shown]
    options = []
    for at in shown:
        choice = offer.choices[at]
        size = tables.size(choice.die, choice.dice, choice.rows)
        label = text.label(f"{at + 1} · {choice.title or size}", reply.LABEL)
        options.append(Option(str(at), label, text.label(choice.doubt or size, reply.LABEL)))
    return [Menu("Save one", ids.make("table", offer.id, ""), options)]
