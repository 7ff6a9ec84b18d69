"""Sleeps until the soonest timer in the database, and posts the reminders that are due."""

import asyncio
import logging
from collections.abc import Callable
from functools import partial

import aiohttp
import discord

from bot.discord_io import calls, messages, threads
from bot.discord_io.responder import UNDELIVERED
from bot.engine.session import Session
from bot.engine.stories import Transaction
from bot.errors import Refusal
from bot.features.record.reminders import schedule, timers, wait_messages
from bot.features.record.reminders.schedule import DueReminders, Reminder

_logger = logging.getLogger(__name__)
_GAMES_AT_ONCE = 5
_SEND_SECONDS, _STOP_SECONDS = 30, 5
# The loop's clock may not count the time that a machine was suspended.
_LONGEST_SLEEP_MS = 6 * 60 * 60 * 1000
_AFTER_TROUBLE_MS = 10 * 60 * 1000
_OPENING = "A reminder. The game is waiting for:"


class ReminderScheduler:
    """Sends reminders when they are due.

    While no game has a timer it does nothing, and it has a task only while it is sending.
    """

    def __init__(
        self, client: discord.Client, session: Session, clock: Callable[[], float]
    ) -> None:
        self._client, self._session, self._clock = client, session, clock
        self._running = False
        self._sending: asyncio.Task[None] | None = None
        self._sleep: asyncio.TimerHandle | None = None
        self._wake_at: int | None = None

    def start(self) -> None:
        """Start sending. Call it once the bot knows which servers it is in."""
        if not self._running:
            self._running = True
            self._wake()

    async def stop(self) -> None:
        """Stop, giving what has been counted as sent a moment to go out."""
        self._running = False
        if self._sleep:
            self._sleep.cancel()
        if sending := self._sending:
            await asyncio.wait([sending], timeout=_STOP_SECONDS)
            sending.cancel()
            await asyncio.wait([sending])

    def watch(self, tx: Transaction) -> Callable[[], None] | None:
        """Save a game's timer along with whatever it waits for, as one of `Session.watchers`."""
        due = schedule.set_timer(tx)
        return None if due is None else partial(self._wake_by, due)

    def _now(self) -> int:
        return int(self._clock() * 1000)

    def _wake_by(self, due: int) -> None:
        if not self._running or (self._wake_at is not None and self._wake_at <= due):
            return
        if self._sleep:
            self._sleep.cancel()
        self._wake_at, pause = due, min(max(due - self._now(), 0), _LONGEST_SLEEP_MS)
        self._sleep = asyncio.get_running_loop().call_later(pause / 1000, self._wake)

    def _wake(self) -> None:
        self._sleep = self._wake_at = None
        # One that is still sending reads the timers again before it ends.
        if self._sending is None:
            self._sending = asyncio.create_task(self._send_due())

    async def _send_due(self) -> None:
        try:
            while self._running:
                now = self._now()
                soonest = await self._session.db.read(
                    partial(timers.soonest, size=_GAMES_AT_ONCE, now=now)
                )
                # A timer of the loop can go off a moment early.
                if due := [game for game, at in soonest if at <= self._now() + 1000]:
                    await asyncio.gather(*map(self._remind, due))
                    continue
                for _, at in soonest[:1]:
                    self._wake_by(at)
                break
        except Exception as error:
            _logger.error("Reminders are held up", exc_info=error)
            self._wake_by(self._now() + _AFTER_TROUBLE_MS)
        finally:
            self._sending = None

    async def _remind(self, game: int) -> None:
        db, now = self._session.db, self._now()
        try:
            found = await db.read_long(partial(schedule.find_due, self._session.kinds, game, now))
            if self._running and await db.write(partial(schedule.claim, found)):
                await asyncio.gather(
                    *(self._deliver(found, reminder) for reminder in found.reminders)
                )
        except Refusal:
            # The database itself is in trouble.
            raise
        except Exception as error:
            _logger.error("Could not remind in game %s", game, exc_info=error)
            await db.write(lambda db: timers.reset(db, game, now + _LONGEST_SLEEP_MS))

    async def _deliver(self, found: DueReminders, reminder: Reminder) -> None:
        """Send one reminder.

        A refusal uses the reminder up, so no channel is asked more than twice for a wait.
        """
        # Discord bans an address that is refused too often, so don't ask for a sure refusal.
        guild = self._client.get_guild(int(reminder.guild)) if reminder.guild else None
        if reminder.guild and not guild:
            return
        reschedule = partial(schedule.reschedule, found, reminder)
        if guild and calls.is_hidden(guild, int(reminder.channel)):
            # It comes once someone has let the bot in.
            return await self._session.db.write(partial(reschedule, self._now() + found.interval))
        try:
            async with asyncio.timeout(_SEND_SECONDS):
                await self._post(reminder)
        except aiohttp.ClientConnectorError:
            await self._session.db.write(partial(reschedule, self._now() + schedule.RETRY))
        except UNDELIVERED as error:
            _logger.info("Could not remind in channel %s: %s", reminder.channel, error)

    async def _post(self, reminder: Reminder) -> None:
        client, number, outsiders = self._client, int(reminder.channel), set[str]()
        if reminder.guild:
            # An archived thread is not in the cache.
            channel = client.get_channel(number) or await client.fetch_channel(number)
            # If Discord won't say, they were pinged in this thread when the wait began.
            outsiders = await threads.outsiders(channel, reminder.users) or set()
        if users := [user for user in reminder.users if user not in outsiders]:
            shown = wait_messages.ping(_OPENING, users, reminder.waits)
            await client.get_partial_messageable(number).send(**messages.as_new(shown))
