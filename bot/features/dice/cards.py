"""The card of a dice expression."""

from collections.abc import Iterator

from bot.engine.reply import CardBody
from bot.engine.stories import Story
from bot.features.dice import rolls
from bot.features.dice.records import Roll
from bot.rules import dice
from bot.rules.expressions.roller import Die, Part
from bot.rules.expressions.terms import Dice, Special, Target
from bot.text import escape

# The recorded line lists every die. Past this many, drawing them again only fills the screen.
_MOST_DRAWN = 50


def draw(story: Story) -> CardBody:
    """Draw the sum with each die in its place, and a key to whatever could be read two ways."""
    parts = story.derive(rolls.result_of).parts
    count = sum(len(part.dice) for part in parts)
    # A lone die is the title already.
    drawn = count <= _MOST_DRAWN and (count > 1 or len(parts) > 1)
    notes = dict.fromkeys(note for part in parts for note in _notes(part, drawn))
    top = " ".join(map(_part, parts)).removeprefix("+ ")
    fact = story.first(Roll)
    subject = f"{fact.note} · {fact.expression}" if fact.note else fact.expression
    return CardBody(
        top=top if drawn else "", prompt=" ".join(notes), subject=subject, record=[story.root]
    )


def _part(part: Part) -> str:
    term = part.term
    if isinstance(term.of, Dice):
        shown = " ".join(_die(term.of, die) for die in part.dice)
        if len(part.dice) > 1 and (term.times != 1 or term.negative):
            shown = f"({shown})"
    else:
        shown = str(term.of)
    times = "" if term.times == 1 else f" × {term.times}"
    return f"{'−' if term.negative else '+'} {shown}{times}"


def _die(group: Dice, die: Die) -> str:
    shown = dice.show((die.face,)) if group.sides is Special.FATE else str(die.face)
    shown += ("!" if die.exploded else "") + ("✓" if die.success else "")
    return f"~~{escape(shown)}~~" if die.dropped else f"`{shown}`"


def _notes(part: Part, drawn: bool) -> Iterator[str]:
    group = part.term.of
    if isinstance(group, int):
        return
    if group.sides is Special.D66:
        yield "A d66 is two d6, as tens and units."
    if group.explode:
        yield f"Each {group.sides}! adds a die."
    if group.target:
        die = Dice(1, group.sides).name
        yield f"Each {die} showing {_wanted(group.target)} is a success{' (✓)' if drawn else ''}."


def _wanted(target: Target) -> str:
    # Some dice bots read > as "or more", so the card names the first face that counts.
    number = target.number
    return {
        ">=": f"{number} or more",
        ">": f"{number + 1} or more",
        "<=": f"{number} or less",
        "<": f"{number - 1} or less",
        "=": f"exactly {number}",
    }[target.comparison]
