"""The card of a change to a sheet."""

from bot import text
from bot.play.engine.stories import Story
from bot.play.fate.characters import lookup, sheet_diff
from bot.store import mentions
from bot.store.facts.characters import LineMoved, SheetRestored, SheetSaved
from bot.text import escape
from bot.ui.discord import ids
from bot.ui.discord.card import CardBody
from bot.ui.discord.reply import Button
from bot.ui.fate.characters import sheet_pages

# These leave room for the remarks on a paste.
_CHANGES_ROOM, _DROPPED_ROOM = 2_000, 600


def draw(story: Story) -> CardBody:
    """Draw a pasted sheet whole, or else a save's changes. Any other story's record says it all."""
    root = story.root
    before, after = sheet_diff.versions(root)
    if not isinstance(root.fact, SheetSaved) or after is None:
        return CardBody()
    was_hidden = bool(before and before.hidden)
    if (after.hidden or was_hidden) and not root.secret_to:
        return CardBody()
    dropped = text.clip(escape(", ".join(sheet_diff.dropped(before, after))), _DROPPED_ROOM)
    now = sheet_diff.latest(story)
    is_undone = (restored := story.last(SheetRestored)) and not restored.kept
    if now and not is_undone and (root.fact.pasted or story.last(LineMoved)):
        if now.hidden and not root.secret_to:
            return CardBody()
        edit = Button("Edit", ids.make("sheet_edit", lookup.button_tag(now)))
        lost = f"**Dropped:** {dropped}" if dropped and not restored else ""
        return CardBody(top=sheet_pages.first_page(now), prompt=lost, record=(), buttons=[edit])
    if len(story.entries) > 1:
        undone = isinstance(story.entries[-1].fact, SheetRestored) and dropped
        return CardBody(top=f"**Put back:** {dropped}", record=()) if undone else CardBody()
    parts = sheet_diff.changed(before, after)
    rows = [f"**{label}:** {escape(mentions.unmarked(words))}" for label, words in parts.items()]
    if after.hidden:
        rows.append("*Hidden: players see only the name and the harm.*")
    elif was_hidden:
        rows.append("*Players can now see this sheet with /character show.*")
    elif root.marks:
        rows.append(f"*({', '.join(root.marks)})*")
    top = text.clip("\n".join(rows), _CHANGES_ROOM) or "Saved."
    return CardBody(top=top, prompt=dropped and f"**Dropped:** {dropped}", record=())
