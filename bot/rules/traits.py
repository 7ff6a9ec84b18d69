"""Adding up a V20 pool from a sheet's traits."""

import re
from collections.abc import Mapping
from dataclasses import dataclass

from bot import text
from bot.errors import Refusal

# The counters that the rules look at.
WILLPOWER, BLOOD = "Willpower", "Blood"
ATTRIBUTES = (
    *("strength", "dexterity", "stamina", "charisma", "manipulation", "appearance"),
    *("perception", "intelligence", "wits"),
)

ABILITIES = (
    *("alertness", "athletics", "awareness", "brawl", "empathy", "expression", "intimidation"),
    *("leadership", "streetwise", "subterfuge", "animalken", "crafts", "drive", "etiquette"),
    *("firearms", "larceny", "melee", "performance", "stealth", "survival", "academics"),
    *("computer", "finance", "investigation", "law", "medicine", "occult", "politics"),
    *("science", "technology"),
)
# Wounds take nothing off a pool that holds only these.
_INNER = ("willpower", "conscience", "conviction", "selfcontrol", "instinct", "courage", "humanity")
# A Path of Enlightenment, or a Road, takes the place of Humanity.
_PATH = re.compile(r"\b(?:path|road|via)\b", re.IGNORECASE)
# A minus before a letter is a hyphen, as in Self-Control.
_BETWEEN_TERMS = re.compile(r"\+|(?=[-−] ?[0-9])")
_TRAIT = re.compile(r"[^\W\d](?:[^\W\d]|[ .'’/]|(?<! )-(?! ))*+(?:\([^()]*+\)?)?")
_NUMBER = re.compile(r"[-−]? ?[0-9]{1,9}")
_SHORTEST_START, _TYPO = 3, 0.75


@dataclass(frozen=True)
class Term:
    """One part of a pool: a number, or a trait with its rating."""

    dice: int
    trait: str = ""
    # The sheet doesn't have it. `near` is a trait that may have been meant.
    missing: bool = False
    near: str = ""

    @property
    def is_doubtful(self) -> bool:
        """Return whether it may be a slip. Everyone has each attribute, so a missing one is."""
        is_attribute = len(self.trait) >= _SHORTEST_START and any(
            attribute.startswith(key(self.trait)) for attribute in ATTRIBUTES
        )
        return self.missing and bool(self.near or is_attribute)


def key(name: str) -> str:
    """Return a trait's name as it is compared: its letters, without a specialty in brackets."""
    return "".join(filter(str.isalpha, text.fold(name.partition("(")[0])))


def in_thirds(names: tuple[str, ...]) -> list[tuple[str, ...]]:
    """Split the attributes or the abilities into the three columns of a sheet."""
    size = len(names) // 3
    return [names[start : start + size] for start in range(0, len(names), size)]


def rating(traits: Mapping[str, int], wanted: str) -> int:
    """Return a trait's rating, or 0 if the sheet doesn't have it."""
    return next((dice for name, dice in traits.items() if key(name) == key(wanted)), 0)


def missing_attributes(traits: Mapping[str, int]) -> list[str]:
    """Return the attributes that a sheet lacks."""
    return [name.capitalize() for name in ATTRIBUTES if name not in map(key, traits)]


def split(typed: str) -> list[str]:
    """Split a typed pool into its terms."""
    found = [part.strip() for part in _BETWEEN_TERMS.split(typed) if part.strip()]
    if not found or not all(_NUMBER.fullmatch(each) or _TRAIT.fullmatch(each) for each in found):
        raise Refusal(
            "A pool is a number or a sum of traits, such as 5 or Dexterity + Stealth + 1."
        )
    return found


def terms(typed: str, traits: Mapping[str, int]) -> list[Term]:
    """Rate each term of a typed pool."""
    return [_term(part, traits) for part in split(typed)]


def feels_wounds(pool: list[Term]) -> bool:
    """Return whether the wound penalty comes off this pool."""
    names = (term.trait for term in pool if term.trait)
    return any(not (key(name).startswith(_INNER) or _PATH.search(name)) for name in names)


def _term(typed: str, traits: Mapping[str, int]) -> Term:
    if _NUMBER.fullmatch(typed):
        return Term(int(typed.replace("−", "-").replace(" ", "")))
    wanted = key(typed)
    # Either name rolls a trait such as Self-Control/Instinct.
    keys = {name: [key(name), *map(key, name.split("/"))] for name in traits}
    begun = [name for name in traits if any(one.startswith(wanted) for one in keys[name])]
    found = (
        [name for name in traits if text.fold(name) == text.fold(typed)]
        or [name for name in begun if wanted in keys[name]]
        or [name for name in begun if len(wanted) >= _SHORTEST_START and key(name) in ATTRIBUTES]
        or (begun if len(wanted) >= _SHORTEST_START else [])
    )
    if len(found) > 1:
        raise Refusal(f"“{typed}” could be {' or '.join(found[:5])}. Type more of it.")
    if found:
        return Term(traits[found[0]], found[0])
    bare = {name.partition(" (")[0]: name for name in traits}
    return Term(0, typed, missing=True, near=bare.get(text.nearest(typed, bare, _TYPO) or "", ""))
