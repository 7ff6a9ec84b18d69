import asyncio
import os
import re
import signal
import sys
from pathlib import Path

import pytest

from bot.errors import Refusal
from bot.worker import process
from tests.support import jobs

linux = pytest.mark.skipif(sys.platform != "linux", reason="reads /proc, or needs Linux's limits")


async def run(function, *args, who=1, long=False):
    async with process.take_turn(who, "Reading that file", long=long) as worker:
        return await worker.run(function, *args)


async def until(condition):
    async with asyncio.timeout(60):
        while not (found := condition()):
            await asyncio.sleep(0.01)
    return found


async def started(path):
    return int(await until(lambda: path.exists() and path.read_text()))


def gone(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().rpartition(") ")[2][0] == "Z"
    except (FileNotFoundError, ProcessLookupError):
        return True


async def test_a_job_runs_elsewhere_without_the_token(monkeypatch):
    monkeypatch.setenv("DISCORD_TOKEN", "token")
    assert await run(os.getpid) != os.getpid()
    assert await run(os.getenv, "DISCORD_TOKEN") is None
    assert await run(bytes.upper, b"a" * 2**22) == b"A" * 2**22


async def test_errors_come_back_as_themselves():
    with pytest.raises(Refusal) as refused:
        await run(jobs.refuse)
    assert str(refused.value) == "No."
    with pytest.raises(ZeroDivisionError):
        await run(divmod, 1, 0)
    with pytest.raises(Refusal, match="Reading that file was cut off"):
        await run(os._exit, 3)


@linux
async def test_each_limit_is_kept_and_named(monkeypatch):
    with pytest.raises(Refusal, match="needs over 180 MiB of memory"):
        await run(bytearray, 2**28)
    monkeypatch.setattr(process, "QUICK_SECONDS", 1)
    with pytest.raises(Refusal, match="takes over 1 seconds"):
        await run(re.fullmatch, "(a+)+", "a" * 99 + "b")


@linux
async def test_cancelling_ends_the_child(tmp_path):
    long = asyncio.create_task(run(jobs.spin, tmp_path / "pid", long=True))
    pid = await started(tmp_path / "pid")
    long.cancel()
    await until(lambda: gone(pid))


@linux
async def test_the_child_ends_when_the_bot_is_killed(tmp_path):
    bot = await asyncio.create_subprocess_exec(
        sys.executable, "-m", "tests.support.jobs", tmp_path / "pid", cwd=Path(__file__).parents[2]
    )
    pid = await started(tmp_path / "pid")
    bot.send_signal(signal.SIGKILL)
    await bot.wait()
    await until(lambda: gone(pid))


async def test_one_person_can_neither_fill_the_line_nor_go_twice_before_another():
    order, go = [], asyncio.Event()

    async def job(who):
        async with process.take_turn(who, "It"):
            await go.wait()
            order.append(who)

    tasks = [asyncio.create_task(job(who)) for who in "aaaab"]
    with pytest.raises(Refusal, match="3 files of yours"):
        await tasks.pop(3)
    go.set()
    await asyncio.gather(*tasks)
    assert order == list("abaa")
