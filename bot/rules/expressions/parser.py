"""Reads an expression from left to right in one pass, and points at the first fault."""

import re
from dataclasses import replace
from fractions import Fraction
from typing import cast

from bot import text
from bot.errors import Refusal
from bot.rules.expressions import bounds
from bot.rules.expressions.terms import Comparison, Dice, Expression, Keep, Special, Target, Term

# One character for one, so that a fault's place is the same in what was typed.
_PLAIN = {
    **{wide: wide - 0xFEE0 for wide in range(0xFF01, 0xFF5F)},
    **str.maketrans("−–—‐‑‒﹣➖➕×✖❗\ufe0f", "--------+**! "),
}
_NUMBER = re.compile(r"\d+")
_SIGN = re.compile(r"\+ ?-|[-+]")
_TIMES = re.compile(r"[*x](?![a-ce-z])", re.IGNORECASE)
_D = re.compile(r"d(?![a-eg-z]|f[a-z]{3})", re.IGNORECASE)
_SIDES = re.compile(r"\d+|[f%]", re.IGNORECASE)
_EXPLODE = re.compile("!")
# A bare d drops dice only in 4d6d1. After a space it more likely starts another die.
_KEEP = re.compile(r"(?:[kd] ?[hl]|k|(?<! )d(?= ?\d))(?![a-jm-wyz])", re.IGNORECASE)
_COMPARISON = re.compile(r"[<>] ?=|= ?[<>=]|[<>=≥≤]")
_SAME_COMPARISON = {"=>": ">=", "≥": ">=", "=<": "<=", "≤": "<=", "==": "="}

# What may be left over after a whole term, why it can't be read, and what to type instead.
_LEFTOVERS = tuple(
    (re.compile(pattern, re.IGNORECASE), problem, example)
    for pattern, problem, example in (
        (r"[()]", "brackets aren't supported", "2d6*5+30"),
        (r"[/÷]", "division isn't supported", "2d6+3"),
        (r"[.,]\d", "numbers must be whole, with no separators", "d1000"),
        (r"[<>=≥≤]", "a target counts single dice, so it goes right after them", "6d10>=8"),
        (r"!", "only dice explode, with one ! right after them", "3d6!"),
        (r"adv", "for advantage, keep the higher of two dice", "2d20kh1"),
        (r"dis", "for disadvantage, keep the lower of two dice", "2d20kl1"),
        (r"r[or]? ?[\d<>]", "rerolls aren't supported", "4d6kh3"),
        (r"[kd][hl]?\d*$(?<!d\d)(?<!d\d\d)", "keep or drop once, right after the dice", "4d6kh3"),
        (r"d? ?\d", "a + or - is missing", "1d8+2d4"),
        (r"[^\W\d]{2}|[#\[]", "that isn't dice, and words go in the note", "2d6+3"),
    )
)


class _Reader:
    """A place in the text. Spaces between tokens are skipped, and never join two numbers."""

    def __init__(self, typed: str) -> None:
        self.typed, self.plain = typed, typed.translate(_PLAIN)
        self.at = 0
        self._skip_spaces()

    def _skip_spaces(self) -> None:
        while self.plain.startswith(" ", self.at):
            self.at += 1

    @property
    def done(self) -> bool:
        return self.at == len(self.plain)

    def take(self, pattern: re.Pattern[str]) -> str:
        """Take the next token, in lower case, if it fits the pattern. Otherwise take nothing."""
        found = pattern.match(self.plain, self.at)
        if not found:
            return ""
        self.at = found.end()
        self._skip_spaces()
        return found[0].casefold().replace(" ", "")

    def number(self) -> int | None:
        start, digits = self.at, self.take(_NUMBER)
        if digits and int(digits) > bounds.NUMBER:
            raise self.fault(f"numbers go up to {bounds.NUMBER:,}", "2d6+3", start)
        return int(digits) if digits else None

    def fault(self, problem: str, example: str, start: int | None = None) -> Refusal:
        """Blame what was read since `start`, or else what comes next."""
        begin, end = (self.at, None) if start is None else (start, self.at)
        before, blamed = self.typed[:begin].strip(), self.typed[begin:end].strip()
        if not blamed:
            place = f"After “{before}”"
        else:
            place = f"At “{blamed}”, after “{before}”" if before else f"At “{blamed}”"
        return Refusal(f"{place}: {problem}. Try something like {example}")

    def leftover(self, otherwise: str) -> Refusal:
        for pattern, problem, example in _LEFTOVERS:
            if pattern.match(self.plain, self.at):
                return self.fault(problem, example)
        return self.fault(otherwise, "2d6+3")


