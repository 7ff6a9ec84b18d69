"""What all pieces share."""

from typing import ClassVar

from bot.store.values import Record
from bot.text import fold


class BasePiece(Record, frozen=True, tag=str.lower):
    """One part of a game's present state.

    Its key is its type and, where a game has many, a slash and its `identity`.
    """

    # Too large for the log. It changes only along with a piece that is logged.
    bulky: ClassVar[bool] = False

    @classmethod
    def key_for(cls, name: str = "") -> str:
        """Return the key of the piece of this type that has this identity."""
        return f"{cls.__name__.lower()}/{fold(name)}" if name else cls.__name__.lower()

    @classmethod
    def is_single(cls) -> bool:
        """Return whether a game has just one piece of this type."""
        return cls.identity is BasePiece.identity

    @property
    def key(self) -> str:
        """Return the key that the piece is stored under."""
        return self.key_for(self.identity)

    @property
    def identity(self) -> str:
        """Return what tells it from a game's others of its type."""
        return ""
