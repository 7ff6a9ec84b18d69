"""What is stored about a conflict or a contest."""

from typing import Annotated

from msgspec import Meta

from bot import limits
from bot.store.records import BaseFact, BasePiece, NamedPiece
from bot.store.values import NOBODY, Count, Name, Number, Person, Rating, Record, Ref


class ConflictStart(BaseFact, frozen=True):
    """A conflict or a contest begins, with these player characters."""

    title: Name = ""
    contest: bool = False
    fighters: Annotated[tuple[Name, ...], Meta(max_length=limits.IN_CONFLICT)] = ()


class Joined(BaseFact, frozen=True):
    """Someone joins it, or if they were in it already, moves to a zone."""

    name: Name
    zone: Name = ""
    moved: bool = False
    mob: bool = False
    # Their initiative, if a modifier for it was given.
    initiative: Annotated[int, Meta(ge=-100, le=100)] | None = None


class Left(BaseFact, frozen=True):
    """Someone concedes, or is removed."""

    name: Name
    conceded: bool = False
    mob: bool = False


class TurnPassed(BaseFact, frozen=True):
    """The turn passes to this character, or with no name, to nobody in particular."""

    exchange: Number
    name: Name = ""
    player: Person | None = None
    # Who is asked to pick the next, because the one who was up can't.
    pickers: Annotated[tuple[Person, ...], Meta(max_length=limits.IN_CONFLICT)] = ()


class ConflictEnd(BaseFact, frozen=True):
    """A conflict or a contest ends. Only a contest has winners."""

    exchanges: Count
    winners: Annotated[tuple[Name, ...], Meta(max_length=limits.IN_CONFLICT)] = ()


class Conflict(BasePiece, frozen=True):
    """The running conflict or contest.

    `origin` is the entry that started it, or None while none is running.
    """

    origin: Number | None = None
    title: Name = ""
    contest: bool = False
    exchange: Count = 0
    # Whose turn it is, if anyone's, and the entry since which that has been so.
    up: Ref = NOBODY
    since: Count = 0


class Effort(Record, frozen=True):
    """A roll in a contest. `difficulty` is what it was rolled against, if not the others."""

    total: Annotated[int, Meta(ge=-1_000, le=1_000)]
    difficulty: Annotated[int, Meta(ge=-1_000, le=1_000)] | None = None


class Fighter(NamedPiece, frozen=True):
    """Someone in the conflict, with a sheet of the same id or with none."""

    player: Person
    zone: Name = ""
    # The latest exchange in which they acted, and the entry of the roll, if they made one.
    acted: Count = 0
    roll: Count = 0
    # For one with no sheet to say so.
    taken_out: bool = False
    # The lasting harm that they came in with.
    came_with: tuple[Name, ...] = ()
    effort: Effort | None = None
    # From the exchanges that are over.
    victories: Count = 0
    # The shifts that one with no sheet has taken.
    stress: Count = 0
    # It stands for all the player characters, as one side of a contest.
    is_party: bool = False
    # What they rolled for their place in the order, in a system that rolls for it.
    initiative: Annotated[int, Meta(ge=-100, le=100)] | None = None
    # The modifier that is included in `initiative`.
    modifier: Rating = 0

    @property
    def is_person(self) -> bool:
        """Return whether it is anyone but the party as a whole."""
        return not self.is_party
