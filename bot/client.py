"""The discord.py client: loading the cogs, syncing, admitting interactions, shutting down."""

import asyncio
import math
import pkgutil
import secrets
import time
from collections.abc import Callable
from functools import partial
from importlib import import_module
from pathlib import Path
from typing import Any

import discord
from discord import app_commands
from discord.ext import commands

from bot import app, internals, limits
from bot.discord_io import codes
from bot.discord_io.calls import PERMISSIONS, describe
from bot.discord_io.context import InteractionContext
from bot.discord_io.gate import Gate
from bot.discord_io.registration import Registration
from bot.discord_io.router import Router
from bot.engine import session
from bot.engine.session import Session
from bot.errors import HostError, Refusal
from bot.features.archive import erase
from bot.features.game import channels, setup_advice
from bot.rules.dice import Roller
from bot.store.database import Database

# Heroku allows 30 seconds between SIGTERM and SIGKILL.
_DRAIN_SECONDS = 20
_CLICKS = (discord.InteractionType.component, discord.InteractionType.modal_submit)
# fatebot has no use for voice, so its missing libraries are no news.
discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False


def system_roll(sides: int) -> int:
    """Roll one die with the operating system's randomness."""
    return secrets.randbelow(sides) + 1


class _Tree(app_commands.CommandTree["FateBot"]):
    async def interaction_check(self, interaction: discord.Interaction["FateBot"], /) -> bool:
        ctx = await self.client.admit(interaction)
        if ctx is None:
            return False
        # Only a server's own copy of a command names the server.
        if server := ctx.data.get("guild_id"):
            self.client.registration.tidy([int(server)])
        if interaction.type is not discord.InteractionType.autocomplete:
            await codes.replace_in_options(ctx)
        return True

    async def on_error(
        self, interaction: discord.Interaction["FateBot"], error: app_commands.AppCommandError, /
    ) -> None:
        cause: BaseException = getattr(error, "original", error)
        if isinstance(error, app_commands.CommandNotFound | app_commands.CommandSignatureMismatch):
            cause = Refusal("That command has changed. Restart Discord to get the new one.")
        await interaction.extras["context"].fail(cause)
        if setup_advice.is_needed(interaction):
            await self.client.on_setup_advice(interaction.extras["context"])


