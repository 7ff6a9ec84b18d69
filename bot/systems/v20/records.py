"""What is stored about V20: its sheet, and its rolls."""

from collections.abc import Collection, Iterator
from typing import Annotated, ClassVar, Self

from msgspec import Meta

from bot import limits
from bot.features.characters.trait_sheets import TraitSheet
from bot.rules import health, v20
from bot.rules.health import Damage
from bot.store.records import BaseFact
from bot.store.values import D10, NOBODY, Count, Name, Person, Ref, Text, Words


class V20Sheet(TraitSheet, frozen=True):
    """A vampire, or anyone else in their world."""

    amounts: ClassVar[Collection[str]] = ("wounds",)

    # The health levels that are marked, by their kind of damage.
    wounds: dict[Damage, Annotated[int, Meta(ge=1, le=len(health.LEVELS))]] = {}

    @property
    def is_valid(self) -> bool:
        """Return whether the wounds fit the track."""
        return super().is_valid and sum(self.wounds.values()) <= len(health.LEVELS)

    @property
    def is_out(self) -> bool:
        """Return whether they are Incapacitated."""
        return health.is_incapacitated(self.wounds)

    @property
    def buttons(self) -> dict[str, str]:
        """Offer the form that marks and heals damage."""
        return {"Health": "wounds"}

    def sections(self, holdings: str) -> dict[str, list[str]]:
        """Put their health at the top."""
        return super().sections(holdings) | {"": [health.describe(self.wounds)]}

    def unrated_lines(self) -> list[str]:
        """Give their health, if they are hurt."""
        return [health.describe(self.wounds)] if self.wounds else []

    def describe_harm_since(self, was: Self) -> Iterator[str]:
        """Say what their health is back at."""
        if was.wounds != self.wounds:
            yield f"{self.name}'s health is back at {health.describe(self.wounds)}"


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
    character: Ref = NOBODY
    # The pool as it can be rolled again, and how it added up this time. A hidden sheet has neither.
    traits: Text = ""
    working: Text = ""
    # The successes that an extended action needs.
    need: Count = 0
    # Who resists or soaks it, as which character, and what kind of damage it does.
    opponent: Person | None = None
    target: Ref = NOBODY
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
