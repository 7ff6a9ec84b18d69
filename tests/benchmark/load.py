"""Ways to load a running bot, and what to read from it."""

import asyncio
import copy
import itertools
import re
import sys
import time
from contextlib import asynccontextmanager
from pathlib import Path
from statistics import median

from tests.wire.process import running
from tests.wire.server import FIRST_SERVER, LocalDiscord

ROLLS = {
    "fate": {"question": "Is the door locked?", "odds": "Likely"},
    "roll4df": {"skill": "Good", "diff": "Fair"},
}
NOTHING = (sys.executable, str(Path(__file__).with_name("nothing.py")))
# Enough users that none meets the flood limit.
_users = itertools.cycle(range(100, 5_100))


class Target:
    """One bot, with a Discord of its own."""

    def __init__(self, discord, bot):
        self.discord, self.bot = discord, bot

    async def send(self, name, server=0, **options):
        options = {"user": next(_users), **ROLLS.get(name, {}), **options}
        return await self.discord.command(name, server=FIRST_SERVER + server, **options)

    async def finish(self, asked):
        """Seconds from the gateway event to the answer. A refusal is no answer."""
        seconds = await asked.answer - asked.sent
        last = asked.messages[-1]
        assert last["embeds"] or last["content"] == "ok" or asked.files, asked.text
        del self.discord.asked[asked.payload["id"]]
        return seconds

    async def time(self, name, **options):
        return await self.finish(await self.send(name, **options))

    async def back_to_back(self, name, commands):
        return median([await self.time(name) for _ in range(commands)])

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

    async def rolls_during(self, work):
        """How long the work takes, and the median and slowest roll in another server meanwhile."""
        task, rolls = asyncio.ensure_future(work), []
        while not task.done():
            rolls.append(await self.time("fate", server=1))
        return task.result(), median(rolls), max(rolls)

    def megabytes(self, field="VmRSS"):
        status = Path(f"/proc/{self.bot.process.pid}/status").read_text()
        return int(re.search(rf"{field}:\s+(\d+)", status)[1]) / 1024


@asynccontextmanager
async def target(folder, servers, **options):
    folder.mkdir(exist_ok=True)
    async with (
        LocalDiscord(servers) as discord,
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
