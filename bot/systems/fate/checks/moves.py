"""A check as a kind of story: which of its buttons apply when, and whom it waits on."""

from dataclasses import replace
from typing import get_args

from bot import limits
from bot.engine.stories import Move, Story, StoryKind, Transaction
from bot.features.characters import party
from bot.features.turns import turns
from bot.features.turns.records import Conflict
from bot.rules.actions import OPPONENT, ROLLER, Action, Outcome
from bot.store.entry import Entry
from bot.store.values import Person, Ref
from bot.systems.fate.checks import (
    costs,
    defence,
    helping,
    hits,
    invokes,
    records,
    requests,
    results,
    steps,
    summaries,
)
from bot.systems.fate.checks.state import CheckState

_SETTLES_COSTS = "apply a cost, or leave it as story"


def moves(story: Story) -> list[Move]:
    """Return a check's moves, judging by its story alone."""
    state = CheckState.of(story)
    if state is None:
        return requests.moves((story.first(records.Request).player,))
    if state.check.opponent and not state.opposed:
        defend = Move(defence.DEFEND, "Defend", (state.check.opponent,), "defend", primary=True)
        return [defend, *_invoke(state)]
    if state.is_targeted_attack:
        return _targeted_attack(state)
    if state.result:
        found = _hit(state) if state.hit else _cost(state)
    elif state.check.contest:
        found = _invoke(state)
    else:
        found = _opposed(state) if state.opposed else _unopposed(story, state)
    # Once it has put anything in play or on a sheet, that must be voided first.
    has_effects = state.applied or (state.result and not state.result.choice)
    if state.base_difficulty is None or has_effects:
        return found
    return [*found, Move(results.SET_DIFFICULTY, "Change difficulty")]


def resolve_moves(tx: Transaction, story: Story) -> list[Move]:
    """Return a check's moves, with the buttons that depend on a sheet or on the conflict."""
    state, offered = CheckState.of(story), []
    if state is None:
        return story.moves
    for move in story.moves:
        if move.verb is defence.DEFEND and (likely := defence.buttons(tx, state, move.owners)):
            label = "Defend another way" if state.check.target else move.label
            offered += [*likely, replace(move, label=label, primary=False)]
        elif move.verb is costs.APPLY and state.opposed and state.hit:
            ways = hits.buttons(tx, state, move.owners)
            offered += [*ways, replace(move, primary=not ways)]
            sheet = hits.sheet_of(tx, state, OPPONENT)
            if state.is_targeted_attack and (not sheet or sheet.taken_out):
                offered.append(Move(costs.LEAVE, "Leave as story", move.owners))
        elif move.verb is invokes.INVOKE:
            offered += [] if _is_over(tx, story, state) else [move, *helping.button(tx, story)]
        else:
            offered.append(move)
    if state.result:
        offered += results.sharing(tx, story)
    now = tx.get_single(Conflict)
    their_turn = not now.up or turns.is_up(tx, state.character(ROLLER))
    if state.check.turn and state.check.turn == now.since and their_turn:
        offered += turns.picker(tx)
    return offered


def _is_over(tx: Transaction, story: Story, state: CheckState) -> bool:
    """Return whether it is an attack that waits on nobody, from an earlier scene or conflict."""
    if not state.is_targeted_attack or story.waits_on:
        return False
    began = tx.get_single(Conflict).origin
    fight_ended = state.check.turn and (not began or began > state.check.turn)
    return bool(fight_ended) or story.root.scene != tx.kinds.current_scene(tx)


def _invoke(state: CheckState) -> list[Move]:
    players = tuple(state.people())
    return [Move(invokes.INVOKE, "Invoke", players)] if len(state.invokes) < limits.INVOKES else []


def _choices(state: CheckState) -> list[Move]:
    roller = (state.roller.person,)
    return [
        Move(results.CHOOSE[choice], choice, roller, "choose", True) for choice in state.choices
    ]


def _alternative(state: CheckState) -> list[Move]:
    taken = state.roller.accepted or state.alternative or state.applied
    if taken or state.gains() == state.gains(alternative=True):
        return []
    attack = state.check.action is Action.ATTACK
    label = "Trade a shift for a boost" if attack else "Create it for the opponent"
    return [Move(results.ALTERNATIVE, label, (state.roller.person,))]


def _unopposed(story: Story, state: CheckState) -> list[Move]:
    roller, overcome = (state.roller.person,), state.check.action is Action.OVERCOME
    if state.outcome is None:
        # Many a roll wants only its total, but the other actions earn nothing without a result.
        waits, sets = "" if overcome else "set the difficulty", "set a difficulty"
        return [
            *_invoke(state),
            Move(results.SET_DIFFICULTY, "Set difficulty (GM)", (), waits, narrators=sets),
        ]
    if state.choices:
        return _choices(state) + _invoke(state)
    if not overcome:
        accept = Move(results.ACCEPT, "Accept", roller, "invoke or accept", primary=True)
        return [accept, *_alternative(state), *_invoke(state)]
    # A boost comes with the roll, but an earlier release may have stored one that is unclaimed.
    if state.outcome is Outcome.STYLE and not steps.gave_a_boost(story):
        return [Move(results.ACCEPT, "Accept", roller, primary=True), *_invoke(state)]
    return _invoke(state)


