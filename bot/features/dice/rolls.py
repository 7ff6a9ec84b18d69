"""Any dice, rolled from an expression and recorded."""

from msgspec.structs import replace

from bot import limits, text
from bot.engine.held_commands import Command, Doubt, who_is_rolling
from bot.engine.stories import Story, StoryKind, Transaction
from bot.errors import Refusal
from bot.features.characters import lookup, ownership
from bot.features.characters.records import Character
from bot.features.dice.records import Roll
from bot.features.dice.sheet_dice import Filled, fill_in, names_anything
from bot.features.turns import turns
from bot.rules import dice, expressions
from bot.rules.expressions import Expression, Result, bounds, notation
from bot.rules.expressions.roller import Die, Part
from bot.rules.expressions.terms import Dice, Special
from bot.store.entry import Category
from bot.store.values import NOBODY


class RollDice(Command, frozen=True):
    """/roll with all its options. Several rolls are one story, of which the first is the root."""

    dice: str
    note: str | None = None
    secret: bool = False
    character: str | None = None

    def run(self, tx: Transaction) -> Story:
        """Roll the dice, unless there is a question to ask first."""
        filled = self._filled_in(tx)
        try:
            asked = notation.read(filled.dice)
        except notation.Ambiguous as unclear:
            choices = {label: replace(self, dice=dice) for label, dice in unclear.choices.items()}
            raise Doubt(f"{unclear} Nothing has been rolled yet.", choices) from None
        who, working = filled.sheet.ref if filled.sheet else NOBODY, filled.working
        if filled.sheet and filled.sheet.hidden and working:
            tx.withheld, working = f"{who} rolls {working}.", ""
        story, results = None, expressions.roll_all([roll.expression for roll in asked], tx.roller)
        for (expression, words), result in zip(asked, results, strict=True):
            note = text.optional(f"{words} {self.note or ''}", "note")
            fact = Roll(str(expression), result.faces, result.total, note, who, working)
            line = _line(fact, expression, result)
            if story:
                tx.add_step(story, Category.ROLL, fact, line)
            else:
                story = tx.begin_story(
                    Category.ROLL, fact, line, secret=self.secret, characters=[who]
                )
        assert story
        return story

    def _filled_in(self, tx: Transaction) -> Filled:
        if self.character:
            return fill_in(self.dice, lookup.find_controlled(tx, self.character, Character))
        sheets = ownership.owned_by(tx, tx.person, Character) if names_anything(self.dice) else []
        found = [filled for sheet in sheets if (filled := fill_in(self.dice, sheet)).working]
        found = [one for one in found if one.sheet and turns.is_up(tx, one.sheet.ref)] or found
        if len(found) > 1:
            names = (filled.sheet.name for filled in found if filled.sheet)
            raise who_is_rolling({name: replace(self, character=name) for name in names})
        return found[0] if found else Filled(self.dice)


def _line(fact: Roll, expression: Expression, result: Result) -> str:
    """Return a roll's recorded line, which holds every die."""
    parts = [
        "Roll:",
        text.sentence(fact.note),
        fact.character.name and f"Character: {text.sentence(fact.character.name)}",
        text.sentence(fact.working),
        "" if expression.alone else f"{expression}.",
        *map(_fallen, expression.dice, (part for part in result.parts if part.dice)),
        f"Total: {result.total}.",
    ]
    return " ".join(filter(None, parts))


def results_of(story: Story) -> list[Result]:
    """Return what became of each die of each of a story's rolls."""
    return [
        expressions.judge(expressions.parse(fact.expression), fact.faces)
        for fact in story.every(Roll)
    ]


def _fallen(group: Dice, part: Part) -> str:
    kept = _listed(group, [die for die in part.dice if not die.dropped])
    dropped = _listed(group, [die for die in part.dice if die.dropped])
    return f"{group.name}: {kept}{dropped and f' (dropped {dropped})'}."


def _listed(group: Dice, fallen: list[Die]) -> str:
    if group.sides is Special.FATE:
        return dice.show(tuple(die.face for die in fallen))
    return ", ".join(f"{die.face}{'!' if die.exploded else ''}" for die in fallen)


def _headline(story: Story) -> str:
    results = story.derive(results_of)
    terms = [part.term for result in results for part in result.parts]
    totals = ", ".join(str(result.total) for result in results)
    if all(isinstance(term.of, int) or term.of.target for term in terms):
        return f"{totals} {'success' if totals == '1' else 'successes'}"
    return f"Rolled {totals}"


def what_was_rolled(story: Story) -> str:
    """Return a story's expressions, such as "2d6+3" or "6 × 4d6"."""
    typed = [fact.expression for fact in story.every(Roll)]
    return f"{len(typed)} × {typed[0]}" if typed[1:] and len(set(typed)) == 1 else "; ".join(typed)


def notes_of(story: Story) -> str:
    """Return who rolled and why, as far as that was said."""
    rolls = story.every(Roll)
    notes = "; ".join(dict.fromkeys(roll.note for roll in rolls if roll.note))
    return ", ".join(filter(None, [rolls[0].character.name, rolls[0].working, notes]))


def _summary(story: Story) -> str:
    said = text.sentence(text.clip(notes_of(story), limits.TEXT))
    return f"{said} {_headline(story)} on {what_was_rolled(story)}.".lstrip()


def _is_valid(story: Story) -> bool:
    facts = [entry.fact for entry in story.entries if isinstance(entry.fact, Roll)]
    try:
        parsed = [expressions.parse(fact.expression) for fact in facts]
        results = list(map(expressions.judge, parsed, (fact.faces for fact in facts)))
    except (Refusal, ValueError):
        return False
    return len(facts) <= bounds.REPEATS and all(
        (str(expression), result.total) == (fact.expression, fact.total)
        for expression, result, fact in zip(parsed, results, facts, strict=True)
    )


KIND = StoryKind(
    roots=(Roll,),
    steps=(Roll,),
    headline=_headline,
    is_valid=_is_valid,
    summary=_summary,
    is_summed_up=lambda story: len(story.every(Roll)) > 1,
    journal=(Roll,),
)
