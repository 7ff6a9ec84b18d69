"""A check as a kind of story."""

from typing import get_args

from bot.play.engine.stories import Story, StoryKind
from bot.play.fate.checks import handover, moves, summaries
from bot.play.fate.checks.state import CheckState
from bot.store.entry import Entry
from bot.store.facts import checks as facts
from bot.store.values import Person


def _is_valid(story: Story) -> bool:
    rolls = [
        type(e.fact) for e in story.standing if isinstance(e.fact, facts.Check | facts.Defence)
    ]
    try:
        state = CheckState.of(story)
    except IndexError:
        # A step speaks of a side that has not rolled.
        return False
    if state and state.check.target and not state.check.opponent:
        return False
    if state and state.check.opponent and state.base_difficulty is not None:
        return False
    return rolls == [facts.Check, facts.Defence][: len(rolls)]


def _outdates(step: Entry, presser: Person) -> bool:
    """Return whether a step outdates a button.

    The other side's plain acceptance changes nothing that the presser saw.
    """
    accepts = isinstance(step.fact, facts.Accept) and not step.fact.alternative
    if isinstance(step.fact, facts.CostLapsed):
        return False
    return not accepts or step.author.id == presser.id


def _voided_together(story: Story, step: Entry) -> list[Entry]:
    """Return the steps that are voided with this one.

    The last acceptance and the result that it brings about are one act.
    """
    standing = [entry for entry in story.standing if entry.fact.voidable]
    before = standing[standing.index(step) - 1]
    brought = isinstance(step.fact, facts.Result) and step.fact.choice is None
    return [before, step] if brought and isinstance(before.fact, facts.Accept) else [step]


KIND = StoryKind(
    roots=(facts.Check, facts.Request),
    steps=get_args(facts.CheckStep),
    headline=summaries.headline,
    moves=moves.moves,
    is_valid=_is_valid,
    summary=summaries.summary,
    resolve_moves=moves.resolve_moves,
    check_presser=handover.check_presser,
    sides=handover.sides,
    outdates=_outdates,
    voided_together=_voided_together,
    journal=(facts.Check, facts.Request),
)
