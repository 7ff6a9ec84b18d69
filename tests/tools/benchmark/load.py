"""Ways to load a running bot, and what to read from it."""

import asyncio
import copy
import itertools
import re
import sys
import time
from contextlib import asynccontextmanager, suppress
from pathlib import Path
from statistics import median
from typing import NamedTuple

from tests.wire.payloads import MESSAGE_CONTENT
from tests.wire.process import running
from tests.wire.server import FIRST_SERVER, LocalDiscord

ROLLS = {
    "fate": {"question": "Is the door locked?", "odds": "Likely"},
    "roll4df": {"skill": "Good", "diff": "Fair"},
}
NOTHING = (sys.executable, str(Path(__file__).with_name("nothing.py")))

PLAIN = (sys.executable, str(Path(__file__).with_name("plain.py")))
# Enough users that none meets the flood limit.
_users = itertools.cycle(range(1_000, 6_000))


class Seen(NamedTuple):
    result: object
    took: float
    usual: float
    slowest: float
    megabytes: float


class Target:
    """One bot, with a Discord of its own."""

    def __init__(self, discord, bot):
        self.discord, self.bot, self.probe = discord, bot, "fate"

    async def send(self, name, /, server=0, **options):
        options = {"user": next(_users), **ROLLS.get(name, {}), **options}
        return await self.discord.command(name, server=FIRST_SERVER + server, **options)

    async def finish(self, asked):
        """Seconds from the gateway event to the answer. A refusal is no answer."""
        seconds = await asked.answer - asked.sent
        last = asked.messages[-1]
        assert last["embeds"] or last["content"] == "ok" or asked.files, asked.text
        # Long work may have more to say, and the rest would fill the memory.
        if not asked.deferred:
            del self.discord.asked[asked.payload["id"]]
        return seconds

    async def time(self, name, **options):
        return await self.finish(await self.send(name, **options))

    async def time_post(self, words):
        return await self.finish(await self.discord.post(words, next(_users)))

    async def chatter(self, count):
        """The processor's seconds for posts that are none of its business, and one command."""
        before = self._processor_time()
        await self.discord.chatter(count)
        await self.time(self.probe)
        return self._processor_time() - before

    def _processor_time(self):
        threads = Path(f"/proc/{self.bot.process.pid}/task").glob("*/schedstat")
        return sum(int(thread.read_text().split()[0]) for thread in threads) / 1e9

    async def time_page(self, page, beyond):
        """Press Older as if paging had reached entry `beyond`."""
        page = copy.deepcopy(page)
        button = page["components"][0]["components"][0]
        button["custom_id"] = re.sub(r"older:\d+", f"older:{beyond}", button["custom_id"])
        return await self.finish(await self.discord.click(page, "Older", next(_users)))

    async def throughput(self, name, commands, players=100):
        """Each player sends the next command as soon as the last is answered."""
        numbers = iter(range(commands))

        async def player():
            for number in numbers:
                await self.time(name, server=number % self.discord.servers)

        start = time.perf_counter()
        await asyncio.gather(*(player() for _ in range(players)))
        return commands / (time.perf_counter() - start)

    async def burst(self, commands):
        """Seconds from the first being sent until the last is acknowledged."""
        names = itertools.cycle(ROLLS)
        sent = [await self.send(next(names), n % self.discord.servers) for n in range(commands)]
        for asked in sent:
            await self.finish(asked)
        return max(asked.acknowledged for asked in sent) - sent[0].sent

    async def paced_roll(self):
        """A roll in server 1. Without the pause, the rolls alone would fill both cores."""
        await asyncio.sleep(0.01)
        return await self.time("fate", server=1)

    async def watch(self, work):
        """How the work goes, and how another server's rolls go meanwhile."""
        start, task, rolls, peak = time.perf_counter(), asyncio.ensure_future(work), [], 0
        # Writing 5 sets the process's high-water mark back to its present size.
        Path(f"/proc/{self.bot.process.pid}/clear_refs").write_text("5")
        while not task.done():
            rolls.append(await self.paced_roll())
            peak = max(peak, self.peak_with_children())
        return Seen(task.result(), time.perf_counter() - start, median(rolls), max(rolls), peak)

    def megabytes(self):
        return _megabytes(self.bot.process.pid, "VmRSS")

    def peak_with_children(self):
        """The sum of each one's own peak, which is never less than the peak of their sum."""
        pid, family = self.bot.process.pid, []
        for children in Path(f"/proc/{pid}/task").glob("*/children"):
            with suppress(OSError):
                # Until a child begins its own program, it reports its parent's memory.
                family += [each for each in children.read_text().split() if not _twins(each, pid)]
        return sum(_megabytes(each, "VmHWM") for each in [pid, *family])


def _twins(*pids):
    return len({Path(f"/proc/{pid}/cmdline").read_bytes() for pid in pids}) == 1


def _megabytes(pid, field):
    try:
        found = re.search(rf"{field}:\s+(\d+)", Path(f"/proc/{pid}/status").read_text())
    except OSError:
        return 0
    return int(found[1]) / 1024 if found else 0


@asynccontextmanager
async def target(folder, servers, **options):
    folder.mkdir(exist_ok=True)
    async with (
        LocalDiscord(servers, MESSAGE_CONTENT) as discord,
        running(discord, folder, BACKUP_KEEP="0", **options) as bot,
    ):
        started = Target(discord, bot)
        await started.time("fate")
        # discord.py waits two seconds for more servers before it calls itself ready.
        await asyncio.sleep(2.5)
        yield started


async def in_turn(targets, times, measure):
    """Medians, taken alternately so that the machine's moods fall on each alike."""
    results = [[await measure(each) for each in targets] for _ in range(times)]
    return [median(column) for column in zip(*results, strict=True)]
