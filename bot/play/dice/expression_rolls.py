"""Any dice, rolled from an expression and recorded."""

from bot import text
from bot.errors import Refusal
from bot.play.engine.stories import Story, StoryKind, Transaction, no_moves
from bot.rules import dice, expressions
from bot.rules.expressions import Expression, Result
from bot.rules.expressions.roller import Die, Part
from bot.rules.expressions.terms import Dice, Special
from bot.store.entry import Category
from bot.store.facts.dice import Roll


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
    return ", ".join(f"{die.face}{'!' * die.exploded}" for die in fallen)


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
    steps=(),
    headline=_headline,
    moves=no_moves,
    is_valid=_is_valid,
    summary=_summary,
    journal=(Roll,),
)
