"""Any other game: a sheet of traits, and /roll. The smallest system, and the example to copy."""

from bot.engine.stories import Feature
from bot.features.characters import sheet_changes
from bot.features.characters.trait_sheets import TraitSheet, TraitSystem


class OtherSheet(TraitSheet, frozen=True):
    """A character with traits and counters, and no rules."""


class Other(TraitSystem[OtherSheet]):
    """A game whose rules the bot doesn't know."""

    name = "Other"
    sheet_type = OtherSheet
    first_roll = "/roll dice:1d20+5 pick the lock"
    advice = "Roll with /roll, keep harm with /counter, and leave a conflict with /conflict remove."


FEATURE = Feature(system=Other(), pieces=[sheet_changes.piece_kind(OtherSheet)])
