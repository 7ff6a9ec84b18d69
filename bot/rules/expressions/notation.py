"""All that people type round an expression: repeats, several rolls, advantage, labels and notes."""

import re
from dataclasses import replace
from typing import NamedTuple

from bot import limits, text
from bot.errors import Refusal
from bot.rules.expressions import bounds, parser
from bot.rules.expressions.terms import Dice, Expression, Keep

_ADVANTAGE = r"(?:with )?(?P<way>adv(?:antage)?|dis(?:adv(?:antage)?)?)\b"
BEGINS_WITH_DICE = re.compile(rf"(?:{_ADVANTAGE} )?[-+(*×\d x#]*d ?(?:\d|%|f\b)", re.IGNORECASE)
_REPEAT = re.compile(r"(\d{1,9})(?: ?[x#] ?(?=[\d(d])| (?=\d+ ?d|\())", re.IGNORECASE)
_LABEL = re.compile(r"(?<!\d)(\d*d[\w%!<>=]+|\d+) ?\[([^\[\]]+)\]", re.IGNORECASE)
# A lone ! begins a note if a word follows it, and otherwise makes the dice explode.
_NOTE_MARK = re.compile(r"#| ! ?(?!(?:k[hl]?|d[hl]|x)\b)(?=[^\W\d]++(?!\d))", re.IGNORECASE)
# A note with no mark begins with a word, and holds nothing that could have been meant as dice.
_WORD = re.compile(r"[^\W\d_]{2,}(?![\w!])|[^\W\d_]\s+[^\W\d_]|[^\W\d_]{3}|[(\"“|@]")
_MORE_DICE = re.compile(r"\bd\d|\dd[\d%f]|[-+*]\s*\d", re.IGNORECASE)
_ADVANTAGE_FIRST = re.compile(rf"\(?{_ADVANTAGE}\)?", re.IGNORECASE)
_ADVANTAGE_AMONG_DICE = re.compile(rf"(?<=\d) {_ADVANTAGE}(?= ?[-+] ?[\d(d])", re.IGNORECASE)
_ADVANTAGE_LAST = re.compile(
    rf"(?<!no )(?<!not )(?<!without )\(?\b(?=with |adv\b|dis\b|disadv\b){_ADVANTAGE}\)?\.?$",
    re.IGNORECASE,
)
_ADVANTAGE_IN_NOTE = re.compile(rf"\b{_ADVANTAGE}", re.IGNORECASE)
_INSTRUCTION = re.compile(
    r"(with\s)?(drop|keep|plus|minus|times|reroll|explod\w+|ie|ir|rr|ro|cs|cf|mi|ma|km|tl|ea|eadv)\b",
    re.IGNORECASE,
)
_POOL = re.compile(
    r"([2-9]|\d\d\d?) ?d ?10 (?:at )?(?:dif+(?:iculty)?|target|vs\.?|tn|dc|@):? ?(\d{1,2})\b",
    re.IGNORECASE,
)
_BUTTON_LABEL = 80


class AskedRoll(NamedTuple):
    """One roll of those that were typed."""

    expression: Expression
    note: str


class Ambiguous(Refusal):
    """Other dice bots read this form in other ways. `choices` maps each reading to its spelling."""

    def __init__(self, form: str, choices: dict[str, str]) -> None:
        super().__init__(f"Dice bots don't agree on what “{form}” means. Which did you mean?")
        self.choices = choices


def read(typed: str) -> list[AskedRoll]:
    """Return the rolls that were typed, or refuse them all."""
    typed, parts = text.optional(typed, "roll", bounds.LENGTH + limits.TEXT), list[str]()
    for part in typed.split(";"):
        if not parts or BEGINS_WITH_DICE.match(part.strip().translate(parser.PLAIN)):
            parts.append(part)
        elif part.strip():
            # It is more of a note.
            parts[-1] += f";{part}"
    rolls = []
    for index, part in enumerate(map(str.strip, parts)):
        try:
            rolls += _repeated(part)
        except Ambiguous as unclear:
            for label, spelling in unclear.choices.items():
                unclear.choices[label] = ";".join([*parts[:index], spelling, *parts[index + 1 :]])
            raise
        if len(rolls) > bounds.REPEATS:
            raise Refusal(f"One command makes up to {bounds.REPEATS} rolls. Try 6x4d6")
    parser.check_size([roll.expression for roll in rolls], text.clip(typed, bounds.LENGTH))
    return rolls


def has_note(typed: str) -> bool:
    """Return whether a note has begun in the start of one roll."""
    dice = _LABEL.sub(r"\1", typed).strip()
    repeat = _REPEAT.match(dice)
    start = repeat.end() if repeat else 0
    try:
        return bool(_NOTE_MARK.search(dice, start) or _with_words(dice[start:])[1])
    except Refusal:
        return False


def _repeated(typed: str) -> list[AskedRoll]:
    repeat = _REPEAT.match(typed.translate(parser.PLAIN))
    start, times = (repeat.end(), int(repeat[1])) if repeat else (0, 1)
    if not times:
        raise Refusal("That is no rolls at all. Try 6x4d6")
    mark = _NOTE_MARK.search(typed, start)
    end = mark.start() if mark else len(typed)
    dice = typed[start:end].strip()
    _refuse_other_bots_forms(dice)
    if doubt := _ambiguity(dice):
        form, readings = doubt
        choices = {
            text.clip(f"{meaning}: {spelling}", _BUTTON_LABEL): (
                typed[:start] + typed[start:].replace(form, spelling, 1)
            )
            for meaning, spelling in readings.items()
        }
        raise Ambiguous(form, choices)
    expression, words = _with_words(dice)
    note = text.one_line(f"{words} {typed[mark.end() :] if mark else ''}")
    if (way := _ADVANTAGE_IN_NOTE.search(words)) and Dice(1, 20) in expression.dice:
        plain = f"{typed[:start]}{expression}"
        choices = {
            "Roll two dice": f"{plain} {way['way']} # {note}",
            "Roll one": f"{plain} # {note}",
        }
        raise Ambiguous(way[0], choices)
    return [AskedRoll(expression, note)] * min(times, bounds.REPEATS + 1)


