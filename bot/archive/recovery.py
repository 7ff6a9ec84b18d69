"""Finishing the imports, erases and forgettings that a crash interrupted."""

from bot.archive import erase, workspace
from bot.archive.forgetting import job as forgetting
from bot.store import bulk
from bot.store.database import Database


async def finish_interrupted_work(db: Database) -> None:
    """Finish what a crash interrupted. Only at start, when no import is under way."""
    workspace.clear(db.path)
    for game in await db.read(bulk.detached):
        await erase.delete_rows(db, game)
    await forgetting.resume(db)
    await db.scrub()
