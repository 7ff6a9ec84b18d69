"""Any dice, rolled from an expression and recorded."""

import re

from bot import text
from bot.engine.stories import Story, StoryKind, Transaction
from bot.errors import Refusal
from bot.features.dice.records import Roll
from bot.rules import dice, expressions
from bot.rules.expressions import Expression, Result, bounds
from bot.rules.expressions.roller import Die, Part
from bot.rules.expressions.terms import Dice, Special
from bot.store.entry import Category

_V20_POOL = re.compile(r"\s*(\d+)\s*d\s*10\s*t\s*(\d+)", re.IGNORECASE)
# A note begins with a word, and holds nothing that could have been meant as dice.
_WORD = re.compile(r"[^\W\d_]{2,}(?![\w!])|[^\W\d_]\s+[^\W\d_]|[^\W\d_]{3}|[(\"“|@]")
_MORE_DICE = re.compile(r"\bd\d|\dd[\d%f]|[-+*]\s*\d", re.IGNORECASE)
_INSTRUCTION = re.compile(
    r"(with\s)?(drop|keep|plus|minus|times|reroll|explod\w+|(dis)?adv(antage)?|dis)\b",
    re.IGNORECASE,
)


def read(typed: str) -> tuple[Expression, str]:
    """Split what was typed into dice and the note that follows them, if any."""
    if found := _V20_POOL.match(typed):
        raise Refusal(f"For a V20 pool, use /v20 pool:{found[1][:3]} diff:{found[2][:3]}.")
    dice_part, hash_sign, note = typed.partition("#")
    try:
        return expressions.parse(dice_part), note
    except Refusal:
        for space in reversed(list(re.finditer(r"\s+", dice_part[: bounds.LENGTH]))):
            rest = dice_part[space.end() :]
            if not _WORD.match(rest) or _MORE_DICE.search(rest):
                continue
            try:
                expression = expressions.parse(dice_part[: space.start()])
            except Refusal:
                continue
            if _INSTRUCTION.match(rest):
                raise Refusal(
                    "Say that in the dice, such as 2d20kh1, 4d6dl1 or 2d6+3. "
                    "If it is only a note, put # before it."
                ) from None
            return expression, f"{rest}{hash_sign}{note}"
        raise


def roll(tx: Transaction, expression: Expression, note: str | None, secret: bool) -> Story:
    """Roll the expression. Its line holds every die."""
    note = text.optional(note, "note")
    result = expressions.roll(expression, tx.roller)
    rolled = map(_fallen, expression.dice, (part for part in result.parts if part.dice))
    asked = "" if expression.alone else f"{expression}."
    parts = ["Roll:", text.sentence(note), asked, *rolled, f"Total: {result.total}."]
    line = " ".join(filter(None, parts))
    fact = Roll(str(expression), result.faces, result.total, note)
    return tx.begin_story(Category.ROLL, fact, line, secret=secret)


def result_of(story: Story) -> Result:
    """Return what became of each die that the story's roll recorded."""
    fact = story.first(Roll)
    return expressions.judge(expressions.parse(fact.expression), fact.faces)


def _fallen(group: Dice, part: Part) -> str:
    kept = _listed(group, [die for die in part.dice if not die.dropped])
    dropped = _listed(group, [die for die in part.dice if die.dropped])
    return f"{group.name}: {kept}{dropped and f' (dropped {dropped})'}."


def _listed(group: Dice, fallen: list[Die]) -> str:
    if group.sides is Special.FATE:
        return dice.show(tuple(die.face for die in fallen))
    return ", ".join(f"{die.face}{'!' if die.exploded else ''}" for die in fallen)


def _headline(story: Story) -> str:
    fact = story.first(Roll)
    terms = [part.term for part in story.derive(result_of).parts]
    if all(isinstance(term.of, int) or term.of.target for term in terms):
        return text.count(fact.total, "success", "successes")
    return f"Rolled {fact.total}"


def _summary(story: Story) -> str:
    fact = story.first(Roll)
    return f"{text.sentence(fact.note)} {_headline(story)} on {fact.expression}.".lstrip()


def _is_valid(story: Story) -> bool:
    fact = story.first(Roll)
    try:
        expression = expressions.parse(fact.expression)
        total = expressions.judge(expression, fact.faces).total
    except (Refusal, ValueError):
        return False
    return (str(expression), total) == (fact.expression, fact.total)


KIND = StoryKind(
    roots=(Roll,),
    headline=_headline,
    is_valid=_is_valid,
    summary=_summary,
    journal=(Roll,),
)
