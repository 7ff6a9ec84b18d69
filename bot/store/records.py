"""What all facts share, and what all pieces share. Each feature defines its own."""

import re
from sqlite3 import Connection
from typing import TYPE_CHECKING, ClassVar

from bot.store.values import Name, PieceId, Record, Ref
from bot.text import fold

if TYPE_CHECKING:
    from bot.store.entry import Entry


def _tag(name: str) -> str:
    return re.sub("(?<=.)(?=[A-Z])", "_", name).lower()


class BaseFact(Record, frozen=True, tag=_tag):
    """What happened, in typed fields. Decisions rest on these, and never on an entry's line."""

    # Whether it can be a step of any story, and not only of the kinds that list it.
    anywhere: ClassVar[bool] = False
    # Whether a void can undo it.
    voidable: ClassVar[bool] = True
    # Whether it took words out of the log, whose copies must then leave the disk.
    erases: ClassVar[bool] = False
    # Whether it takes the place of any earlier step of its type, as a new wording does.
    replaces_earlier: ClassVar[bool] = False
    # Whether it ends a prompt that nobody answered.
    closes_unanswered: ClassVar[bool] = False

    def index(self, db: Connection, game: int, entry: "Entry") -> None:
        """Store whatever its own feature looks it up by, as its entry is stored."""

    @property
    def marks(self) -> list[str]:
        """Return what must stand beside its line for the line to be read rightly."""
        return []

    @property
    def prose(self) -> str:
        """Return the narration that it holds, if any, for recaps and the journal."""
        return ""


class BasePiece(Record, frozen=True, tag=str.lower):
    """One part of a game's present state.

    Its key is its type and, where a game has many, a slash and its `identity`.
    """

    # Too large for the log. It changes only along with a piece that is logged.
    bulky: ClassVar[bool] = False
    # Begins the key in place of the type's name, where several types are one sort of thing.
    key_prefix: ClassVar[str] = ""

    @classmethod
    def key_for(cls, identity: str | int = "") -> str:
        """Return the key of the piece of this type that has this identity."""
        prefix = cls.key_prefix or cls.__name__.lower()
        return f"{prefix}/{fold(str(identity))}" if identity != "" else prefix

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

    @property
    def sort_key(self) -> str:
        """Return what pieces of this type are listed in order of."""
        return self.key

    def moves_points(self, after: "BasePiece") -> bool:
        """Return whether a change from this to `after` belongs under /history kind:Points."""
        return False


class NamedPiece(BasePiece, frozen=True):
    """A piece whose name is only a label. A person's sheet and list item have the same id."""

    id: PieceId
    name: Name

    @property
    def identity(self) -> str:
        """Return the id."""
        return str(self.id)

    @property
    def sort_key(self) -> str:
        """Return the name, without case or accents."""
        return fold(self.name)

    @property
    def ref(self) -> Ref:
        """Return a reference to it, under its present name."""
        return Ref(self.id, self.name)

    @property
    def is_person(self) -> bool:
        """Return whether it stands for someone in the story, and not for a thread."""
        return True
