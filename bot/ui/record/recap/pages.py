"""Pages of a recap: the story so far, and then what waits for its reader."""

from typing import NamedTuple

from discord import ButtonStyle

from bot import text
from bot.play.record import recap
from bot.play.record.narrative import Position
from bot.play.record.pending import Pending
from bot.play.record.recap import END, Recap, RecapQuery
from bot.text import escape
from bot.ui.discord import card, ids, reply
from bot.ui.discord.context import InteractionContext
from bot.ui.discord.reply import Button, Reply
from bot.ui.record import pending
from bot.ui.record.recap import story_parts

# These leave room in a description for the opening line, and for what waits.
_ROOM, _WAITS, _WAIT_LENGTH = 2_600, 3, 110


class _Block(NamedTuple):
    """Markdown that is never split between pages. Prose and headings stand `apart`."""

    spot: Position
    number: int
    text: str
    apart: bool


async def turn_page(ctx: InteractionContext, arguments: list[str]) -> None:
    """Show another page, when Earlier, Next or Skip to the end is pressed."""
    # The buttons of release 0.2 have no post.
    since, scene, number, part, back, post = map(int, [*arguments, "0"][:6])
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
        return Button(label, to, ButtonStyle.primary if primary else ButtonStyle.secondary)

    buttons = [] if later else [pending.open_button(row) for row in page.waits.rows[:_WAITS]]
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
        filter(None, [" to ".join(ends), rest if later else "The end" * bool(ends)])
    )
    title = f"Recap of scene {query.scene}" if query.scene else "Recap"
    return Reply(
        "", reply.embed(title, "\n\n".join(filter(None, body)), footer=footer), buttons, True
    )


def _fitting(page: Recap) -> tuple[list[_Block], bool]:
    """Return the blocks nearest to the edge, oldest first, and whether more lie past them."""
    query, shown, room = page.query, list[_Block](), _ROOM
    order = -1 if query.back else 1
    for told in page.told:
        parts = enumerate(story_parts.parts(told, query.since, page.reader))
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
    setting = (
        f" Scene {scene.scene} was under way: **{story_parts.short(scene.title)}**" if scene else ""
    )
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
        what = pending.news(row.story) if row.is_unread else escape(todo[:1].upper() + todo[1:])
        what, now = (text.clip(each, _WAIT_LENGTH) for each in (what, escape(row.story.summary)))
        lines.append(f"- {card.link(row.story.root)} **{what}:** {now}")
    return "\n".join([*lines, *(["\nThere is more in /pending."] if waits.rows[_WAITS:] else [])])
