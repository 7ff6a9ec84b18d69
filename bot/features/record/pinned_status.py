"""Pin, on /status: one card for each game, which edits itself soon after the game changes."""

import asyncio
import logging
from collections.abc import Callable
from contextlib import suppress
from functools import partial

import discord

from bot import text
from bot.discord_io import messages
from bot.discord_io.context import InteractionContext
from bot.discord_io.responder import UNDELIVERED
from bot.engine.context import Call
from bot.engine.reply import Reply
from bot.engine.session import Session
from bot.engine.stories import Transaction
from bot.errors import Refusal
from bot.features.record import pinned_cards, status_page
from bot.features.record.pinned_cards import PinnedCard
from bot.store.values import Person

# Changes that come within this long of the first share one edit.
BURST_SECONDS = 10
_RETRY_SECONDS = 600
_logger = logging.getLogger(__name__)
_NOT_PINNED = (
    "That card now keeps itself up to date, but Discord wouldn't let me pin it. Pin it yourself, "
    "or give me Pin Messages here."
)


class PinnedStatus:
    """Keeps the pinned cards true. Play never waits for it."""

    def __init__(self, client: discord.Client, session: Session) -> None:
        self._client, self._session = client, session
        self._timers: dict[int, asyncio.TimerHandle] = {}
        self._edits: dict[int, asyncio.Task[None]] = {}

    async def start(self) -> None:
        """Catch up with any change that a restart came too soon after."""
        for game in await self._session.db.read(pinned_cards.games):
            self._schedule(game)

    def stop(self) -> None:
        """Drop the edits that are due. The next start makes them."""
        for timer in self._timers.values():
            timer.cancel()
        for edit in self._edits.values():
            edit.cancel()

    def watch(self, tx: Transaction) -> Callable[[], None] | None:
        """Plan an edit after a change to a game with a card, as one of `Session.watchers`."""
        return partial(self._schedule, tx.game) if pinned_cards.find(tx.db, tx.game) else None

    async def pin(self, ctx: InteractionContext, arguments: list[str]) -> None:
        """Make the card that was pressed the game's pinned one."""
        clicked = ctx.interaction.message
        assert clicked
        earlier, shown = await ctx.session.write(ctx.call, partial(_claim, str(clicked.id)))
        await ctx.update(shown)
        if earlier and earlier.message != str(clicked.id):
            with suppress(*UNDELIVERED):
                await self._message(earlier).edit(content="A newer card is pinned.", view=None)
                await self._message(earlier).unpin()
        try:
            await clicked.pin()
        except UNDELIVERED:
            await ctx.send(Reply(_NOT_PINNED, private=True))

    async def unpin(self, ctx: InteractionContext, arguments: list[str]) -> None:
        """Make the pinned card an ordinary one again. Nobody can delete it in a DM."""
        clicked = ctx.interaction.message
        assert clicked

        def release(tx: Transaction) -> Reply:
            tx.require_narrator("unpin the status")
            pinned_cards.remove(tx.db, str(clicked.id))
            return status_page.show(tx)

        await ctx.update(await ctx.session.write(ctx.call, release))
        with suppress(*UNDELIVERED):
            await clicked.unpin()

    def _schedule(self, game: int, seconds: int = BURST_SECONDS) -> None:
        loop, timer = asyncio.get_running_loop(), self._timers.get(game)
        if timer and timer.when() <= loop.time() + seconds:
            return
        if timer:
            timer.cancel()
        self._timers[game] = loop.call_later(seconds, self._begin_edit, game)

    def _begin_edit(self, game: int) -> None:
        del self._timers[game]
        if game in self._edits:
            # Discord is making the last one wait.
            self._schedule(game)
        else:
            self._edits[game] = asyncio.create_task(self._edit(game))
            self._edits[game].add_done_callback(lambda _: self._edits.pop(game))

    async def _edit(self, game: int) -> None:
        db = self._session.db
        if not (card := await db.read(lambda db: pinned_cards.find(db, game))):
            return
        call = Call(0, Person("0", ""), 0, card.place, card.parent)
        shown = await self._session.read(call, partial(_draw, card))
        try:
            # Even an edit that changed nothing would show that something secret had happened.
            if shown and (digest := _digest(shown)) != card.shown:
                await self._message(card).edit(**messages.as_edit(shown))
                await db.write(lambda db: pinned_cards.note_shown(db, card.message, digest))
        except discord.NotFound:
            shown = None
        except (Refusal, *UNDELIVERED) as error:
            _logger.info("Could not edit pinned card %s: %s", card.message, error)
            # After a plain refusal, as in an archived thread, the next change tries again.
            if getattr(error, "status", 500) >= 429:
                self._schedule(game, _RETRY_SECONDS)
        if not shown:
            await db.write(lambda db: pinned_cards.remove(db, card.message))

    def _message(self, card: PinnedCard) -> discord.PartialMessage:
        channel = self._client.get_partial_messageable(int(card.channel))
        return channel.get_partial_message(int(card.message))


def _claim(message: str, tx: Transaction) -> tuple[PinnedCard | None, Reply]:
    tx.require_narrator("pin the status")
    call = tx.call
    if not call.can_post:
        raise Refusal("I am not a member here, so I can't keep a card up to date. Use Refresh.")
    if tx.channel_audience.thread:
        raise Refusal("The pinned card is the whole game's, so pin it outside this private thread.")
    tx.create_game()
    earlier, shown = pinned_cards.find(tx.db, tx.game), status_page.show(tx, pinned=True)
    where = call.place.guild, call.place.channel, call.parent
    pinned_cards.save(tx.db, PinnedCard(tx.game, *where, message, _digest(shown)))
    return earlier, shown


def _draw(card: PinnedCard, tx: Transaction) -> Reply | None:
    """Draw a card afresh, unless its channel has left the game."""
    return status_page.show(tx, pinned=True) if tx.game == card.game else None


def _digest(shown: Reply) -> str:
    return text.tag(repr(shown.embed))
