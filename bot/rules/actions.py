"""The four outcomes, and what each of the four actions earns with them."""

from dataclasses import dataclass, replace
from enum import StrEnum
from fractions import Fraction

from bot.rules import dice
from bot.text import count

# The two sides of a roll.
ROLLER, OPPONENT = 0, 1


class Outcome(StrEnum):
    """From worst to best."""

    FAILURE = "Failure"
    TIE = "Tie"
    SUCCESS = "Success"
    STYLE = "Success with style"


class Action(StrEnum):
    """What a check attempts."""

    OVERCOME = "Overcome"
    ADVANTAGE = "Create an advantage"
    ATTACK = "Attack"
    DEFEND = "Defend"


@dataclass(frozen=True)
class Gains:
    """What a roll earns once it is settled."""

    summary: str
    boost_for: int | None = None
    free_invokes: int = 0
    invokes_for: int = ROLLER
    hit: int = 0


def outcome(shifts: int) -> Outcome:
    """Return the outcome that a number of shifts gives."""
    if shifts < 0:
        return Outcome.FAILURE
    if shifts == 0:
        return Outcome.TIE
    return Outcome.SUCCESS if shifts < 3 else Outcome.STYLE


def chances(skill: int, difficulty: int) -> dict[Outcome, Fraction]:
    """Return the exact chance of each outcome of a check."""
    result = dict.fromkeys(Outcome, Fraction(0))
    for total, ways in dice.WAYS.items():
        result[outcome(total + skill - difficulty)] += Fraction(ways, len(dice.THROWS))
    return result


def gains(
    action: Action,
    shifts: int,
    *,
    existing: bool = False,
    opposed: bool = False,
    alternative: bool = False,
    accelerated: bool = False,
) -> Gains:
    """Return what an action earns.

    `alternative` takes the second reading, where the action's table offers two.
    """
    result = outcome(shifts)
    if action is Action.ATTACK:
        earned = _attack(result, shifts, alternative)
    elif action is Action.ADVANTAGE and accelerated and existing and result is Outcome.FAILURE:
        earned = Gains("The aspect gives nothing more.")
    elif action is Action.ADVANTAGE:
        earned = _advantage(result, existing, alternative)
    else:
        earned = (_OVERCOME if action is Action.OVERCOME else _DEFEND)[result]
    if opposed and outcome(-shifts) is Outcome.STYLE:
        summary = f"{earned.summary} The defender gets a boost."
        return replace(earned, summary=summary, boost_for=OPPONENT)
    return earned


_OVERCOME = {
    Outcome.FAILURE: Gains("Fail, or succeed at a serious cost."),
    Outcome.TIE: Gains("Succeed at a minor cost, or take a lesser result."),
    Outcome.SUCCESS: Gains("The goal is met."),
    Outcome.STYLE: Gains("The goal is met, with a boost.", boost_for=ROLLER),
}
_DEFEND = {
    Outcome.FAILURE: Gains("The action gets through."),
    Outcome.TIE: Gains("The opponent gets a boost.", boost_for=OPPONENT),
    Outcome.SUCCESS: Gains("The action is avoided."),
    Outcome.STYLE: Gains("The action is avoided, with a boost.", boost_for=ROLLER),
}


def _attack(result: Outcome, shifts: int, trade: bool) -> Gains:
    if result is Outcome.FAILURE:
        return Gains("No harm.")
    if result is Outcome.TIE:
        return Gains("No harm, but a boost.", boost_for=ROLLER)
    if result is Outcome.STYLE and trade:
        return Gains(f"A {shifts - 1}-shift hit, and a boost.", boost_for=ROLLER, hit=shifts - 1)
    return Gains(f"A hit of {count(shifts, 'shift')}.", hit=shifts)


def _advantage(result: Outcome, existing: bool, keep_aspect: bool) -> Gains:
    if result is Outcome.FAILURE:
        if existing or keep_aspect:
            summary = "An opponent gets a free invoke on the aspect."
            return Gains(summary, free_invokes=1, invokes_for=OPPONENT)
        return Gains("No aspect is created.")
    if result is Outcome.TIE and not existing:
        return Gains("A boost instead of the aspect.", boost_for=ROLLER)
    invokes = 2 if result is Outcome.STYLE else 1
    return Gains(f"The aspect gets {count(invokes, 'free invoke')}.", free_invokes=invokes)
