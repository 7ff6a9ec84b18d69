"""Runs transactions against the database."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from sqlite3 import Connection
from typing import TypeVar

from bot.engine import gm_pings
from bot.engine.context import Call
from bot.engine.stories import Registry, Story, Transaction
from bot.rules.dice import Roller
from bot.store import log, mentions, wait_index
from bot.store.database import Database
from bot.store.entry import Entry

T = TypeVar("T")

_BATCH = 1_000


@dataclass(frozen=True)
class Played:
    """A story after a transaction. `pings` are the users who have just become due to act."""

    game: int
    story: Story
    written: list[Entry]
    public: bool
    pings: tuple[str, ...] = ()
    note: str = ""
    # The other stories that it wrote to.
    others: tuple[Story, ...] = ()
    withheld: str = ""
    # Those of `pings` who are told only because they are GMs.
    gm_pings: tuple[str, ...] = ()


@dataclass(frozen=True)
class Session:
    """The database, the dice and the kinds of story."""

    db: Database
    roll: Roller
    kinds: Registry
    # Each is called at the end of every write, and may return what to do once that is on disk.
    watchers: list[Callable[[Transaction], Callable[[], None] | None]] = field(default_factory=list)

    async def play(self, call: Call, act: Callable[[Transaction], Story]) -> Played:
        """Act on a story in one transaction, and return once that is on disk."""
        played = await self.write(call, lambda tx: _finish(tx, act(tx)))
        if any(entry.fact.erases for entry in played.written):
            await self.db.truncate_wal()
        return played

    async def write(self, call: Call, work: Callable[[Transaction], T]) -> T:
        """Run work in one transaction, and return its result once that is on disk."""

        def run(db: Connection) -> tuple[T, list[Callable[[], None] | None]]:
            tx = Transaction(db, call, self.roll, self.kinds)
            result = work(tx)
            tx.check_recorded()
            gm_pings.note_who_acted(tx)
            return result, [watch(tx) for watch in self.watchers]

        result, afterwards = await self.db.write(run)
        for each in filter(None, afterwards):
            each()
        return result

    async def read(self, call: Call, look: Callable[[Transaction], T], *, long: bool = False) -> T:
        """Run work that only reads. With `long`, it gets a connection of its own."""
        read = self.db.read_long if long else self.db.read
        return await read(lambda db: look(Transaction(db, call, self.roll, self.kinds)))

    def save_message_id(self, played: Played, message: int) -> None:
        """Note which message shows the entries that were just written.

        Another story's root is left out, or the message would be taken for that story's card.
        """
        beside = [story for story in played.story.neighbours if story.root in played.written]
        others = {story.root.number for story in played.others if story not in beside}
        shown = [entry.number for entry in played.written if entry.number not in others]
        self.db.write_later(lambda db: log.save_message_id(db, played.game, shown, str(message)))


def _finish(tx: Transaction, story: Story) -> Played:
    due = {user for each in tx.touched.values() for user in _update_waits(tx, each)}
    by_name, gms = gm_pings.whom_to_ping(tx, due)
    pings = tuple(sorted(by_name | gms))
    others = tuple(each for each in tx.touched.values() if each is not story)
    for each in (story, *others):
        each.resolve_moves(tx)
    return Played(
        tx.game,
        story,
        tx.written,
        tx.channel_audience.sees(story.root),
        pings,
        mentions.unmarked(tx.note),
        others,
        tx.withheld,
        tuple(gms),
    )


def _update_waits(tx: Transaction, story: Story) -> set[str]:
    """Store whom a story now waits on, and return those who should be pinged here."""
    root, now = story.root.number, story.waits_on
    is_new = root >= tx.written[0].number
    before = set() if is_new else wait_index.users(tx.db, tx.game, root)
    wait_index.update(tx.db, tx.game, root, add=now - before, drop=before - now)
    return now - before if tx.channel_audience.sees(story.root) else set()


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
