"""Who is acting and where, in the game's terms."""

from functools import partial

import discord

from bot import internals, text
from bot.errors import Refusal
from bot.play.engine.context import GM_ROLE_NAMES, Call
from bot.store.entry import Place
from bot.store.values import Person


def person(user: discord.abc.User) -> Person:
    """Return a Discord user as a person, by the name that they go by here."""
    return Person(str(user.id), text.nickname(user.display_name) or user.name)


def player(user: discord.abc.User) -> Person:
    """Return a user who will have to press a button or hold points, and refuse a bot."""
    if user.bot:
        raise Refusal(f"{person(user).name} is a bot and can't play. For an NPC, name the GM.")
    return person(user)


def is_user_install_only(interaction: discord.Interaction) -> bool:
    """Return whether the bot is here only as someone's app, and so can do nothing but answer."""
    only_theirs = interaction.is_user_integration() and not interaction.is_guild_integration()
    return only_theirs and not interaction.context.dm_channel


def describe(interaction: discord.Interaction, now: float) -> Call:
    """Gather what an interaction tells us about who is acting, and where."""
    user, guild = interaction.user, interaction.guild
    thread = interaction.channel if isinstance(interaction.channel, discord.Thread) else None
    own_roles = internals.role_ids(user) if isinstance(user, discord.Member) else []
    role_ids = [*own_roles, guild.id] if guild else []
    roles = filter(None, map(guild.get_role, role_ids)) if guild else ()
    return Call(
        interaction.id,
        person(user),
        int(now * 1000),
        Place(str(guild.id) if guild else None, str(interaction.channel_id)),
        parent=str(thread.parent_id) if thread else None,
        in_private_thread=bool(thread and thread.is_private()),
        started_thread=bool(thread and thread.owner_id == user.id),
        manages_channel=interaction.permissions.manage_channels,
        roles=tuple(map(str, role_ids)),
        has_gm_role=any(role.name.strip().lower() in GM_ROLE_NAMES for role in roles),
        manages_other=partial(_manages, user),
    )


def _manages(user: discord.abc.User, channel: str) -> bool | None:
    if not isinstance(user, discord.Member):
        return None
    found = user.guild.get_channel_or_thread(int(channel))
    if isinstance(found, discord.Thread):
        found = found.parent
    return found.permissions_for(user).manage_channels if found else None
