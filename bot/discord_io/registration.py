"""Keeps Discord's copy of the commands the same as ours, without ever holding up the bot."""

import asyncio
import logging
from collections.abc import Callable, Coroutine, Iterable, Mapping
from typing import Any

import discord
from discord import app_commands

from bot import internals
from bot.discord_io.responder import UNDELIVERED

_logger = logging.getLogger(__name__)
_PATIENCE_SECONDS = 3
_RETRY_SECONDS = 300
# Each costs a request at every start. Any other server is tidied when a leftover is used.
_SERVERS_CHECKED = 20
_COMPARED = (
    *("name", "type", "description", "nsfw", "required", "autocomplete", "value"),
    *("min_value", "max_value", "min_length", "max_length"),
)
# Discord ignores these in one server's own commands.
_GLOBAL = ("contexts", "integration_types")


class Registration:
    """The commands work everywhere. `server` also gets a copy of its own."""

    def __init__(self, tree: app_commands.CommandTree[Any], server: int | None) -> None:
        self._tree, self._server = tree, server
        self._tasks: set[asyncio.Task[None]] = set()
        self._tidied: set[int] = set()
        # Whether players have any commands to use. None until Discord has said.
        self.has_commands: bool | None = None

    async def start(self) -> None:
        """Sync, but wait only a moment: a rate limit can last for hours."""
        self._fetch = internals.command_reader(self._tree.client.http)
        self._offer_only_what_is_supported()
        syncs = [self._spawn(self._keep_trying(None))]
        if self._server:
            self._tree.copy_global_to(guild=discord.Object(self._server))
            syncs.append(self._spawn(self._keep_trying(self._server, after=syncs[0])))
        await asyncio.wait(syncs, timeout=_PATIENCE_SECONDS)

    def joined(self, server: int) -> None:
        """Sync the named server's own copy once the bot joins it.

        A new host names their server before they have invited the bot to it.
        """
        if server == self._server:
            self._spawn(self._keep_trying(server))

    def tidy(self, servers: Iterable[int]) -> None:
        """Remove the copies that were made for a server which is no longer named."""
        others = [server for server in servers if server != self._server][:_SERVERS_CHECKED]
        if unchecked := [each for each in others if each not in self._tidied]:
            self._tidied.update(unchecked)
            self._spawn(self._tidy(unchecked))

    def stop(self) -> None:
        """Cancel the syncs that are under way."""
        for task in self._tasks:
            task.cancel()

    def _spawn(self, work: Coroutine[Any, Any, None]) -> asyncio.Task[None]:
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)
        return task

    def _offer_only_what_is_supported(self) -> None:
        application = self._tree.client.application
        assert application
        server = _is_supported(lambda: application.guild_integration_config)
        user = _is_supported(lambda: application.user_integration_config)
        if server or user:
            self._tree.allowed_installs = app_commands.AppInstallationType(guild=server, user=user)
            # Other people's DMs can be reached only through a user install.
            self._tree.allowed_contexts.private_channel = user

    async def _keep_trying(
        self, server: int | None, after: asyncio.Task[None] | None = None
    ) -> None:
        if after:
            await asyncio.wait([after])
        where = f" to server {server} (is the bot in it?)" if server else ""
        while True:
            try:
                return await self._sync(server)
            except UNDELIVERED as error:
                _logger.warning("Could not sync the commands%s: %s", where, error)
                status = getattr(error, "status", 500)
                if status < 500 and status != 429:
                    return
            await asyncio.sleep(_RETRY_SECONDS)

    async def _tidy(self, servers: list[int]) -> None:
        for server in servers:
            try:
                await self._sync(server)
            except UNDELIVERED as error:
                _logger.info("Could not look for old commands in server %s: %s", server, error)

    async def _sync(self, server: int | None) -> None:
        guild, keys = (discord.Object(server), ()) if server else (None, _GLOBAL)
        theirs = await self._fetch(self._tree.client.application_id, server)
        if not server:
            self.has_commands = bool(theirs)
        ours = [command.to_dict(self._tree) for command in self._tree.get_commands(guild=guild)]
        if _essence(ours, keys) != _essence(theirs, keys):
            await self._tree.sync(guild=guild)
            _logger.info(
                "Synced %s commands%s", len(ours), f" to server {server}" if server else ""
            )
        if not server:
            self.has_commands = True


def _is_supported(config: Callable[[], discord.IntegrationTypeConfig | None]) -> bool:
    try:
        return config() is not None
    except AttributeError:
        # discord.py trips on a kind of install whose default settings are null.
        return True


def _essence(commands: Iterable[Mapping[str, Any]], also: tuple[str, ...]) -> dict[Any, Any]:
    """Reduce commands to what a player could notice. Their order is Discord's own."""
    return {(command["type"], command["name"]): _node(command, also) for command in commands}


def _node(node: Mapping[str, Any], also: tuple[str, ...] = ()) -> dict[str, Any]:
    kept = {key: node.get(key) for key in _COMPARED}
    kept |= {key: sorted(node.get(key) or ()) for key in ("channel_types", *also)}
    kept |= {key: [_node(each) for each in node.get(key) or ()] for key in ("options", "choices")}
    # We send a number, and Discord answers with its digits.
    needs = node.get("default_member_permissions")
    kept["permissions"] = None if needs is None else str(needs)
    # Discord leaves defaults out. A limit of 0 is not one.
    return {k: v for k, v in kept.items() if v is not False and v not in (None, "", [])}
