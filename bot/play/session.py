"""Takes turns against the database."""

import asyncio
from collections.abc import Callable
from dataclasses import dataclass, field
from sqlite3 import Connection
from typing import TypeVar

from bot.play import moves
from bot.play.story import Story
from bot.play.turn import Call, Turn
from bot.rules.dice import Roller
from bot.store import log, waiting
from bot.store.database import Database
from bot.store.entry import Entry

T = TypeVar("T")


@dataclass(frozen=True)
class Played:
    """A story after a turn. `pings` are the users who have just become due to act."""

    game: int
    story: Story
    written: list[Entry]
    public: bool
    pings: tuple[str, ...] = ()
    note: str = ""


@dataclass(frozen=True)
class Session:
    """The database and the dice."""

    db: Database
    roll: Roller
    # An import is held in memory whole, so they take turns.
    importing: asyncio.Lock = field(default_factory=asyncio.Lock)

    async def play(self, call: Call, act: Callable[[Turn], Story]) -> Played:
        """Returns once what was played is on disk."""
        return await self.write(call, lambda turn: _finish(turn, act(turn)))

    async def write(self, call: Call, work: Callable[[Turn], T]) -> T:
        return await self.db.write(lambda db: work(Turn(db, call, self.roll)))

    async def read(self, call: Call, look: Callable[[Turn], T], *, long: bool = False) -> T:
        read = self.db.read_long if long else self.db.read
        return await read(lambda db: look(Turn(db, call, self.roll)))

    def link(self, played: Played, message: int) -> None:
        """Note which message shows the entries that were just written."""
        game, first, last = played.game, played.written[0].number, played.written[-1].number

        def store(db: Connection) -> None:
            log.link(db, game, first, last, str(message))

        self.db.write_later(store)


def _finish(turn: Turn, story: Story) -> Played:
    root = story.root
    due: set[str] = set()
    if turn.written:
        now = moves.waits(story)
        is_new = turn.written[0].number == root.number
        before = set() if is_new else waiting.users(turn.db, turn.game, root.number)
        due = now - before
        waiting.update(turn.db, turn.game, root.number, add=due, drop=before - now)
    public = turn.here.sees(root)
    pings = tuple(sorted(due - {turn.person.id})) if public else ()
    return Played(turn.game, story, turn.written, public, pings, turn.note)
