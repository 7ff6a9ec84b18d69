"""Posts: their rolls, their replies to cards, and keeping them. Roll this post is here too."""

import asyncio

import discord
from discord import app_commands
from discord.ext import commands

from bot.client import FateBot
from bot.discord_io.context import context_of
from bot.features.posts import catching_up, opt_outs, roll_command
from bot.features.posts.listener import Listener


class Posts(commands.Cog):
    """Hands Discord's message events to the listener."""

    def __init__(self, bot: FateBot) -> None:
        self._bot = bot
        self._listener = Listener(bot, bot.session, bot.clock, bot.why_refused)
        self._catching_up: asyncio.Task[None] | None = None

    async def cog_load(self) -> None:
        await self._listener.load()
        self._bot.wants_post = self._listener.wants

    async def cog_unload(self) -> None:
        self._stop_catching_up()

    def _stop_catching_up(self) -> None:
        if self._catching_up:
            self._catching_up.cancel()

    @commands.Cog.listener()
    async def on_ready(self) -> None:
        self._stop_catching_up()
        self._catching_up = asyncio.create_task(catching_up.catch_up(self._listener))

    @commands.Cog.listener()
    async def on_post(self, message: discord.Message) -> None:
        self._bot.finish_before_stopping()
        await self._listener.hear(message)

    @commands.Cog.listener()
    async def on_raw_message_edit(self, event: discord.RawMessageUpdateEvent) -> None:
        # A pin, or a link's preview, is an update too.
        if event.message.edited_at and self._listener.wants(event.message):
            self._bot.finish_before_stopping()
            await self._listener.hear(event.message, is_edit=True)

    @commands.Cog.listener()
    async def on_raw_message_delete(self, event: discord.RawMessageDeleteEvent) -> None:
        await self._listener.hear_deletion(event.channel_id, [event.message_id])

    @commands.Cog.listener()
    async def on_raw_bulk_message_delete(self, event: discord.RawBulkMessageDeleteEvent) -> None:
        await self._listener.hear_deletion(event.channel_id, event.message_ids)


async def roll_this_post(interaction: discord.Interaction, message: discord.Message) -> None:
    """Answer the message command."""
    await roll_command.roll_post(context_of(interaction), message)


async def setup(bot: FateBot) -> None:
    await bot.add_cog(Posts(bot))
    bot.tree.add_command(app_commands.ContextMenu(name="Roll this post", callback=roll_this_post))
    bot.router.add(opt_out=opt_outs.opt_out, opt_in=opt_outs.opt_in)
