"""A sheet that is a list of rated traits, for any system that needs no more to build on."""

from collections.abc import Mapping
from typing import Annotated, Self, TypeVar

from msgspec import Meta
from msgspec.structs import replace

from bot import limits, text
from bot.engine import reply
from bot.engine.stories import Transaction
from bot.errors import Refusal
from bot.features.characters import reader
from bot.features.characters.reader import ParsedSheet
from bot.features.characters.records import Character
from bot.features.characters.systems import GameSystem, SheetOptions
from bot.rules import traits
from bot.store.values import Name, Rating


class TraitSheet(Character, frozen=True):
    """A character with traits."""

    traits: Annotated[dict[Name, Rating], Meta(max_length=limits.TRAITS)] = {}

    @property
    def rated(self) -> Mapping[str, int]:
        """Return the traits."""
        return self.traits

    def without_secrets(self) -> Self:
        """Leave out the traits too."""
        return replace(Character.without_secrets(self), traits={})

    def write(self) -> str:
        """Write a trait on each line."""
        return reader.write_traits(self.traits)

    def sections(self, holdings: str) -> dict[str, list[str]]:
        """Show the traits in their own order."""
        return {"": [], "Traits": reply.in_rows([*map(text.escape, self._listed())])}

    def parts(self) -> dict[str, str]:
        """Give all the traits as one part."""
        return {"Traits": ", ".join(self._listed()) or "none"}

    def _listed(self) -> list[str]:
        return [f"{name} {rating}" for name, rating in self.traits.items()]


T = TypeVar("T", bound=TraitSheet)


class TraitSystem(GameSystem[T]):
    """A system whose sheets are read as traits and counters."""

    def read_form(
        self, tx: Transaction, sheet: T, typed: str, *, is_new: bool
    ) -> tuple[T, ParsedSheet]:
        """Take the form's traits in place of the sheet's."""
        read = reader.read_traits(typed)
        return replace(sheet, traits=read.skills), read

    def read_options(
        self, tx: Transaction, sheet: T, given: SheetOptions, *, is_new: bool
    ) -> tuple[T, list[ParsedSheet]]:
        """Add or change the traits in `skills`."""
        others = given.aspects, given.stunts, given.refresh, given.mook, given.mob
        if any(option is not None for option in others):
            raise Refusal(
                f"{sheet.name}'s {self.name} sheet has no aspects, stunts, refresh, mook or mob. "
                "Give traits as skills, and anything else as notes."
            )
        if not given.skills:
            return sheet, []
        read = reader.read_traits(given.skills.replace(";", "\n"))
        if read.title or not (read.skills or read.counters):
            raise Refusal("I can't read those traits. Write them like “Strength 3, Brawl 2”.")
        read.unplaced |= dict.fromkeys(read.notes, "")
        rated = dict(sheet.traits)
        for name, rating in read.skills.items():
            known = _same_trait(sheet, name) or name
            # A bare name keeps the specialty that the sheet has.
            spelling = name if "(" in name else known
            rated = {spelling if old == known else old: value for old, value in rated.items()}
            rated[spelling] = rating
        reader.refuse_excess("traits", len(rated), limits.TRAITS)
        return replace(sheet, traits=rated), [read]

    def read_ratings(
        self, tx: Transaction, sheet: T, ratings: Mapping[str, int]
    ) -> tuple[T, ParsedSheet]:
        """Read the notes too, where a paste left the traits that the other system didn't know."""
        rated = (f"{name} {rating}" for name, rating in ratings.items())
        read = reader.read_traits("\n".join([*rated, sheet.notes]))
        # A figure in old notes is staler than the counter that has been played with.
        for name in filter(sheet.counter_named, list(read.counters)):
            figures = (str(figure) for figure in read.counters.pop(name) if figure is not None)
            read.notes.append(f"{name} {'/'.join(figures)}")
        notes = "\n".join(filter(None, [read.title, *read.notes]))
        return replace(sheet, traits=read.skills, notes=notes), read


def _same_trait(sheet: TraitSheet, name: str) -> str | None:
    """Find the trait that a name means.

    Brawl and Brawl (claws) are one trait. Crafts (wood) and Crafts (iron) are two.
    """
    if same := [known for known in sheet.traits if text.fold(known) == text.fold(name)]:
        return same[0]
    alike = [known for known in sheet.traits if traits.key(known) == traits.key(name)]
    return alike[0] if len(alike) == 1 and ("(" in name) != ("(" in alike[0]) else None