def parse(typed: str) -> Expression:
    """Read dice as people type them. Whatever is unclear or past `bounds` is a `Refusal`."""
    tidy = text.one_line(typed)
    _check_length(tidy, "That is")
    reader = _Reader(tidy)
    if reader.done:
        raise Refusal("There are no dice to roll. Try something like 2d6+3")
    terms = [_term(reader, reader.take(_SIGN))]
    while not reader.done:
        if not (sign := reader.take(_SIGN)):
            raise reader.leftover("I can't read that")
        terms.append(_term(reader, sign))
    expression = Expression(tuple(terms))
    _check_size(expression, tidy)
    return expression


def _term(reader: _Reader, sign: str) -> Term:
    start, first = reader.at, _dice_or_number(reader)
    second = _dice_or_number(reader) if reader.take(_TIMES) else 1
    if isinstance(second, int):
        return Term(first, "-" in sign, second)
    if isinstance(first, int):
        return Term(second, "-" in sign, first)
    raise reader.fault("dice can be multiplied only by a number", "3d6*10", start)


def _dice_or_number(reader: _Reader) -> Dice | int:
    start, count = reader.at, reader.number()
    if not reader.take(_D):
        if count is None:
            if reader.plain.startswith("(", reader.at):
                raise reader.leftover("")
            raise reader.fault("dice or a number should come here", "2d6+3")
        return count
    dice = Dice(1 if count is None else count, _sides(reader, start))
    if not 1 <= dice.count <= bounds.DICE:
        raise reader.fault(f"a roll has 1 to {bounds.DICE} dice", "10d6", start)
    while (modified := _modified(reader, dice, start)) is not None:
        dice = modified
    return dice


def _sides(reader: _Reader, start: int) -> int | Special:
    match token := reader.take(_SIDES):
        case "":
            raise reader.fault("the number of sides should come here", "d20, d% or 4dF")
        case "f":
            return Special.FATE
        case "%" | "00":
            return 100
    if not 1 <= int(token) <= bounds.SIDES:
        raise reader.fault(f"a die has 1 to {bounds.SIDES:,} sides", "d20", start)
    return Special.D66 if int(token) == 66 else int(token)


def _modified(reader: _Reader, dice: Dice, start: int) -> Dice | None:
    """Return the dice with their next modifier, if one follows.

    Each may come once, in any order.
    """
    if not dice.explode and reader.take(_EXPLODE):
        if dice.sides == 1:
            raise reader.fault("a die with one side would explode for ever", "3d6!", start)
        if isinstance(dice.sides, Special):
            raise reader.fault("Fate dice and d66 don't explode", "3d6!", start)
        return replace(dice, explode=True)
    if not dice.keep and (token := reader.take(_KEEP)):
        return replace(dice, keep=_keep(reader, dice, token, start))
    if not dice.target and (token := reader.take(_COMPARISON)):
        return replace(dice, target=_target(reader, dice, token, start))
    return None


def _keep(reader: _Reader, dice: Dice, token: str, start: int) -> Keep:
    count = reader.number()
    keep = Keep(1 if count is None else count, token in ("k", "kh", "dh"), drop=token[0] == "d")
    if not (keep.count and 1 <= keep.kept(dice.count) <= dice.count):
        verb, rolled = "drop" if keep.drop else "keep", text.count(dice.count, "die", "dice")
        raise reader.fault(f"you can't {verb} {keep.count} of {rolled}", "4d6kh3", start)
    return keep


def _target(reader: _Reader, dice: Dice, token: str, start: int) -> Target:
    if (number := reader.number()) is None:
        raise reader.fault("the number to compare each die with should come here", "6d10>=8")
    target = Target(cast(Comparison, _SAME_COMPARISON.get(token, token)), number)
    # Most likely a total was meant, as in 2d6>=8.
    ends = dice.faces[0], dice.faces[-1]
    if not any(face in dice.faces and target.met_by(face) for face in (*ends, number)):
        problem = "a target counts single dice, and none of these could meet it"
        raise reader.fault(problem, "6d10>=8", start)
    return target


def _check_length(written: str, lead: str) -> None:
    if len(written) > bounds.LENGTH:
        raise Refusal(
            f"{lead} {len(written):,} characters long, and dice can be {bounds.LENGTH} at most."
            " Try something like 1d8+2d4-1"
        )


def _check_size(expression: Expression, typed: str) -> None:
    groups = expression.dice
    if not groups:
        raise Refusal(f"There are no dice in “{typed}”. Try something like d20 or 2d6+3")
    if (count := sum(dice.count for dice in groups)) > bounds.DICE:
        raise Refusal(
            f"“{typed}” is {count} dice, and a roll has {bounds.DICE} at most."
            " Try something like 10d6"
        )
    average = sum(Fraction(dice.count, len(dice.faces) - 1) for dice in groups if dice.explode)
    if average > bounds.AVERAGE_EXPLOSIONS:
        raise Refusal(
            f"“{typed}” could too easily explode past the limit of {bounds.EXPLOSIONS} extra dice."
            " Try fewer dice, like 10d2!"
        )
    # What is stored must parse again.
    _check_length(str(expression), "Written in full, that is")
