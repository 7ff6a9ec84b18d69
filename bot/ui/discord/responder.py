"""Gets a reply to Discord, in time and to the right eyes, whether or not it was deferred."""

import asyncio
import logging
from collections.abc import Iterator
from contextlib import contextmanager, suppress

import aiohttp
import discord

from bot.ui.discord.reply import Reply

UNDELIVERED = (discord.HTTPException, aiohttp.ClientError, OSError)
# Discord allows 3 seconds, and the deferral has to travel too.
DEFER_SECONDS = 1.5

_logger = logging.getLogger(__name__)
# A retry is told this when the first try had in fact arrived.
_ALREADY_ACKNOWLEDGED = 40060


class Responder:
    """Sends the replies to one interaction.

    `private` is the best guess at who the reply is for, should it have to be deferred.
    """

    def __init__(self, interaction: discord.Interaction) -> None:
        self.interaction = interaction
        self.private = False
        self._answered = False
        # While Discord shows "thinking": whether it does so privately.
        self._placeholder: bool | None = None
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

    async def send(self, reply: Reply) -> int | None:
        """Post a new message, and return its id where Discord tells it."""
        if await self._is_first():
            with self._first_response():
                parts = reply.as_new()
                sent = await self.interaction.response.send_message(
                    **parts, ephemeral=reply.private
                )
                if "view" in parts:
                    # It and its buttons refer to each other, and would wait for the collector.
                    parts["view"].clear_items()
                return sent.message_id
            return None
        placeholder, self._placeholder = self._placeholder, None
        # An edit notifies nobody, and can't change who sees a message.
        if placeholder == reply.private and not reply.pings:
            return await self._edit(reply)
        if placeholder is not None:
            # Or else the follow-up would take the placeholder's place, and its audience.
            await self._edit(Reply("Done."))
        message = await self.interaction.followup.send(
            **reply.as_new(), ephemeral=reply.private, wait=True
        )
        if placeholder is not None:
            with suppress(*UNDELIVERED):
                await self.interaction.delete_original_response()
        return message.id

    async def update(self, reply: Reply) -> None:
        """Replace the message whose button was pressed."""
        if await self._is_first():
            with self._first_response():
                await self.interaction.response.edit_message(**reply.as_edit())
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
        with suppress(*UNDELIVERED):
            await self._edit(Reply(words))

    async def _edit(self, reply: Reply) -> int:
        return (await self.interaction.edit_original_response(**reply.as_edit())).id

    async def _is_first(self) -> bool:
        self._timer.cancel()
        if self._deferring:
            await self._deferring
        first, self._answered = not self._answered, True
        return first

    async def _defer(self) -> None:
        # A click is deferred silently; a command shows a placeholder.
        is_command, private = self.interaction.message is None, self.private
        try:
            with self._first_response():
                await self.interaction.response.defer(ephemeral=private, thinking=is_command)
            self._placeholder = private if is_command else None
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
