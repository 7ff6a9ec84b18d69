"""Writing a step that moves the dice, with all that follows from the new totals."""

from bot.engine.stories import Story, Transaction
from bot.errors import Refusal
from bot.features.turns import roster, turns
from bot.features.turns.records import Conflict, Effort
from bot.store.entry import Category
from bot.systems.fate import aspects
from bot.systems.fate.checks import hits, records
from bot.systems.fate.checks.state import CheckState
from bot.systems.fate.records import Aspect


def add(
    tx: Transaction,
    story: Story,
    fact: records.CheckStep,
    side: int,
    said: str,
    *,
    by_hand: bool = False,
) -> Story:
    """Write a step that changes the totals, with all that follows from them.

    `said` opens the line, which ends with where that leaves the roll.
    """
    state = CheckState.rolled(story)
    had_boost = state.boost_for
    state.take(fact)
    boosted = _move_boost(tx, story, state) if state.boost_for != had_boost else ""
    if state.check.contest:
        _update_efforts(tx, story, state, joins=isinstance(fact, records.Defence))
    line = " ".join(filter(None, [said, state.describe(side), boosted]))
    about = state.people(side) if side < len(state.sides) else [tx.person, state.roller.person]
    both = [state.character(side), state.character(1 - side)]
    tx.add_step(story, Category.CHECK, fact, line, by_hand=by_hand, about=about, characters=both)
    if state.is_targeted_attack and state.at_once and state.hit_left:
        hits.strike_mob(tx, story)
    return story


def effort(state: CheckState, side: int) -> Effort:
    """Return a side's showing in a contest."""
    return Effort(state.total(side), state.difficulty)


def own_boost(tx: Transaction, story: Story) -> Aspect | None:
    """Return the boost that this roll has earned, if it is still in play."""
    numbers = {entry.number for entry in story.entries}
    return next(
        (aspect for aspect in tx.get_all(Aspect) if aspect.boost and aspect.origin in numbers), None
    )


def _move_boost(tx: Transaction, story: Story, state: CheckState) -> str:
    """Give or take back a roll's boost as its result changes, and say which."""
    if boost := own_boost(tx, story):
        tx.change(boost, None)
    elif _boost_was_used(story):
        raise Refusal(f"The boost from #{story.root.number} is gone, so that result stands.")
    if state.boost_for is None:
        return "The boost goes."
    holder = state.sides[state.boost_for].person
    name = state.boost_name(state.boost_for, story.root.number)
    boost = aspects.add_boost(tx, story.audience, name, holder)
    return f"In play: {aspects.summary(boost, marked=True)}."


def gave_a_boost(story: Story) -> bool:
    """Return whether a roll has put a boost in play."""
    changes = (change for entry in story.standing for change in entry.changes)
    return any(isinstance(change.after, Aspect) and change.after.boost for change in changes)


def _boost_was_used(story: Story) -> bool:
    changes = [
        change for entry in story.standing if entry.fact.voidable for change in entry.changes
    ]
    made = sum(isinstance(c.after, Aspect) and c.after.boost for c in changes)
    numbers = {entry.number for entry in story.entries}
    taken = [c.before for c in changes if isinstance(c.before, Aspect) and c.before.boost]
    return made > sum(boost.origin in numbers for boost in taken)


def _update_efforts(tx: Transaction, story: Story, state: CheckState, *, joins: bool) -> None:
    now = tx.get_single(Conflict)
    if not now.contest or now.since != state.check.turn:
        return
    for side in range(len(state.sides)):
        fighter = roster.side_of(tx, state.character(side))
        counted = fighter and fighter.roll == story.root.number
        if fighter and (counted or (joins and fighter.acted != now.exchange)):
            turns.act(tx, fighter.ref, story.root.number, effort(state, side))
    tx.note = roster.score(tx)
