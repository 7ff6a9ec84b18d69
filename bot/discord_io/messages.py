"""Replies as the arguments of discord.py's calls, cut to Discord's limits."""

from collections.abc import Sequence
from datetime import UTC, datetime
from typing import Any

import discord

from bot import text
from bot.engine import reply
from bot.engine.forms import Option
from bot.engine.reply import Button, Embed, Menu, Reply

PLAYABLE_CHANNELS = [
    discord.ChannelType.text,
    discord.ChannelType.news,
    discord.ChannelType.voice,
    discord.ChannelType.forum,
    discord.ChannelType.media,
    discord.ChannelType.public_thread,
    discord.ChannelType.private_thread,
    discord.ChannelType.news_thread,
]


def as_new(message: Reply) -> dict[str, Any]:
    """Return the arguments of the calls that send a message."""
    parts = _shared(message)
    if message.buttons:
        parts["view"] = _view(message.buttons)
    if message.file:
        parts["file"] = discord.File(message.file)
    return parts


def as_edit(message: Reply) -> dict[str, Any]:
    """Return the arguments of the calls that edit a message, leaving nothing of the old one."""
    parts = _shared(message) | {"view": _view(message.buttons) if message.buttons else None}
    if message.file:
        parts["attachments"] = [discord.File(message.file)]
    return parts


def select_options(options: Sequence[Option], chosen: str = "") -> list[discord.SelectOption]:
    """Convert as many options as Discord allows, cut to its lengths."""
    return [
        discord.SelectOption(
            value=value,
            label=text.label(label, reply.LABEL),
            description=text.label(about, reply.LABEL) or None,
            default=value == chosen,
        )
        for value, label, about in options[: reply.OPTIONS]
    ]


def _shared(message: Reply) -> dict[str, Any]:
    content = " ".join([*(f"<@{user}>" for user in message.pings), message.content])
    users = [discord.Object(user) for user in message.pings]
    return {
        "content": text.clip(content.strip(), reply.CONTENT),
        "embeds": [_embed(embed) for embed in (message.embed, *message.more_embeds) if embed],
        "allowed_mentions": discord.AllowedMentions(
            everyone=False, users=users, roles=False, replied_user=False
        ),
    }


def _embed(embed: Embed) -> discord.Embed:
    made = discord.Embed(
        title=text.title(embed.title, reply.TITLE),
        description=text.clip(embed.body, reply.DESCRIPTION) or None,
        colour=embed.colour,
        timestamp=datetime.fromtimestamp(embed.at / 1000, UTC) if embed.at else None,
    )
    if embed.subject:
        made.set_author(name=text.label(embed.subject, reply.TITLE))
    if embed.footer:
        made.set_footer(text=text.label(embed.footer, reply.FOOTER))
    for heading, words in embed.fields:
        made.add_field(name=heading, value=text.clip(words, reply.FIELD), inline=False)
    return made


def _view(buttons: Sequence[Button | Menu]) -> discord.ui.View:
    view = discord.ui.View(timeout=None)
    for button in buttons:
        view.add_item(_menu(button) if isinstance(button, Menu) else _button(button))
    # Clicks are routed by id. discord.py keeps a view in memory unless it has stopped.
    view.stop()
    return view


def _button(button: Button) -> discord.ui.Button[discord.ui.View]:
    return discord.ui.Button(
        label=text.label(button.label, reply.BUTTON),
        custom_id=button.id,
        style=discord.ButtonStyle(button.style),
        disabled=button.disabled,
    )


def _menu(menu: Menu) -> discord.ui.Item[discord.ui.View]:
    placeholder, options = text.label(menu.label, reply.LABEL), select_options(menu.options)
    if menu.lists == "people":
        return discord.ui.MentionableSelect(custom_id=menu.id, placeholder=placeholder)
    if menu.lists == "channels":
        return discord.ui.ChannelSelect(
            custom_id=menu.id, placeholder=placeholder, channel_types=PLAYABLE_CHANNELS
        )
    most = len(options) if menu.several else 1
    return discord.ui.Select(
        custom_id=menu.id, placeholder=placeholder, options=options, max_values=most
    )
