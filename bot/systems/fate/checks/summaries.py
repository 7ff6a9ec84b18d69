"""How a check stands, in words."""

from bot import text
from bot.engine.stories import Story
from bot.rules import ladder
from bot.rules.actions import OPPONENT, ROLLER, Action, Outcome
from bot.systems.fate import aspects
from bot.systems.fate.checks import hits, records, steps
from bot.systems.fate.checks.costs import describe_cost
from bot.systems.fate.checks.records import Harm
from bot.systems.fate.checks.state import CHOSEN, CheckState
from bot.systems.fate.records import Aspect

_DOES = {
    Action.OVERCOME: "tries to overcome",
    Action.ADVANTAGE: "tries to create an advantage against",
    Action.ATTACK: "attacks",
    Action.DEFEND: "defends against",
}


def headline(story: Story) -> str:
    """Return how a check stands, in a few words."""
    state = CheckState.of(story)
    if state is None:
        asked = story.first(records.Request)
        return f"{asked.player.name}, roll {asked.skill}"
    if state.result and state.result.choice:
        return CHOSEN[state.result.choice]
    if state.is_targeted_attack:
        return state.pluralise(ROLLER, _attack(state)) if state.opposed else deed(state)
    shifts, total = state.shifts, ladder.show(state.total(ROLLER))
    if shifts is None:
        return f"{total}: {state.name(OPPONENT)} to defend" if state.check.opponent else total
    title = f"{state.outcome} ({shifts:+} shift{'' if abs(shifts) == 1 else 's'})"
    if state.outcome is Outcome.TIE:
        title = Outcome.TIE.value
    if state.opposed:
        is_open = state.undecided and not state.result and not state.check.contest
        title += (f" for {state.roller.name}" if shifts else "") + (", so far" if is_open else "")
    return title


def deed(state: CheckState) -> str:
    """Say who does what to whom."""
    if aspect := state.check.aspect:
        does = "build on" if state.check.existing else "create"
        against = f" against {state.name(OPPONENT)}" if state.check.opponent else ""
        return state.pluralise(
            ROLLER, f"{state.name(ROLLER)} tries to {does} an advantage{against}: {aspect}"
        )
    does = _DOES[state.check.action]
    return state.pluralise(ROLLER, f"{state.name(ROLLER)} {does} {state.name(OPPONENT)}")


def aftermath(story: Story) -> list[str]:
    """Return a sentence each for the cost, the harm, and what was put in play."""
    state = CheckState.rolled(story)
    said = [describe_cost(state.cost)] if state.cost else []
    if state.boost_for is not None and steps.gave_a_boost(story):
        said.append(state.pluralise(state.boost_for, f"{state.name(state.boost_for)} gets a boost"))
    for entry in story.standing:
        if isinstance(entry.fact, records.Applied) and entry.fact in state.applied:
            said.append(hits.describe(entry.fact))
        for change in entry.changes if isinstance(entry.fact, records.Result) else ():
            if isinstance(change.after, Aspect):
                said.append(f"In play: {aspects.summary(change.after)}")
    return [text.sentence(each) for each in said]


def summary(story: Story) -> str:
    """Return the whole check in one line."""
    state = CheckState.of(story)
    if state is None:
        return story.root.line
    check, total = state.check, ladder.show(state.total(ROLLER))
    against = state.total(OPPONENT) if state.opposed else state.difficulty
    # An opposed roll's deed names the aspect.
    what = check.note or ("" if check.opponent else check.aspect) or check.throw.skill_name
    who = deed(state) if check.opponent and not state.is_targeted_attack else state.name(ROLLER)
    if state.is_targeted_attack:
        numbers = f"{total} against {ladder.show(against)}" if against is not None else total
        parts = [f"{headline(story)}: {numbers}", check.note]
    elif against is None:
        parts = [f"{who}{what and f', {what}'}: {total}"]
    else:
        parts = [f"{who}{what and f', {what}'}: {total} against {ladder.show(against)}"]
        parts.append(headline(story))
    return " ".join(text.sentence(each) for each in (*parts, *aftermath(story)) if each)


def _attack(state: CheckState) -> str:
    attacker, defender = state.name(ROLLER), state.name(OPPONENT)
    assert state.shifts is not None
    if any(harm.harm is Harm.TAKEN_OUT for harm in state.applied):
        return f"{attacker} takes out {defender}"
    so_far = ", so far" if state.answer_due and not state.closed else ""
    if state.shifts > 0:
        return f"{attacker} hits {defender} for {state.hit}{so_far}"
    return f"{attacker} {'misses' if state.shifts else 'ties with'} {defender}{so_far}"
