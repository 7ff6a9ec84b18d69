"""Tells a GM, once and privately, when Discord keeps the bot from part of its work."""

from contextlib import suppress
from dataclasses import replace
from sqlite3 import Connection

import discord

from bot.discord_io import calls
from bot.discord_io.context import InteractionContext, context_of
from bot.discord_io.responder import UNDELIVERED
from bot.engine.reply import Reply
from bot.engine.stories import Transaction
from bot.errors import Refusal
from bot.features.game import permissions

_NO_BOT = (
    "This server has my commands but not my bot, so I can't see who has a GM role, send reminders "
    "or update old cards. Someone who manages the server can [add the bot](<{}>)."
)
_NOT_IN_THREAD = (
    "I'm not a member of this private thread, so I can't send reminders here or update its cards. "
    "@mention me in a message here, and that adds me."
)


def is_needed(interaction: discord.Interaction) -> bool:
    """Return whether something is amiss where this interaction came from."""
    return bool(
        calls.lacks_bot(interaction) or _is_shut_out(interaction) or _is_outside_thread(interaction)
    )


async def give(ctx: InteractionContext, invite_link: str) -> None:
    """Say what is amiss, unless this game has heard it or this person can't act on it."""
    no_bot = calls.lacks_bot(ctx.interaction)
    if no_bot:
        topic, words = "no bot", _NO_BOT.format(invite_link)
    elif _is_shut_out(ctx.interaction):
        topic, words = (
            f"view {ctx.call.place.channel}",
            permissions.advice(ctx.call.missing_permissions),
        )
    else:
        topic, words = f"thread {ctx.call.place.channel}", _NOT_IN_THREAD
    call = replace(ctx.call, continued=True)

    def is_due(tx: Transaction) -> bool:
        # Without the bot, a GM by role looks like a player.
        return (no_bot or tx.is_gm) and not _was_given(tx.db, tx.game, topic)

    def note_given(tx: Transaction) -> None:
        if tx.game:
            _note_given(tx.db, tx.game, topic)

    with suppress(Refusal, *UNDELIVERED):
        if await ctx.session.read(call, is_due):
            await ctx.send(Reply(words, private=True))
            await ctx.session.write(call, note_given)


def _is_shut_out(interaction: discord.Interaction) -> bool:
    """Return whether the bot can't view the channel. /setup and /game say so themselves."""
    has_said = interaction.command and interaction.command.qualified_name.startswith(
        ("setup", "game")
    )
    return context_of(interaction).call.is_shut_out and not has_said


def _is_outside_thread(interaction: discord.Interaction) -> bool:
    thread, guild = interaction.channel, interaction.guild
    if not isinstance(thread, discord.Thread) or not thread.is_private() or not guild:
        return False
    # Discord tells the bot about a private thread only once the bot may see it.
    return not calls.cannot_post(interaction) and guild.get_thread(thread.id) is None


def _was_given(db: Connection, game: int, topic: str) -> bool:
    """Return whether a game has had this advice."""
    query = "SELECT 1 FROM notices WHERE game = ? AND topic = ?"
    return bool(db.execute(query, (game, topic)).fetchone())


def _note_given(db: Connection, game: int, topic: str) -> None:
    """Note that a game has had this advice."""
    db.execute("INSERT OR IGNORE INTO notices VALUES (?, ?)", (game, topic))
