"""Open a database file: check whose it is, then bring it up to date."""

import sqlite3
import time
from collections.abc import Iterator
from contextlib import closing
from glob import escape
from importlib import resources
from pathlib import Path

from bot.errors import HostError
from bot.store import commits, files, upgrades

APPLICATION_ID = int.from_bytes(b"Fate")
BUSY_SECONDS = 5.0
# What the write-ahead log shrinks back to: twice the size at which SQLite checkpoints it.
WAL_BYTES = 8 * 2**20


def migrations() -> list[str]:
    """Return the SQL scripts in order. Script n takes a database from version n - 1 to n."""
    folder = resources.files("bot.store.upgrades") / "scripts"
    scripts = sorted(folder.iterdir(), key=lambda script: script.name)
    return [script.read_text(encoding="utf-8") for script in scripts]


def connect(path: Path, *, writes: bool = True) -> sqlite3.Connection:
    """Open a connection.

    Only one connection at a time may have `writes`, and only it may checkpoint.

    SQLite before 3.51.3 can corrupt a file when one connection checkpoints as another writes.
    """
    db = sqlite3.connect(path, timeout=BUSY_SECONDS, isolation_level=None)
    try:
        db.execute("PRAGMA synchronous = FULL")
        # Or else the savepoints of a shared commit spill into a temporary file.
        db.execute("PRAGMA temp_store = MEMORY")
        # An erased game must not linger in free pages.
        db.execute("PRAGMA secure_delete = ON")
        db.execute(f"PRAGMA journal_size_limit = {WAL_BYTES}")
        if not writes:
            db.execute("PRAGMA query_only = ON")
            db.execute("PRAGMA wal_autocheckpoint = 0")
    except BaseException:
        db.close()
        raise
    return db


def version(db: sqlite3.Connection, path: Path) -> int:
    """Return a file's format version, or refuse a file that this program must not touch."""
    (found,) = db.execute("PRAGMA user_version").fetchone()
    (owner,) = db.execute("PRAGMA application_id").fetchone()
    # Litestream may reach a new file first, and adds tables of its own.
    others = "SELECT 1 FROM sqlite_master WHERE tbl_name NOT GLOB '_litestream_*'"
    if owner != APPLICATION_ID and db.execute(others).fetchone():
        raise HostError(f"{path} is not a fatebot database, so it was left as it is.")
    if found > len(migrations()):
        raise HostError(
            f"{path} was written by a newer fatebot (format {found}, and this one reads up to "
            f"{len(migrations())}), so upgrade fatebot to use it."
        )
    return int(found)


def prepare(path: Path) -> None:
    """Create or upgrade the file, and prove that it can be written."""
    with files.explained(f"Can't use the database {path}", "check DATABASE_PATH"):
        files.create_private(path)
        # Those of an upgrade's backup, or of a restore.
        files.remove_drafts(path.parent, f"{escape(path.name)}.")
        with closing(connect(path)) as db:
            found = version(db, path)
            if 0 < found < len(migrations()):
                files.copy_database(db, path.with_name(f"{path.name}.format-{found}.bak"))
            _use_wal(db)
            _migrate(db, path)


def scratch(path: Path, most_bytes: int) -> sqlite3.Connection:
    """Create a file with the same tables, which need not outlive a crash."""
    db = sqlite3.connect(path, isolation_level=None)
    try:
        for setting in ("journal_mode = OFF", "synchronous = OFF", "page_size = 4096"):
            db.execute(f"PRAGMA {setting}")
        _migrate(db, path)
        db.execute(f"PRAGMA max_page_count = {max(1, most_bytes // 4096)}")
    except BaseException:
        db.close()
        raise
    return db


def _use_wal(db: sqlite3.Connection) -> None:
    # The switch ignores the busy timeout, so it needs a wait of its own.
    deadline = time.monotonic() + BUSY_SECONDS
    while True:
        try:
            db.execute("PRAGMA journal_mode = WAL")
            return
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                raise
            time.sleep(0.05)


def _migrate(db: sqlite3.Connection, path: Path) -> None:
    with commits.transaction(db):
        found = version(db, path)
        for script in migrations()[found:]:
            # executescript would commit by itself, and could leave half a migration.
            for statement in _statements(script):
                db.execute(statement)
        if 0 < found < upgrades.RECORDS_CHANGED_IN:
            upgrades.upgrade_database(db, found)
        db.execute(f"PRAGMA application_id = {APPLICATION_ID}")
        db.execute(f"PRAGMA user_version = {len(migrations())}")


def _statements(script: str) -> Iterator[str]:
    statement = ""
    for line in script.splitlines(keepends=True):
        statement += line
        if sqlite3.complete_statement(statement):
            yield statement
            statement = ""
    yield statement
