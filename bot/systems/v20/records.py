"""What is stored about V20: its sheet, and its rolls."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from typing import Annotated, ClassVar, Self

from msgspec import Meta
from msgspec.structs import replace

from bot import limits
from bot.engine import reply
from bot.features.characters.trait_sheets import TraitSheet
from bot.rules import health, v20
from bot.rules import traits as trait_rules
from bot.rules.combat import Attack, Creature
from bot.rules.health import Damage
from bot.store.records import BaseFact
from bot.store.values import D10, NOBODY, Count, Name, Person, Ref, Text, Words
from bot.systems.v20 import creatures
from bot.text import escape


class V20Sheet(TraitSheet, frozen=True):
    """A vampire, or anyone else in their world."""

    amounts: ClassVar[Collection[str]] = ("wounds",)

    # The health levels that are marked, by their kind of damage.
    wounds: dict[Damage, Annotated[int, Meta(ge=1, le=len(health.LEVELS))]] = {}
    # None on a sheet from before this was stored, and on a hidden one as players see it.
    creature: Creature | None = None

    @property
    def what_they_are(self) -> Creature:
        """Return what the sheet says that they are, or failing that, what it suggests."""
        has_blood = bool(self.counter_named(trait_rules.BLOOD))
        return self.creature or creatures.likeliest(self.name, self.notes, has_blood=has_blood)

    def without_secrets(self) -> Self:
        """Leave out what they are too."""
        return replace(TraitSheet.without_secrets(self), creature=None)

    def write(self) -> str:
        """Write what they are, and then the traits."""
        return f"Type: {self.what_they_are}\n{super().write()}"

    def parts(self) -> dict[str, str]:
        """Give what they are, and the traits."""
        return {"Type": self.creature or "none", **super().parts()}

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
        """Put what they are and their health at the top, and then the traits in their groups."""
        left = {name: escape(f"{name} {rating}") for name, rating in self.traits.items()}

        def rows(groups: Iterable[Sequence[str]]) -> list[str]:
            found = (
                [
                    left.pop(name)
                    for key in group
                    for name in list(left)
                    if trait_rules.key(name) == key
                ]
                for group in groups
            )
            return [row for names in found for row in reply.in_rows(names)]

        what = [self.what_they_are.value] if self.creature or self.traits else []
        return {
            "": [*what, health.describe(self.wounds)],
            "Attributes": rows(trait_rules.in_thirds(trait_rules.ATTRIBUTES)),
            "Abilities": rows(trait_rules.in_thirds(trait_rules.ABILITIES)),
            "Other traits": reply.in_rows(list(left.values())),
        }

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
    auto: Annotated[int, Meta(ge=0, le=v20.MOST_AUTO)] = 0
    # The dice that wounds took off it, or None for a pool that they don't touch.
    penalty: Count | None = None
    attack: Attack | None = None
    # For a hidden sheet's named roll, its place among their rolls, from 1. Its name is a secret.
    named_roll: Count = 0

    @property
    def pool(self) -> v20.Pool:
        """Return the pool that was rolled."""
        flags = self.specialty, self.willpower, self.damage, self.auto
        return v20.Pool(len(self.faces), self.difficulty, *flags)


class DifficultyChanged(BaseFact, frozen=True):
    """A GM gives the roller's dice another difficulty."""

    difficulty: Annotated[int, Meta(ge=v20.LOWEST_DIFFICULTY, le=v20.HIGHEST_DIFFICULTY)]


class NoDamage(BaseFact, frozen=True):
    """An attack that won, such as a hold, has no damage to roll."""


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
