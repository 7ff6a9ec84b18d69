"""What the entries of a conflict or a contest record."""

from typing import Annotated, ClassVar

from msgspec import Meta

from bot import limits
from bot.store.facts.base import BaseFact
from bot.store.values import Count, Name, Number, Person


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


class Upkeep(BaseFact, frozen=True):
    """What the start or the end of a scene did to stress, boosts and points: see its changes."""

    anywhere: ClassVar[bool] = True


ConflictFact = ConflictStart | Joined | Left | TurnPassed | ConflictEnd | Upkeep