def _opposed(state: CheckState) -> list[Move]:
    if not state.undecided:
        return _choices(state)
    if state.check.target and state.choices:
        return _choices(state) + _invoke(state)
    undecided = tuple(state.sides[index].person for index in state.undecided)
    accept = Move(results.ACCEPT, "Accept", undecided, "invoke or accept", primary=True)
    return [accept, *_alternative(state), *_invoke(state), Move(results.SETTLE, "Settle (GM)")]


def _targeted_attack(state: CheckState) -> list[Move]:
    """Return the moves of an attack on a target.

    The attacker is waited on again only to answer an invoke.
    """
    if state.closed:
        return []
    attacker, defender = ((side.person,) for side in state.sides)
    answer = [Move(results.ACCEPT, "Accept", attacker, "invoke or accept", primary=True)]
    answer = answer if state.answer_due else []
    if state.hit_left:
        # `resolve_moves` adds the ways to take it. The defender may pick one before being answered.
        take = Move(costs.APPLY, "Take the hit", defender, "take the hit", hidden=True)
        take = replace(take, waits="") if answer else take
        return [*answer, take, *_invoke(state), *_alternative(state)]
    # A mob took its hit before the attacker could add to it.
    is_open = answer or not state.applied or state.at_once
    return [*answer, *_invoke(state)] if is_open else []


def _hit(state: CheckState) -> list[Move]:
    if not state.hit_left:
        return []
    target = (state.sides[-1].person,)
    apply = Move(costs.APPLY, "Apply the hit", target, primary=True)
    leave = Move(costs.LEAVE, "Leave as story", target)
    if state.opposed:
        return [replace(apply, waits="take the hit"), leave]
    # An unopposed hit lands on someone whom only the table knows.
    apply, leave = (replace(each, narrators="settle a hit") for each in (apply, leave))
    return [apply, leave, _for_gms(apply, "apply the hit")]


def _cost(state: CheckState) -> list[Move]:
    """Return the moves of a cost. It waits until a GM names it, accepts it or leaves it."""
    if not state.has_cost:
        return []
    roller, by_gm = (state.roller.person,), bool(state.cost and state.cost.by_gm)
    name = Move(costs.NAME_COST, "Change the cost" if state.cost else "Name the cost")
    if state.applied:
        return [name]
    if not by_gm:
        name = replace(name, owners=roller, narrators="name someone else's cost")
    # No player may drop what a GM has named.
    leave = Move(costs.LEAVE, "Leave as story", narrators="" if by_gm else _SETTLES_COSTS)
    if state.cost is None:
        name = replace(name, takes_reply=True)
        return [name, leave, *([] if state.lapsed else [_for_gms(name, "name the cost")])]
    if state.cost.proposed:
        waits, rules = "accept or change the cost", "rule on a cost"
        accept = Move(costs.ACCEPT, "Accept the cost", (), waits, primary=True, narrators=rules)
        return [replace(accept, takes_reply=True), name, leave]
    apply = Move(costs.APPLY, "Apply the cost", roller if by_gm else (), narrators=_SETTLES_COSTS)
    return [apply, name, replace(leave, hidden=True)]


def _for_gms(move: Move, waits: str) -> Move:
    """Return a hidden copy of a move, which puts the story in the GMs' /pending."""
    return replace(move, owners=(), waits=waits, hidden=True)


def _is_valid(story: Story) -> bool:
    rolls = [
        type(entry.fact)
        for entry in story.standing
        if isinstance(entry.fact, records.Check | records.Defence)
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
    return rolls == [records.Check, records.Defence][: len(rolls)]


def _sides(story: Story) -> list[tuple[Person, Ref]]:
    state = CheckState.of(story)
    return (
        [(who, state.character(side)) for side, who in enumerate(state.people())] if state else []
    )


def _asked(story: Story) -> list[Person]:
    return [] if CheckState.of(story) else [story.first(records.Request).player]


def _outdates(step: Entry, presser: Person) -> bool:
    """Return whether a step outdates a button.

    The other side's plain acceptance changes nothing that the presser saw.
    """
    accepts = isinstance(step.fact, records.Accept) and not step.fact.alternative
    if isinstance(step.fact, records.CostLapsed):
        return False
    return not accepts or step.author.id == presser.id


def _voided_together(story: Story, step: Entry) -> list[Entry]:
    """Return the steps that are voided with this one.

    The last acceptance and the result that it brings about are one act.
    """
    standing = [entry for entry in story.standing if entry.fact.voidable]
    before = standing[standing.index(step) - 1]
    brought = isinstance(step.fact, records.Result) and step.fact.choice is None
    return [before, step] if brought and isinstance(before.fact, records.Accept) else [step]


KIND = StoryKind(
    roots=(records.Check, records.Request),
    steps=get_args(records.CheckStep),
    headline=summaries.headline,
    moves=moves,
    is_valid=_is_valid,
    summary=summaries.summary,
    resolve_moves=resolve_moves,
    check_presser=party.require_own_side,
    sides=_sides,
    asked=_asked,
    is_summed_up=lambda story: True,
    outdates=_outdates,
    voided_together=_voided_together,
    journal=(records.Check, records.Request),
)
