"""Numbers that a game keeps count of."""

from typing import Annotated

from msgspec import Meta

from bot import limits
from bot.store.pieces.base import BasePiece
from bot.store.values import Name, Number, Record

Amount = Annotated[int, Meta(ge=0, le=limits.COUNTER)]


class Tally(Record, frozen=True):
    """A counter's value, and the most that it may reach if there is a most."""

    value: Amount
    most: Amount | None = None

    @property
    def is_valid(self) -> bool:
        """Return whether its value is within its most."""
        return self.most is None or self.value <= self.most

    def __str__(self) -> str:
        """Return it as "3/4", or as "3"."""
        return str(self.value) if self.most is None else f"{self.value}/{self.most}"


class Counter(BasePiece, frozen=True):
    """One of the game's own counters. It is as secret as `origin`, the entry that made it."""

    name: Name
    origin: Number
    tally: Tally

    @property
    def identity(self) -> str:
        """Return the entry that made it."""
        return str(self.origin)
