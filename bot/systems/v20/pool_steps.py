"""What can follow a V20 roll: rolling again, resisting, and a change of difficulty."""

from bot import limits, text
from bot.engine.forms import Answers, Field, Form, Option
from bot.engine.stories import CHOICE, Move, NeedsForm, Story, Transaction, Verb
from bot.errors import Refusal
from bot.features.characters import lookup, named_rolls
from bot.features.characters.trait_sheets import TraitSheet
from bot.rules import combat, v20
from bot.rules.v20 import Outcome
from bot.store.entry import Category
from bot.store.values import Person, Ref
from bot.systems.v20 import pool_state, pools
from bot.systems.v20.attempts import Attempt
from bot.systems.v20.records import V20, DifficultyChanged, GaveUp

_WITH_WILLPOWER = "w"
# The boxes' key and Willpower's value are those of a form that was opened before an upgrade.
_TICKS = "willpower"
_WILLPOWER, _SPECIALTY = "yes", "specialty"
_BOXES = (
    Option(_SPECIALTY, "A specialty", "Each 10 is two successes"),
    Option(_WILLPOWER, "Willpower", "Spend a point for one sure success"),
)

OWN_DICE = Field("dice", "Your own dice", "Optional, such as 10 7 1. Leave it empty and I'll roll")


def extended_moves(story: Story) -> list[Move]:
    """Return the moves of an extended action."""
    rolls, own = pool_state.rolls(story), (pool_state.roller(story),)
    is_botched = any(roll.outcome is Outcome.BOTCH for roll in rolls)
    is_done = pool_state.total(story) >= rolls[0].need or len(rolls) >= limits.EXTENDED_ROLLS
    if is_botched or is_done or story.last(GaveUp) is not None:
        return []
    return [
        Move(_AGAIN, "Roll again", own, "roll again or give up", primary=True),
        Move(_AGAIN, "With Willpower", own, choice=_WITH_WILLPOWER),
        Move(_GIVE_UP, "Give up", own),
    ]


def resisting_moves(story: Story) -> list[Move]:
    """Return the moves of a roll that the other side has yet to answer."""
    first, other = pool_state.rolls(story)[0], (pool_state.opponent(story),)
    # In a contest, the other side may still want to know by how much they win.
    if first.outcome is Outcome.BOTCH or (first.attack and not first.successes):
        return []
    resist = Move(_RESIST, "Resist", other, "resist", primary=True)
    give_up = Move(_GIVE_UP, "Don't resist", other)
    if not (first.attack and first.target):
        return [resist, give_up]
    dodge = Move(_DODGE, "Dodge", other, "resist", primary=True)
    return [dodge, Move(_RESIST, "Resist another way", other), give_up]


def fields(pool: str, difficulty: int, *, who: bool) -> list[Field]:
    """Return the fields of a form for a roll, which `attempt` reads."""
    character = Field("character", "Character", "Optional, if you have just one")
    return [
        Field("text", "Pool", "Such as 5, or Wits + Alertness", pool, required=True),
        Field("diff", "Difficulty", default=str(difficulty)),
        *([character] if who else []),
        Field(_TICKS, "Use", options=_BOXES, checkboxes=True),
        OWN_DICE,
    ]


def attempt(answers: Answers, character: str = "", *, damage: bool = False) -> Attempt:
    """Read the answers to `fields`."""
    given = {key: text.one_line(value) for key, value in answers.items()}
    ticked = given.get(_TICKS, "").lower().split(",")
    return Attempt(
        given["text"],
        v20.parse_difficulty(given.get("diff")),
        specialty=_SPECIALTY in ticked,
        willpower=_WILLPOWER in ticked,
        damage=damage,
        dice=given.get("dice") or None,
        character=character or given.get("character"),
    )


def add_roll(tx: Transaction, story: Story, who: Person, asked: Attempt, opening: str) -> Story:
    """Roll a pool as a step of a story."""
    fact, first = pools.roll(tx, who, asked), story.first(V20)
    named, by_hand = [fact.character, first.character], asked.dice is not None
    line = pools.line(fact, opening, is_extended=bool(first.need))
    return tx.add_step(story, Category.V20, fact, line, by_hand=by_hand, characters=named)


def present_name(tx: Transaction, character: Ref) -> str:
    """Return what a roll's character is called now, or refuse if they have gone."""
    return lookup.by_id(tx, character.id, TraitSheet).name if character else ""


def answer_form(title: str, story: Story) -> Form:
    """Return the form in which the other side gives their pool."""
    first = pool_state.rolls(story)[0]
    difficulty = v20.USUAL_DIFFICULTY if first.harm or first.attack else first.difficulty
    return Form(title, fields("", difficulty, who=not first.target))


def _again(tx: Transaction, story: Story, answers: Answers) -> Story:
    first = pool_state.rolls(story)[0]
    asked = Attempt(
        # A hidden sheet's traits aren't recorded, so it rolls what they came to before wounds.
        first.traits or str(len(first.faces) + (first.penalty or 0)),
        first.difficulty,
        first.specialty,
        willpower=answers.get(CHOICE) == _WITH_WILLPOWER,
        damage=first.damage,
        character=present_name(tx, first.character),
        insists=True,
        auto=first.auto,
        takes_wound_penalty=first.penalty is not None,
    )
    return add_roll(tx, story, pool_state.roller(story), asked, "Again:")


def _give_up(tx: Transaction, story: Story, answers: Answers) -> Story:
    line = "Gave up." if story.first(V20).need else "Not resisted."
    return tx.add_step(story, Category.V20, GaveUp(), line)


def _resist_form(tx: Transaction, story: Story, answers: Answers) -> Form:
    return answer_form("Resist", story)


def _resist(tx: Transaction, story: Story, answers: Answers) -> Story:
    """Roll the pool that was typed, or with none, a dodge."""
    target = story.first(V20).target
    sheet = tx.find(TraitSheet, target)
    dodge = "Dodge" if sheet and named_rolls.has_roll(sheet, "Dodge") else combat.DODGE
    asked = attempt({"text": dodge, **answers}, present_name(tx, target))
    try:
        return add_roll(tx, story, pool_state.opponent(story), asked, "Resist:")
    except pools.NearMiss as miss:
        raise miss if answers else NeedsForm(str(miss)) from None


def _difficulty_form(tx: Transaction, story: Story, answers: Answers) -> Form:
    return Form(
        "Change the difficulty",
        [Field("text", "Difficulty", "2 to 10. The dice stay", required=True)],
    )


def _change_difficulty(tx: Transaction, story: Story, answers: Answers) -> Story:
    was, difficulty = pool_state.rolls(story)[0], v20.parse_difficulty(answers["text"])
    now = pool_state.at_difficulty(was, difficulty)
    if now == was:
        raise Refusal(f"The difficulty is {difficulty} already.")
    line = f"Difficulty: {difficulty}, changed from {was.difficulty}."
    if not was.need:
        line += f" Successes: {now.successes}. {pools.outcome_name(now.outcome)}."
    return tx.add_step(story, Category.V20, DifficultyChanged(difficulty), line)


_AGAIN = Verb("again", _again)
_GIVE_UP = Verb("give_up", _give_up)
_RESIST = Verb("resist", _resist, _resist_form)
_DODGE = Verb("dodge", _resist, _resist_form, form_if_needed=True)
CHANGE_DIFFICULTY = Verb("difficulty", _change_difficulty, _difficulty_form)
