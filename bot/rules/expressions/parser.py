"""Reads an expression from left to right in one pass, and points at the first fault."""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import cast

from bot import text
from bot.errors import Refusal
from bot.rules.expressions import bounds
from bot.rules.expressions.terms import (
    Comparison,
    Dice,
    Explode,
    Expression,
    Keep,
    Special,
    Target,
    Term,
)

# One character for one, so that a fault's place is the same in what was typed.
PLAIN = {
    **{wide: wide - 0xFEE0 for wide in range(0xFF01, 0xFF5F)},
    **str.maketrans("−–—‐‑‒﹣➖➕×✖❗\ufe0f", "--------+**! "),
}
_NUMBER = re.compile(r"\d+")
_SIGN = re.compile(r"\+ ?-|[-+]")
_TIMES = re.compile(r"[*x](?![a-ce-z])", re.IGNORECASE)
_OPEN, _CLOSE = re.compile(r"\("), re.compile(r"\)")
_D = re.compile(r"d(?![a-eg-z]|f[a-z]{3})", re.IGNORECASE)
_SIDES = re.compile(r"\d+|[f%]", re.IGNORECASE)
_EXPLODE = re.compile(r"!|i?e(?= ?\d)", re.IGNORECASE)
_REROLL = re.compile(r"ro?(?= ?\d)", re.IGNORECASE)
_FAILS = re.compile(r"f(?= ?\d)", re.IGNORECASE)
# A bare d drops dice only in 4d6d1. After a space it more likely starts another die.
_KEEP = re.compile(r"(?:[kd] ?[hl]|k|(?<! )d(?= ?\d))(?![a-jm-wyz])", re.IGNORECASE)
_COMPARISON = re.compile(r"[<>] ?=|= ?[<>=]|[<>=≥≤]|t(?= ?\d)", re.IGNORECASE)
_SAME_COMPARISON = {"t": ">=", "=>": ">=", "≥": ">=", "=<": "<=", "≤": "<=", "==": "="}

# What may be left over after a whole term, why it can't be read, and what to type instead.
_LEFTOVERS = tuple(
    (re.compile(pattern, re.IGNORECASE), problem, example)
    for pattern, problem, example in (
        (r"[()]", "brackets come in pairs, and are multiplied with *", "(1d6+2)*3"),
        (r"[/÷]", "division isn't supported", "2d6+3"),
        (r"[.,]\d", "numbers must be whole, with no separators", "d1000"),
        (r",", "a ; goes between two rolls", "1d20+4; 2d6"),
        (r"[<>=≥≤]", "a target counts single dice, so it goes right after them", "6d10>=8"),
        (r"!", "only dice explode, with one ! right after them", "3d6!"),
        (r"i?r[or]? ?[\d<>]", "dice are rerolled once, on a number or less", "4d6r1"),
        (r"f ?\d", "failures go after a target", "6d10>=7f1"),
        (r"[kd][hl]?\d*$(?<!d\d)(?<!d\d\d)", "keep or drop once, right after the dice", "4d6kh3"),
        (r"d? ?\d", "a + or - is missing", "1d8+2d4"),
        (r"[^\W\d]{2}|[#\[]", "that isn't dice, and words go in the note", "2d6+3"),
    )
)


class _Reader:
    """A place in the text. Spaces between tokens are skipped, and never join two numbers."""

    def __init__(self, typed: str) -> None:
        self.typed, self.plain = typed, typed.translate(PLAIN)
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
    expression = Expression(tuple(_sum(reader)))
    if not reader.done:
        raise reader.leftover("I can't read that")
    if not expression.dice:
        raise Refusal(f"There are no dice in “{tidy}”. Try something like d20 or 2d6+3")
    check_size([expression], tidy)
    # What is stored must parse again.
    _check_length(str(expression), "Written in full, that is")
    return expression


def _sum(reader: _Reader) -> list[Term]:
    terms = _product(reader, reader.take(_SIGN))
    while sign := reader.take(_SIGN):
        terms += _product(reader, sign)
    return terms


def _product(reader: _Reader, sign: str) -> list[Term]:
    """Read a factor or two. Brackets are multiplied out, so (1d6+2)*3 is 1d6*3+2*3."""
    start, terms, times = reader.at, _factor(reader), 1
    if reader.take(_TIMES):
        other = _factor(reader)
        if any(isinstance(term.of, Dice) for term in other):
            terms, other = other, terms
        times = sum(term.of * term.factor for term in other if isinstance(term.of, int))
        if any(isinstance(term.of, Dice) for term in other):
            raise reader.fault("dice can be multiplied only by a number", "3d6*10", start)
    if any(term.times * abs(times) > bounds.NUMBER for term in terms):
        raise reader.fault(f"numbers go up to {bounds.NUMBER:,}", "2d6+3", start)
    flips = ("-" in sign) != (times < 0)
    return [Term(term.of, term.negative != flips, term.times * abs(times)) for term in terms]


def _factor(reader: _Reader) -> list[Term]:
    if not reader.take(_OPEN):
        return [Term(_dice_or_number(reader))]
    terms = _sum(reader)
    if not reader.take(_CLOSE):
        raise reader.fault("a closing bracket should come here", "(1d6+2)*3")
    return terms


def _dice_or_number(reader: _Reader) -> Dice | int:
    start, count = reader.at, reader.number()
    if not reader.take(_D):
        if count is None:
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
    if not dice.explode and (token := reader.take(_EXPLODE)):
        if isinstance(dice.sides, Special):
            raise reader.fault("Fate dice and d66 don't explode", "3d6!", start)
        lowest = dice.sides if token == "!" else _face(reader, dice, start)
        if lowest == 1:
            raise reader.fault("those dice would explode for ever", "3d6!", start)
        return replace(dice, explode=Explode(lowest, once=token == "e"))
    if not dice.reroll and reader.take(_REROLL):
        return replace(dice, reroll=_face(reader, dice, start))
    if dice.target and not dice.fails and reader.take(_FAILS):
        return replace(dice, fails=_face(reader, dice, start))
    if not dice.keep and (token := reader.take(_KEEP)):
        return replace(dice, keep=_keep(reader, dice, token, start))
    if not dice.target and (token := reader.take(_COMPARISON)):
        return replace(dice, target=_target(reader, dice, token, start))
    return None


def _face(reader: _Reader, dice: Dice, start: int) -> int:
    face = reader.number() or 0
    if isinstance(dice.sides, Special) or face not in dice.faces:
        raise reader.fault("that needs a plain die, and one of its faces", "4d6r1", start)
    return face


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


def check_size(expressions: Sequence[Expression], typed: str) -> None:
    """Refuse expressions that between them have too many dice, or would add too many."""
    groups = [dice for expression in expressions for dice in expression.dice]
    if (count := sum(dice.count for dice in groups)) > bounds.DICE:
        raise Refusal(
            f"“{typed}” is {count} dice, and a roll has {bounds.DICE} at most."
            " Try something like 10d6"
        )
    if sum(dice.average_extra for dice in groups) > bounds.AVERAGE_EXPLOSIONS:
        raise Refusal(
            f"“{typed}” could too easily go past the limit of {bounds.EXPLOSIONS} extra dice."
            " Try fewer dice, like 10d2!"
        )
