"""What can be done with a story now. Buttons, permissions and /pending all come from here."""

from dataclasses import dataclass
from enum import StrEnum

from bot import limits
from bot.errors import Refusal
from bot.play.contest import Contest
from bot.play.story import Story
from bot.play.turn import Turn
from bot.rules.actions import Action, Outcome
from bot.rules.mythic.events import CLOSE_THREAD, NEW_NPC
from bot.store import facts
from bot.store.entry import Entry
from bot.store.facts import Choice
from bot.store.values import Person
from bot.text import fold


class Verb(StrEnum):
    """The values are in the ids of buttons that have been posted, so they never change."""

    FAIL = "fail"
    SERIOUS = "serious"
    MINOR = "minor"
    LESSER = "lesser"
    ACCEPT = "accept"
    ALTERNATIVE = "alternative"
    SETTLE = "settle"
    INVOKE = "invoke"
    DEFEND = "defend"
    COST = "cost"
    APPLY = "apply"
    LEAVE = "leave"
    ROLL = "roll"
    YIELD = "yield"
    REFUSE = "refuse"
    CANON = "canon"
    ADD_NPC = "npc"
    CLOSE_THREAD = "close"


CHOICES = {Verb[choice.name]: choice for choice in Choice}
_VERBS = {choice: verb for verb, choice in CHOICES.items()}
# Wording is worth keeping even if the story has moved on while it was typed.
_ANY_REVISION = (Verb.COST, Verb.CANON, Verb.ADD_NPC)
_NARRATION = (Verb.ADD_NPC, Verb.CLOSE_THREAD)


@dataclass(frozen=True)
class Move:
    """A button. GMs may always press it. `waits` is what its owners are expected to do."""

    verb: Verb
    label: str
    owners: tuple[Person, ...] = ()
    waits: str = ""


@dataclass(frozen=True)
class Press:
    """A button as it was posted. `stamp` tells this entry from an erased one of its number."""

    verb: Verb
    root: int
    stamp: int
    revision: int


class Stale(Exception):
    """The button is from an earlier state of its story."""

    def __init__(self, story: Story) -> None:
        self.story = story


def moves(story: Story) -> list[Move]:
    root = story.root
    if root.void:
        return []
    if contest := Contest.of(story):
        return _after(contest) if contest.result else _before(contest)
    match root.fact:
        case facts.Request(player=player):
            return [Move(Verb.ROLL, "Roll", (player,), "roll")]
        case facts.Compel(player=player) if not story.last(facts.Edit):
            return [
                Move(Verb.YIELD, "Accept", (player,), "accept or refuse"),
                Move(Verb.REFUSE, "Refuse", (player,)),
            ]
    return _canon(story) + _event(story)


def waits(story: Story) -> set[str]:
    """The ids of the users who must act."""
    return {owner.id for move in moves(story) if move.waits for owner in move.owners}


def find(turn: Turn, root: int, stamp: int) -> Story:
    """The story that a button was posted with."""
    # A thread that was split off still holds messages from its parent's game.
    for channel in (None, turn.call.parent):
        if channel:
            turn.enter(channel)
        try:
            story = turn.story(root)
        except Refusal:
            continue
        if (story.root.number, story.root.at) == (root, stamp):
            return story
    raise Refusal("That entry is hidden from you, or its game has been erased.")


def claim(turn: Turn, press: Press) -> Story:
    """The story, if this person may make this move on it now."""
    story = find(turn, press.root, press.stamp)
    move = next((move for move in moves(story) if move.verb is press.verb), None)
    since = (entry for entry in story.entries if entry.number > press.revision)
    moved_on = any(_matters(entry, turn.person) for entry in since)
    if move is None or (moved_on and press.verb not in _ANY_REVISION):
        raise Stale(story)
    if move.verb in _NARRATION:
        turn.need_narrator("change the lists")
    elif not move.owners:
        turn.need_gm(f"use “{move.label}” on #{press.root}")
    elif all(owner.id != turn.person.id for owner in move.owners) and not turn.is_gm:
        names = " or ".join(owner.name for owner in move.owners)
        raise Refusal(f"“{move.label}” on #{press.root} is for {names}, or a GM.")
    return story


def _matters(step: Entry, presser: Person) -> bool:
    """The other side's plain acceptance changes nothing that the presser saw."""
    accepts = isinstance(step.fact, facts.Accept) and not step.fact.alternative
    return not accepts or step.author.id == presser.id


def _before(contest: Contest) -> list[Move]:
    roller, opponent = (contest.roller.person,), contest.check.opponent
    players = tuple(side.person for side in contest.sides)
    invoke = [Move(Verb.INVOKE, "Invoke", players)] if contest.invokes < limits.INVOKES else []
    choices = [Move(_VERBS[each], each, roller, "choose") for each in contest.choices]
    if opponent and not contest.opposed:
        return [Move(Verb.DEFEND, "Defend", (opponent,), "defend"), *invoke]
    if contest.opposed:
        if contest.agreed:
            return choices
        undecided = tuple(side.person for side in contest.sides if not side.accepted)
        accept = Move(Verb.ACCEPT, "Accept", undecided, "invoke or accept")
        return [accept, *_alternative(contest), *invoke, Move(Verb.SETTLE, "Settle (GM)")]
    if choices or contest.outcome is None:
        return choices + invoke
    if contest.check.action is not Action.OVERCOME:
        accept = Move(Verb.ACCEPT, "Accept", roller, "invoke or accept")
        return [accept, *_alternative(contest), *invoke]
    # A plain success needs nothing more, and a boost is there for whoever wants it.
    boost = contest.outcome is Outcome.STYLE
    return [Move(Verb.ACCEPT, "Accept", roller), *invoke] if boost else invoke


def _alternative(contest: Contest) -> list[Move]:
    if contest.roller.accepted or contest.gains() == contest.gains(alternative=True):
        return []
    attack = contest.check.action is Action.ATTACK
    label = "Trade a shift for a boost" if attack else "Create it for the opponent"
    return [Move(Verb.ALTERNATIVE, label, (contest.roller.person,))]


def _after(contest: Contest) -> list[Move]:
    roller = (contest.roller.person,)
    if contest.hit_left:
        # An unopposed hit lands on someone whom only the table knows.
        target = (contest.sides[-1].person,)
        return _apply("Apply the hit", target, "take the hit" if contest.opposed else "")
    if not contest.has_cost:
        return []
    if contest.cost is None:
        return [Move(Verb.COST, "Name the cost", roller)]
    # The GM has the last word.
    name = Move(Verb.COST, "Name the cost", () if contest.cost.by_gm or contest.applied else roller)
    return [name] if contest.applied else [*_apply("Apply the cost", roller, ""), name]


def _apply(label: str, owners: tuple[Person, ...], waits: str) -> list[Move]:
    return [Move(Verb.APPLY, label, owners, waits), Move(Verb.LEAVE, "Leave as story", owners)]


def _canon(story: Story) -> list[Move]:
    fact = story.root.fact
    if isinstance(fact, facts.Fate) and fact.answer.exceptional and not story.last(facts.Canon):
        return [Move(Verb.CANON, "Check canon")]
    return []


def _event(story: Story) -> list[Move]:
    event = story.last(facts.Event)
    if event is None or story.last(facts.Edit) is not None:
        return []
    if fold(event.focus) == fold(NEW_NPC):
        return [Move(Verb.ADD_NPC, "Add the NPC")]
    if fold(event.focus) == fold(CLOSE_THREAD) and event.target:
        return [Move(Verb.CLOSE_THREAD, "Close the thread")]
    return []
