"""Turns the codes that Discord sends for mentions, emoji and times into what their typist saw."""

import asyncio
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from datetime import UTC, datetime
from functools import partial
from typing import Any

import discord

from bot import text
from bot.discord_io import calls
from bot.discord_io.context import InteractionContext
from bot.store.values import Person

_CODE = re.compile(
    r"<(?:(?P<sign>@[!&]?|#)(?P<id>[0-9]{1,20})|a?(?P<emoji>:\w{1,32}:)[0-9]{1,20}"
    r"|(?P<command>/[-\w ]{1,100}):[0-9]{1,20}|t:(?P<time>[0-9]{1,10})(?::[a-zA-Z])?)>"
)
_MOST_FETCHED = 5
# The reply must begin before it would be deferred, which fixes who can see it.
_PATIENCE_SECONDS = 1
_UNKNOWN = {"@": "@someone", "#": "#channel"}


async def replace_in_options(ctx: InteractionContext) -> None:
    """Replace the codes in a command's options or a form's answers, before anything reads them.

    Whom they mention is noted on `ctx.call`.
    """
    for node in _nodes(ctx.data):
        if isinstance(typed := node.get("value"), str) and "<" in typed:
            names = _resolved_names(ctx, typed) | await _user_names(ctx, typed, resolved_users(ctx))
            node["value"] = _CODE.sub(partial(_as_read, names), typed)


def read_post(message: discord.Message, people: Iterable[Person], bot: discord.Client) -> str:
    """Return a post's words as prose, given the `people` whom it mentions besides the bot.

    A channel keeps no name, since Discord hides that from the readers who can't open it.
    """
    names = {role.id: role.name for role in message.role_mentions}
    names |= {int(person.id): person.name for person in people}
    words = re.sub(f"<@!?{bot.user and bot.user.id}>", "", message.content)
    return _CODE.sub(lambda found: text.literal(_as_read(names, found)), words)


def mentioned_in(message: discord.Message) -> tuple[Person, ...]:
    """Return whom a post mentions."""
    return tuple(_before_separator(calls.person(user)) for user in message.mentions)


async def read_picked_post(ctx: InteractionContext, message: discord.Message) -> str:
    """Read the post of a message command, which comes without anyone's name in the server."""
    likely = {int(person.id): person for person in mentioned_in(message)}
    await _user_names(ctx, message.content, {}, likely)
    return read_post(message, ctx.call.mentioned, ctx.client)


async def member(ctx: InteractionContext, user: int) -> Person | None:
    """Return a user by their name in this server, which doesn't come with a message."""
    if user == ctx.interaction.user.id:
        return ctx.call.person
    found = await calls.member(ctx.interaction.guild, user) if ctx.call.can_post else None
    return calls.person(found) if found else None


def _before_separator(person: Person) -> Person:
    # A list of aspects or items would be split at these, as in the nickname "Qara | she/her".
    return Person(person.id, re.split("[;|]", person.name)[0].strip() or "someone")


def _nodes(node: dict[str, Any]) -> Iterator[dict[str, Any]]:
    yield node
    for each in node.get("options") or node.get("components") or ():
        yield from _nodes(each.get("component", each))


def resolved_users(ctx: InteractionContext) -> dict[int, Person]:
    """Return the users whom an interaction's options or menu name."""
    resolved, found = ctx.data.get("resolved", {}), {}
    for number, user in resolved.get("users", {}).items():
        nick = resolved.get("members", {}).get(number, {}).get("nick")
        name = text.nickname(nick or user.get("global_name") or "") or user["username"]
        found[int(number)] = Person(number, name)
    return found


def _resolved_names(ctx: InteractionContext, typed: str) -> dict[int, str]:
    """Return the names of the roles and channels in a text, as far as its typist can see them."""
    resolved, user = ctx.data.get("resolved", {}), ctx.interaction.user
    sent = {**resolved.get("roles", {}), **resolved.get("channels", {})}
    names = {int(number): each.get("name") or "" for number, each in sent.items()}
    if isinstance(user, discord.Member):
        for number in _ids(typed, "@&", "#"):
            channel, role = calls.known_channel(user.guild, number), user.guild.get_role(number)
            is_private = isinstance(channel, discord.Thread) and channel.is_private()
            if channel and not is_private and channel.permissions_for(user).view_channel:
                names[number] = channel.name
            elif role:
                names[number] = role.name
    return names


async def _user_names(
    ctx: InteractionContext,
    typed: str,
    sure: dict[int, Person],
    likely: dict[int, Person] | None = None,
) -> dict[int, str]:
    """Return the names of the users that a text mentions, and note them on the call."""
    wanted, found = _ids(typed, "@", "@!"), (likely or {}) | sure
    with suppress(TimeoutError):
        async with asyncio.timeout(_PATIENCE_SECONDS):
            for user in [each for each in wanted if each not in sure][:_MOST_FETCHED]:
                if person := await member(ctx, user):
                    found[user] = person
    people = [_before_separator(found[user]) for user in wanted if user in found]
    ctx.call = replace(ctx.call, mentioned=(*ctx.call.mentioned, *people))
    return {int(person.id): person.name for person in people}


def _ids(typed: str, *signs: str) -> list[int]:
    found = (int(match["id"]) for match in _CODE.finditer(typed) if match["sign"] in signs)
    return list(dict.fromkeys(found))


def _as_read(names: dict[int, str], found: re.Match[str]) -> str:
    if found["time"]:
        moment = datetime.fromtimestamp(int(found["time"]), UTC)
        return f"{moment.day} {moment:%B %Y, %H:%M} UTC"
    if not found["sign"]:
        return found["emoji"] or found["command"]
    sign, name = found["sign"][0], text.nickname(names.get(int(found["id"]), ""))
    return sign + name if name else _UNKNOWN[sign]
