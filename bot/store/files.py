"""Database files as files: made private, copied whole, and their failures explained."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from bot.errors import HostError


@contextmanager
def explained(problem: str, way_out: str) -> Iterator[None]:
    """Turn a failure of the disk or of SQLite into one sentence."""
    try:
        yield
    except (OSError, sqlite3.Error) as error:
        cause = getattr(error, "strerror", None) or error
        raise HostError(f"{problem} ({cause}); {way_out}.") from error


def create_private(path: Path) -> None:
    """Create a file that only its owner can read, as these files hold secrets."""
    if not path.exists():
        path.parent.mkdir(parents=True, exist_ok=True)
        path.touch(mode=0o600)


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Provide a private file that takes the place of `path` only once it is complete."""
    draft = path.with_name(f".{path.name}.{os.getpid()}.part")
    draft.unlink(missing_ok=True)
    create_private(draft)
    try:
        yield draft
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def remove_drafts(folder: Path, pattern: str) -> None:
    """Delete what a crash left of `replacing`'s files whose names fit a glob pattern."""
    for draft in folder.glob(f".*{pattern}*.part*"):
        draft.unlink(missing_ok=True)


def open_read_only(path: Path) -> sqlite3.Connection:
    """Open an existing database for reading."""
    if not path.is_file():
        raise HostError(f"There is no database at {path}.")
    # Not mode=ro, which can't tidy away the -wal and -shm files that it makes.
    db = sqlite3.connect(f"{path.resolve().as_uri()}?mode=rw", uri=True, isolation_level=None)
    db.execute("PRAGMA query_only = ON")
    return db


def copy_database(source: sqlite3.Connection, path: Path) -> None:
    """Copy one moment of a database to a single file, even while it is being written."""
    with replacing(path) as draft, closing(sqlite3.connect(draft)) as copy:
        source.backup(copy)
        copy.execute("PRAGMA journal_mode = DELETE")


def truncate_wal(db: sqlite3.Connection) -> bool:
    """Checkpoint and truncate the write-ahead log, unless something is reading it."""
    with _impatient(db):
        return not db.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()[0]
    return False


def rebuild(db: sqlite3.Connection) -> bool:
    """Write the file afresh, unless it is locked or the disk is full.

    SQLite overwrites a deleted row, but not always the copy that it left in moving the row earlier.
    """
    with _impatient(db):
        db.execute("VACUUM")
        return True
    return False


def rebuild_large(db: sqlite3.Connection) -> bool:
    """Rebuild the file with the working copy on disk, since it may be larger than the memory."""
    db.execute("PRAGMA temp_store = FILE")
    return rebuild(db)


@contextmanager
def _impatient(db: sqlite3.Connection) -> Iterator[None]:
    """Give up at once on a locked database, since every roll would wait as long as the writer."""
    (usual,) = db.execute("PRAGMA busy_timeout").fetchone()
    db.execute("PRAGMA busy_timeout = 10")
    try:
        with suppress(sqlite3.OperationalError):
            yield
    finally:
        db.execute(f"PRAGMA busy_timeout = {usual}")


def faults(db: sqlite3.Connection) -> list[str]:
    """Return the first few faults that SQLite's integrity check finds."""
    return [row for (row,) in db.execute("PRAGMA integrity_check(5)") if row != "ok"]


def lock(path: Path) -> sqlite3.Connection:
    """Claim a database until the result is closed or the process ends, however it ends."""
    real = path.resolve()
    lock_file = real.with_name(f"{real.name}.lock")
    with explained(f"Can't use the database {path}", "check DATABASE_PATH"):
        create_private(lock_file)
        held = sqlite3.connect(lock_file, timeout=0, isolation_level=None)
        try:
            held.execute("PRAGMA journal_mode = OFF")
            held.execute("BEGIN EXCLUSIVE")
        except sqlite3.Error as error:
            held.close()
            if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
                raise HostError(f"Another fatebot is running on {path}; stop it first.") from None
            raise
    return held