def _refuse_other_bots_forms(dice: str) -> None:
    """Refuse a form that would parse here, but as something other than it means elsewhere."""
    if re.search(r"\dk ?[<>]", dice, re.IGNORECASE):
        raise Refusal("Dice are kept by how many, as in 4d6kh3, and counted as in 4d6>3")
    if found := _POOL.match(dice):
        raise Refusal(
            f"For a V20 pool, use /v20 pool:{found[1]} diff:{found[2]}. "
            f"Just to count the dice that reach it, type {found[1]}d10>={found[2]}"
        )


def _ambiguity(dice: str) -> tuple[str, dict[str, str]] | None:
    """Find a form that bots read differently, and spell each meaning that can be rolled here."""
    if found := re.match(r"([-+]) ?[12]?(d(?:20\b|100\b|%))", dice, re.IGNORECASE):
        if found[1] == "+":
            return found[0], {"Advantage": f"2{found[2]}kh1", "Just add": found[0][1:].strip()}
        return found[0], {"Disadvantage": f"2{found[2]}kl1", "Just subtract": f"0{found[0]}"}
    if found := re.match(r"(\S+(?: [-+k]\S*| \d\S*)*) x(1?\d)\b", dice, re.IGNORECASE):
        roll, times = found[1], found[2]
        return found[0], {"Repeat": f"{times}x{roll}", "Multiply": f"({roll})*{times}"}
    if found := re.search(r"(?<!\d)(\d+d\d+) d([1-3])\b", dice, re.IGNORECASE):
        group, number = found[1], found[2]
        return found[0], {"Drop the lowest": f"{group}dl{number}", "Add": f"{group}+d{number}"}
    if found := re.search(r"(?<!\d)(\d*d\d+) ?! ?> ?(\d{1,5})", dice, re.IGNORECASE):
        group, face = found[1], int(found[2])
        return found[0], {
            f"Explode on {face} or more": f"{group} ie{face}",
            f"Explode on {face + 1} or more": f"{group} ie{face + 1}",
            f"Count {face + 1} or more": f"{group}!>={face + 1}",
        }
    if found := re.search(r"(?<!\d)(\d*d\d+)e(\d+)", dice, re.IGNORECASE):
        once, again = (f"{found[1]} {way}{found[2]}" for way in ("e", "ie"))
        return found[0], {"Explode once": once, "Keep exploding": again}
    if found := re.search(r"(?<!\d)(\d*d\d+) ?ie\b(?! ?\d)", dice, re.IGNORECASE):
        return found[0], {"Keep exploding": f"{found[1]}!"}
    if found := re.search(r"(?<!\d)(\d*d\d+)ro?(?!1(?!\d))(\d+)", dice, re.IGNORECASE):
        return found[0], {f"Reroll {found[2]} or less, once": f"{found[1]} r{found[2]}"}
    return None


def _with_words(typed: str) -> tuple[Expression, str]:
    """Split dice from the words among and after them, and apply any advantage."""
    labels = ", ".join(f"{dice} {label}" for dice, label in _LABEL.findall(typed))
    typed = _LABEL.sub(r"\1", typed)
    way = _ADVANTAGE_FIRST.match(typed) or _ADVANTAGE_AMONG_DICE.search(typed)
    expression, words = _split(typed[: way.start()] + typed[way.end() :] if way else typed)
    if not way and (way := _ADVANTAGE_FIRST.match(words) or _ADVANTAGE_LAST.search(words)):
        words = (words[: way.start()] + words[way.end() :]).strip(" .,")
    if _INSTRUCTION.match(words) or _ADVANTAGE_FIRST.match(words):
        raise Refusal(
            "Say that in the dice, such as 2d20kh1, 4d6dl1 or 2d6+3. "
            "If it is only a note, put # before it."
        )
    if way:
        expression = _best_of_two(expression, highest=way["way"].lower().startswith("adv"))
    return expression, f"{words} ({labels})" if words and labels else words or labels


def _split(typed: str) -> tuple[Expression, str]:
    try:
        return parser.parse(typed), ""
    except Refusal:
        for space in reversed(list(re.finditer(r" ", typed[: bounds.LENGTH]))):
            rest = typed[space.end() :]
            if _WORD.match(rest) and not _MORE_DICE.search(rest):
                try:
                    return parser.parse(typed[: space.start()]), rest
                except Refusal:
                    continue
        raise


def _best_of_two(expression: Expression, *, highest: bool) -> Expression:
    """Roll the first d20, or else the only die, twice and keep one."""
    plain = [dice for dice in expression.dice if dice in (Dice(1, 20), Dice(2, 20))]
    alone = [dice for dice in expression.dice if [Dice(1, dice.sides)] == expression.dice]
    if not (found := plain or alone):
        raise Refusal(
            "Advantage needs a d20, or a single die. For others, try something like 3d6kh2"
        )
    two = Dice(2, found[0].sides, keep=Keep(1, highest))
    terms = (replace(term, of=two) if term.of is found[0] else term for term in expression.terms)
    # Parsing it again checks its length.
    return parser.parse(str(Expression(tuple(terms))))
