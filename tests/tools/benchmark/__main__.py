"""Print the tables of docs/performance.md: python -m tests.tools.benchmark"""

import argparse
import asyncio
import gc
import os
import platform
import sqlite3
import sys
import tempfile
import time
from contextlib import closing
from functools import partial
from pathlib import Path
from statistics import median

from tests.tools.benchmark.journal import journal
from tests.tools.benchmark.load import NOTHING, PLAIN, ROLLS, in_turn, target
from tests.tools.benchmark.report import heading, missed, ms, row
from tests.tools.benchmark.seed import seed
from tests.tools.benchmark.stalls import stalls


def sync_time(folder):
    """What one durable write costs on this disk. No roll can be quicker."""
    times = []
    with (folder / "probe").open("wb", buffering=0) as probe:
        probe.write(bytes(4096))
        for _ in range(200):
            start = time.perf_counter()
            os.pwrite(probe.fileno(), os.urandom(4096), 0)
            os.fdatasync(probe.fileno())
            times.append(time.perf_counter() - start)
    return median(times)


async def speed(folder):
    heading("With 1,000 servers", "Do-nothing bot", "Plain bot", "fatebot", "To plain", "Target")
    async with (
        target(folder / "nothing", 1000, command=NOTHING) as nothing,
        target(folder / "plain", 1000, command=PLAIN) as plain,
        target(folder / "fatebot", 1000) as fatebot,
    ):
        bots = nothing, plain, fatebot
        rounds = [await in_turn(bots, 300, lambda bot: bot.time("fate")) for _ in range(5)]
        times, ratio = map(median, zip(*rounds, strict=True)), median(c / b for _, b, c in rounds)
        row("`/fate`, idle", *map(ms, times), f"{ratio:.2f}", "at most 1", met=ratio <= 1)
        rates = await in_turn(bots, 5, lambda bot: bot.throughput("fate", 2000))
        cells, ratio = (f"{rate:,.0f}/s" for rate in rates), rates[2] / rates[1]
        row("`/fate`, 100 players", *cells, f"{ratio:.2f}", "at least 0.95", met=ratio >= 0.95)
        both = nothing, fatebot
        a, b = await in_turn(both, 1000, lambda bot: bot.time("roll4df"))
        row("`/roll4df`, idle", ms(a), "", ms(b), "", "")
        a, b = await in_turn(both, 5, lambda bot: bot.throughput("roll4df", 2000))
        row("`/roll4df`, 100 players", f"{a:,.0f}/s", "", f"{b:,.0f}/s", "", "")
        a, b = [max([await bot.burst(1000) for _ in range(3)]) for bot in both]
        row("Burst of 1,000, last acknowledged", ms(a), "", ms(b), "", "under 3 s", met=b < 3)


async def posts(folder):
    heading("Posts, with 1,000 servers", "Compared with", "fatebot", "Ratio", "Target")
    async with (
        target(folder / "nothing", 1000, command=NOTHING) as nothing,
        target(folder / "fatebot", 1000) as fatebot,
    ):
        # It only reads, so any write would be the posts'. The first waits out earlier writes.
        fatebot.probe = "history"
        await fatebot.time("history")
        with closing(sqlite3.connect(folder / "fatebot" / "fatebot.db")) as db:
            version = db.execute("PRAGMA data_version").fetchone()
            a, b = await in_turn((nothing, fatebot), 5, lambda bot: bot.chatter(10_000))
            wrote = db.execute("PRAGMA data_version").fetchone() != version
        cells = f"{ms(a)}, do-nothing bot", f"{ms(b)}, {'with' if wrote else 'no'} write"
        met = b / a <= 1.3 and not wrote
        row("Processor time for 10,000 others", *cells, f"{b / a:.2f}", "at most 1.3", met=met)
        for name, words in (("fate", "Is the door locked? Likely"), ("roll4df", "Good vs Fair")):
            ways = (
                partial(fatebot.time, name),
                partial(fatebot.time_post, f"Fox tries. [[{words}]]"),
            )
            a, b = await in_turn(ways, 1000, lambda way: way())
            cells = f"{ms(a)}, `/{name}`", ms(b), f"{b / a:.2f}", "at most 1"
            row(f"`[[{words}]]`", *cells, met=b / a <= 1)


