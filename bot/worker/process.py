"""Run heavy work in a process of its own, so that no game waits for it.

A thread would not do: parsers and patterns hold the interpreter's lock, and can't be stopped.
Each job gets a new process, so the idle bot pays nothing, and all its memory goes back at the end.
"""

import asyncio
import os
import pickle
import signal
import subprocess
import sys
import threading
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass, field
from functools import partial
from typing import Any, Generic, ParamSpec, TypeVar
from weakref import WeakKeyDictionary

from bot.errors import Refusal

P = ParamSpec("P")
T = TypeVar("T")

QUICK_SECONDS, LONG_SECONDS = 10, 300
MEMORY_BYTES = 180 * 2**20
JOBS_EACH, JOBS_IN_LINE = 3, 30
# The limits count time on the processor. This is for a job that hangs, and for Windows.
_CLOCK_SECONDS = 600
_START = (
    "import pickle, sys; sys.path[:] = pickle.load(sys.stdin.buffer); "
    "from bot.worker.child import main; main()"
)


class TooSlow(Refusal):
    """The job used up its time."""


@dataclass
class _Queue:
    """The jobs that wait for a turn.

    A person's jobs wait for each other first, so that nobody can crowd the others out.
    """

    front: asyncio.Lock = field(default_factory=asyncio.Lock)
    waiting: list[str] = field(default_factory=list)
    own: dict[str, asyncio.Lock] = field(default_factory=dict)


_queues: WeakKeyDictionary[asyncio.AbstractEventLoop, _Queue] = WeakKeyDictionary()


@dataclass(frozen=True)
class Worker:
    """The right to run jobs, one after another."""

    what: str
    seconds: int

    async def run(self, function: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> T:
        """Call a module's function in a child, and return its result or raise its error.

        Everything is pickled. The child imports the function's module, so keep that one light.
        """
        job = _Job(self.what, self.seconds, partial(function, *args, **kwargs))
        try:
            return await asyncio.to_thread(job.run)
        finally:
            job.stop()

    async def run_small(self, function: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> T:
        """Run a function in a thread, with no limits, if it is quicker than starting a child."""
        return await asyncio.to_thread(function, *args, **kwargs)


@asynccontextmanager
async def take_turn(who: str | int, what: str, *, long: bool = False) -> AsyncIterator[Worker]:
    """Wait in line on behalf of a user. Download inside, so that those who wait hold no memory.

    `what` begins a refusal, as in "Reading that file".
    """
    who, seconds = str(who), LONG_SECONDS if long else QUICK_SECONDS
    queue = _queues.setdefault(asyncio.get_running_loop(), _Queue())
    if queue.waiting.count(who) >= JOBS_EACH:
        raise Refusal(f"I'm working on {JOBS_EACH} files of yours, the limit. Let them finish.")
    if len(queue.waiting) >= JOBS_IN_LINE:
        raise Refusal(f"{JOBS_IN_LINE} files are waiting, the limit. Try again in a minute.")
    queue.waiting.append(who)
    try:
        async with queue.own.setdefault(who, asyncio.Lock()), queue.front:
            yield Worker(what, seconds)
    finally:
        queue.waiting.remove(who)
        if who not in queue.waiting:
            del queue.own[who]


def run_now(what: str, function: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> T:
    """Run a quick job in a child and block until it ends, without queueing. Use it at start-up."""
    return _Job(what, QUICK_SECONDS, partial(function, *args, **kwargs)).run()


class _Job(Generic[T]):
    """One child process, started and awaited from a thread."""

    def __init__(self, what: str, seconds: int, call: Callable[[], T]) -> None:
        self._what, self._seconds = what, seconds
        self._request = (sys.path, (seconds, MEMORY_BYTES), call)
        self._child: subprocess.Popen[bytes] | None = None
        self._stopped = False

    def stop(self) -> None:
        self._stopped = True
        if self._child:
            self._child.kill()

    def run(self) -> T:
        how, outcome = self._run_child()
        match how:
            case "returned":
                result: T = outcome
                return result
            case "raised":
                raise outcome
            case "memory":
                fault = f"needs over {MEMORY_BYTES // 2**20} MiB of memory, the limit"
            case "time":
                limit = f"takes over {self._seconds} seconds, the limit"
                raise TooSlow(f"{self._what} {limit}. Nothing was changed.")
            case _:
                fault = "was cut off. Try again, and tell whoever hosts the bot if it goes on"
        raise Refusal(f"{self._what} {fault}. Nothing was changed.")

    def _run_child(self) -> tuple[str, Any]:
        alarm = threading.Timer(_CLOCK_SECONDS, self.stop)
        alarm.daemon = True
        # Closing the child's input can fail once it is gone.
        with suppress(BrokenPipeError), _spawn() as child:
            self._child = child
            alarm.start()
            try:
                answer = None if self._stopped else self._ask(child)
            finally:
                alarm.cancel()
                child.kill()
        if answer:
            return answer
        return "time" if self._stopped or _out_of_time(child.returncode) else "lost", None

    def _ask(self, child: "subprocess.Popen[bytes]") -> tuple[str, Any] | None:
        assert child.stdin and child.stdout
        # The input stays open: its end tells the child that the bot has died.
        with suppress(OSError):
            for part in self._request:
                pickle.dump(part, child.stdin, pickle.HIGHEST_PROTOCOL)
            child.stdin.flush()
        try:
            answer: tuple[str, Any] = pickle.load(child.stdout)
        except (EOFError, pickle.UnpicklingError):
            child.wait()
            return None
        return answer


def _spawn() -> "subprocess.Popen[bytes]":
    return subprocess.Popen(
        [sys.executable, "-P", "-c", _START],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        env={name: value for name, value in os.environ.items() if name != "DISCORD_TOKEN"},
        creationflags=getattr(subprocess, "BELOW_NORMAL_PRIORITY_CLASS", 0),
    )


def _out_of_time(status: int) -> bool:
    return sys.platform != "win32" and status == -signal.SIGXCPU
