"""A roll and everything that has happened to it since."""

from dataclasses import dataclass
from typing import TypeVar

from bot.store.entry import Audience, Entry

F = TypeVar("F")


@dataclass
class Story:
    """A root entry and its steps, oldest first. One message shows one story."""

    entries: list[Entry]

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
        return self.root.audience

    def last(self, kind: type[F]) -> F | None:
        """The latest fact of a type that has not been voided."""
        for entry in reversed(self.entries):
            if isinstance(entry.fact, kind) and not entry.void:
                return entry.fact
        return None
