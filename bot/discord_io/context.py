"""One command or click, from Discord to the game and back. Cogs start here."""

import logging
from collections.abc import Callable
from contextlib import suppress
from typing import Any, cast

import discord

from bot.discord_io import forms, threads
from bot.discord_io.presenter import Presenter
from bot.discord_io.responder import UNDELIVERED, Responder
from bot.engine import cards, reply
from bot.engine.context import Call
from bot.engine.forms import Form
from bot.engine.held_commands import Doubt
from bot.engine.reply import Reply
from bot.engine.session import Played, Session
from bot.engine.stories import Story, Transaction
from bot.errors import Refusal

_logger = logging.getLogger(__name__)
_UNNOTICED_MS = 10 * 60 * 1000
_WITHHELD = "I answer in private, so that nobody can read what you typed."


class InteractionContext(Responder, Presenter):
    """A responder that knows the game."""

    def __init__(
        self,
        interaction: discord.Interaction,
        session: Session,
        call: Call,
        add_hint: Callable[[Transaction], None],
    ) -> None:
        Responder.__init__(self, interaction)
        Presenter.__init__(self, interaction.client, interaction.channel, session, call)
        self._add_hint = add_hint

    @property
    def data(self) -> dict[str, Any]:
        """Return what Discord sent about the click or the form."""
        return cast(dict[str, Any], self.interaction.data)

    async def open_form(self, form: Form, custom_id: str) -> None:
        """Ask. The answers come back through the route in `custom_id`."""
        if not await self.show_form(forms.modal(form, custom_id)):
            again = "Press the button" if self.interaction.message else "Send the command"
            raise Refusal(f"I was too slow to open the form. {again} again.")

    async def play(
        self,
        act: Callable[[Transaction], Story],
        *,
        answered: str = "",
        asks_in_private: bool = True,
    ) -> None:
        """Act, and once it is on disk, show its story in a new message.

        If it was the answer to a question, `answered` takes that question's place.
        """

        def act_and_hint(tx: Transaction) -> Story:
            story = act(tx)
            self._add_hint(tx)
            return story

        try:
            played = await self.session.play(self.call, act_and_hint)
        except Doubt as doubt:
            await self.ask(doubt, private=asks_in_private)
            return
        clicked = self.interaction.message
        if answered and clicked and not (clicked.flags.ephemeral or played.pings):
            # The question was a reply to a post, and so the card should be.
            self.replace_clicked()
        elif answered:
            with suppress(*UNDELIVERED):
                await self.update(Reply(answered))
        elif not played.public:
            self.hide_options()
        elif played.withheld and not self.call.is_alone:
            self.hide_options()
            with suppress(*UNDELIVERED):
                await self.send(reply.notice(f"{played.withheld} {_WITHHELD}"))
        await self.present(played)

    async def play_click(self, act: Callable[[Transaction], Story], root: int) -> None:
        """Act on a button of story `root`, and bring its message up to date."""
        clicked = self.interaction.message
        assert clicked
        played = await self.session.play(self.call, act)
        played, elsewhere = await self.narrow_pings(played)
        redrawn = None
        if played.story.root.number == root:
            await self._answer_click(played, clicked)
        else:
            # It began another story, which gets a message of its own.
            for pressed in (each for each in played.others if each.root.number == root):
                redrawn = clicked.id if await self.redraw(pressed) else None
            await self.post_afresh(played)
        await threads.deliver(self.client, elsewhere)
        await self.refresh_others(played, skip=redrawn)

    async def redraw(self, story: Story, note: str = "") -> bool:
        """Draw a story on the message that was clicked, and say whether Discord allowed it."""
        clicked = self.interaction.message
        assert clicked
        if story.root.secret_to and not clicked.flags.ephemeral:
            # It has become a secret since this card was posted.
            return False
        try:
            await self.update(self.redrawn(clicked, story, note))
        except UNDELIVERED as error:
            _logger.warning("Could not update message %s: %s", clicked.id, error)
            return False
        return True

    async def _answer_click(self, played: Played, clicked: discord.Message) -> None:
        game, story, is_private = played.game, played.story, clicked.flags.ephemeral
        if not await self.redraw(story, played.note):
            return await self.post_afresh(played)
        if is_private and await self.refresh(story):
            # The only card that the others can see is out of date.
            if played.public:
                return self._replace_original(game, story, await self.post(played))
            await self._say_outdated(story)
        age = self.call.at - clicked.created_at.timestamp() * 1000
        shown_in = None if is_private else clicked.id
        if played.public and played.written and (is_private or age > _UNNOTICED_MS or played.pings):
            with suppress(*UNDELIVERED):
                line = cards.link_back(story, played.written, played.pings)
                shown_in = await self.send(line) or shown_in
        if shown_in and played.written:
            self.session.save_message_id(played, shown_in)
        if not is_private and await self.refresh(story, skip=clicked.id):
            self._replace_original(game, story, clicked.id)

    async def show(self, look: Callable[[Transaction], Reply], *, long: bool = False) -> None:
        """Send the page that `look` draws."""
        await self.send(await self.read(look, long=long))


def context_of(interaction: discord.Interaction) -> InteractionContext:
    """Return the context that the client made for this interaction."""
    found: InteractionContext = interaction.extras["context"]
    return found
