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

_LINE = re.compile(r"[-*•\s]*(?P<name>[^\W\d][^=+;:,|]{0,48}?) ?= ?(?P<formula>[^=|]{1,100})")
_WORDS = r"[^\W\d]++(?:[ '’/-][^\W\d]++){0,2}"
# A sum that begins with a trait, or a pool with an option. “Strength = 3” and “Clan = Gangrel” are
# neither, and are left to the sheet's own reader.
_SUM = re.compile(rf"(?P<first>{_WORDS})(?: ?[+] ?{_WORDS}| ?[-+−] ?\d++)++(?:[, ].*)?")
_WITH_OPTION = re.compile(r"[^,]+, ?(?:diff|spec|auto|bashing|lethal|agg|damage).*", re.IGNORECASE)


class Expanded(NamedTuple):
    """A named roll, and what was typed with the formula in place of the name."""

    name: str
    formula: str
    expanded: str


def take_from(typed: str) -> tuple[str, dict[str, str]]:
    """Split a sheet's text into its other lines and its named rolls. `none` removes a roll."""
    rest, rolls = [], {}
    for line in typed.split("\n"):
        found = _LINE.fullmatch(text.one_line(line))
        if found and _is_formula(found["name"], found["formula"]):
            rolls[found["name"]] = found["formula"]
        else:
            rest.append(line)
    return "\n".join(rest), rolls


def _is_formula(name: str, formula: str) -> bool:
    is_sum = (found := _SUM.fullmatch(formula)) and not re.fullmatch(
        ladder.WORDS, found["first"], re.IGNORECASE
    )
    is_dice = notation.BEGINS_WITH_DICE.match(formula) or _WITH_OPTION.fullmatch(formula)
    return bool(is_sum or is_dice or name.lower().endswith(" damage") or formula.lower() == "none")


def merged(rolls: Mapping[str, str], changes: Mapping[str, str]) -> dict[str, str]:
    """Return a sheet's rolls with some added, changed or removed."""
    by_fold = {text.fold(name): (name, dice) for name, dice in (*rolls.items(), *changes.items())}
    kept = {name: dice for name, dice in by_fold.values() if dice.lower() != "none"}
    reader.refuse_excess("named rolls", len(kept), limits.NAMED_ROLLS)
    return kept


def write(sheet: Character) -> list[str]:
    """Return a sheet's named rolls as the lines that `take_from` reads."""
    return [f"{name} = {dice}" for name, dice in sheet.rolls.items()]


def expand(sheet: Character, typed: str) -> Expanded | None:
    """Put in the formula of the longest named roll that a text begins with, if any."""
    for name in sorted(sheet.rolls, key=len, reverse=True):
        start, rest = typed[: len(name)], typed[len(name) :]
        if text.fold(start) == text.fold(name) and not rest[:1].isalnum():
            return Expanded(name, sheet.rolls[name], sheet.rolls[name] + rest)
    return None


def formula(tx: Transaction, typed: str, character: str) -> str:
    """Return the formula of the roll that a text names, on any sheet that this person may mean."""
    found = (expand(sheet, typed) for sheet in _sheets(tx, character) if sheet.rolls)
    return next((roll.formula for roll in found if roll), "")


def suggestions(tx: Transaction, character: str | None, *, dice: bool) -> dict[str, str]:
    """Map labels to the names of this person's rolls: those that have dice, or else the others."""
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
