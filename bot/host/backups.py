"""Backing the database up, and restoring it."""

import asyncio
import logging
import os
import sqlite3
from contextlib import closing
from datetime import UTC, date, datetime
from glob import escape
from pathlib import Path

from bot.config import Settings
from bot.errors import HostError
from bot.store import files, schema

_logger = logging.getLogger(__name__)
_CHECK_SECONDS = 3600
_SIDE_FILES = ("", "-wal", "-shm", "-journal")


def backup(database: Path, target: Path) -> None:
    """Copy the database to a new file."""
    if target.exists():
        raise HostError(f"{target} already exists; give the backup a new name.")
    with (
        files.explained(f"Can't back up to {target}", "check the path and the free space"),
        closing(files.open_read_only(database)) as source,
    ):
        files.copy_database(source, target)


def restore(database: Path, source: Path) -> Path | None:
    """Put a backup in the database's place, and return where the old one was kept, if anywhere."""
    if source.resolve() == database.resolve():
        raise HostError(f"{source} is the database itself; name a backup.")
    kept = None
    with (
        closing(files.lock(database)),
        files.explained(f"Can't restore from {source}", "the database was left as it is"),
        closing(files.open_read_only(source)) as saved,
        files.replacing(database) as draft,
    ):
        if not schema.version(saved, source):
            raise HostError(f"{source} is empty, so the database was left as it is.")
        if faults := files.faults(saved):
            raise HostError(f"{source} is damaged ({faults[0]}), so nothing was restored.")
        files.copy_database(saved, draft)
        _hand_over(database, draft)
        # Moved, not copied: it may be too damaged to read, and its WAL belongs with it.
        stamp = f"{datetime.now(UTC):%Y%m%d-%H%M%S-%f}"
        for side in _SIDE_FILES:
            if (old := Path(f"{database}{side}")).exists():
                moved = old.rename(f"{database}.before-restore-{stamp}{side}")
                kept = kept or moved
    return kept


def _hand_over(database: Path, draft: Path) -> None:
    """Give a restored file to the database's owner.

    What root restores must belong to the bot's own user, or the bot could not open it.
    """
    if os.name == "posix" and os.geteuid() == 0:
        owner = (database if database.exists() else database.parent).stat()
        real = database.resolve()
        for path in (draft, real.with_name(f"{real.name}.lock")):
            os.chown(path, owner.st_uid, owner.st_gid, follow_symlinks=False)


def daily_files(settings: Settings) -> list[Path]:
    """Return the daily backups, oldest first."""
    pattern = f"{escape(settings.database.stem)}-daily-????-??-??.db"
    return sorted(settings.backup_dir.glob(pattern))


def rotate(settings: Settings, today: date) -> None:
    """Make today's backup if there is none, and only then drop the oldest."""
    target = settings.backup_dir / f"{settings.database.stem}-daily-{today}.db"
    if not target.exists():
        files.remove_drafts(settings.backup_dir, f"{escape(settings.database.stem)}-daily-")
        backup(settings.database, target)
        _logger.info("Backed up to %s", target)
    for old in daily_files(settings)[: -settings.backup_keep]:
        old.unlink()


async def keep_daily(settings: Settings) -> None:
    """Make each day's backup for as long as the bot runs."""
    while settings.backup_keep:
        try:
            await asyncio.to_thread(rotate, settings, datetime.now(UTC).date())
        except (HostError, OSError, sqlite3.Error) as error:
            _logger.error("The daily backup failed, and will be tried again in an hour: %s", error)
        await asyncio.sleep(_CHECK_SECONDS)
