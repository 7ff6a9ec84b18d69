"""Gets a reply to Discord, in time and to the right eyes, whether or not it was deferred."""

import asyncio
import logging
from collections.abc import Iterator
from contextlib import contextmanager, suppress

import aiohttp
import discord

from bot.discord_io import messages
from bot.discord_io.calls import cannot_post
from bot.engine.reply import Reply

UNDELIVERED = (discord.HTTPException, aiohttp.ClientError, OSError)
# Discord allows 3 seconds, and the deferral has to travel too.
DEFER_SECONDS = 1.5

_logger = logging.getLogger(__name__)
# A retry is told this when the first try had in fact arrived.
_ALREADY_ACKNOWLEDGED = 40060


class Responder:
    """Sends the replies to one interaction."""

    def __init__(self, interaction: discord.Interaction) -> None:
        self.interaction = interaction
        self._answered = self._is_thinking = self._hides_options = self._replaces = False
        self._deferring: asyncio.Task[None] | None = None
        self._timer = asyncio.get_running_loop().call_later(DEFER_SECONDS, self.defer)

    def stop_timer(self) -> None:
        """Cancel the automatic deferral."""
        self._timer.cancel()

    def defer(self) -> None:
        """Tell Discord that the reply is coming, unless something has been sent already."""
        if not self._answered:
            self._answered = True
            self._deferring = asyncio.create_task(self._defer())

    def hide_options(self) -> None:
        """Respond only in private from now on, and post what is public as ordinary messages.

        Anyone can read a command's options from a public response to it.
        """
        self._hides_options = True

    def replace_clicked(self) -> None:
        """Put the next message in the place of the one whose button was pressed."""
        self._replaces = True

    async def send(self, reply: Reply) -> int | None:
        """Post a new message, and return its id where Discord tells it."""
        if self._replaces and self.interaction.message:
            self._replaces = False
            await self.update(reply)
            return self.interaction.message.id
        if self._hides_options and not reply.private:
            return await self._post_in_channel(reply)
        if await self._is_first():
            with self._first_response():
                parts = messages.as_new(reply)
                sent = await self.interaction.response.send_message(
                    **parts, ephemeral=reply.private
                )
                if "view" in parts:
                    # It and its buttons refer to each other, and would wait for the collector.
                    parts["view"].clear_items()
                return sent.message_id
            return None
        was_thinking, self._is_thinking = self._is_thinking, False
        if was_thinking and reply.private:
            return await self._edit(reply)
        if was_thinking:
            # Or else the follow-up would take the placeholder's place, and its audience.
            await self._edit(Reply("Done."))
        message = await self.interaction.followup.send(
            **messages.as_new(reply), ephemeral=reply.private, wait=True
        )
        if was_thinking:
            with suppress(*UNDELIVERED):
                await self.interaction.delete_original_response()
        return message.id

    async def update(self, reply: Reply) -> None:
        """Replace the message whose button was pressed."""
        if await self._is_first():
            with self._first_response():
                await self.interaction.response.edit_message(**messages.as_edit(reply))
        else:
            await self._edit(reply)

    async def show_form(self, modal: discord.ui.Modal) -> bool:
        """Open a form, and return whether that was in time.

        A form can only be the first response.
        """
        first = await self._is_first()
        if first:
            with self._first_response():
                await self.interaction.response.send_modal(modal)
        return first

    async def progress(self, words: str) -> None:
        """Say how long work is going, in the place where its result will be."""
        self.defer()
        await self._is_first()
        if self._is_thinking:
            with suppress(*UNDELIVERED):
                await self._edit(Reply(words))

    async def _post_in_channel(self, reply: Reply) -> int:
        interaction = self.interaction
        # Discord bans an address that is refused too often, so don't ask for a sure refusal.
        if cannot_post(interaction) or not interaction.channel_id:
            raise PermissionError("the bot is not a member here")
        channel = interaction.client.get_partial_messageable(interaction.channel_id)
        return (await channel.send(**messages.as_new(reply))).id

    async def _edit(self, reply: Reply) -> int:
        return (await self.interaction.edit_original_response(**messages.as_edit(reply))).id

    async def _is_first(self) -> bool:
        self._timer.cancel()
        if self._deferring:
            await self._deferring
        first, self._answered = not self._answered, True
        return first

    async def _defer(self) -> None:
        # A click is deferred silently. A command shows a placeholder, which is private because
        # nothing is known yet about who may read the command.
        is_command = self.interaction.message is None
        try:
            with self._first_response():
                await self.interaction.response.defer(ephemeral=True, thinking=is_command)
            self._is_thinking = is_command
        except UNDELIVERED as error:
            _logger.warning("Could not defer interaction %s: %s", self.interaction.id, error)

    @contextmanager
    def _first_response(self) -> Iterator[None]:
        try:
            yield
        except Exception as error:
            if getattr(error, "code", None) != _ALREADY_ACKNOWLEDGED:
                self._answered = False
                raise
