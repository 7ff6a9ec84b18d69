"""Runs plain functions against SQLite, each in one hop to a thread and one transaction."""

import asyncio
import logging
import sqlite3
from collections.abc import Awaitable, Callable, Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

import aiosqlite

from bot import internals
from bot.errors import Refusal
from bot.store import commits, files, schema
from bot.store.commits import Work

T = TypeVar("T")
# Long work, which yields wherever it may be committed. It holds no cursor open across a yield.
Steps = Callable[[sqlite3.Connection], Iterator[object]]

_logger = logging.getLogger(__name__)
_LARGEST_BATCH = 64
_LARGE_WAL_BYTES, _LARGE_WAL_SECONDS = 2 * schema.WAL_BYTES, 120
_RETRY_SECONDS, _LONGEST_RETRY_SECONDS = 10, 60
_LATER_SECONDS = 10
_PATIENCE_SECONDS = 0.25
_LONG_READERS = 3


class _Queued(NamedTuple):
    work: Work[Any]
    done: asyncio.Future[Any]


def _connection(path: Path, *, writes: bool = False) -> aiosqlite.Connection:
    return aiosqlite.Connection(partial(schema.connect, path, writes=writes), iter_chunk_size=64)


class Database:
    """One writer, whose waiting work shares a commit, and readers that never hold it up."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._writer = _connection(path, writes=True)
        self._reader = _connection(path)
        self._long_readers = asyncio.Semaphore(_LONG_READERS)
        self._queue: list[_Queued] = []
        self._writing: asyncio.Task[None] | None = None
        self._later: list[Work[None]] = []
        self._timer: asyncio.TimerHandle | None = None
        self._rebuilding = asyncio.Lock()
        self._retries: set[asyncio.Task[None]] = set()
        self._open = self._scrubbing = False

    async def open(self) -> None:
        """Create or upgrade the file, and connect to it."""
        await asyncio.to_thread(schema.prepare, self.path)
        self._open = True
        await self._writer
        await self._reader

    async def close(self) -> None:
        """Finish the waiting writes, and disconnect."""
        if not self._open:
            return
        self._open = False
        for retry in self._retries:
            retry.cancel()
        await self._start_writing()
        await self._reader.close()
        await self._writer.close()

    async def write(self, work: Work[T]) -> T:
        """Run work in a transaction, and return once it is on disk.

        If it raises, nothing that it did is kept.

        """
        done: asyncio.Future[T] = asyncio.get_running_loop().create_future()
        self._queue.append(_Queued(work, done))
        self._start_writing()
        return await done

    async def write_in_steps(
        self, steps: Steps, between: Callable[[], Awaitable[None]] | None = None
    ) -> None:
        """Run long work in many short transactions. If it raises, the earlier ones are kept."""
        begun = await self.write(steps)
        patience = _LARGE_WAL_SECONDS / _PATIENCE_SECONDS
        while await self.write(lambda _: commits.advance(begun)):
            if between:
                await between()
            # While a long read keeps the WAL from emptying, don't pile up one long checkpoint.
            while patience and self._wal_is_large() and not await self._try_truncate_wal():
                patience -= 1
                await asyncio.sleep(_PATIENCE_SECONDS)

    async def delete_in_steps(self, steps: Steps) -> bool:
        """Run long work that deletes, then scrub the file, and return whether that is done.

        If the disk is full or locked, it returns False and goes on trying in the background.
        """

        async def attempt() -> bool:
            try:
                await self.write_in_steps(steps)
            except Refusal as refusal:
                _logger.warning("Will try again to finish deleting. %s", refusal)
                return False
            await self.scrub()
            return True

        return await self._keep_trying(attempt)

    async def _keep_trying(self, job: Callable[[], Awaitable[bool]]) -> bool:
        """Run a job, and return whether it worked.

        If it didn't, it is run again in the background until it does, or the database closes.
        """
        if await job():
            return True

        async def retry() -> None:
            pause = _RETRY_SECONDS
            await asyncio.sleep(pause)
            while not await job():
                pause = min(2 * pause, _LONGEST_RETRY_SECONDS)
                await asyncio.sleep(pause)

        if self._open:
            task = asyncio.create_task(retry())
            self._retries.add(task)
            task.add_done_callback(self._retries.discard)
        return False

    def write_later(self, work: Work[None]) -> None:
        """Queue work that is not worth a commit of its own. A crash can lose it."""
        self._later.append(work)
        if self._timer is None and self._open:
            loop = asyncio.get_running_loop()
            self._timer = loop.call_later(_LATER_SECONDS, self._start_writing)

    async def read(self, work: Work[T]) -> T:
        """Run short reading work on one moment of the database."""
        await self._catch_up()
        return await internals.run(self._reader, partial(commits.snapshot, work))

    async def read_long(self, work: Work[T]) -> T:
        """Run reading work that goes through a whole game, on a connection of its own."""
        await self._catch_up()
        async with self._long_readers, _connection(self.path) as reader:
            return await internals.run(reader, partial(commits.snapshot, work))

    async def scrub(self) -> None:
        """Clear away deleted rows: rebuild the file if that is quick, and truncate the WAL."""
        # One at a time, so that rolls are saved in between.
        async with self._rebuilding:
            await internals.run(self._writer, commits.rebuild_if_quick)
        await self.truncate_wal()

    async def truncate_wal(self) -> None:
        """Empty the write-ahead log of its copies of deleted rows, now or once nothing reads it."""
        # One series of tries serves all who ask. Under Litestream it may never end.
        if not await self._try_truncate_wal() and not self._scrubbing:
            self._scrubbing = True
            await self._keep_trying(self._scrub_again)

    async def _scrub_again(self) -> bool:
        self._scrubbing = not await self._try_truncate_wal()
        return not self._scrubbing

    async def _try_truncate_wal(self) -> bool:
        return await internals.run(self._writer, files.truncate_wal)

    def _wal_is_large(self) -> bool:
        with suppress(OSError):
            return Path(f"{self.path.resolve()}-wal").stat().st_size > _LARGE_WAL_BYTES
        return False

    async def _catch_up(self) -> None:
        if self._later:
            await asyncio.wait([self._start_writing()], timeout=_PATIENCE_SECONDS)

    def _start_writing(self) -> asyncio.Task[None]:
        if self._writing is None or self._writing.done():
            self._writing = asyncio.create_task(self._write_all())
        return self._writing

    async def _write_all(self) -> None:
        while True:
            batch = self._queue[:_LARGEST_BATCH]
            del self._queue[: len(batch)]
            later, self._later = self._later, []
            if self._timer:
                self._timer.cancel()
                self._timer = None
            if not batch and not later:
                return
            outcomes: list[commits.Outcome]
            try:
                works = [queued.work for queued in batch]
                outcomes = await internals.run(self._writer, partial(commits.commit, later, works))
            except Exception as error:
                _logger.error("Could not write to the database: %s", error)
                outcomes = [(None, commits.explain(error)) for _ in batch]
            self._queue[:0] = batch[len(outcomes) :]
            for (_, done), (result, failure) in zip(batch, outcomes, strict=False):
                if done.cancelled():
                    continue
                if failure:
                    done.set_exception(failure)
                else:
                    done.set_result(result)
            if not self._queue:
                return
