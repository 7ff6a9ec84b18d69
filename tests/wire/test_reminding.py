"""Reminders from a real process, which is killed at the worst moments."""

import asyncio
import signal
import sqlite3
from contextlib import closing

from tests.wire import payloads
from tests.wire.process import running, sql
from tests.wire.server import LocalDiscord, reply


class Listening(LocalDiscord):
    """Takes the bot's own posts, and answers them only once `answering` is set."""

    def __init__(self):
        super().__init__()
        self.posts, self.answering = asyncio.Queue(), asyncio.Event()

    async def _post(self, request):
        body = await request.json()
        self.posts.put_nowait(body)
        await self.answering.wait()
        return reply(payloads.message(self.snowflake(), request.path.split("/")[-2], body))

    async def pinged(self):
        return (await asyncio.wait_for(self.posts.get(), 30))["allowed_mentions"]["users"]


def pass_an_hour(folder):
    with closing(sqlite3.connect(folder / "fatebot.db")) as db, db:
        for table, column in (("entries", "at"), ("reminded", "at"), ("timers", "due")):
            db.execute(f"UPDATE {table} SET {column} = {column} - 3600000")


async def test_kill_9_loses_no_timer_and_doubles_no_reminder(tmp_path):
    async with Listening() as discord:
        async with running(discord, tmp_path):
            await (await discord.command("game set", remind=1)).answered()
            await (await discord.command("roll4df", user=7, skill="0", diff="9")).answered()
        pass_an_hour(tmp_path)
        async with running(discord, tmp_path):
            assert await discord.pinged() == [7]
        assert sql(tmp_path, "SELECT times FROM reminded") == [(1,)]
        pass_an_hour(tmp_path)
        discord.answering.set()
        async with running(discord, tmp_path) as bot:
            assert await discord.pinged() == [7]
            status, output = await bot.stop(signal.SIGTERM)
        assert status == 0 and "ERROR" not in output and discord.posts.empty()
        assert sql(tmp_path, "SELECT times FROM reminded") == [(2,)]
        assert not sql(tmp_path, "SELECT * FROM timers")
