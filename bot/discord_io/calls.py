"""Who is acting and where, in the game's terms."""

from dataclasses import replace
from functools import partial

import discord

from bot import internals, text
from bot.engine.context import GM_ROLE_NAMES, Call
from bot.errors import Refusal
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


def cannot_post(interaction: discord.Interaction) -> bool:
    """Return whether the bot is no member here, and so can do nothing but answer."""
    only_theirs = interaction.is_user_integration() and not interaction.is_guild_integration()
    return (only_theirs and not interaction.context.dm_channel) or lacks_bot(interaction)


def lacks_bot(interaction: discord.Interaction) -> bool:
    """Return whether this server has added the app's commands, but not its bot."""
    server, client = interaction.guild_id, interaction.client
    if not server or client.get_guild(server) or not client.is_ready():
        return False
    return interaction.is_guild_integration()


def describe(interaction: discord.Interaction, now: float) -> Call:
    """Gather what an interaction tells us about who is acting, and where."""
    user, guild = interaction.user, interaction.guild
    thread = interaction.channel if isinstance(interaction.channel, discord.Thread) else None
    roles, has_gm_role = _roles(user)
    return Call(
        interaction.id,
        person(user),
        int(now * 1000),
        Place(str(guild.id) if guild else None, str(interaction.channel_id)),
        parent=str(thread.parent_id) if thread else None,
        in_private_thread=bool(thread and thread.is_private()),
        in_group_dm=interaction.context.private_channel,
        started_thread=bool(thread and thread.owner_id == user.id),
        manages_channel=interaction.permissions.manage_channels,
        roles=roles,
        has_gm_role=has_gm_role,
        manages_other=partial(_manages, user),
    )


def as_user(call: Call, user: discord.abc.User) -> Call:
    """Return a call as if the user that one of its options names had made it."""
    permissions = user.resolved_permissions if isinstance(user, discord.Member) else None
    roles, has_gm_role = _roles(user)
    return replace(
        call,
        person=person(user),
        manages_channel=bool(permissions and permissions.manage_channels),
        roles=roles,
        has_gm_role=has_gm_role,
        manages_other=partial(_manages, user),
    )


def _roles(user: discord.abc.User) -> tuple[tuple[str, ...], bool]:
    """Return the ids of a user's roles, and whether one of them is named as a GM's."""
    if not isinstance(user, discord.Member):
        return (), False
    ids = [*internals.role_ids(user), user.guild.id]
    names = (role.name.strip().lower() for role in map(user.guild.get_role, ids) if role)
    return tuple(map(str, ids)), any(name in GM_ROLE_NAMES for name in names)


def _manages(user: discord.abc.User, channel: str) -> bool | None:
    if not isinstance(user, discord.Member):
        return None
    found = user.guild.get_channel_or_thread(int(channel))
    if isinstance(found, discord.Thread):
        found = found.parent
    return found.permissions_for(user).manage_channels if found else None


def may_view(user: discord.User | discord.Member, channel: str) -> bool:
    """Return False if a channel is known to be hidden from this user."""
    if not isinstance(user, discord.Member):
        return True
    found = user.guild.get_channel_or_thread(int(channel))
    return not found or found.permissions_for(user).view_channel
