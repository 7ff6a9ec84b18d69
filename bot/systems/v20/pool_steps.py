"""What can follow a V20 roll: rolling again, resisting, and soaking."""

from functools import partial

from msgspec.structs import replace

from bot import limits, text
from bot.engine.forms import Answers, Field, Form
from bot.engine.stories import CHOICE, Move, NeedsForm, Story, Transaction, Verb
from bot.errors import Refusal
from bot.features.characters import lookup, ownership
from bot.features.characters.records import HandedOver
from bot.features.characters.trait_sheets import TraitSheet
from bot.rules import health, traits, v20
from bot.rules.health import Damage
from bot.rules.v20 import Outcome
from bot.store.entry import Category
from bot.store.values import Person, Ref
from bot.systems.v20 import pools, wounds
from bot.systems.v20.pools import Attempt
from bot.systems.v20.records import V20, GaveUp, V20Sheet, Wounded

_WITH_WILLPOWER = "w"


def total(story: Story) -> int:
    """Return the successes that an extended action has gathered."""
    return sum(roll.successes for roll in story.every(V20))


def sides(story: Story) -> list[tuple[Person, Ref]]:
    """Return who rolls and who answers, if anyone does, each with their character."""
    first, now = (
        story.first(V20),
        {handover.side: handover.player for handover in story.every(HandedOver)},
    )
    began = [((*story.root.about, story.root.author)[0], first.character)]
    began += [(first.opponent, first.target)] if first.opponent else []
    return [(now.get(side, player), name) for side, (player, name) in enumerate(began)]


def roller(story: Story) -> Person:
    """Return whom the first roll is for."""
    return sides(story)[0][0]


def _opponent(story: Story) -> Person:
    return sides(story)[1][0]


def moves(story: Story) -> list[Move]:
    """Return what can be done now, and whom that waits on."""
    (first, *later), own = story.every(V20), (roller(story),)
    if story.last(GaveUp) or story.last(Wounded):
        return []
    if first.need:
        is_botched = any(each.outcome is Outcome.BOTCH for each in (first, *later))
        if is_botched or total(story) >= first.need or len(later) + 1 >= limits.EXTENDED_ROLLS:
            return []
        with_will = Move(_AGAIN, "With Willpower", own, choice=_WITH_WILLPOWER)
        again = Move(_AGAIN, "Roll again", own, "roll again or give up", primary=True)
        return [again, with_will, Move(_GIVE_UP, "Give up", own)]
    if not first.opponent or later or (first.harm and not first.successes):
        return []
    other = (_opponent(story),)
    if first.harm:
        return [
            Move(_SOAK, "Soak", other, "soak", primary=True),
            Move(_SOAK_WITH, "Soak another way", other),
            Move(_NO_SOAK, "Take it all", other),
        ]
    resist = Move(_RESIST, "Resist", other, "resist", primary=True)
    return [resist, Move(_GIVE_UP, "Don't resist", other)]


def fields(pool: str, difficulty: int, *, who: bool) -> list[Field]:
    """Return the fields of a form for a roll, which `attempt` reads."""
    character = Field("character", "Character", "Optional, if you have just one")
    return [
        Field("text", "Pool", "Such as 5, or Wits + Alertness", pool, required=True),
        Field("diff", "Difficulty", default=str(difficulty)),
        *([character] if who else []),
        Field("willpower", "Spend Willpower?", "Type yes, or leave it empty"),
        Field("dice", "Your own dice", "Optional, such as 10 7 1. Leave it empty and I'll roll"),
    ]


def attempt(answers: Answers, character: str = "", *, damage: bool = False) -> Attempt:
    """Read the answers to `fields`."""
    given = {key: text.one_line(value) for key, value in answers.items()}
    if (spends := given.get("willpower", "").lower()) not in ("", "y", "yes", "n", "no"):
        raise Refusal("To spend Willpower, type yes. Otherwise leave that box empty.")
    return Attempt(
        given["text"],
        v20.parse_difficulty(given.get("diff")),
        willpower=spends.startswith("y"),
        damage=damage,
        dice=given.get("dice") or None,
        character=character or given.get("character"),
    )


