"""One post, and the bot's reply to it."""

import discord

from bot.discord_io import messages
from bot.discord_io.presenter import Presenter
from bot.engine.context import Call
from bot.engine.reply import Reply
from bot.engine.session import Session
from bot.store.entry import Place


class PostContext(Presenter):
    """Answers a post. There is no private way to do that, so all that it sends is public."""

    def __init__(
        self, client: discord.Client, message: discord.Message, session: Session, call: Call
    ) -> None:
        super().__init__(client, message.channel, session, call)
        self.message = message

    @property
    def can_show_cards(self) -> bool:
        """Return whether Discord would let the bot post a card here."""
        allowed = permissions_in(self.message.channel)
        if self.call.parent:
            # discord.py drops Embed Links from a parent in which the bot can't send, as in a forum.
            return allowed.send_messages_in_threads
        return allowed.send_messages and allowed.embed_links

    async def send(self, reply: Reply) -> int:
        """Reply to the post, or where that isn't allowed, just post after it."""
        message, parts = self.message, messages.as_new(reply)
        if permissions_in(message.channel).read_message_history:
            # A proxy may have deleted it by now.
            parts["reference"] = message.to_reference(fail_if_not_exists=False)
        return (await message.channel.send(**parts)).id

    def place_of(self, message: int) -> Place:
        """Return the place of another message in this channel."""
        return Place(self.call.place.guild, self.call.place.channel, str(message))


def permissions_in(channel: object) -> discord.Permissions:
    """Return what the bot may do in a channel. Where that isn't known, it may try anything."""
    if isinstance(channel, discord.Thread):
        channel = channel.parent
    if isinstance(channel, discord.abc.GuildChannel) and channel.guild.me:
        return channel.permissions_for(channel.guild.me)
    return discord.Permissions.all()