class FateBot(commands.AutoShardedBot):
    """The bot.

    `message_content` must be False unless the application has that switch on, or Discord refuses
    it. Tests choose its dice and its time. Floods go by `stopwatch`, since clocks jump or stop.
    """

    def __init__(
        self,
        database: Path,
        *,
        sync_guild: int | None = None,
        contact: str = "",
        message_content: bool = True,
        roll: Roller = system_roll,
        clock: Callable[[], float] = time.time,
        stopwatch: Callable[[], float] = time.monotonic,
        shard_count: int | None = None,
    ) -> None:
        internals.require(discord.Member)
        super().__init__(
            commands.when_mentioned,
            help_command=None,
            tree_cls=_Tree,
            intents=discord.Intents(guilds=True, messages=True, message_content=message_content),
            allowed_mentions=discord.AllowedMentions.none(),
            allowed_contexts=app_commands.AppCommandContext(
                guild=True, dm_channel=True, private_channel=True
            ),
            allowed_installs=app_commands.AppInstallationType(guild=True, user=True),
            max_messages=None,
            shard_count=shard_count,
        )
        self.session = Session(Database(database), roll, app.registry())
        self.router = Router()
        # How players reach whoever hosts the bot.
        self.contact = contact
        self.registration = Registration(self.tree, sync_guild)
        self.clock, self._stopwatch = clock, stopwatch
        self.wants_post: Callable[[discord.Message], bool] = lambda message: False
        self._gate = Gate()
        self._in_flight: set[asyncio.Task[Any]] = set()
        self._stopping = False

    @property
    def invite_link(self) -> str:
        """Return the link that adds the bot to a server."""
        assert self.application_id
        return discord.utils.oauth_url(self.application_id, permissions=PERMISSIONS)

    async def setup_hook(self) -> None:
        """Open the database, finish interrupted work, load the cogs and sync the commands."""
        await self.session.db.open()
        await erase.finish_interrupted_work(self.session.db)
        await self.session.db.write(partial(session.redo_stale_waits, self.session.kinds))
        names = [module.name for module in pkgutil.iter_modules(import_module("cogs").__path__)]
        if not names:
            raise HostError("No cogs were found, so the install is incomplete; reinstall fatebot.")
        for name in names:
            await self.load_extension(f"cogs.{name}")
        await self.registration.start()

    async def on_ready(self) -> None:
        """Remove leftover copies of the commands from the bot's servers."""
        self.registration.tidy(guild.id for guild in self.guilds)

    async def on_guild_join(self, guild: discord.Guild) -> None:
        """Sync the commands to a new server, if it is the one that the host named."""
        self.registration.joined(guild.id)

    def dispatch(self, event_name: str, /, *args: object, **kwargs: object) -> None:
        """Dispatch an event, unless it needs no task of its own.

        The tree answers commands by itself, and most messages are none of our business.
        """
        given = args[0] if args else None
        if event_name == "message" and isinstance(given, discord.Message):
            if self.wants_post(given) and not self._gate.is_replay(given.id):
                super().dispatch("post", given)
        elif not isinstance(given, discord.Interaction) or given.type in _CLICKS:
            super().dispatch(event_name, *args, **kwargs)
        elif event_name == "app_command_completion" and setup_advice.is_needed(given):
            super().dispatch("setup_advice", given.extras["context"])

    async def on_setup_advice(self, ctx: InteractionContext) -> None:
        """Tell a GM what Discord keeps the bot from doing where they have just used it."""
        await setup_advice.give(ctx, self.invite_link)

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        """Route a button, menu or form."""
        if ctx := await self.admit(interaction):
            try:
                await codes.replace_in_options(ctx)
                await self.router.route(ctx)
            except Exception as error:
                await ctx.fail(error)

    async def admit(self, interaction: discord.Interaction) -> InteractionContext | None:
        """Make the interaction's context for the current task, unless it is turned away."""
        if self._gate.is_replay(interaction.id):
            return None
        call = describe(interaction, self.clock())
        ctx = InteractionContext(interaction, self.session, call, channels.point_to_setup)
        interaction.extras["context"] = ctx

        def finish(done: asyncio.Task[Any]) -> None:
            ctx.stop_timer()
            # They refer to each other, and would wait for the cycle collector.
            interaction.extras.clear()

        self.finish_before_stopping().add_done_callback(finish)
        if interaction.type is discord.InteractionType.autocomplete:
            ctx.stop_timer()
            return None if self._stopping else ctx
        if refusal := self.why_refused(interaction.user.id):
            await ctx.fail(Refusal(refusal))
            return None
        return ctx

    def finish_before_stopping(self) -> asyncio.Task[Any]:
        """Have `drain` wait for the current task, and return that task."""
        task = asyncio.current_task()
        assert task
        self._in_flight.add(task)
        task.add_done_callback(self._in_flight.discard)
        return task

    def why_refused(self, user: int, acts: int = 1) -> str:
        """Return why a user can't act now. If they can, count their acts and return ""."""
        if self._stopping:
            return "I am restarting, and nothing was changed. Try again in a minute."
        if wait := self._gate.must_wait(user, self._stopwatch(), acts):
            return (
                f"That is over {limits.ACTIONS} rolls, commands or clicks in "
                f"{limits.ACTION_SECONDS} seconds, so nothing was changed. "
                f"Try again in {math.ceil(wait)} s."
            )
        return ""

    async def drain(self) -> None:
        """Turn new interactions away, and wait for those under way."""
        self._stopping = True
        if self._in_flight:
            await asyncio.wait(self._in_flight, timeout=_DRAIN_SECONDS)

    async def close(self) -> None:
        """Disconnect, and then close the database."""
        self.registration.stop()
        try:
            await super().close()
        finally:
            await self.session.db.close()
