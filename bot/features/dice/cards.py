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
    """Draw each sum with its dice in place, and a key to whatever could be read two ways."""
    results, facts = story.derive(rolls.results_of), story.every(Roll)
    parts = [part for result in results for part in result.parts]
    count = sum(len(part.dice) for part in parts)
    # A lone die is the title already.
    drawn = count <= _MOST_DRAWN and (count > 1 or len(parts) > 1)
    notes = dict.fromkeys(note for part in parts for note in _notes(part, drawn))
    rows = [" ".join(map(_part, result.parts)).removeprefix("+ ") for result in results]
    if len(rows) > 1:
        rows = [f"**{fact.total}** · {row}" for fact, row in zip(facts, rows, strict=True)]
    subject = " · ".join(filter(None, [rolls.notes_of(story), rolls.what_was_rolled(story)]))
    record = [entry for entry in story.standing if isinstance(entry.fact, Roll)]
    top = "\n".join(rows) if drawn else ""
    return CardBody(top=top, prompt=" ".join(notes), subject=subject, record=record)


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
    shown += "✗" if die.failure else ""
    return f"~~{escape(shown)}~~" if die.dropped else f"`{shown}`"


def _notes(part: Part, drawn: bool) -> Iterator[str]:
    group = part.term.of
    if isinstance(group, int):
        return
    if group.sides is Special.D66:
        yield "A d66 is two d6, as tens and units."
    if group.reroll:
        yield f"Each {_or(group.reroll, 1, 'less')} is rerolled once."
    if group.explode and group.explode.once:
        yield f"Each {_or(group.explode.lowest, group.faces[-1], 'more')} adds a die, once."
    elif group.explode:
        lowest = group.explode.lowest
        yield f"Each {lowest}{'!' if lowest == group.sides else ' or more'} adds a die."
    if group.target:
        die = Dice(1, group.sides).name
        yield f"Each {die} showing {_wanted(group.target)} is a success{' (✓)' if drawn else ''}."

    if group.fails:
        yield f"Each {_or(group.fails, 1, 'less')} takes one away{' (✗)' if drawn else ''}."


def _or(face: int, end: int, beyond: str) -> str:
    return str(face) if face == end else f"{face} or {beyond}"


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
