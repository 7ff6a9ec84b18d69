"""A character's sheet, the list of characters, and the cards of changes to sheets and counters."""

from bot import text
from bot.engine import ids
from bot.engine.paged_list import PagedList, row
from bot.engine.reply import Button, CardBody, Embed, Reply
from bot.engine.stories import Story, Transaction
from bot.features.characters import counters, lookup, named_rolls, ownership, sheet_changes, systems
from bot.features.characters.records import (
    Character,
    Counter,
    CounterSet,
    LineMoved,
    SheetRestored,
    SheetSaved,
)
from bot.store import mentions
from bot.text import escape, prose

# A few screens of a phone, and well inside Discord's limit.
_PAGE = 2_000
# These leave room for the remarks on a paste.
_CHANGES_ROOM, _DROPPED_ROOM = 2_000, 600


def _rows(tx: Transaction) -> list[str]:
    rows = [
        row(sheet.name, " · ".join([ownership.player_of(tx, sheet).name, *_labels(sheet)]))
        for sheet in tx.get_all(Character)
    ]
    return rows or ["None. /character set makes one."]


CHARACTERS = PagedList("sheets", "Characters", _rows)


def show_character(tx: Transaction, name: str | None) -> Reply:
    """Draw /character show. Those who may see a hidden sheet are shown it privately."""
    if not name and len(ownership.owned_by(tx, tx.person, Character)) != 1:
        return CHARACTERS.show(tx)
    sheet = lookup.find_character(tx, name, Character)
    return sheet_page(tx, sheet, 0, private=sheet.hidden and ownership.controls(tx, sheet))


def sheet_page(tx: Transaction, sheet: Character, number: int, *, private: bool) -> Reply:
    """Draw one page of a sheet, for a message that only this person sees, or for anyone."""
    whole = not sheet.hidden or (private and ownership.controls(tx, sheet))
    holdings = systems.of_sheet(tx, sheet).holdings(tx, sheet) if whole else ""
    pages = _pages(sheet if whole else sheet.for_players(), holdings)
    number, last = min(max(number, 0), len(pages) - 1), len(pages) - 1
    footer = f"{'Run' if sheet.npc else 'Played'} by {ownership.player_of(tx, sheet).name}"
    buttons = []
    if last:
        footer += f" · Page {number + 1} of {len(pages)}"
        buttons = [
            Button("Previous", ids.make("character", sheet.id, number - 1), disabled=not number),
            Button("Next", ids.make("character", sheet.id, number + 1), disabled=number == last),
        ]
    buttons += [_edit_button(sheet)] if whole else []
    buttons += [Button(label, ids.make(route, sheet.id)) for label, route in sheet.buttons.items()]
    return Reply("", Embed(sheet.name, pages[number], footer=footer), buttons, private)


def _edit_button(sheet: Character) -> Button:
    return Button("Edit", ids.make("character_edit", sheet.id))


def _labels(sheet: Character) -> list[str]:
    return [*sheet.labels, *(["Hidden sheet"] if sheet.hidden else [])]


def _pages(sheet: Character, holdings: str) -> list[str]:
    """Lay a sheet out as pages. Rows are never cut, and a section that runs on is headed again."""
    own = sheet.sections(holdings)
    top = " · ".join([*_labels(sheet), *own.pop("")]) or (
        "NPC" if sheet.npc else "Player character"
    )
    sections = {
        "": [top],
        "Counters": [escape(f"{name} {tally}") for name, tally in sheet.counters.items()],
        **own,
        "Rolls": list(map(escape, named_rolls.write(sheet))),
        "Notes": prose.pages(sheet.notes, _PAGE - 100) if sheet.notes else [],
    }
    pages = [""]
    for title, rows in sections.items():
        heading = f"\n\n**{title}**" if title else ""
        for line in rows:
            if len(pages[-1]) + len(heading) + len(line) > _PAGE:
                pages.append("")
                heading = heading or f"**{title}, continued**"
            pages[-1] += f"{heading}\n{line}"
            heading = ""
    return [page.strip() for page in pages]


