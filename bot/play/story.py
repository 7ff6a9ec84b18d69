"""A roll and everything that has happened to it since."""

from dataclasses import dataclass
from sqlite3 import Connection
from typing import TypeVar

from bot.store import log
from bot.store.entry import Audience, Entry

F = TypeVar("F")


@dataclass
class Story:
    """A root entry and its steps, oldest first. One message shows one story."""

    entries: list[Entry]

    @classmethod
    def load(cls, db: Connection, game: int, root: int) -> "Story | None":
        first = log.get(db, game, root)
        return cls([first, *log.steps(db, game, root)]) if first else None

    @property
    def root(self) -> Entry:
        return self.entries[0]

    @property
    def revision(self) -> int:
        return self.entries[-1].number

    @property
    def standing(self) -> list[Entry]:
        return [entry for entry in self.entries if not entry.void]

    @property
    def audience(self) -> Audience:
        """What all of this story's readers may see."""
        return Audience(self.root.private_thread, self.root.secret_to)

    def last(self, kind: type[F]) -> F | None:
        """The latest fact of a type that has not been voided."""
        for entry in reversed(self.entries):
            if isinstance(entry.fact, kind) and not entry.void:
                return entry.fact
        return None
