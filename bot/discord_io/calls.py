"""Who is acting and where, in the game's terms."""

from dataclasses import replace
from functools import partial

import discord

from bot import internals, text
from bot.engine.context import GM_ROLE_NAMES, VIEW_CHANNEL, Call
from bot.errors import Refusal
from bot.store.entry import Place
from bot.store.values import Person

# What the invite link asks for.
PERMISSIONS = discord.Permissions(
    view_channel=True,
    send_messages=True,
    send_messages_in_threads=True,
    embed_links=True,
    attach_files=True,
    read_message_history=True,
    pin_messages=True,
)
# A channel that the bot can't view comes under this name, with made-up overwrites.
_HIDDEN = "___hidden___"


def person(user: discord.abc.User) -> Person:
    """Return a Discord user as a person, by the name that they go by here."""
    return Person(str(user.id), text.nickname(user.display_name) or user.name)


def player(user: discord.abc.User) -> Person:
    """Return a user who will have to press a button or hold points, and refuse a bot."""
    if user.bot:
        raise Refusal(f"{person(user).name} is a bot and can't play. For an NPC, name the GM.")
    return person(user)


def is_proxied(message: discord.Message) -> bool:
    """Return whether a webhook sent this. A bot's answer to a command has that bot's own id."""
    return message.webhook_id not in (None, message.application_id)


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
    can_post = not cannot_post(interaction)
    is_member = can_post and interaction.guild_id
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
        manages_server=_manages_server(user),
        roles=roles,
        has_gm_role=has_gm_role,
        manages_other=partial(_manages, user),
        can_post=can_post,
        reads_posts=interaction.client.intents.message_content,
        missing_permissions=missing(interaction.app_permissions, bool(thread)) if is_member else (),
    )


def missing(allowed: discord.Permissions, in_thread: bool = False) -> tuple[str, ...]:
    """Return the names of the permissions that the bot needs, and that aren't among these."""
    if allowed.is_superset(PERMISSIONS):
        return ()
    if not allowed.view_channel:
        # Without it, Discord reports none of the others.
        return (VIEW_CHANNEL,)
    lacking = PERMISSIONS & ~allowed
    lacking.update(send_messages=lacking.send_messages and not in_thread)
    names = (name for name, is_lacking in lacking if is_lacking)
    return tuple(name.replace("_", " ").title().replace(" In ", " in ") for name in names)


def known_channel(
    guild: discord.Guild | None, channel: int
) -> discord.abc.GuildChannel | discord.Thread | None:
    """Return a channel or a thread, unless Discord hides its name and overwrites from the bot."""
    found = guild.get_channel_or_thread(channel) if guild else None
    parent = found.parent if isinstance(found, discord.Thread) else found
    return found if parent and parent.name != _HIDDEN else None


def is_hidden(guild: discord.Guild, channel: int) -> bool:
    """Return whether a channel exists, but the bot may not view it."""
    return bool(guild.get_channel_or_thread(channel)) and not known_channel(guild, channel)


def channel_name(interaction: discord.Interaction, channel: str) -> str:
    """Return a channel's name, or nothing if it is unknown."""
    own = interaction.channel if str(interaction.channel_id) == channel else None
    name = getattr(own or known_channel(interaction.guild, int(channel)), "name", None) or ""
    return "" if name == _HIDDEN else text.nickname(name)


def describe_post(message: discord.Message, author: discord.abc.User, now: float) -> Call:
    """Gather who wrote a post, and where. Its `author` is a person, even if a proxy sent it."""
    guild, channel = message.guild, message.channel
    thread = channel if isinstance(channel, discord.Thread) else None
    call = Call(
        message.id,
        person(author),
        int(now * 1000),
        Place(str(guild.id) if guild else None, str(channel.id)),
        parent=str(thread.parent_id) if thread else None,
        in_private_thread=bool(thread and thread.is_private()),
        # An edit has its post's id, so `heard_posts` looks for replays instead.
        continued=True,
    )
    return as_user(call, author)


def as_user(call: Call, user: discord.abc.User) -> Call:
    """Return a call as if another user had made it, such as one whom its options name."""
    permissions = user.resolved_permissions if isinstance(user, discord.Member) else None
    manages = permissions.manage_channels if permissions else _manages(user, call.place.channel)
    roles, has_gm_role = _roles(user)
    return replace(
        call,
        person=person(user),
        manages_channel=bool(manages),
        manages_server=_manages_server(user),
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


def _manages_server(user: discord.abc.User) -> bool:
    return isinstance(user, discord.Member) and user.guild_permissions.manage_channels


def _manages(user: discord.abc.User, channel: str) -> bool | None:
    if not isinstance(user, discord.Member):
        return None
    if found := known_channel(user.guild, int(channel)):
        parent = found.parent if isinstance(found, discord.Thread) else found
        return bool(parent and parent.permissions_for(user).manage_channels)
    # No channel can overrule an administrator.
    return user.guild_permissions.administrator or None


def may_view(user: discord.User | discord.Member, channel: str) -> bool:
    """Return False if a channel is known to be hidden from this user."""
    if not isinstance(user, discord.Member):
        return True
    found = known_channel(user.guild, int(channel))
    return not found or found.permissions_for(user).view_channel


async def member(guild: discord.Guild | None, user: int) -> discord.Member | None:
    """Fetch a user's name and roles in a server, unless they have left or Discord won't say."""
    try:
        return await guild.fetch_member(user) if guild else None
    except discord.HTTPException:
        return None
