"""Works out afresh who must act, for games that an older release kept by its own rules."""

from collections.abc import Iterator
from sqlite3 import Connection

from bot.play.engine.stories import Registry, Story
from bot.store import log, wait_index

_BATCH = 1_000


def redo_stale_waits(kinds: Registry, db: Connection) -> None:
    """Work out afresh who must act, in each game that has just been upgraded."""
    for game in wait_index.stale_games(db):
        waits = ((story.root.number, story.waits_on) for story in _stories(db, game, kinds))
        wait_index.replace_all(db, game, waits)


def _stories(db: Connection, game: int, kinds: Registry) -> Iterator[Story]:
    last = 0
    while entries := log.batch(db, game, last, _BATCH):
        for entry in entries:
            if entry.root == entry.number and kinds.begins(entry.fact):
                yield kinds.load(db, game, entry)
        last = entries[-1].number
