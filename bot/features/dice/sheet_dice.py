"""Filling in dice from a sheet: a named roll such as Sword, or a trait, as in 1d20+Might."""

import re
from typing import NamedTuple

from bot import limits, text
from bot.errors import Refusal
from bot.features.characters import named_rolls
from bot.features.characters.records import Character
from bot.rules.expressions import notation

# Words straight after a sign. "- sneaking", with its space, is more likely a note.
_TERM = re.compile(r"(\+ ?|\* ?|-)(?!d[\d%]|df\b)([^\W\d][^-+*;#()\[\]\d]*)", re.IGNORECASE)
_REPEAT = re.compile(r" ?(?:\d+ ?[x#] ?)?", re.IGNORECASE)
_SHORTEST_START = 3


class Filled(NamedTuple):
    """Dice with numbers in place of names. `working` says what the sheet gave."""

    dice: str
    sheet: Character | None = None
    working: str = ""


def names_anything(typed: str) -> bool:
    """Return whether dice may need a sheet. Most don't, and reading the sheets is slow."""
    parts = (part.strip() for part in typed.split(";"))
    return bool(_TERM.search(typed)) or not all(map(notation.BEGINS_WITH_DICE.match, parts))


def fill_in(typed: str, sheet: Character) -> Filled:
    """Put in a sheet's named rolls and ratings. A name that it lacks is left for the parser."""
    used, parts = list[str](), []
    for part in text.one_line(typed).split(";"):
        repeat = _REPEAT.match(part)
        start = repeat.end() if repeat else 0
        if found := named_rolls.expand(sheet, part[start:]):
            if not notation.BEGINS_WITH_DICE.match(found.formula):
                raise Refusal(
                    f"{found.name} has no dice of its own. Roll it with /v20 or /roll4df."
                )
            used.append(found.name)
            part = part[:start] + found.expanded
        parts.append(part)

    def rate(term: re.Match[str]) -> str:
        words = term[2].split(" ")
        for count in range(len(words), 0, -1):
            if name := _trait(sheet, " ".join(words[:count])):
                rating, sign = sheet.rated[name], term[1].strip()
                used.append(f"{name} {rating}")
                return " ".join([f"{sign}({rating})", *words[count:]])
        return term[0]

    dice, mark, note = ";".join(parts).partition(" #")
    dice = _TERM.sub(rate, dice) + mark + note
    return Filled(dice, sheet, text.clip(", ".join(dict.fromkeys(used)), limits.TEXT))


def _trait(sheet: Character, typed: str) -> str | None:
    wanted = text.fold(typed)
    names = {text.fold(name).partition(" (")[0]: name for name in sheet.rated}
    begun = [name for folded, name in names.items() if folded.startswith(wanted)]
    is_clear = len(begun) == 1 and len(wanted) >= _SHORTEST_START
    return names.get(wanted) or (begun[0] if is_clear else None)
