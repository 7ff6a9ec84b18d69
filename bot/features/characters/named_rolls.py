"""Named rolls: the lines of a sheet such as `Claws = dex+brawl+1` or `Sword = 1d8+Might`."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from bot import limits, text
from bot.engine.stories import Transaction
from bot.features.characters import ownership, reader
from bot.features.characters.records import Character
from bot.rules import ladder
from bot.rules.expressions import notation

_LINE = re.compile(
    r"[-*•\s]*(?P<name>(?:[^\W\d]|\.\d|\d+mm)[^=+;:,|]{0,48}?) ?= ?(?P<formula>[^=|]{1,100})"
)
# A comma or semicolon before another roll, or before a rating such as “Melee 3”.
_BETWEEN_ITEMS = re.compile(
    r"[;,] ?(?!dif|auto)(?=[^\W\d][^=+;,]{0,48}(?:=| \d ?(?:[,;]|$)))", re.I
)
# These are parts of a sheet, whatever they hold, as in “Trouble = Love + Hate”.
_SHEET_LABEL = re.compile(
    r"(?:high )?concept|trouble|aspects?|nature|demeanou?r|(?:bashing|lethal|aggravated) damage",
    re.IGNORECASE,
)
_REPEAT = re.compile(r" ?(?:\d+ ?[x#] ?)?", re.IGNORECASE)
_WORDS = r"[^\W\d]++(?:[ '’/-][^\W\d]++){0,2}"
# A sum that begins with a trait, or a pool with an option. “Strength = 3” and “Clan = Gangrel” are
# neither, and are left to the sheet's own reader.
_SUM = re.compile(rf"(?P<first>{_WORDS})(?: ?[+] ?{_WORDS}| ?[-+−] ?\d++)++(?:[, ].*)?")
_WITH_OPTION = re.compile(
    r"[^,]+, ?(?:(?:dif+(?:iculty)?|autos?):? ?\d+|spec(?:iali?ty)?|bashing|lethal|agg(?:ravated)?"
    r"|damage)(?: damage)?(?:,.*)?",
    re.IGNORECASE,
)


class NamedRoll(NamedTuple):
    """A named roll that a text begins with, and the `rest` of that text, such as "+2"."""

    name: str
    formula: str
    rest: str


def take_from(typed: str, *, can_remove: bool = False) -> tuple[str, dict[str, str]]:
    """Split a sheet's text into its other lines and its named rolls.

    With `can_remove`, “Sword = none” is among the rolls, for `merged` to remove.
    """
    rest, rolls = [], {}
    for line in typed.split("\n"):
        pieces, others = _BETWEEN_ITEMS.split(line) if "=" in line else [line], []
        for piece in pieces:
            found = _LINE.fullmatch(text.one_line(piece))
            name = re.sub(r"(?i) dmg$", " damage", found["name"]) if found else ""
            is_removal = found and can_remove and found["formula"].lower() == "none"
            if found and (is_removal or _is_roll(name, found["formula"])):
                rolls[name] = found["formula"]
            else:
                others.append(piece)
        if others:
            rest.append(line if others == pieces else ", ".join(others))
    return "\n".join(rest), rolls


def _is_roll(name: str, formula: str) -> bool:
    if _SHEET_LABEL.fullmatch(name):
        return False
    is_sum = (found := _SUM.fullmatch(formula)) and not re.fullmatch(
        ladder.WORDS, found["first"], re.IGNORECASE
    )
    is_dice = notation.BEGINS_WITH_DICE.match(formula) or _WITH_OPTION.fullmatch(formula)
    return bool(is_sum or is_dice or name.lower().endswith(" damage"))


def merged(rolls: Mapping[str, str], changes: Mapping[str, str]) -> dict[str, str]:
    """Return a sheet's rolls with some added, changed or removed."""
    by_fold = {text.fold(name): (name, dice) for name, dice in (*rolls.items(), *changes.items())}
    kept = {name: dice for name, dice in by_fold.values() if dice.lower() != "none"}
    reader.refuse_excess("named rolls", len(kept), limits.NAMED_ROLLS)
    return kept


def write(sheet: Character) -> list[str]:
    """Return a sheet's named rolls as the lines that `take_from` reads."""
    return [f"{name} = {dice}" for name, dice in sheet.rolls.items()]


def split_repeat(typed: str) -> tuple[str, str]:
    """Split "2x Sword" into how many times, and what is rolled."""
    end = found.end() if (found := _REPEAT.match(typed)) else 0
    return typed[:end], typed[end:]


def expand(sheet: Character, typed: str) -> NamedRoll | None:
    """Return the longest named roll that a text begins with, if any."""
    for name in sorted(sheet.rolls, key=len, reverse=True):
        start, rest = typed[: len(name)], typed[len(name) :]
        if text.fold(start) == text.fold(name) and not rest[:1].isalnum():
            return NamedRoll(name, sheet.rolls[name], rest)
    return None


def has_roll(sheet: Character, name: str) -> bool:
    """Return whether a sheet has a roll of just this name."""
    return text.fold(name) in map(text.fold, sheet.rolls)


def formula(tx: Transaction, typed: str, character: str) -> str:
    """Return the formula of the roll that a text names, on any sheet that this person may mean."""
    found = (expand(sheet, split_repeat(typed)[1]) for sheet in _sheets(tx, character))
    return next((roll.formula for roll in found if roll), "")


def suggestions(tx: Transaction, character: str | None, *, dice: bool) -> dict[str, str]:
    """Map labels to the names of this person's rolls.

    With `dice`, they are the rolls for /roll. Without, they are the pools and the skills.
    """
    return {
        f"{name}: {written}": name
        for sheet in _sheets(tx, character or "")
        for name, written in sheet.rolls.items()
        if bool(notation.BEGINS_WITH_DICE.match(written)) == dice
    }


def _sheets(tx: Transaction, character: str) -> list[Character]:
    if not character:
        return ownership.owned_by(tx, tx.person, Character)
    sheet = tx.named(Character, character)
    return [ownership.visible_sheet(tx, sheet)] if sheet else []
