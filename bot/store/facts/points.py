"""What the entries about fate points and aspects record."""

from enum import StrEnum
from typing import ClassVar

from bot.store.facts.base import BaseFact
from bot.store.values import Count, Name, Person, Words


class Why(StrEnum):
    """Why fate points changed hands."""

    SPENT = "Spent"
    GIVEN = "Given"
    CONCEDED = "Conceded"


class PointsChange(BaseFact, frozen=True):
    """A change in one player's fate points."""

    player: Person
    why: Why
    before: Count
    after: Count
    reason: Words = ""
    # Whose pool it is, if not the player's.
    character: Name = ""
    # The NPC who conceded, if one did.
    npc: Name = ""
    mob: bool = False


class Compel(BaseFact, frozen=True):
    """A complication is offered by a GM, or `proposed` by a player for a GM to approve."""

    player: Person
    text: Words
    character: Name = ""
    proposed: bool = False


class CompelRuling(BaseFact, frozen=True):
    """A GM approves or declines a proposed compel."""

    approved: bool


class CompelAnswer(BaseFact, frozen=True):
    """A compel is accepted or refused."""

    accepted: bool
    before: Count
    after: Count


class Refresh(BaseFact, frozen=True):
    """Everyone's fate points rise to their refresh."""


class AspectAdded(BaseFact, frozen=True):
    """An aspect, a boost or more free invokes are put in play by hand."""

    name: Name
    boost: bool = False


class AspectRemoved(BaseFact, frozen=True):
    """An aspect leaves play. For a hidden one, this is a step of the story that made it."""

    anywhere: ClassVar[bool] = True

    name: Name


PointsFact = (
    PointsChange | Compel | CompelRuling | CompelAnswer | Refresh | AspectAdded | AspectRemoved
)
