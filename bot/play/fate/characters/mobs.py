"""Mooks and mobs, who fight as one and fall one by one."""

from msgspec.structs import replace

from bot.rules.harm import Edition, Track
from bot.store.pieces.fate import Character, Stress

_PLURAL_VERBS = {"is": "are", "has": "have", "tries": "try", "misses": "miss"}


def standing(sheet: Character) -> int:
    """Return how many of a mob are still fighting."""
    return max(sheet.members - sheet.fallen, 0)


def teamwork(sheet: Character, rating: int) -> int:
    """Return a mob's bonus: +1 for each beyond the first, in a skill that they have.

    Condensed caps it.
    """
    helpers = max(standing(sheet) - 1, 0) if rating > 0 else 0
    caps = {Edition.CORE: helpers, Edition.CONDENSED: max(rating, 0), Edition.ACCELERATED: 0}
    return min(helpers, caps[sheet.edition])


def after_hit(sheet: Character, shifts: int) -> Character:
    """Return a mob's sheet after a hit.

    Each falls to one shift more than their boxes, and the rest goes to the next.
    """
    track = sheet.track(Track.PHYSICAL)
    felled, marked = divmod(len(track.marked) + shifts, track.boxes + 1)
    fallen = min(sheet.fallen + felled, sheet.members)
    out = fallen == sheet.members
    stress = Stress(track.boxes, () if out else tuple(range(1, marked + 1)))
    return replace(sheet, stress={Track.PHYSICAL: stress}, fallen=fallen, taken_out=out)


def agree(sentence: str, name: str, is_mob: bool) -> str:
    """Make the verb plural in a sentence that begins with a mob's name: "Thugs hit Fox"."""
    if not is_mob or not sentence.startswith(f"{name} "):
        return sentence
    verb, space, rest = sentence.removeprefix(f"{name} ").partition(" ")
    return f"{name} {_PLURAL_VERBS.get(verb, verb.removesuffix('s'))}{space}{rest}"
