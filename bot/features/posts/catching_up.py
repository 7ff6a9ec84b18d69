"""Fetches what was posted, edited and deleted in kept channels while the bot was away."""

import logging
from functools import partial

import discord

from bot.discord_io.post_context import permissions_in
from bot.discord_io.responder import UNDELIVERED
from bot.errors import Refusal
from bot.features.game import kept_channels
from bot.features.posts import brackets, heard_posts
from bot.features.posts.listener import Listener

_logger = logging.getLogger(__name__)
# Reading begins this many kept posts back, to find their edits and deletions too.
_LOOK_BACK = 50
# The bot has been playing for a moment by the time that it knows all its servers.
_START_SECONDS = 10
_WithPosts = (
    discord.TextChannel | discord.VoiceChannel | discord.Thread | discord.PartialMessageable
)


async def catch_up(listener: Listener) -> None:
    """Go through each kept channel, and each of its threads that isn't archived."""
    client, kept = listener.client, await listener.session.db.read(kept_channels.every)
    back_at = int((listener.clock() - _START_SECONDS) * 1000)
    for number, (is_dm, since) in kept.items():
        # Without Message Content, every post in a server would seem to be empty.
        if not since or not (is_dm or client.intents.message_content):
            continue
        found = client.get_partial_messageable(number) if is_dm else client.get_channel(number)
        threads = [thread for thread in getattr(found, "threads", ()) if thread.id not in kept]
        for channel in (found, *threads):
            if not isinstance(channel, _WithPosts):
                continue
            try:
                await _read(listener, channel, since, back_at)
            except (Refusal, *UNDELIVERED) as error:
                _logger.warning("Could not catch up in channel %s: %s", number, error)


async def _read(listener: Listener, channel: _WithPosts, since: int, back_at: int) -> None:
    allowed, db = permissions_in(channel), listener.session.db
    if not (allowed.view_channel and allowed.read_message_history):
        return
    async with listener.lock(channel.id):
        latest = await db.read(lambda db: heard_posts.latest_kept(db, channel.id, _LOOK_BACK))
        start = max(since, latest[-1]) if len(latest) == _LOOK_BACK else since
        missing = {message for message in latest if message >= start}
        async for message in channel.history(limit=None, after=discord.Object(start - 1)):
            was_kept = message.id in missing
            missing.discard(message.id)
            if not listener.wants(message) or (was_kept and not message.edited_at):
                continue
            heard = await db.read(partial(heard_posts.find, message=message.id))
            if was_kept or not (heard or brackets.is_out_of_character(message.content)):
                await listener.handle(message, is_edit=was_kept, missed_until=back_at)
        await listener.erase(missing)