def _add(tx: Transaction, story: Story, who: Person, asked: Attempt, opening: str) -> Story:
    fact = pools.roll(tx, who, asked)
    named, by_hand = [fact.character, story.first(V20).character], asked.dice is not None
    line = pools.line(fact, opening, is_extended=bool(story.first(V20).need))
    return tx.add_step(story, Category.V20, fact, line, by_hand=by_hand, characters=named)


def _present_name(tx: Transaction, character: Ref) -> str:
    """Return what a roll's character is called now, or refuse if they have gone."""
    return lookup.by_id(tx, character.id, TraitSheet).name if character else ""


def _again(tx: Transaction, story: Story, answers: Answers) -> Story:
    first = story.first(V20)
    asked = Attempt(
        first.traits or str(len(first.faces)),
        first.difficulty,
        first.specialty,
        willpower=answers.get(CHOICE) == _WITH_WILLPOWER,
        damage=first.damage,
        character=_present_name(tx, first.character),
        insists=True,
    )
    return _add(tx, story, roller(story), asked, "Again:")


def _give_up(tx: Transaction, story: Story, answers: Answers) -> Story:
    line = "Gave up." if story.first(V20).need else "Not resisted."
    return tx.add_step(story, Category.V20, GaveUp(), line)


def _form(title: str, tx: Transaction, story: Story, answers: Answers) -> Form:
    first = story.first(V20)
    difficulty = v20.USUAL_DIFFICULTY if first.harm else first.difficulty
    return Form(title, fields("", difficulty, who=not first.target))


def _resist(tx: Transaction, story: Story, answers: Answers) -> Story:
    first = story.first(V20)
    asked = attempt(answers, _present_name(tx, first.target))
    return _add(tx, story, _opponent(story), asked, "Resist:")


def _soak(tx: Transaction, story: Story, answers: Answers) -> Story:
    first, sheet = story.first(V20), tx.find(V20Sheet, story.first(V20).target)
    if answers.get("text"):
        asked = attempt(answers, sheet.name if sheet else "", damage=True)
    else:
        usual = ["Fortitude"] if first.harm is Damage.AGGRAVATED else ["Stamina", "Fortitude"]
        rated = ownership.visible_sheet(tx, sheet).traits if sheet else {}
        held = [trait for trait in usual if traits.rating(rated, trait) > 0]
        if not (sheet and held):
            raise NeedsForm(f"No {' or '.join(usual)} to soak with. Give a pool, or Take it all")
        asked = Attempt(" + ".join(held), damage=True, character=sheet.name)
    return _mark(tx, _add(tx, story, _opponent(story), asked, "Soak:"))


def _mark(tx: Transaction, story: Story) -> Story:
    """Mark what the soak, if there was one, has left."""
    (first, *soaked), sheet = story.every(V20), tx.find(V20Sheet, story.first(V20).target)
    assert first.harm
    levels = max(first.successes - sum(each.successes for each in soaked), 0)
    # A sheet with blood is a vampire's.
    halved = bool(
        levels and sheet and first.harm is Damage.BASHING and sheet.counter_named(traits.BLOOD)
    )
    levels //= 2 if halved else 1
    if sheet and levels and health.is_incapacitated(sheet.wounds):
        tx.note = "They were Incapacitated already, so torpor or death is the table's call."
    fact = Wounded(first.target.name, "no longer on a sheet")
    if sheet:
        fact = wounds.set_to(tx, sheet, health.changed(sheet.wounds, first.harm, levels))
    # To say why would give a hidden vampire away.
    fact = replace(fact, levels=levels, halved=halved and not (sheet and sheet.hidden))
    why = ", halved" if fact.halved else ""
    line = f"Marked: {levels} {first.harm.lower()}{why}. {wounds.describe(fact)}."
    return tx.add_step(story, Category.V20, fact, line)


_AGAIN = Verb("again", _again)
_GIVE_UP = Verb("give_up", _give_up)
_RESIST = Verb("resist", _resist, partial(_form, "Resist"))
_SOAK = Verb("soak", _soak, partial(_form, "Soak"), form_if_needed=True)
_SOAK_WITH = Verb("soak_with", _soak, partial(_form, "Soak"))
_NO_SOAK = Verb("no_soak", lambda tx, story, answers: _mark(tx, story))
