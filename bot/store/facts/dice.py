"""What the entries of other games' dice record."""

from typing import Annotated

from msgspec import Meta

from bot.rules import v20
from bot.rules.expressions import bounds
from bot.store.facts.base import BaseFact
from bot.store.values import D10, Count, Words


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

    @property
    def pool(self) -> v20.Pool:
        """Return the pool that was rolled."""
        flags = self.specialty, self.willpower, self.damage
        return v20.Pool(len(self.faces), self.difficulty, *flags)


class Roll(BaseFact, frozen=True):
    """A dice expression in its canonical text, with the faces of each group of its dice."""

    expression: Annotated[str, Meta(max_length=bounds.LENGTH)]
    faces: tuple[tuple[int, ...], ...]
    total: int
    note: Words = ""


DiceFact = V20 | Roll
