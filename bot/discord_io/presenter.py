"""Shows what was played, on new cards and old ones, whether a command or a post played it."""

import logging
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace as with_fields
from functools import partial
from typing import TypeVar

import discord
from msgspec.structs import replace

from bot import text
from bot.discord_io import posted_cards, threads
from bot.discord_io.responder import UNDELIVERED
from bot.engine import cards, held_commands, ids, joined_cards, reply
from bot.engine.context import Call, Replayed
from bot.engine.held_commands import Doubt
from bot.engine.reply import Button, ButtonStyle, Reply
from bot.engine.session import Played, Session
from bot.engine.stories import Story, Transaction
from bot.errors import Refusal
from bot.store import known_gms, log, newest_cards
from bot.store.entry import Audience, Place

T = TypeVar("T")

_logger = logging.getLogger(__name__)
# A user install has five follow-ups in all.
_MOST_FRESH_CARDS = 2
_APOLOGY = (
    "Sorry, something went wrong on my side, and it has been logged. "
    "Look at /history before you try again: if it was saved, it stands."
)


class Presenter:
    """Answers one call. A subclass says how a new message is sent."""

    def __init__(
        self, client: discord.Client, channel: object, session: Session, call: Call
    ) -> None:
        self.client, self.channel, self.session, self.call = client, channel, session, call

    async def send(self, reply: Reply) -> int | None:
        """Post a new message, and return its id where Discord tells it."""
        raise NotImplementedError

    def with_neighbours(self, story: Story, *, pings: tuple[str, ...], note: str = "") -> Reply:
        """Draw a story's first message, which it shares with the other rolls of the same post."""
        if not story.neighbours:
            return self.card(story, pings=pings, note=note)
        stories = sorted([story, *story.neighbours], key=lambda one: one.root.number)
        drawn = [(one.root, self.card(one, note=note if one is story else "")) for one in stories]
        awaited = (user for one in story.neighbours for user in posted_cards.mentions(one))
        return joined_cards.combine(drawn, sorted({*pings, *awaited}))

    def redrawn(self, message: discord.Message, story: Story, note: str = "") -> Reply:
        """Draw a story to take the place of a message here, along with its other cards."""
        is_quiet = message.flags.ephemeral or threads.is_visiting(self.call, story)
        draw = self.with_neighbours if len(message.embeds) > 1 else self.card
        return draw(story, pings=() if is_quiet else posted_cards.mentions(story), note=note)

    async def present(self, played: Played) -> None:
        """Show what was played in a new message, and bring all the cards it changed up to date."""
        played, elsewhere = await self.narrow_pings(played)
        await self.post_afresh(played)
        await threads.deliver(self.client, elsewhere)
        if played.written:
            await self.refresh_others(played)

    async def narrow_pings(self, played: Played) -> tuple[Played, threads.Elsewhere]:
        """Take from a private thread's pings whoever they would bring into it."""
        if played.gm_pings and self.call.in_private_thread and self.call.can_post:
            known = None
            with suppress(*UNDELIVERED):
                known = await threads.outsiders(self.channel, played.gm_pings)
            outside = set(played.gm_pings) if known is None else known
            played = with_fields(played, pings=tuple(sorted({*played.pings} - outside)))

            self.session.db.write_later(partial(known_gms.mark_not_reached, played.game, outside))
        return await threads.divert(self.channel, self.call, played)

    async def edit(self, place: Place, shown: Reply) -> bool:
        """Edit a posted card, and return whether that worked."""
        # Discord bans an address that is refused too often, so don't ask for a sure refusal.
        is_shut_out = self.call.is_shut_out and place.channel == self.call.place.channel
        return (
            self.call.can_post
            and not is_shut_out
            and await posted_cards.edit(self.client, place, shown)
        )

    def card(
        self, story: Story, *, private: bool = False, pings: tuple[str, ...] = (), note: str = ""
    ) -> Reply:
        """Draw a story as a message."""
        return cards.build(
            story, self.session.kinds.draw(story), private=private, pings=pings, note=note
        )

    async def ask(self, doubt: Doubt, *, private: bool = True) -> int | None:
        """Put a command's question, which only its author can answer."""
        await self.session.write(self.call, lambda tx: held_commands.hold(tx, doubt))
        number = self.call.interaction
        buttons = [
            Button(label, ids.make("held", number, index), ButtonStyle.PRIMARY)
            for index, label in enumerate(doubt.choices)
        ]
        buttons.append(Button("Cancel", ids.make("held", number, "")))
        return await self.send(Reply(text.escape(doubt.question), None, buttons, private))

    async def post(self, played: Played) -> int | None:
        """Show what was played in a new message, and return its id if it is public."""
        story = played.story
        if story.neighbours and story.root in played.written:
            shown = self.with_neighbours(story, pings=played.pings, note=played.note)
        else:
            shown = self.card(
                story, private=not played.public, pings=played.pings, note=played.note
            )
        try:
            message = await self.send(shown)
        except UNDELIVERED as error:
            await self._saved_unshown(played, error)
            return None
        if played.written and message and played.public:
            self.session.save_message_id(played, message)
        return message if played.public else None

    async def refresh(self, *stories: Story, skip: int | None = None) -> list[Story]:
        """Edit their first and newest cards, but for message `skip`.

        Returns the stories whose first card is left out of date.
        """
        outdated = []
        # A secret has a public card only from before it was one, and that must learn no more.
        for story in (story for story in stories if not story.root.secret_to):
            edited = True
            for entry in posted_cards.entries_of(story):
                is_shared = any(one.root.place == entry.place for one in story.neighbours)
                draw = self.with_neighbours if is_shared else self.card
                edited = entry.place.message == str(skip) or await self.edit(
                    entry.place, draw(story, pings=posted_cards.mentions(story))
                )
            if not edited:
                outdated.append(story)
            done = {str(skip), *(entry.place.message for entry in posted_cards.entries_of(story))}
            if story.newest_card and story.newest_card.message not in done:
                # It mentions nobody, since it may be in a private thread.
                await self.edit(story.newest_card, self.card(story))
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

    async def read(self, look: Callable[[Transaction], T], *, long: bool = False) -> T:
        """Run work that only reads, in this call's game."""
        return await self.session.read(self.call, look, long=long)

    async def fail(self, error: BaseException) -> None:
        """Tell the person about an error. This is the one place where errors become messages."""
        if isinstance(error, Replayed):
            return
        if not isinstance(error, Refusal):
            _logger.error("Interaction %s failed", self.call.interaction, exc_info=error)
        try:
            await self.send(reply.notice(str(error) if isinstance(error, Refusal) else _APOLOGY))
        except UNDELIVERED as undelivered:
            _logger.warning(
                "Could not answer interaction %s: %s", self.call.interaction, undelivered
            )

    async def _saved_unshown(self, played: Played, error: Exception) -> None:
        _logger.warning("Could not show interaction %s: %s", self.call.interaction, error)
        root = played.story.root
        show = Button("Show it", ids.make("show", root.number, root.at), ButtonStyle.PRIMARY)
        saved = f"That is saved as #{root.number}, but Discord wouldn't let me show it."
        with suppress(*UNDELIVERED):
            await self.send(Reply(saved, buttons=[show], private=True))

    async def refresh_others(self, played: Played, skip: int | None = None) -> None:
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
