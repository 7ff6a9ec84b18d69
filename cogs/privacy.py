"""Forget me, and keeping track of the servers that remove the bot, for fatebot prune."""

from collections.abc import Callable
from contextlib import suppress
from sqlite3 import Connection

import discord
from discord.ext import commands

from bot.client import FateBot
from bot.errors import Refusal
from bot.features.archive import memberships
from bot.features.archive.forgetting import privacy


class Privacy(commands.Cog):
    """Notes which servers the bot is in. It has no command: the Privacy page is part of /help."""

    def __init__(self, bot: FateBot) -> None:
        self._bot = bot

    @commands.Cog.listener()
    async def on_ready(self) -> None:
        # A server that is down is still listed.
        present, now = [str(guild.id) for guild in self._bot.guilds], _now()
        await self._note(lambda db: memberships.only_in(db, present, now))

    @commands.Cog.listener()
    async def on_guild_join(self, guild: discord.Guild) -> None:
        await self._note(lambda db: memberships.joined(db, str(guild.id)))

    @commands.Cog.listener()
    async def on_guild_remove(self, guild: discord.Guild) -> None:
        now = _now()
        await self._note(lambda db: memberships.left(db, str(guild.id), now))

    async def _note(self, change: Callable[[Connection], None]) -> None:
        # If the disk refuses, the next start catches up.
        with suppress(Refusal):
            await self._bot.session.db.write(change)


def _now() -> int:
    return int(discord.utils.utcnow().timestamp() * 1000)


async def setup(bot: FateBot) -> None:
    await bot.add_cog(Privacy(bot))
    bot.router.add(forget=privacy.ask, forgotten=privacy.forget)
