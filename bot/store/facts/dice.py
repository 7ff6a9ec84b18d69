"""What the entries of other games' dice record."""

from typing import Annotated

from msgspec import Meta

from bot import limits
from bot.rules import v20
from bot.rules.expressions import bounds
from bot.rules.health import Damage
from bot.store.facts.base import BaseFact
from bot.store.values import D10, Count, Name, Person, Text, Words


class V20(BaseFact, frozen=True):
    """A pool of d10s, with one face for each die."""

    faces: Annotated[tuple[D10, ...], Meta(min_length=1, max_length=v20.MOST_DICE)]
    difficulty: Annotated[int, Meta(ge=v20.LOWEST_DIFFICULTY, le=v20.HIGHEST_DIFFICULTY)]
    successes: Count
    outcome: v20.Outcome
    note: Words = ""
    specialty: bool = False
    willpower: bool = False
    damage: bool = False
    character: Name = ""
    # The pool as it can be rolled again, and how it added up this time. A hidden sheet has neither.
    traits: Text = ""
    working: Text = ""
    # The successes that an extended action needs.
    need: Count = 0
    # Who resists or soaks it, as which character, and what kind of damage it does.
    opponent: Person | None = None
    target: Name = ""
    harm: Damage | None = None

    @property
    def pool(self) -> v20.Pool:
        """Return the pool that was rolled."""
        flags = self.specialty, self.willpower, self.damage
        return v20.Pool(len(self.faces), self.difficulty, *flags)


class GaveUp(BaseFact, frozen=True):
    """An extended action is abandoned, or a roll is left unresisted."""


class Wounded(BaseFact, frozen=True):
    """A character's health changes. A damage roll may have marked no `levels` at all."""

    name: Name
    health: Text
    levels: Count = 0
    halved: bool = False


class PoolRequest(BaseFact, frozen=True):
    """A GM asks each of these players for a V20 roll of their own."""

    players: Annotated[tuple[Person, ...], Meta(min_length=1, max_length=limits.IN_CONFLICT)]
    pool: Name
    difficulty: Annotated[int, Meta(ge=v20.LOWEST_DIFFICULTY, le=v20.HIGHEST_DIFFICULTY)]
    note: Words = ""


class Roll(BaseFact, frozen=True):
    """A dice expression in its canonical text, with the faces of each group of its dice."""

    expression: Annotated[str, Meta(max_length=bounds.LENGTH)]
    faces: tuple[tuple[int, ...], ...]
    total: int
    note: Words = ""


DiceFact = V20 | Roll | GaveUp | Wounded | PoolRequest
