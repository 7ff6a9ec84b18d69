"""Pages of history and of what is pending."""

import discord

from bot import text
from bot.play import moves
from bot.play.lookups import History, HistoryQuery, Pending
from bot.play.story import Story
from bot.store import log
from bot.store.entry import Entry, Kind
from bot.text import escape
from bot.ui import cards, ids, reply
from bot.ui.reply import Button, Reply

# A button's id is too short for a search, so the page carries it in its footer.
_SEARCH = "Search: "
_EXCERPT = 160


def history(page: History) -> Reply:
    query, wanted = page.query, page.query.wanted
    blocks = reply.fitting(map(_block, page.entries), 2)
    shown, further = page.entries[: len(blocks)], page.more or len(blocks) < len(page.entries)
    older, newer = further, query.beyond is not None
    if query.newer:
        blocks, shown, older, newer = blocks[::-1], shown[::-1], True, further
    narrowed = [
        wanted.kind or "",
        shown[0].author.name if wanted.user and shown else "",
        f"scene {wanted.scene}" if wanted.scene else "",
    ]
    title = " · ".join(filter(None, ["Private history" if query.private else "History", *narrowed]))
    empty = "Nothing here yet. Try /fate." if wanted == log.Filter() else "No entries match."
    footer = _SEARCH + wanted.search if wanted.search else ""
    buttons = []
    if older or newer:
        filters = wanted.kind, wanted.user, wanted.scene
        buttons = [
            Button(label, ids.make("history", way, entry.number, *filters), disabled=not exists)
            for label, way, entry, exists in (
                ("Older", "older", shown[-1], older),
                ("Newer", "newer", shown[0], newer),
            )
        ]
    made = reply.embed(title, "\n\n".join(blocks) or empty, footer=footer)
    return Reply("", made, buttons, query.private)


def history_query(arguments: list[str], message: discord.Message) -> HistoryQuery:
    """Secrets are added only where the page itself is private, whatever the id says."""
    way, beyond, kind, user, scene = arguments
    footer = message.embeds[0].footer.text if message.embeds else None
    search = (footer or "").removeprefix(_SEARCH)
    wanted = log.Filter(Kind(kind) if kind else None, user or None, int(scene or 0) or None, search)
    return HistoryQuery(wanted, message.flags.ephemeral, int(beyond), way == "newer")


def _block(entry: Entry) -> str:
    on = "" if entry.root == entry.number else f" · on #{entry.root}"
    head = f"**{cards.link(entry)}** {escape(entry.author.name)} · {reply.ago(entry.at)}{on}"
    return f"{head}\n> {cards.recorded(entry)}"


def pending(page: Pending) -> Reply:
    if not page.stories:
        return Reply("Nothing is waiting on anyone.", private=True)
    buttons = [
        Button(f"Open #{root.number}", ids.make("open", root.number, root.at))
        for root in (story.root for story in page.stories)
    ]
    if page.page or page.more:
        buttons += [
            Button("Previous", ids.make("pending", page.page - 1), disabled=not page.page),
            Button("Next", ids.make("pending", page.page + 1), disabled=not page.more),
        ]
    body = "\n\n".join(map(_waiting, page.stories))
    made = reply.embed("Pending", body, footer="Yours come first. Open one to answer it.")
    return Reply("", made, buttons, private=True)


def _waiting(story: Story) -> str:
    who = cards.waiting_for(moves.moves(story)) or "Waiting for a GM to check canon"
    marks = f" *({', '.join(story.root.marks)})*" if story.root.marks else ""
    excerpt = escape(text.clip(story.root.line, _EXCERPT))
    since = reply.ago(story.entries[-1].at)
    return f"**{cards.link(story.root)} {who}** · {since}\n> {excerpt}{marks}"
