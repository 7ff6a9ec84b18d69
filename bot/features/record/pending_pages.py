"""Pages of what is pending, and dismissing it."""

from dataclasses import replace

from bot import text
from bot.discord_io import calls
from bot.discord_io.context import InteractionContext
from bot.engine import cards, ids, presses, reply
from bot.engine.records import Void
from bot.engine.reply import Button, ButtonStyle, Embed, Reply
from bot.engine.stories import Story
from bot.features.record import pending
from bot.features.record.pending import Pending, Pile, Row, Why
from bot.features.record.records import NoteRemoved
from bot.text import escape

_EXCERPT, _MOST_GAMES = 240, 10
# Of the dismissed, only the newest cards are edited. The rest catch up when they are pressed.
_MOST_EDITED = 5
_HEADINGS = {
    Why.YOURS: "Yours",
    Why.NEWS: "News of your secrets",
    Why.OTHERS: "Other people's",
}


async def turn_page(ctx: InteractionContext, arguments: list[str]) -> None:
    """Show another page, when Previous or Next is pressed."""
    await ctx.update(show(ctx, await ctx.read(lambda tx: pending.pending(tx, int(arguments[0])))))


async def open_story(ctx: InteractionContext, arguments: list[str]) -> None:
    """Open: a private copy of the card, to answer from there."""
    root, stamp = map(int, arguments)
    story, is_news = await ctx.read(
        lambda tx: (found := presses.find(tx, root, stamp), pending.is_news(tx, found))
    )
    await ctx.send(ctx.card(story, private=True))
    if is_news:
        await ctx.session.write(
            ctx.call, lambda tx: pending.mark_read(tx, presses.find(tx, root, stamp), story)
        )


async def ask_to_dismiss(ctx: InteractionContext, arguments: list[str]) -> None:
    """Say what could be dismissed, and how much of it."""
    piles, as_of = await ctx.read(lambda tx: (pending.piles(tx), tx.last_number), long=True)
    if not piles:
        return await turn_page(ctx, ["0"])
    rows = [f"- {_pile(pile)}" for pile in piles]
    if any(pile.verb != pending.NEWS for pile in piles):
        rows.append("\nEach prompt is closed unanswered, and the log says so.")
    buttons = [Button(_label(pile), ids.make("dismiss", pile.verb, as_of)) for pile in piles]
    made = Embed("Dismiss which?", "\n".join(rows))
    await ctx.update(Reply("", made, [*buttons, Button("Back", ids.make("pending", 0))]))


async def dismiss(ctx: InteractionContext, arguments: list[str]) -> None:
    """Dismiss one pile, and show what is left."""
    verb, as_of = arguments[0], int(arguments[1])
    count, newest = await pending.dismiss(ctx.session, ctx.call, verb, as_of)
    afterwards = replace(ctx.call, continued=True)
    left = await ctx.session.read(afterwards, lambda tx: pending.pending(tx, 0))
    await ctx.update(show(ctx, left, f"Dismissed {count:,}." if count else "Those had all gone."))
    await ctx.refresh(*newest[:_MOST_EDITED])


def show(ctx: InteractionContext, page: Pending, said: str = "") -> Reply:
    """Draw one page, under whatever has just been `said`."""
    user = ctx.interaction.user
    open_to_them = {at: count for at, count in page.elsewhere.items() if calls.may_view(user, at)}
    page = replace(page, elsewhere=open_to_them)
    if not page.rows:
        nothing = (
            "Nothing is waiting in this game."
            if page.elsewhere
            else "Nothing is waiting on anyone."
        )
        return Reply("\n".join([f"{said} {nothing}", *_elsewhere(page)]), private=True)
    blocks, why = [], None
    for row in page.rows:
        heading, why = "" if row.why is why else f"### {_HEADINGS[row.why]}\n", row.why
        blocks.append(heading + _block(row))
    blocks += ["\n".join(_elsewhere(page))] if page.elsewhere else []
    buttons, footer = [open_button(row) for row in page.rows], "Open one to answer it."
    if page.page or page.more:
        footer = f"Page {page.page + 1}{'' if page.more else ', the last'} · {footer}"
        buttons += [
            Button("Previous", ids.make("pending", page.page - 1), disabled=not page.page),
            Button("Next", ids.make("pending", page.page + 1), disabled=not page.more),
        ]
    if page.can_dismiss:
        buttons.append(Button("Dismiss…", ids.make("piles")))
    return Reply(said, Embed("Pending", "\n\n".join(blocks), footer=footer), buttons, True)


def _elsewhere(page: Pending) -> list[str]:
    most = pending.MOST_COUNTED
    lines = [
        f"<#{channel}> has {min(count, most)}{' or more' if count >= most else ''} waiting for you."
        for channel, count in list(page.elsewhere.items())[:_MOST_GAMES]
    ]
    return lines and ["### Other games", *lines]


def open_button(row: Row) -> Button:
    """Make the button that shows a story's card privately."""
    root = row.story.root
    label = f"Open #{root.number}{' (earlier game)' if row.earlier else ''}"
    style = ButtonStyle.PLAIN if row.why is Why.OTHERS else ButtonStyle.PRIMARY
    return Button(label, ids.make("open", root.number, root.at), style)


def _state(row: Row) -> str:
    waits = cards.waiting_for(row.story.moves)
    return ". ".join(filter(None, [news(row.story) if row.is_unread else "", waits]))


def news(story: Story) -> str:
    """Return what someone else has done to a secret, as Markdown."""
    last = story.entries[-1]
    if isinstance(last.fact, NoteRemoved):
        return f"{escape(last.author.name)} removed it"
    if last.fact.closes_unanswered:
        return "It was closed unanswered"
    if not isinstance(last.fact, Void):
        return f"{escape(last.author.name)} answered"
    return f"{escape(last.author.name)} voided {'it' if story.root.void else 'a step'}"


def _block(row: Row) -> str:
    story, root = row.story, row.story.root
    marks = [*root.marks, *(["from an earlier game here"] if row.earlier else [])]
    now = text.clip(escape(story.summary), _EXCERPT) + (f" *({', '.join(marks)})*" if marks else "")
    head = text.clip(_state(row), _EXCERPT)
    return f"**{cards.link(root)} {head}** · {reply.ago(story.entries[-1].at)}\n> {now}"


def _size(pile: Pile) -> str:
    return f"{pile.count:,}{' or more' if pile.or_more else ''}"


def _pile(pile: Pile) -> str:
    if pile.verb == pending.NEWS:
        return f"**{pile.count:,}** of your secrets with news"
    return f"**{_size(pile)}** waiting for you to {escape(pile.waits)}"


def _label(pile: Pile) -> str:
    if pile.verb == pending.NEWS:
        return f"Mark {pile.count:,} as read"
    return text.label(f"Dismiss {_size(pile)}: {pile.waits}", reply.BUTTON)
