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
from bot.discord_io.posted_cards import message_at
from bot.discord_io.responder import UNDELIVERED
from bot.engine.context import Call
from bot.engine.reply import Reply
from bot.engine.session import Session
from bot.engine.stories import Transaction
from bot.errors import Refusal
from bot.features.game import permissions
from bot.features.record import pinned_cards, status_page
from bot.features.record.pinned_cards import PinnedCard
from bot.store.values import Person

# Changes that come within this long of the first share one edit.
BURST_SECONDS = 10
_RETRY_SECONDS = 600
_logger = logging.getLogger(__name__)
_NOT_PINNED = (
    "That card now keeps itself up to date, but Discord wouldn't let me pin it. Pin it yourself, "
    "or allow me Pin Messages under Edit Channel, then Permissions."
)


class _GameGone(Exception):
    """A card's game has been erased, or its channel has left that game."""


class PinnedStatus:
    """Keeps the pinned cards true. Play never waits for it."""

    def __init__(self, client: discord.Client, session: Session) -> None:
        self._client, self._session = client, session
        # By message.
        self._timers: dict[str, asyncio.TimerHandle] = {}
        self._edits: dict[str, asyncio.Task[None]] = {}

    async def check_all(self) -> None:
        """Plan to look at every card, after a restart or a change that no transaction made."""
        for card in await self._session.db.read(pinned_cards.every):
            self._schedule(card)

    def stop(self) -> None:
        """Drop the edits that are due. The next start makes them."""
        for timer in self._timers.values():
            timer.cancel()
        for edit in self._edits.values():
            edit.cancel()

    def watch(self, tx: Transaction) -> Callable[[], None] | None:
        """Plan an edit after a change to a game with a card, as one of `Session.watchers`."""
        card = pinned_cards.find(tx.db, tx.game)
        return partial(self._schedule, card) if card else None

    async def pin(self, ctx: InteractionContext, arguments: list[str]) -> None:
        """Make the card that was pressed the game's pinned one."""
        clicked = ctx.interaction.message
        assert clicked
        earlier, shown = await ctx.session.write(ctx.call, partial(_claim, str(clicked.id)))
        await ctx.update(shown)
        if earlier and earlier.message != str(clicked.id):
            await self._retire(earlier)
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

    def _schedule(self, card: PinnedCard, seconds: int = BURST_SECONDS) -> None:
        loop, timer = asyncio.get_running_loop(), self._timers.get(card.message)
        if timer and timer.when() <= loop.time() + seconds:
            return
        if timer:
            timer.cancel()
        self._timers[card.message] = loop.call_later(seconds, self._begin_edit, card)

    def _begin_edit(self, card: PinnedCard) -> None:
        del self._timers[card.message]
        if card.message in self._edits:
            # Discord is making the last one wait.
            self._schedule(card)
        else:
            edit = self._edits[card.message] = asyncio.create_task(self._edit(card))
            edit.add_done_callback(lambda _: self._edits.pop(card.message))

    async def _edit(self, card: PinnedCard) -> None:
        db, call = self._session.db, Call(0, Person("0", ""), 0, card.place, card.parent)
        try:
            shown = await self._session.read(call, partial(_draw_if_changed, card))
            if shown:
                await message_at(self._client, card.place).edit(**messages.as_edit(shown))
                await db.write(partial(pinned_cards.record_shown, card.message, _digest(shown)))
        except (_GameGone, discord.NotFound) as ended:
            await db.write(lambda db: pinned_cards.remove(db, card.message))
            if isinstance(ended, _GameGone):
                await self._retire(card)
        except (Refusal, *UNDELIVERED) as error:
            _logger.info("Could not edit pinned card %s: %s", card.message, error)
            # After a plain refusal, as in an archived thread, the next change tries again.
            if getattr(error, "status", 500) >= 429:
                self._schedule(card, _RETRY_SECONDS)

    async def _retire(self, card: PinnedCard) -> None:
        message, over = message_at(self._client, card.place), Reply("This status is out of date.")
        with suppress(*UNDELIVERED):
            await message.edit(**messages.as_edit(over))
            await message.unpin()


def _claim(message: str, tx: Transaction) -> tuple[PinnedCard | None, Reply]:
    tx.require_narrator("pin the status")
    call = tx.call
    if not call.can_post or call.is_shut_out:
        raise Refusal(permissions.advice(call.missing_permissions) or permissions.NOT_A_MEMBER)
    if tx.channel_audience.thread:
        raise Refusal("The pinned card is the whole game's, so pin it outside this private thread.")
    tx.create_game()
    earlier, shown = pinned_cards.find(tx.db, tx.game), status_page.show(tx, pinned=True)
    where = call.place.guild, call.place.channel, call.parent
    pinned_cards.save(tx.db, PinnedCard(tx.game, *where, message, _digest(shown)))
    return earlier, shown


def _draw_if_changed(card: PinnedCard, tx: Transaction) -> Reply | None:
    now = pinned_cards.find(tx.db, tx.game)
    if now and now.message == card.message:
        shown = status_page.show(tx, pinned=True)
        # Even an edit that changed nothing would show that something secret had happened.
        return shown if _digest(shown) != now.shown else None
    if tx.game != card.game:
        raise _GameGone
    return None


def _digest(shown: Reply) -> str:
    return text.tag(repr(shown.embed))
