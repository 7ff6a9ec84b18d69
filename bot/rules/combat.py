"""V20's combat: what counts as an attack, and who can soak what."""

from collections.abc import Iterable
from enum import StrEnum

from bot.rules.health import Damage
from bot.rules.traits import key

DODGE = "Dexterity + Athletics"


class Creature(StrEnum):
    """What someone is. The values are stored."""

    VAMPIRE = "Vampire"
    GHOUL = "Ghoul"
    MORTAL = "Mortal"


class Attack(StrEnum):
    """What an attack is made with. The values are stored."""

    BRAWL = "Brawl"
    MELEE = "Melee"
    RANGED = "Ranged"


_ABILITIES = {
    "brawl": Attack.BRAWL,
    "martialarts": Attack.BRAWL,
    "melee": Attack.MELEE,
    "firearms": Attack.RANGED,
    "archery": Attack.RANGED,
}


def attack_of(traits: Iterable[str]) -> Attack | None:
    """Return the kind of attack that a pool of these traits is, if it is one."""
    return next(filter(None, (_ABILITIES.get(key(name)) for name in traits)), None)


def extra_dice(net_successes: int) -> int:
    """Return the dice that an attack adds to its damage: one for each success after the first."""
    return net_successes - 1


def soak_traits(creature: Creature, harm: Damage) -> list[str]:
    """Return the traits that soak a kind of damage. Stamina is first, where it counts."""
    is_tough = harm is Damage.LETHAL and creature is not Creature.MORTAL
    stamina = ["Stamina"] if harm is Damage.BASHING or is_tough else []
    # Armour stops some aggravated damage, such as claws, but not fire. That is the table's call.
    armour = [] if harm is Damage.AGGRAVATED else ["Armor", "Armour"]
    return [*stamina, "Fortitude", *armour]


def is_halved(creature: Creature, harm: Damage) -> bool:
    """Return whether what is left after soaking is halved, rounding down."""
    return creature is Creature.VAMPIRE and harm is Damage.BASHING
