"""Pages of a recap: the story so far, and then what waits for its reader."""

from collections.abc import Iterator
from typing import NamedTuple

from bot import text
from bot.discord_io.context import InteractionContext
from bot.discord_io.router import UnknownButton
from bot.engine import cards, ids, reply
from bot.engine.records import Reveal
from bot.engine.reply import Button, ButtonStyle, Embed, Reply
from bot.engine.stories import Story
from bot.features.oracle import events
from bot.features.oracle.records import Event, SceneStart
from bot.features.record import narrative, pending_pages, recap
from bot.features.record.narrative import Passage, Position
from bot.features.record.pending import Pending
from bot.features.record.recap import END, Recap, RecapItem, RecapQuery
from bot.features.record.records import Note, NoteCorrected
from bot.features.tables import tables
from bot.features.turns.records import ConflictEnd
from bot.store.entry import Entry
from bot.text import escape, prose

# These leave room in a description for the opening line, and for what waits.
_ROOM, _WAITS, _WAIT_LENGTH = 2_600, 3, 110

# With its heading, the longest part fits on a page.
_PROSE, _LINE, _NAME = 2_200, 700, 80


class _Block(NamedTuple):
    """Markdown that is never split between pages. Prose and headings stand `apart`."""

    spot: Position
    number: int
    text: str
    apart: bool


async def turn_page(ctx: InteractionContext, arguments: list[str]) -> None:
    """Show another page, when Earlier, Next or Skip to the end is pressed."""
    if len(arguments) != 6:
        raise UnknownButton
    since, scene, number, part, back, post = map(int, arguments)
    query = RecapQuery(since, scene or None, Position(number, post, part), bool(back))
    await ctx.update(await ctx.read(lambda tx: show(recap.recap(tx, query))))


def show(page: Recap) -> Reply:
    """Draw one page. Only the last says what waits."""
    query = page.query
    shown, further = _fitting(page)
    earlier, later = (further, page.behind) if query.back else (page.behind, further)
    body = [_opening(page, shown), _joined(shown), "" if later else _waits(page.waits)]

    def turn(label: str, edge: Position, back: bool, primary: bool = False) -> Button:
        number, post, part = edge
        to = ids.make("recap", query.since, query.scene or 0, number, part, int(back), post)
        return Button(label, to, ButtonStyle.PRIMARY if primary else ButtonStyle.PLAIN)

    buttons = [] if later else [pending_pages.open_button(row) for row in page.waits.rows[:_WAITS]]
    if earlier:
        buttons.append(turn("Earlier", shown[0].spot if shown else query.edge, True))
    if later:
        buttons += [
            turn("Next", _after(shown, query), False, True),
            turn("Skip to the end", END, True),
        ]
    ends = dict.fromkeys(f"#{each.number}" for each in (*shown[:1], *shown[-1:]))
    rest = "Something waits for you at the end" if page.waits.rows else "There is more"
    footer = " · ".join(
        filter(None, [" to ".join(ends), rest if later else "The end" if ends else ""])
    )
    title = f"Recap of scene {query.scene}" if query.scene else "Recap"
    return Reply("", Embed(title, "\n\n".join(filter(None, body)), footer=footer), buttons, True)


def _fitting(page: Recap) -> tuple[list[_Block], bool]:
    """Return the blocks nearest to the edge, oldest first, and whether more lie past them."""
    query, shown, room = page.query, list[_Block](), _ROOM
    order = -1 if query.back else 1
    for told in page.told:
        parts = enumerate(_story_parts(told, query.since, page.reader))
        blocks = [_Block(told.spot._replace(part=n), told.at.number, *part) for n, part in parts]
        for block in blocks[::order]:
            if (block.spot < query.edge) != query.back:
                continue
            room -= len(block.text) + 2
            if room < 0 and shown:
                return shown[::order], True
            shown.append(block)
    return shown[::order], page.more


def _after(shown: list[_Block], query: RecapQuery) -> Position:
    return shown[-1].spot._replace(part=shown[-1].spot.part + 1) if shown else query.edge


def _opening(page: Recap, shown: list[_Block]) -> str:
    query, acted = page.query, page.last_acted
    if query.scene:
        return "" if shown else "Nothing from that scene is here for you."
    when = f" {reply.ago(acted.at)}" if acted else ""
    if not shown:
        return f"Nothing new since you last acted{when}." if query.since else "Nothing here yet."
    start = recap.after(query.since)
    if shown[0].spot < start:
        return "*From before you last acted.*" if shown[-1].spot < start else ""
    if query.back or query.edge != start:
        return ""
    if not query.since:
        return "*You are new here, so this is from the beginning.*"
    scene = page.setting
    setting = f" Scene {scene.scene} was under way: **{short(scene.title)}**" if scene else ""
    return f"{'Before this visit, you' if page.is_back else 'You'} last acted{when}.{setting}"


