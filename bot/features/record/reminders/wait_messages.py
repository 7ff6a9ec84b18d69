"""Saying who is waited on: the lines on /status, and the messages that ping."""

from collections.abc import Sequence

import discord

from bot import text
from bot.discord_io import threads
from bot.discord_io.context import InteractionContext
from bot.engine import ids, reply
from bot.engine.reply import Button, Reply
from bot.features.record import waits
from bot.features.record.reminders import nudges, timers
from bot.features.record.reminders.nudges import Nudge
from bot.features.record.waits import Wait
from bot.text import escape

MORE = "More are in `/pending`."
# As many as one row has buttons.
_LINES = 5
_NAMES, _TO, _ABOUT = 120, 80, 90


def line(group: Sequence[Wait]) -> str:
    """Say who must do what and since when, with a link to the card.

    The waits share a story and a task.
    """
    first = group[0]
    names = ", ".join(dict.fromkeys(w.person.name if w.person else "The GM" for w in group))
    who, to = escape(text.clip(names, _NAMES)), escape(text.clip(first.to, _TO))
    number = f"[#{first.root}](<{first.card.place.link}>)" if first.card else f"\\#{first.root}"
    return f"{number} **{who}** to {to} · {reply.ago(min(each.since for each in group))}"


def ping(opening: str, users: Sequence[str], about: Sequence[Wait]) -> Reply:
    """Make one message, however much waits. Open answers a prompt without scrolling back to it."""
    users, groups = users[: waits.PINGS], waits.group_by_task(about)
    room = reply.CONTENT - sum(len(user) + 4 for user in users) - len(opening) - len(MORE) - 2
    blocks = (
        f"{line(group)}\n-# {escape(text.clip(group[0].story.summary, _ABOUT))}"
        for group in groups[:_LINES]
    )
    shown = reply.fitting(blocks, 1, room)
    roots = {group[0].root: group[0].story.root.at for group in groups[: len(shown)]}
    buttons = [Button(f"Open #{root}", ids.make("open", root, at)) for root, at in roots.items()]
    more = [MORE] if len(shown) < len(groups) else []
    return Reply("\n".join([opening, *shown, *more]), buttons=buttons, pings=users)


async def nudge(ctx: InteractionContext, arguments: list[str]) -> None:
    """Ping whoever is waited on, when Nudge is pressed."""
    call = ctx.call
    current, inside = await ctx.read(nudges.current_waits, long=True), None
    # Where the bot is no member, it can neither ask nor add anyone.
    if call.in_private_thread and call.can_post:
        inside = await _in_thread(ctx, current)
    claimed = await ctx.session.write(call, lambda tx: nudges.claim(tx, current, inside))
    if not claimed.users:
        await ctx.send(Reply(_why_nobody(claimed), private=True))
        return
    opening = f"A nudge from {escape(call.person.name)}. The game is waiting for:"
    try:
        await ctx.send(ping(opening, claimed.users, claimed.waits))
    except discord.HTTPException:
        await ctx.session.db.write(lambda db: timers.unmark_nudged(db, claimed.game, claimed.users))
        raise


async def _in_thread(ctx: InteractionContext, current: Sequence[Wait]) -> set[str]:
    """Return who is in this private thread, among those whom a nudge would ping."""
    users = (await ctx.read(lambda tx: nudges.plan(tx, current, None))).users
    outsiders = await threads.outsiders(ctx.interaction.channel, users)
    if outsiders is not None:
        return set(users) - outsiders
    # Whoever the thread's own prompts wait on has been pinged in it already.
    own = [each for each in current if each.story.audience.thread == ctx.call.place.channel]
    return set((await ctx.read(lambda tx: nudges.plan(tx, own, None))).users)


def _why_nobody(nudge: Nudge) -> str:
    reasons = [
        f"<@{user}> has had today's nudge, and can have another {reply.ago(at)}."
        for user, at in list(nudge.too_soon.items())[:_LINES]
    ]
    others = {
        "Something is waiting for you: `/pending` opens it.": nudge.on_presser,
        "Something is waiting for the GM, but I don't know who that is. `/setup` names"
        " one.": nudge.on_unnamed_gm,
        "A ping would add someone to this private thread. If they may read it, @mention"
        " them yourself.": nudge.outside_thread,
        "Something is waiting for a player who has left. A GM can answer it from"
        " `/pending`.": nudge.on_forgotten,
        "Something is waiting for a player who is away. A GM can answer it from"
        " `/pending`.": nudge.on_away,
    }
    reasons += [reason for reason, applies in others.items() if applies]
    return "\n".join(["There is nobody to nudge.", *(reasons or ["Nothing here is waiting."])])
