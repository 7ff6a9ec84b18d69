"""Reading from a sheet's text whether it is a vampire's, a ghoul's or a mortal's."""

import re

from bot.rules.combat import Creature

_MEANS = {
    **dict.fromkeys(("vampire", "kindred"), Creature.VAMPIRE),
    **dict.fromkeys(("ghoul", "revenant"), Creature.GHOUL),
    **dict.fromkeys(("mortal", "human"), Creature.MORTAL),
}
_CREATURE = f"({'|'.join(_MEANS)})"
# A label begins a line, or follows a comma or a wide gap. Marks such as ** may come before it.
_LABEL_START = r"(?:^|(?<=[,;|\t])|(?<=  ))[^\w\n,;|]{0,6}"
_FLAGS = re.IGNORECASE | re.MULTILINE
_LABELLED = re.compile(
    rf"{_LABEL_START}(?:type|kind|creature|splat|species|race)[^\w\n]{{1,6}}{_CREATURE}\b[*_]*[,;]?",
    _FLAGS,
)
# The word alone counts on a line with no label, since “Retainers: Igor, ghoul” is about another.
_ALONE = re.compile(rf"^(?:[^:\n]*[,;])?(?P<said>[ *_]*{_CREATURE}[ *_.]*(?:[,;]|$))", _FLAGS)
_OF_A_GHOUL = re.compile(
    rf"{_LABEL_START}(?:(?:domitor|regnant)[^\w\n]{{1,6}}(?!none)\w"
    r"|(?:concept|clan)[^\w\n]{1,6}(?:[\w'’]{1,20}[ (]{1,2}){0,2}ghoul(?! \w))",
    _FLAGS,
)
_OF_A_VAMPIRE = re.compile(
    rf"{_LABEL_START}(?:clan|generation|sire)\b[^\w\n]{{0,6}}(?!none|n/a)\w|\dth gen", _FLAGS
)


def take_from(typed: str) -> tuple[str, Creature | None]:
    """Split a sheet's text into the rest, and what a line such as “Type: Ghoul” says."""
    if found := _LABELLED.search(typed):
        (start, end), word = found.span(), found[1]
    elif found := _ALONE.search(typed):
        (start, end), word = found.span("said"), found[2]
    else:
        return typed, None
    return typed[:start] + typed[end:], _MEANS[word.lower()]


def likeliest(name: str, notes: str, *, has_blood: bool) -> Creature:
    """Return what a sheet that doesn't say most likely is."""
    if "ghoul" in name.lower() or _OF_A_GHOUL.search(notes):
        return Creature.GHOUL
    return Creature.VAMPIRE if has_blood or _OF_A_VAMPIRE.search(notes) else Creature.MORTAL
