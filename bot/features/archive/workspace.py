"""Folders for the files of an import or an export.

They lie beside the database: the temporary folder is often memory, and these hold secrets.
"""

import asyncio
import logging
import shutil
import sqlite3
import tempfile
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from glob import escape
from pathlib import Path

from bot.errors import Refusal
from bot.store.commits import explain

_logger = logging.getLogger(__name__)


@asynccontextmanager
async def folder(database: Path, undone: str) -> AsyncIterator[Path]:
    """Provide a private folder, and remove it afterwards.

    If the disk fails, the refusal says what was left `undone`.
    """
    temporary = None
    try:
        temporary = make_folder(database)
        yield Path(temporary.name)
    except (OSError, sqlite3.Error) as error:
        if isinstance(error, ConnectionError | TimeoutError):
            raise
        if isinstance(error, sqlite3.Error) and explain(error) is error:
            raise
        _logger.error("Could not use the disk beside the database: %s", error)
        raise Refusal(
            f"The bot's disk is full, busy or failing, so {undone}. The game is unharmed. "
            "Try again later, and tell whoever hosts the bot if it goes on."
        ) from None
    finally:
        if temporary:
            await asyncio.to_thread(temporary.cleanup)


def make_folder(database: Path) -> tempfile.TemporaryDirectory[str]:
    """Make a folder that only its owner can read."""
    return tempfile.TemporaryDirectory(
        prefix=_prefix(database), dir=database.parent.resolve(), ignore_cleanup_errors=True
    )


def clear(database: Path) -> None:
    """Remove what a crash left. Only while no import or export is under way."""
    for each in database.parent.glob(f"{escape(_prefix(database))}*"):
        shutil.rmtree(each, ignore_errors=True)


def _prefix(database: Path) -> str:
    return f".{database.name}-work-"
