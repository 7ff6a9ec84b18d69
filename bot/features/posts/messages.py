"""Reading what matters out of one of Discord's messages."""

import re

import discord

from bot import text
from bot.discord_io import calls, codes
from bot.engine import ids
from bot.features.posts import proxies
from bot.features.posts.records import IncomingPost, RepliedTo

_LINKED_ENTRY = re.compile(r" on \[#(\d+)\]\(")


def incoming(client: discord.Client, message: discord.Message) -> IncomingPost:
    """Return a message as a new post."""
    is_readable = bool(message.content or client.intents.message_content or not message.guild)
    words = codes.read_post(message, codes.mentioned_in(message), client) if is_readable else None
    proxy = text.nickname(message.author.name) if calls.is_proxied(message) else ""
    return IncomingPost(
        message.id,
        int(message.created_at.timestamp() * 1000),
        proxies.without_reply_quote(words) if words and proxy else words,
        proxy,
        replied_to=_replied_to(card) if (card := replied_card(client, message)) else None,
        mentions_bot=bool(client.user and client.user.id in message.raw_mentions),
    )


def replied_card(client: discord.Client, message: discord.Message) -> discord.Message | None:
    """Return the bot's own message that this one replies to, if it does."""
    card = message.reference and message.reference.resolved
    return card if isinstance(card, discord.Message) and card.author == client.user else None


def _replied_to(card: discord.Message) -> RepliedTo:
    roots: dict[int, int | None] = {}
    for row in card.components:
        for button in getattr(row, "children", ()):
            route, arguments = ids.parse(button.custom_id or "")
            if route == "move":
                press = ids.to_press(arguments)
                roots[press.root] = press.stamp
    if not roots and (linked := _LINKED_ENTRY.search(card.content)):
        roots[int(linked[1])] = None
    return RepliedTo(str(card.id), roots)
