"""Filling in dice from a sheet: a named roll such as Sword, or a trait, as in 1d20+Might."""

import re
from typing import NamedTuple

from bot import limits, text
from bot.errors import Refusal
from bot.features.characters import named_rolls
from bot.features.characters.records import Character
from bot.rules.expressions import notation

# Words straight after a sign, which may name a trait. A dash and a space are not taken for a minus.
_TERM = re.compile(r"(\+ ?|\* ?|-)(?!d[\d%]|df\b)([^\W\d][^-+*;#()\[\]\d]*)", re.IGNORECASE)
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
    used, parts = list[str](), list[str]()
    for part in text.one_line(typed).split(";"):
        repeat, rest = named_rolls.split_repeat(part)
        if not (named := named_rolls.expand(sheet, rest)):
            parts.append(_with_ratings(part, sheet, used))
            continue
        used.append(named.name)
        for expression, note in _read_named(named, sheet, used):
            # What was typed after the name, such as +2, goes before the formula's own note.
            dice = _with_ratings(f"{repeat}{expression}{named.rest}", sheet, used)
            parts.append(f"{dice} # {note}" if note and not sheet.hidden else dice)
    return Filled(";".join(parts), sheet, text.clip(", ".join(dict.fromkeys(used)), limits.TEXT))


def _read_named(
    named: named_rolls.NamedRoll, sheet: Character, used: list[str]
) -> list[notation.AskedRoll]:
    if not notation.BEGINS_WITH_DICE.match(named.formula):
        raise Refusal(f"{named.name} has no dice of its own. Roll it with /v20 or /roll4df.")
    try:
        return notation.read(
            ";".join(_with_ratings(part, sheet, used) for part in named.formula.split(";"))
        )
    except notation.Ambiguous as unclear:
        spellings = "\n".join(unclear.choices)
        raise Refusal(f"{unclear} Write it on the sheet for {named.name}.\n{spellings}") from None
    except Refusal as fault:
        raise Refusal(
            f"{named.name} is {named.formula}. Is all that on the sheet? {fault}"
        ) from None


def _with_ratings(dice: str, sheet: Character, used: list[str]) -> str:
    """Put ratings in place of traits, up to where a note begins, and add each to `used`."""
    if not notation.BEGINS_WITH_DICE.match(dice.strip()):
        return dice
    while (term := _TERM.search(dice)) and not notation.has_note(dice[: term.start()]):
        words = term[2].split(" ")
        starts = ((_trait(sheet, " ".join(words[:n])), n) for n in range(len(words), 0, -1))
        name, count = next(((name, n) for name, n in starts if name), (None, 0))
        if not name:
            break
        used.append(f"{name} {sheet.rated[name]}")
        rated = " ".join([f"{term[1].strip()}({sheet.rated[name]})", *words[count:]])
        dice = dice[: term.start()] + rated + dice[term.end() :]
    return dice


def _trait(sheet: Character, typed: str) -> str | None:
    wanted = text.fold(typed)
    names = {text.fold(name).partition(" (")[0]: name for name in sheet.rated}
    begun = [name for folded, name in names.items() if folded.startswith(wanted)]
    is_clear = len(begun) == 1 and len(wanted) >= _SHORTEST_START
    return names.get(wanted) or (begun[0] if is_clear else None)
