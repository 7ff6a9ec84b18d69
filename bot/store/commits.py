"""What runs on the database's threads: transactions that are kept short, and their failures."""

import sqlite3
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, TypeVar

from bot.errors import Refusal
from bot.store import files

T = TypeVar("T")
Work = Callable[[sqlite3.Connection], T]
Outcome = tuple[Any, Exception | None]

# A shared commit takes on no more work after this long, and nor does a turn of long work.
BATCH_SECONDS, STEP_SECONDS = 0.025, 0.005
_QUICK_REBUILD_BYTES = 8 * 2**20
_TROUBLE = {
    sqlite3.SQLITE_BUSY: "The bot's database is busy",
    sqlite3.SQLITE_FULL: "The bot's disk is full",
    sqlite3.SQLITE_IOERR: "The bot's disk is full or failing",
}


@contextmanager
def transaction(db: sqlite3.Connection, *, writes: bool = True) -> Iterator[None]:
    """Run a block in one transaction, which is rolled back if the block raises."""
    with db:
        db.execute("BEGIN IMMEDIATE" if writes else "BEGIN")
        yield


def commit(
    later: list[Work[None]], works: list[Work[Any]], db: sqlite3.Connection
) -> list[Outcome]:
    """Run as many of the works as fit one batch's time, in one commit."""
    with transaction(db):
        for work in later:
            work(db)
        outcomes, deadline = [], time.perf_counter() + BATCH_SECONDS
        for work in works:
            outcomes.append(_attempt(work, db))
            if time.perf_counter() > deadline:
                break
        return outcomes


def advance(steps: Iterator[object]) -> bool:
    """Take a few steps, and say whether any may be left."""
    deadline = time.perf_counter() + STEP_SECONDS
    return any(time.perf_counter() > deadline for _ in steps)


def _attempt(work: Work[Any], db: sqlite3.Connection) -> Outcome:
    db.execute("SAVEPOINT work")
    try:
        result = work(db)
        # Or else each keeps its copies of the pages in memory until the commit.
        db.execute("RELEASE work")
        return result, None
    except Exception as error:
        # After a disk error SQLite may have dropped the others' work too.
        if not db.in_transaction:
            raise
        db.execute("ROLLBACK TO work")
        return None, explain(error)


def snapshot(work: Work[T], db: sqlite3.Connection) -> T:
    """Run reading work on one moment of the database."""
    with transaction(db, writes=False):
        return work(db)


def rebuild_if_quick(db: sqlite3.Connection) -> None:
    """Rebuild the file if it is small. A larger file would hold up the rolls."""
    (size,) = db.execute(
        "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size"
    ).fetchone()
    if size <= _QUICK_REBUILD_BYTES:
        files.rebuild(db)


def explain(error: Exception) -> Exception:
    """Turn a failure of the disk or a lock into a refusal, and return any other error as it is."""
    trouble = _TROUBLE.get(getattr(error, "sqlite_errorcode", 0) & 0xFF)
    if not trouble:
        return error
    return Refusal(
        f"{trouble}, so nothing was rolled or changed. Try again in a moment, "
        "and tell whoever hosts the bot if it goes on."
    )
