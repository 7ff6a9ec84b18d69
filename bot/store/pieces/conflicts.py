"""The conflict or contest that is running, and who is in it."""

from typing import Annotated

from msgspec import Meta

from bot.rules.harm import Slot
from bot.store.pieces.base import BasePiece
from bot.store.values import Count, Name, Number, Person, Record


class Conflict(BasePiece, frozen=True):
    """The running conflict or contest.

    `origin` is the entry that started it, or None while none is running.
    """

    origin: Number | None = None
    title: Name = ""
    contest: bool = False
    exchange: Count = 0
    # Whose turn it is, if anyone's, and the entry since which that has been so.
    up: Name = ""
    since: Count = 0


class Effort(Record, frozen=True):
    """A roll in a contest. `difficulty` is what it was rolled against, if not the others."""

    total: Annotated[int, Meta(ge=-1_000, le=1_000)]
    difficulty: Annotated[int, Meta(ge=-1_000, le=1_000)] | None = None


class Fighter(BasePiece, frozen=True):
    """Someone in the conflict, with a sheet of the same name or with none."""

    name: Name
    player: Person
    zone: Name = ""
    # The latest exchange in which they acted, and the entry of the roll, if they made one.
    acted: Count = 0
    roll: Count = 0
    # For one with no sheet to say so.
    taken_out: bool = False
    # The consequences that they came in with, which earn nothing if they concede.
    came_with: tuple[Slot, ...] = ()
    effort: Effort | None = None
    # From the exchanges that are over.
    victories: Count = 0
    # The shifts that one with no sheet has taken.
    stress: Count = 0
    # It stands for all the player characters, as one side of a contest.
    is_party: bool = False
    # In a V20 game, what they rolled for their place in the order.
    initiative: Annotated[int, Meta(ge=-100, le=100)] | None = None

    @property
    def identity(self) -> str:
        """Return the fighter's name."""
        return self.name


class Conceded(BasePiece, frozen=True):
    """Someone who has been paid for conceding, and can't be again until the story moves on."""

    player: Person
    character: Name = ""

    @property
    def identity(self) -> str:
        """Return the character's name, or else the player's id."""
        return f"of/{self.character}" if self.character else self.player.id


ConflictPiece = Conflict | Fighter | Conceded
