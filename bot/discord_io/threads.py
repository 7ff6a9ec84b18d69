"""Pings in a private thread, where a mention adds someone and lets them read it all."""

import logging
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

import discord

from bot.discord_io import messages, posted_cards
from bot.discord_io.responder import UNDELIVERED
from bot.engine import cards
from bot.engine.context import Call
from bot.engine.reply import Reply
from bot.engine.session import Played
from bot.engine.stories import Story
from bot.store.entry import Audience

_logger = logging.getLogger(__name__)

# Each channel's id, and a line to post there.
Elsewhere = list[tuple[str, Reply]]


async def outsiders(channel: object, users: Sequence[str]) -> set[str] | None:
    """Return which of these users are not in a private thread, or None if Discord won't say."""
    found = set()
    if isinstance(channel, discord.Thread) and channel.is_private():
        for user in users:
            try:
                await channel.fetch_member(int(user))
            except discord.NotFound:
                found.add(user)
            except discord.Forbidden:
                # It is the bot that is not a member.
                return None
    return found


def is_visiting(call: Call, story: Story) -> bool:
    """Return whether this is a private thread, and the story began somewhere else."""
    return call.in_private_thread and story.root.place.channel != call.place.channel


async def divert(channel: object, call: Call, played: Played) -> tuple[Played, Elsewhere]:
    """Take outsiders from the pings of a story that is visiting, to ping them beside its card."""
    visiting = [
        story
        for story in (played.story, *played.others)
        if is_visiting(call, story) and story.audience == Audience()
    ]
    away = {user for user in played.pings if any(user in each.waits_on for each in visiting)}
    # Where only a user has installed the bot, it can neither ask nor add anyone.
    if not away or not call.can_post:
        return played, []
    with suppress(*UNDELIVERED):
        if (known := await outsiders(channel, sorted(away))) is not None:
            away = known
    lines = [
        (shown.place.channel, cards.link_back(story, story.entries, due))
        for story in visiting
        if (due := tuple(sorted(away & story.waits_on)))
        for shown in posted_cards.entries_of(story)[-1:]
    ]
    return replace(played, pings=tuple(user for user in played.pings if user not in away)), lines


async def deliver(client: discord.Client, lines: Elsewhere) -> None:
    """Post what `divert` put aside. Whoever it misses still has /pending, and reminders."""
    for channel, line in lines:
        try:
            await client.get_partial_messageable(int(channel)).send(**messages.as_new(line))
        except UNDELIVERED as error:
            _logger.info("Could not post in channel %s: %s", channel, error)