def _joined(blocks: list[_Block]) -> str:
    parts = []
    for before, block in zip([None, *blocks], blocks, strict=False):
        gap = "\n\n" if before and (before.apart or block.apart) else "\n"
        parts += [gap, block.text]
    return "".join(parts[1:])


def _waits(waits: Pending) -> str:
    if not waits.rows:
        return "**Nothing is waiting for you.**"
    lines = ["### Waiting for you"]
    for row in waits.rows[:_WAITS]:
        todo = next((move.waits for move in row.story.moves if move.waits), "")
        what = (
            pending_pages.news(row.story) if row.is_unread else escape(todo[:1].upper() + todo[1:])
        )
        what, now = (text.clip(each, _WAIT_LENGTH) for each in (what, escape(row.story.summary)))
        lines.append(f"- {cards.link(row.story.root)} **{what}:** {now}")
    return "\n".join([*lines, *(["\nThere is more in /pending."] if waits.rows[_WAITS:] else [])])


def _story_parts(told: RecapItem, since: int, reader: list[str]) -> Iterator[tuple[str, bool]]:
    """Yield each part's Markdown, and whether it stands apart from its neighbours."""
    story, root, fact = told.story, told.story.root, told.story.root.fact
    if root.void:
        yield f"**{cards.link(root)}** ~~{text.clip(escape(root.line), _LINE)}~~ *(void)*", False
        return
    # The reader has seen how an old story began, unless it was hidden or has been reworded since.
    missed = [entry for entry in story.standing if entry.number > since]
    is_reworded = told.at != root and any(isinstance(e.fact, NoteCorrected) for e in missed)
    is_new = told.at == root or is_reworded or any(isinstance(e.fact, Reveal) for e in missed)
    if story.last(ConflictEnd):
        said = text.clip(escape(narrative.line(story, told.at)), _LINE)
        yield f"**{cards.link(told.at)}** {said}", False
    elif isinstance(fact, SceneStart) and is_new:
        yield _scene(story, fact), True
    elif not (isinstance(fact, Note) and is_new and fact.text):
        yield _line(story, is_new, reader), False
    for passage in narrative.passages(story.standing if is_new else missed):
        yield from ((words, True) for words in _passage(passage, is_reworded))


def short(name: str) -> str:
    """Return a name or a title as Markdown."""
    return text.clip(escape(name), _NAME)


def _scene(story: Story, start: SceneStart) -> str:
    root, surprise = story.root, ""
    if story.last(Event):
        surprise = f" Interrupted. {events.summary_in(story)}"
    elif start.adjustments:
        surprise = f" Altered: {tables.brief(start.adjustments[1:] or start.adjustments)}."
    began = (
        f"**{cards.link(root)}** Began {reply.ago(root.at)}.{text.clip(escape(surprise), _LINE)}"
    )
    return f"### Scene {start.scene}: {short(start.title)}\n{began}{_marks([root])}"


def _line(story: Story, is_new: bool, reader: list[str]) -> str:
    root, name = story.root, narrative.actor(story, story.root)
    said = text.clip(escape(narrative.line(story, root)), _LINE)
    if (root.dice or root.by_hand) and not root.characters and name not in story.summary:
        said = f"{short(name)} · {said}"
    marks = _marks(story.standing, "" if is_new else "begun earlier")
    waits = ""
    if story.waits_on.intersection(reader):
        waits = " **Your move.**"
    elif story.waits_on:
        waits = f" *{text.clip(cards.waiting_for(story.moves), _LINE // 2)}.*"
    return f"**{cards.link(root)}** {said}{marks}{waits}"


def _passage(passage: Passage, is_reworded: bool) -> Iterator[str]:
    entry = passage.entry
    # Anyone can write as any name that has no sheet, such as "GM", so the writer is named too.
    names = [short(each) for each in (passage.voice, passage.writer) if each]
    head = speaker = " ".join(f"({name})" if at else f"**{name}**" for at, name in enumerate(names))
    if isinstance(entry.fact, Note):
        head = f"**[#{entry.number}](<{passage.link}>)** {speaker} · {reply.ago(passage.at)}"
    for words in prose.pages(entry.fact.prose, _PROSE):
        yield f"{head}{_marks([entry], 'corrected' if is_reworded else '')}\n{words}"
        head = f"{speaker} · continued"


def _marks(entries: list[Entry], other: str = "") -> str:
    said = ", ".join(filter(None, [other, *narrative.marks(entries)]))
    return f" *({said})*" if said else ""