async def memory(folder):
    heading("Memory with 1,000 servers", "Do-nothing bot", "fatebot", "Ratio", "Target")
    async with (
        target(folder / "nothing", 1000, command=NOTHING) as nothing,
        target(folder / "fatebot", 1000) as fatebot,
    ):
        done = 0
        for commands in (0, 15_000, 30_000):
            for each in (nothing, fatebot):
                for name in ROLLS:
                    await each.throughput(name, (commands - done) // 2)
            done, a, b = commands, nothing.megabytes(), fatebot.megabytes()
            cells = f"{a:.1f} MiB", f"{b:.1f} MiB", f"{b / a:.2f}", "at most 1.3"
            row(f"After {commands:,} commands", *cells, met=b / a <= 1.3)
    async with target(folder / "many", 10_000) as many:
        print(f"\nAt start with 10,000 servers, fatebot takes {many.megabytes():.0f} MiB.")


async def size(folder):
    seed(folder / "small" / "fatebot.db", 1_000, 1_000)
    seed(folder / "large" / "fatebot.db", 100_000, 1_000_000)
    heading("Median", "1,000 entries", "1,000,000 entries", "Ratio", "Target")
    player = {"id": "2", "username": "player", "discriminator": "0", "avatar": None}
    async with target(folder / "small", 3) as small, target(folder / "large", 3) as large:
        first = await (await small.send("history")).answered()
        page, middle = first.messages[0], {small: 500, large: 50_000}
        for label, measure in {
            "History, newest page": lambda each: each.time("history"),
            "History, middle page": lambda each: each.time_page(page, middle[each]),
            "History, oldest page": lambda each: each.time_page(page, 11),
            "History of one kind": lambda each: each.time("history", kind="Chaos"),
            "History of one player": lambda each: each.time("history", player=player),
            "History of both, no match": lambda each: each.time(
                "history", player=player, kind="List"
            ),
            "History of one scene": lambda each: each.time("history", scene="2"),
            "`/pending`": lambda each: each.time("pending"),
            "`/fate`": lambda each: each.time("fate"),
            "`/roll4df`": lambda each: each.time("roll4df"),
        }.items():
            a, b = await in_turn((small, large), 200, measure)
            row(label, ms(a), ms(b), f"{b / a:.2f}", "at most 1.5", met=b / a <= 1.5)
        await long_work(large)
    stored = (folder / "large" / "fatebot.db").stat().st_size
    print(f"The large database is {stored / 2**20:,.0f} MiB.")


async def long_work(large):
    heading("In a game of 100,000 entries", "Takes", "Other rolls, median", "Other rolls, slowest")

    async def measure(label, name, limit=None, **options):
        asked = await large.send(name, **options)
        seen = await large.watch(large.finish(asked))
        met = seen.slowest < 3 and (limit is None or seen.result < limit)
        row(label, ms(seen.result), ms(seen.usual), ms(seen.slowest), met=met)
        return asked, seen.megabytes

    await measure("Search with no match", "history", 3, search="unicorn")
    await measure("`/stats`", "stats", 3)
    exported, writing = await measure("Export as JSON", "game export", format="JSON")
    ((name, data),) = exported.files
    file = large.discord.attachment(name, data)
    _, reading = await measure("Import", "game import", server=2, file=file)
    print(
        f"\nThe export is {len(data) / 2**20:.1f} MiB zipped. The bot and its child peak at "
        f"{writing:.0f} MiB to write it, and at {reading:.0f} MiB to import it."
    )


async def main():
    parts = {part.__name__: part for part in (speed, posts, memory, size, journal, stalls)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=parts)
    parser.add_argument("--folder", help="on the disk to measure (default: the temporary folder)")
    parser.add_argument("--case", default="", help="a pattern for the stalls to try")
    given = parser.parse_args()
    parts["stalls"] = partial(stalls, wanted=given.case)
    # This process is the clock, so its own pauses would count against the bots.
    gc.disable()
    for name in [given.only] if given.only else parts:
        with tempfile.TemporaryDirectory(dir=given.folder) as folder:
            start = time.perf_counter()
            await parts[name](Path(folder))
            print(f"\nThat part took {time.perf_counter() - start:.0f} s.", file=sys.stderr)
            sync = sync_time(Path(folder))
        gc.collect()
    print(
        f"\n{os.cpu_count()} cores, Python {platform.python_version()}, SQLite "
        f"{sqlite3.sqlite_version}, {ms(sync)} to sync 4 KiB."
    )
    print(f"Targets missed: {'; '.join(missed) or 'none'}.")
    return bool(missed)


if __name__ == "__main__":
    raise SystemExit(asyncio.run(main()))
