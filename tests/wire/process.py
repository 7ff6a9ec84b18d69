"""The installed fatebot command as a real process, able to reach only the local Discord."""

import asyncio
import os
import signal
import sqlite3
import sys
from contextlib import asynccontextmanager, closing
from pathlib import Path

from tests.wire.server import TOKEN

# CI names the command of a wheel that it has installed elsewhere.
FATEBOT = os.environ.get("FATEBOT_UNDER_TEST") or str(Path(sys.executable).with_name("fatebot"))


def environment(port, **settings):
    confined = {
        "PYTHONPATH": str(Path(__file__).with_name("site")),
        "LOCAL_DISCORD_PORT": str(port),
    }
    return {"DISCORD_TOKEN": TOKEN, **settings, **confined}


class Bot:
    def __init__(self, process, folder):
        self.process, self.folder = process, folder
        self._output = asyncio.create_task(process.stdout.read())

    @classmethod
    async def spawn(
        cls, port, folder, command=(FATEBOT,), stdin=asyncio.subprocess.DEVNULL, **settings
    ):
        process = await asyncio.create_subprocess_exec(
            *command,
            cwd=folder,
            env=environment(port, **settings),
            stdin=stdin,
            stdout=asyncio.subprocess.PIPE,
            stderr=asyncio.subprocess.STDOUT,
            start_new_session=True,
        )
        return cls(process, folder)

    async def ended(self):
        """The exit status, and all that it printed."""
        async with asyncio.timeout(30):
            return await self.process.wait(), (await self._output).decode()

    async def stop(self, how=signal.SIGTERM):
        if self.process.returncode is None:
            self.process.send_signal(how)
        return await self.ended()


@asynccontextmanager
async def running(discord, folder, **options):
    discord.ready.clear()
    bot = await Bot.spawn(discord.port, folder, **options)
    try:
        waits = [asyncio.create_task(each) for each in (discord.ready.wait(), bot.process.wait())]
        await asyncio.wait(waits, timeout=60, return_when=asyncio.FIRST_COMPLETED)
        for each in waits:
            each.cancel()
        assert discord.ready.is_set(), await bot.stop(signal.SIGKILL)
        yield bot
    finally:
        await bot.stop(signal.SIGKILL)


def sql(folder, query, *values):
    with closing(sqlite3.connect(Path(folder, "fatebot.db"))) as db:
        return db.execute(query, values).fetchall()
