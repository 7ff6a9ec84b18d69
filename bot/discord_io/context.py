"""One command or click, from Discord to the game and back. Cogs start here."""

import logging
from collections.abc import Callable
from contextlib import suppress
from typing import Any, TypeVar, cast

import discord
from msgspec.structs import replace

from bot import text
from bot.discord_io import forms, posted_cards, threads
from bot.discord_io.responder import UNDELIVERED, Responder
from bot.engine import cards, held_commands, ids, reply
from bot.engine.context import Call, Replayed
from bot.engine.forms import Form
from bot.engine.held_commands import Doubt
from bot.engine.reply import Button, ButtonStyle, Reply
from bot.engine.session import Played, Session
from bot.engine.stories import Story, Transaction
from bot.errors import Refusal
from bot.store import log, newest_cards
from bot.store.entry import Audience

T = TypeVar("T")
_logger = logging.getLogger(__name__)
_UNNOTICED_MS = 10 * 60 * 1000
# A user install has five follow-ups in all.
_MOST_FRESH_CARDS = 2
_WITHHELD = "I answer in private, so that nobody can read what you typed."
_APOLOGY = (
    "Sorry, something went wrong on my side, and it has been logged. "
    "Look at /history before you try again: if it was saved, it stands."
)


class InteractionContext(Responder):
    """A responder that knows the game."""

    def __init__(
        self,
        interaction: discord.Interaction,
        session: Session,
        call: Call,
        add_hint: Callable[[Transaction], None],
    ) -> None:
        super().__init__(interaction)
        self.session, self.call = session, call
        self._add_hint = add_hint

    @property
    def data(self) -> dict[str, Any]:
        """Return what Discord sent about the click or the form."""
        return cast(dict[str, Any], self.interaction.data)

    def card(
        self, story: Story, *, private: bool = False, pings: tuple[str, ...] = (), note: str = ""
    ) -> Reply:
        """Draw a story as a message."""
        return cards.build(
            story, self.session.kinds.draw(story), private=private, pings=pings, note=note
        )

    async def open_form(self, form: Form, custom_id: str) -> None:
        """Ask. The answers come back through the route in `custom_id`."""
        if not await self.show_form(forms.modal(form, custom_id)):
            again = "Press the button" if self.interaction.message else "Send the command"
            raise Refusal(f"I was too slow to open the form. {again} again.")

    async def play(self, act: Callable[[Transaction], Story], *, answered: str = "") -> None:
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
            return await self._ask(doubt)
        if answered:
            with suppress(*UNDELIVERED):
                await self.update(Reply(answered))
        elif not played.public:
            self.hide_options()
        elif played.withheld and not self.call.is_alone:
            self.hide_options()
            with suppress(*UNDELIVERED):
                await self.send(reply.notice(f"{played.withheld} {_WITHHELD}"))
        played, elsewhere = await threads.divert(self.interaction, self.call, played)
        await self.post_afresh(played)
        await threads.deliver(self.interaction, elsewhere)
        if played.written:
            await self._refresh_others(played)

    async def _ask(self, doubt: Doubt) -> None:
        await self.session.write(self.call, lambda tx: held_commands.hold(tx, doubt))
        number = self.call.interaction
        buttons = [
            Button(label, ids.make("held", number, index), ButtonStyle.PRIMARY)
            for index, label in enumerate(doubt.choices)
        ]
        buttons.append(Button("Cancel", ids.make("held", number, "")))
        await self.send(Reply(text.escape(doubt.question), buttons=buttons, private=True))

    async def play_click(self, act: Callable[[Transaction], Story], root: int) -> None:
        """Act on a button of story `root`, and bring its message up to date."""
        clicked = self.interaction.message
        assert clicked
        played = await self.session.play(self.call, act)
        played, elsewhere = await threads.divert(self.interaction, self.call, played)
        redrawn = None
        if played.story.root.number == root:
            await self._answer_click(played, clicked)
        else:
            # It began another story, which gets a message of its own.
            for pressed in (each for each in played.others if each.root.number == root):
                redrawn = clicked.id if await self.redraw(pressed) else None
            await self.post_afresh(played)
        await threads.deliver(self.interaction, elsewhere)
        await self._refresh_others(played, skip=redrawn)

    async def post(self, played: Played) -> int | None:
        """Show what was played in a new message, and return its id if it is public."""
        shown = self.card(
            played.story, private=not played.public, pings=played.pings, note=played.note
        )
        try:
            message = await self.send(shown)
        except UNDELIVERED as error:
            await self._saved_unshown(played, error)
            return None
        if played.written and message and played.public:
            self.session.save_message_id(played, message)
        return message if played.public else None

    async def redraw(self, story: Story, note: str = "") -> bool:
        """Draw a story on the message that was clicked, and say whether Discord allowed it."""
        clicked = self.interaction.message
        assert clicked
        if story.root.secret_to and not clicked.flags.ephemeral:
            # It has become a secret since this card was posted.
            return False
        unmentioned = clicked.flags.ephemeral or threads.is_visiting(self.call, story)
        mentions = () if unmentioned else posted_cards.mentions(story)
        try:
            await self.update(self.card(story, pings=mentions, note=note))
        except UNDELIVERED as error:
            _logger.warning("Could not update message %s: %s", clicked.id, error)
            return False
        return True

    async def refresh(self, *stories: Story, skip: int | None = None) -> list[Story]:
        """Edit their first and newest cards, but for message `skip`.

        Returns the stories whose first card is left out of date.
        """
        outdated = []
        # A secret has a public card only from before it was one, and that must learn no more.
        for story in (story for story in stories if not story.root.secret_to):
            edited = True
            for entry in posted_cards.entries_of(story):
                edited = entry.place.message == str(skip) or await posted_cards.edit(
                    self.interaction,
                    entry.place,
                    self.card(story, pings=posted_cards.mentions(story)),
                )
            if not edited:
                outdated.append(story)
            done = {str(skip), *(entry.place.message for entry in posted_cards.entries_of(story))}
            if story.newest_card and story.newest_card.message not in done:
                # It mentions nobody, since it may be in a private thread.
                await posted_cards.edit(self.interaction, story.newest_card, self.card(story))
        return outdated

    async def post_afresh(self, played: Played) -> None:
        """Show what was played in a new message, and bring the story's earlier cards up to date."""
        message = await self.post(played)
        if message and played.story.root not in played.written:
            place = replace(self.call.place, message=str(message))
            root = played.story.root.number
            self.session.db.write_later(lambda db: newest_cards.save(db, played.game, root, place))
        if played.written and await self.refresh(played.story):
            self._replace_original(played.game, played.story, message)
            if not played.public:
                await self._say_outdated(played.story)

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

    async def read(self, look: Callable[[Transaction], T], *, long: bool = False) -> T:
        """Run work that only reads, in this call's game."""
        return await self.session.read(self.call, look, long=long)

    async def show(self, look: Callable[[Transaction], Reply], *, long: bool = False) -> None:
        """Send the page that `look` draws."""
        await self.send(await self.read(look, long=long))

    async def fail(self, error: BaseException) -> None:
        """Tell the person about an error. This is the one place where errors become messages."""
        if isinstance(error, Replayed):
            return
        if not isinstance(error, Refusal):
            _logger.error("Interaction %s failed", self.interaction.id, exc_info=error)
        try:
            await self.send(reply.notice(str(error) if isinstance(error, Refusal) else _APOLOGY))
        except UNDELIVERED as undelivered:
            _logger.warning("Could not answer interaction %s: %s", self.interaction.id, undelivered)

    async def _saved_unshown(self, played: Played, error: Exception) -> None:
        _logger.warning("Could not show interaction %s: %s", self.interaction.id, error)
        root = played.story.root
        show = Button("Show it", ids.make("show", root.number, root.at), ButtonStyle.PRIMARY)
        saved = f"That is saved as #{root.number}, but Discord wouldn't let me show it."
        with suppress(*UNDELIVERED):
            await self.send(Reply(saved, buttons=[show], private=True))

    async def _refresh_others(self, played: Played, skip: int | None = None) -> None:
        """Edit the cards of the other stories that were written to, or else post fresh ones."""
        for story in (await self.refresh(*played.others, skip=skip))[:_MOST_FRESH_CARDS]:
            if story.audience in (Audience(), Audience(self.call.place.channel)):
                with suppress(*UNDELIVERED):
                    self._replace_original(played.game, story, await self.send(self.card(story)))

    def _replace_original(self, game: int, story: Story, message: int | None) -> None:
        """Make later edits and links go to the card that is up to date."""
        old = posted_cards.entries_of(story)[-1]
        if message and old.place.channel == self.call.place.channel:
            self.session.db.write_later(
                lambda db: log.save_message_id(db, game, [old.number], str(message))
            )

    async def _say_outdated(self, story: Story) -> None:
        words = (
            f"Discord wouldn't let me update the card of {cards.link(story.root)}. "
            f"`/entry show number:{story.root.number}` in that thread posts a fresh one."
        )
        with suppress(*UNDELIVERED):
            await self.send(Reply(words, private=True))


def context_of(interaction: discord.Interaction) -> InteractionContext:
    """Return the context that the client made for this interaction."""
    found: InteractionContext = interaction.extras["context"]
    return found
