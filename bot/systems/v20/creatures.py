"""Reading from a sheet's text whether it is a vampire's, a ghoul's or a mortal's."""

import re

from bot.rules.combat import Creature

_MEANS = {
    **dict.fromkeys(("vampire", "kindred"), Creature.VAMPIRE),
    **dict.fromkeys(("ghoul", "revenant"), Creature.GHOUL),
    **dict.fromkeys(("mortal", "human"), Creature.MORTAL),
}
_STATED = re.compile(
    rf"(?:^|(?<=[,;]))[^\w\n]*+(?:(?:type|kind|creature|splat|species|race)[^\w\n]++)?"
    rf"({'|'.join(_MEANS)})"
    r"[^\w\n,;]*+(?:[,;]|$)",
    re.IGNORECASE | re.MULTILINE,
)
_OF_A_GHOUL = re.compile(
    r"^\W*(?:domitor|regnant)\W++\w|\b(?:concept|clan)\W.{0,30}ghoul", re.I | re.M
)
_OF_A_VAMPIRE = re.compile(r"\b(?:clan|generation|sire)\b[^\w\n]*+\w|\dth gen", re.IGNORECASE)


def take_from(typed: str) -> tuple[str, Creature | None]:
    """Split a sheet's text into the rest, and what a line such as “Type: Ghoul” says."""
    if not (found := _STATED.search(typed)):
        return typed, None
    return typed[: found.start()] + typed[found.end() :], _MEANS[found[1].lower()]


def likeliest(name: str, notes: str, *, has_blood: bool) -> Creature:
    """Return what a sheet that doesn't say most likely is."""
    if "ghoul" in name.lower() or _OF_A_GHOUL.search(notes):
        return Creature.GHOUL
    return Creature.VAMPIRE if has_blood or _OF_A_VAMPIRE.search(notes) else Creature.MORTAL