def draw_change(story: Story) -> CardBody:
    """Draw a pasted sheet whole, or else a save's changes. Any other story's record says it all."""
    root = story.root
    before, after = sheet_changes.versions(root)
    if not isinstance(root.fact, SheetSaved) or after is None:
        return CardBody()
    now, was_hidden = sheet_changes.latest(story), bool(before and before.hidden)
    if (after.hidden or was_hidden or (now and now.hidden)) and not root.secret_to:
        return CardBody()
    dropped = text.clip(escape(", ".join(sheet_changes.dropped(before, after))), _DROPPED_ROOM)
    lost = dropped and f"**Dropped:** {dropped}"
    if now and not story.last(SheetRestored) and (root.fact.pasted or story.last(LineMoved)):
        first, *more = _pages(now, "")
        top = f"{first}\n*`/character show` has the rest.*" if more else first
        return CardBody(top=top, prompt=lost, record=(), buttons=[_edit_button(now)])
    if len(story.entries) > 1:
        undone = isinstance(story.entries[-1].fact, SheetRestored) and dropped
        return CardBody(top=f"**Put back:** {dropped}", record=()) if undone else CardBody()
    parts = sheet_changes.changed(before, after)
    rows = [f"**{label}:** {escape(mentions.unmarked(words))}" for label, words in parts]
    if after.hidden:
        rows.append("*Hidden: players see only the name and the harm.*")
    elif was_hidden:
        rows.append("*Players can now see this sheet with /character show.*")
    elif root.marks:
        rows.append(f"*({', '.join(root.marks)})*")
    return CardBody(
        top=text.clip("\n".join(rows), _CHANGES_ROOM) or "Saved.", prompt=lost, record=()
    )


def draw_counter(story: Story) -> CardBody:
    """Draw a change to a counter. Its buttons act on the counter as it is when they are pressed."""
    fact, buttons, every = story.first(CounterSet), [], story.every(CounterSet)
    if len(every) > 1:
        rows = (
            f"{escape(one.character)}: {one.before or 0} → **{one.after or 'none'}**"
            for one in every
        )
        return CardBody(top="\n".join(rows), record=())
    for holder in (change.after for change in story.root.changes if fact.after):
        if isinstance(holder, Character | Counter):
            number = holder.id if isinstance(holder, Character) else holder.origin
            buttons = _counter_buttons(number, fact.name)
    return CardBody(top=f"It was {fact.before}." if fact.before else "", record=(), buttons=buttons)


def show_counter(tx: Transaction, name: str, character: str | None, secret: bool) -> Reply:
    """Draw a counter as it stands, privately if not everyone here may see it."""
    sheets = counters.named_characters(tx, character or "")
    if len(sheets) > 1:
        every = [
            counters.find(tx, name, one.name, secret=False) for one in sheets if not one.hidden
        ]
        if not any(found.tally for found in every):
            raise counters.unknown(tx, counters.Found(text.name(name)))
        rows = [escape(f"{found.character}: {found.tally or 'none'}") for found in every]
        return Reply("", Embed(text.name(name), "\n".join(rows)), private=secret)
    found = counters.find(tx, name, sheets[0].name if sheets else None, secret=secret)
    if found.tally is None:
        raise counters.unknown(tx, found)
    made = Embed(counters.describe(found.name, found.character, found.tally), "")
    is_hidden = counters.audience_of(tx, found) != tx.channel_audience
    return Reply("", made, _counter_buttons(found.holder, found.name), secret or is_hidden)


def _counter_buttons(holder: int, name: str) -> list[Button]:
    tag, steps = counters.name_tag(name), {"−1": "-1", "+1": "+1"}
    return [Button(label, ids.make("count", holder, tag, by)) for label, by in steps.items()]
