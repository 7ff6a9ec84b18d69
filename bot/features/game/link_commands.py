"""The conversations round linking a channel to a game, and unlinking it."""

from collections.abc import Sequence
from dataclasses import replace

import discord
from discord import app_commands
from discord.app_commands import AppCommandChannel, AppCommandThread

from bot import text
from bot.discord_io import calls, messages
from bot.discord_io.context import InteractionContext
from bot.engine import ids, reply
from bot.engine.context import Call
from bot.engine.reply import Button, ButtonStyle, Embed, Reply
from bot.engine.stories import Transaction
from bot.errors import Refusal
from bot.features.game import cards, channels
from bot.store import log

Channel = AppCommandChannel | AppCommandThread


class PlayableChannel(app_commands.Transformer):
    """Any channel that can hold a game, as Discord sent it: a user install has no cache."""

    @property
    def type(self) -> discord.AppCommandOptionType:
        """Return the option's type."""
        return discord.AppCommandOptionType.channel

    @property
    def channel_types(self) -> list[discord.ChannelType]:
        """Return the types of channel that can be picked."""
        return messages.PLAYABLE_CHANNELS

    async def transform(self, interaction: discord.Interaction, value: Channel, /) -> Channel:
        """Return the channel just as Discord sent it."""
        return value


async def ask_to_link(ctx: InteractionContext, arguments: Sequence[str] = ()) -> None:
    """Say who will be able to read what, once a command or a menu has picked a channel."""
    if ctx.call.place.guild is None:
        raise Refusal("Only a server's channels can be linked. A DM is always a game of its own.")
    # A command's option and a menu both send the channel here, with this person's permissions.
    (picked,) = ctx.data["resolved"]["channels"].values()
    channel, allowed = picked["id"], discord.Permissions(int(picked["permissions"]))
    if not allowed.view_channel:
        raise Refusal("You can't see that channel, so you can't link to its game.")
    # Any other channel's parent is its category.
    is_thread = discord.ChannelType(picked["type"]).name.endswith("thread")
    parent = picked["parent_id"] if is_thread else None
    managed = (channel, parent) if allowed.manage_channels else ()

    def ask(tx: Transaction) -> Reply:
        other = tx.elsewhere(channel, parent)
        channels.check_link(tx, other)
        confirm = ids.make("link", tx.channel, other.channel, int(other.channel in managed))
        buttons = [
            Button("Link this channel", confirm, ButtonStyle.PRIMARY),
            Button("Cancel", ids.make("unchanged")),
        ]
        made = Embed("Link this channel?", _consequences(tx, other), reply.MIXED)
        return Reply("", made, buttons, private=True)

    ctx.call = _vouched(ctx.call, managed)
    await ctx.show(ask)


async def link(ctx: InteractionContext, arguments: list[str]) -> None:
    """Link the channel, when that is confirmed."""
    channel, home, managed = arguments
    call = _vouched(ctx.call, (home,) * int(managed))
    name = calls.channel_name(ctx.interaction, channel) or channel
    played = await ctx.session.play(call, lambda tx: channels.link(tx, (channel, home), name))
    await ctx.update(Reply(f"<#{channel}> now plays in the game of <#{home}>."))
    await ctx.post(played)


async def unlink_or_ask(ctx: InteractionContext) -> None:
    """Unlink this channel. In the game's home, ask which: it may have been deleted since."""
    here, linked = await ctx.read(lambda tx: (channels.linked_here(tx), channels.check_unlink(tx)))
    if here:
        return await ctx.play(lambda tx: channels.unlink(tx, here))
    buttons = [Button(f"Unlink #{name}", ids.make("unlink", each)) for each, name in linked.items()]
    body = "This is the game's home. Linked to it: " + ", ".join(f"<#{each}>" for each in linked)
    buttons.append(Button("Cancel", ids.make("unchanged")))
    await ctx.send(Reply("", Embed("Unlink which channel?", body), buttons, True))


async def unlink(ctx: InteractionContext, arguments: list[str]) -> None:
    """Unlink the channel that was picked."""
    (channel,) = arguments
    played = await ctx.session.play(ctx.call, lambda tx: channels.unlink(tx, channel))
    await ctx.update(Reply(f"<#{channel}> is unlinked."))
    await ctx.post(played)


async def cancel(ctx: InteractionContext, arguments: list[str]) -> None:
    """Say that nothing was changed, when Cancel is pressed."""
    await ctx.update(Reply("Nothing was changed."))


def _consequences(tx: Transaction, other: Transaction) -> str:
    here, there = f"<#{tx.channel}>", cards.where(other)
    so_far = text.count(other.last_number, "entry", "entries")
    lines = [
        f"{here} and its threads will play in the game of {there}.",
        "",
        f"- **Everyone who can see {here} can then read that game**, even if they can't see its "
        f"other channels: its history ({so_far} so far), sheets, lists and exports.",
        f"- **Everyone who can see {there} can read what is played here.**",
        "- Secret rolls and private threads stay hidden, though that game's GMs can read them.",
        f"- That game's GMs and settings apply here. {cards.gms_in_a_sentence(other)}",
    ]
    if log.has_play(tx.db, tx.game):
        own = text.count(tx.last_number, "entry", "entries")
        lines[0] += (
            f" **This channel's own game ({own}) is set aside**, and comes back on unlinking."
        )
    return "\n".join(lines)


def _vouched(call: Call, managed: tuple[str | None, ...]) -> Call:
    """Return a call that trusts what Discord said of a picked channel which the bot can't see."""

    def manages(channel: str) -> bool | None:
        known = call.manages_other(channel)
        return channel in managed if known is None else known

    return replace(call, manages_other=manages)
