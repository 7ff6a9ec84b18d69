"""Ending a check: choosing, accepting, and putting what it earned in play."""

from functools import partial

from msgspec.structs import replace

from bot import text
from bot.engine.forms import Answers, Field, Form
from bot.engine.stories import Move, Story, Transaction, Verb
from bot.errors import Refusal
from bot.rules import ladder
from bot.rules.actions import ROLLER, Gains
from bot.store.entry import Category
from bot.store.values import Person
from bot.systems.fate import aspects
from bot.systems.fate.checks import records, steps
from bot.systems.fate.checks.records import Choice
from bot.systems.fate.checks.state import CheckState
from bot.systems.fate.records import OPPOSITION, Aspect


def _choose(choice: Choice, tx: Transaction, story: Story, answers: Answers) -> Story:
    state = CheckState.rolled(story)
    line = f"Chose: {choice}. {_award(tx, story, state, state.gains())}".rstrip()
    return tx.add_step(story, Category.CHECK, records.Result(choice.value, choice), line)


def _accept(
    tx: Transaction,
    story: Story,
    answers: Answers,
    *,
    alternative: bool = False,
    both: bool = False,
) -> Story:
    state = CheckState.rolled(story)
    if state.is_targeted_attack:
        verb = "Traded a shift" if alternative else "Accepted"
        said = f"{verb}: {text.sentence(state.roller.marked)}"
        return steps.add(tx, story, records.Accept(ROLLER, alternative), ROLLER, said)
    if state.opposed:
        index = None if both else ROLLER if alternative else _accepting(tx, state)
        fact = records.Accept(index, alternative)
        state.take(fact)
        who = "both sides, settled by the GM" if index is None else state.sides[index].marked
        line = f"Accepted: {text.sentence(who)}"
        tx.add_step(story, Category.CHECK, fact, line, about=state.people(index or ROLLER))
        if state.undecided or state.choices:
            return story
    gains = state.gains(alternative or state.alternative)
    line = f"Result: {gains.summary} {_award(tx, story, state, gains)}".rstrip()
    return tx.add_step(story, Category.CHECK, records.Result(gains.summary, hit=gains.hit), line)


def _accepting(tx: Transaction, state: CheckState) -> int | None:
    """Return the side that this person accepts for, or None for both.

    A GM with no side accepts for whoever is absent.
    """
    own = [index for index, side in enumerate(state.sides) if side.person.id == tx.person.id]
    sides = [index for index in state.undecided if index in own or not own]
    if not sides:
        absent = state.name(state.undecided[0])
        raise Refusal(f"It is {absent} who has yet to accept. Settle (GM) decides for them.")
    return sides[0] if len(sides) == 1 else None


def _award(tx: Transaction, story: Story, state: CheckState, gains: Gains) -> str:
    """Put what was earned in play, and say what that was."""

    def holder(side: int) -> Person:
        return state.sides[side].person if side < len(state.sides) else OPPOSITION

    check, number = state.check, story.root.number
    earned = []
    if gains.free_invokes:
        name, side = check.aspect or f"Advantage from #{number}", gains.invokes_for
        shared = side < len(state.sides) and not state.sides[side].throw.npc
        holders = [holder(side)] * gains.free_invokes
        earned.append(
            aspects.grant(tx, story.audience, name, holders, shared=shared, on=check.target)
        )
    if gains.boost_for is not None:
        own_aspect = check.aspect if gains.boost_for == ROLLER else ""
        name = own_aspect or state.boost_name(gains.boost_for, number)
        earned.append(aspects.add_boost(tx, story.audience, name, holder(gains.boost_for)))
    return " ".join(f"In play: {aspects.summary(each, marked=True)}." for each in earned)


def _difficulty_form(tx: Transaction, story: Story, answers: Answers) -> Form:
    hint = "A ladder name or a number: Fair, +2. The dice stay"
    return Form("Set the difficulty", [Field("text", "Difficulty", hint, required=True)])


def _set_difficulty(tx: Transaction, story: Story, answers: Answers) -> Story:
    rating = ladder.parse(answers["text"], "difficulty")
    was = CheckState.rolled(story).base_difficulty
    if rating == was:
        raise Refusal(f"The difficulty is {ladder.show(rating)} already.")
    changed = "" if was is None else f", changed from {ladder.show(was)}"
    said = f"Difficulty: {ladder.show(rating)}{changed}."
    return steps.add(tx, story, records.Difficulty(rating), ROLLER, said)


def _leave_as_total(tx: Transaction, story: Story) -> Story:
    summary = "No difficulty was set, so the total stands alone."
    return tx.add_step(story, Category.CHECK, records.Result(summary), f"Result: {summary}")


def sharing(tx: Transaction, story: Story) -> list[Move]:
    """Return the button that shares or keeps the free invokes that the roller earned, if any."""
    roller = CheckState.rolled(story).roller
    aspect = None if roller.throw.npc else _earned(tx, story)
    if aspect is None:
        return []
    label = "Keep my invokes to myself" if roller.person.id in aspect.shared else "Share my invokes"
    return [Move(_SHARE, label, (roller.person,))]


def _earned(tx: Transaction, story: Story) -> Aspect | None:
    roller = CheckState.rolled(story).roller.person
    for entry in story.standing:
        for change in entry.changes if isinstance(entry.fact, records.Result) else ():
            now = (
                tx.get(Aspect, change.after.identity) if isinstance(change.after, Aspect) else None
            )
            if now and not now.boost and any(holder.id == roller.id for holder in now.free):
                return now
    return None


def _share(tx: Transaction, story: Story, answers: Answers) -> Story:
    roller, aspect = CheckState.rolled(story).roller, _earned(tx, story)
    assert aspect
    shared = {*aspect.shared} ^ {roller.person.id}
    tx.change(aspect, replace(aspect, shared=tuple(sorted(shared))))
    fact = records.Shared(roller.person.id in shared)
    line = (
        f"{'Shared' if fact.shared else 'Kept'}: the free invokes on {text.sentence(aspect.name)}"
    )
    return tx.add_step(story, Category.CHECK, fact, line)


CHOOSE = {choice: Verb(choice.name.lower(), partial(_choose, choice)) for choice in Choice}
ACCEPT = Verb("accept", _accept)
ALTERNATIVE = Verb("alternative", partial(_accept, alternative=True))
SETTLE = Verb("settle", partial(_accept, both=True))
SET_DIFFICULTY = Verb(
    "difficulty", _set_difficulty, _difficulty_form, any_revision=True, dismiss=_leave_as_total
)
_SHARE = Verb("share", _share)
