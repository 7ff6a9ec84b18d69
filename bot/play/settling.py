"""Ending a check: choosing, accepting, and putting what it earned in play."""

from bot import text
from bot.play import aspects
from bot.play.contest import Contest
from bot.play.story import Story
from bot.play.turn import Turn
from bot.rules.actions import ROLLER, Gains
from bot.store import facts, pieces
from bot.store.entry import Kind
from bot.store.facts import Choice
from bot.store.values import Person


def choose(turn: Turn, story: Story, choice: Choice) -> Story:
    contest = Contest.of(story)
    assert contest
    earned = _award(turn, story, contest, contest.gains())
    line = f"Chose: {choice}. {earned}".rstrip()
    return turn.add(story, Kind.CHECK, facts.Result(choice.value, choice), line)


def accept(turn: Turn, story: Story, *, alternative: bool = False, both: bool = False) -> Story:
    contest = Contest.of(story)
    assert contest
    if contest.opposed:
        index = None if both else ROLLER if alternative else _accepting(turn, contest)
        fact = facts.Accept(index, alternative)
        contest.take(fact)
        who = "both sides, settled by the GM" if index is None else contest.sides[index].name
        turn.add(story, Kind.CHECK, fact, f"Accepted: {text.sentence(who)}")
        if not contest.agreed or contest.choices:
            return story
    gains = contest.gains(alternative or contest.alternative)
    line = f"Result: {gains.summary} {_award(turn, story, contest, gains)}".rstrip()
    return turn.add(story, Kind.CHECK, facts.Result(gains.summary, hit=gains.hit), line)


def name_cost(turn: Turn, story: Story, cost: str) -> Story:
    cost = text.required(cost, "cost")
    return turn.add(story, Kind.CHECK, facts.Cost(cost, turn.is_gm), f"Cost: {text.sentence(cost)}")


def _accepting(turn: Turn, contest: Contest) -> int | None:
    """A person accepts for their own side. A GM with none left accepts for whoever is absent."""
    undecided = [index for index, side in enumerate(contest.sides) if not side.accepted]
    own = [index for index in undecided if contest.sides[index].person.id == turn.person.id]
    return own[0] if len(own) == 1 else None


def _award(turn: Turn, story: Story, contest: Contest, gains: Gains) -> str:
    """Put what was earned in play, and say what that was."""

    def holder(side: int) -> Person:
        return contest.sides[side].person if side < len(contest.sides) else pieces.OPPOSITION

    check, number = contest.check, story.root.number
    earned = []
    if gains.free_invokes:
        name = check.aspect or f"Advantage from #{number}"
        holders = [holder(gains.invokes_for)] * gains.free_invokes
        earned.append(aspects.grant(turn, story.audience, name, holders))
    if gains.boost_for is not None:
        own_aspect = check.aspect if gains.boost_for == ROLLER else ""
        name = own_aspect or f"Boost from #{number}"
        earned.append(aspects.add_boost(turn, story.audience, name, holder(gains.boost_for)))
    return " ".join(f"In play: {aspects.summary(each)}." for each in earned)
