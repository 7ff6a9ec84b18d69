"""A story's original cards, which are edited from wherever the story moves on."""

import asyncio
import logging

import discord

from bot.discord_io import messages
from bot.discord_io.responder import UNDELIVERED
from bot.engine.records import Reveal
from bot.engine.reply import Reply
from bot.engine.stories import Story
from bot.store import values
from bot.store.entry import Entry, Place

_logger = logging.getLogger(__name__)
# Discord limits the edits of old messages, and a ping may be waiting behind this one.
_PATIENCE_SECONDS = 5


def entries_of(story: Story) -> list[Entry]:
    """Return the entries that were posted as a story's card: its root, and then each reveal."""
    if story.root.secret_to:
        # If it was public once, its old card must not gain what has been added since.
        return []
    posted = (
        entry for entry in story.entries if entry is story.root or isinstance(entry.fact, Reveal)
    )
    # An imported link could point at any of the bot's messages.
    return [each for each in posted if each.place.message and not each.imported]


def mentions(story: Story) -> tuple[str, ...]:
    """Return whom an edited card must still mention, to keep their badge. It notifies nobody."""
    if story.root.secret_to:
        return ()
    return tuple(sorted(filter(values.can_be_pinged, story.waits_on - {story.root.author.id})))


def message_at(client: discord.Client, place: Place) -> discord.PartialMessage:
    """Return a handle on a message, without fetching it."""
    assert place.message
    channel = client.get_partial_messageable(int(place.channel))
    return channel.get_partial_message(int(place.message))


async def edit(client: discord.Client, place: Place, shown: Reply) -> bool:
    """Edit a posted card, and return whether that worked.

    It fails in archived, locked and unjoined threads, and wherever the bot is not a member.
    """
    try:
        async with asyncio.timeout(_PATIENCE_SECONDS):
            await message_at(client, place).edit(**messages.as_edit(shown))
    except UNDELIVERED as error:
        _logger.info("Could not edit message %s: %s", place.message, error)
        return False
    return True
