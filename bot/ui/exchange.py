"""One command or click, from Discord to the game and back. Cogs start here."""

import logging
from collections.abc import Callable
from contextlib import suppress
from typing import TypeVar

import discord

from bot import limits, text
from bot.errors import Refusal
from bot.play.session import Played, Session
from bot.play.story import Story
from bot.play.turn import GM_ROLE_NAMES, Call, Replayed, Turn
from bot.store.entry import Place
from bot.store.values import Person
from bot.ui import cards, reply, rest
from bot.ui.reply import Reply
from bot.ui.responder import UNDELIVERED, Responder

T = TypeVar("T")
_log = logging.getLogger(__name__)
_UNNOTICED_MS = 10 * 60 * 1000
_APOLOGY = (
    "Sorry, something went wrong on my side, and it has been logged. "
    "Look at /history before you try again: if it was saved, it stands."
)


def person(user: discord.abc.User) -> Person:
    return Person(str(user.id), text.one_line(user.display_name)[: limits.NAME] or user.name)


def player(user: discord.abc.User) -> Person:
    """Someone who will have to press a button or hold points."""
    if user.bot:
        raise Refusal(f"{person(user).name} is a bot and can't play. For an NPC, name the GM.")
    return person(user)


def describe(interaction: discord.Interaction, now: float) -> Call:
    user, guild = interaction.user, interaction.guild
    thread = interaction.channel if isinstance(interaction.channel, discord.Thread) else None
    # Member.roles drops roles that aren't cached, which is all of them for a user install.
    role_ids = [*getattr(user, "_roles", ()), guild.id] if guild else []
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
    )


class Exchange(Responder):
    """A responder that knows the game."""

    def __init__(self, interaction: discord.Interaction, session: Session, call: Call) -> None:
        super().__init__(interaction)
        self.session, self.call = session, call

    async def play(self, act: Callable[[Turn], Story], *, secret: bool = False) -> None:
        """Take a turn, and once it is on disk, show its story in a new message."""
        self.private = secret
        played = await self.session.play(self.call, act)
        card = cards.card(
            played.story, private=not played.public, pings=played.pings, note=played.note
        )
        try:
            message = await self.send(card)
        except UNDELIVERED as error:
            await self._saved_unshown(played, error)
            return
        if played.written:
            if message and played.public:
                self.session.link(played, message)
            await self._refresh_original(played)

    async def play_click(self, act: Callable[[Turn], Story]) -> None:
        """Take a turn from a button, and bring its message up to date."""
        clicked = self.interaction.message
        assert clicked
        played = await self.session.play(self.call, act)
        unnoticed = clicked.flags.ephemeral
        unnoticed |= self.call.at - clicked.created_at.timestamp() * 1000 > _UNNOTICED_MS
        try:
            await self.update(cards.card(played.story, note=played.note))
        except UNDELIVERED as error:
            await self._saved_unshown(played, error)
            unnoticed = True
        message = None if clicked.flags.ephemeral else clicked.id
        if played.public and (unnoticed or played.pings):
            with suppress(*UNDELIVERED):
                line = cards.link_back(played.story, played.written, played.pings)
                message = await self.send(line) or message
        if message:
            self.session.link(played, message)
        if str(clicked.id) != played.story.root.place.message:
            await self._refresh_original(played)

    async def read(self, look: Callable[[Turn], T], *, long: bool = False) -> T:
        return await self.session.read(self.call, look, long=long)

    async def show(self, look: Callable[[Turn], Reply], *, long: bool = False) -> None:
        await self.send(await self.read(look, long=long))

    async def fail(self, error: BaseException) -> None:
        """The one place where errors become messages."""
        if isinstance(error, Replayed):
            return
        if not isinstance(error, Refusal):
            _log.error("Interaction %s failed", self.interaction.id, exc_info=error)
        try:
            await self.send(reply.notice(str(error) if isinstance(error, Refusal) else _APOLOGY))
        except UNDELIVERED as undelivered:
            _log.warning("Could not answer interaction %s: %s", self.interaction.id, undelivered)

    async def _saved_unshown(self, played: Played, error: Exception) -> None:
        _log.warning("Could not show interaction %s: %s", self.interaction.id, error)
        number = played.story.root.number
        saved = f"That is saved, but Discord wouldn't show it. Use /entry show number:{number}."
        with suppress(*UNDELIVERED):
            await self.send(reply.notice(saved))

    async def _refresh_original(self, played: Played) -> None:
        """Best effort: if this fails, the old buttons show the present state when pressed."""
        root = played.story.root
        # An imported link could point at any of the bot's messages.
        if root.place.message and not root.imported:
            client, card = self.interaction.client, cards.card(played.story)
            with suppress(*UNDELIVERED):
                await rest.edit_message(client, root.place.channel, root.place.message, card)


def exchange(interaction: discord.Interaction) -> Exchange:
    """The exchange that the client began for this interaction."""
    found: Exchange = interaction.extras["exchange"]
    return found
