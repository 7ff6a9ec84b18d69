"""Invoking an aspect on a check."""

from dataclasses import dataclass
from enum import StrEnum

from bot import text
from bot.errors import Refusal
from bot.play import aspects, characters, points
from bot.play.checks import dice_part
from bot.play.contest import Contest, Side
from bot.play.story import Story
from bot.play.turn import Turn
from bot.rules import dice
from bot.store import facts, pieces
from bot.store.entry import Kind
from bot.store.values import Person


class Payment(StrEnum):
    """What an invoke is paid with."""

    EITHER = "Free if possible, or a point"
    FREE = "A free invoke"
    POINT = "A fate point"


@dataclass(frozen=True)
class Menu:
    """What someone can invoke. Their likeliest side comes first."""

    sides: dict[int, str]
    # Each aspect's name, and where it is from.
    aspects: dict[str, str]
    points: int


def menu(turn: Turn, story: Story) -> Menu:
    contest = Contest.of(story)
    assert contest
    indexes = _sides(turn, contest)
    side = contest.sides[indexes[0]]
    in_play = aspects.in_play(turn, story.audience)
    free = [each for each in in_play if _holder(turn, each, side)]
    offered = {each.name: aspects.describe(each) for each in free}
    for character in characters.behind(turn, side.person, side.throw.character):
        for name in (*character.aspects, *character.consequences.values()):
            offered.setdefault(name, character.name)
    for each in in_play:
        if not each.boost:
            offered.setdefault(each.name, aspects.describe(each))
    for other in contest.sides:
        for character in characters.behind(turn, other.person, other.throw.character):
            for name in character.consequences.values():
                offered.setdefault(name, f"A consequence on {character.name}")
    sides = {index: contest.sides[index].name for index in indexes}
    return Menu(sides, offered, points.of(turn, side.person).points)


def invoke(
    turn: Turn,
    story: Story,
    name: str,
    *,
    reroll: bool = False,
    payment: Payment = Payment.EITHER,
    index: int | None = None,
) -> Story:
    contest = Contest.of(story)
    assert contest
    allowed = _sides(turn, contest)
    index = allowed[0] if index is None else index
    if index not in allowed:
        raise Refusal("You can only invoke for your own side.")
    side = contest.sides[index]
    name, paid, how = _pay(turn, story, side, text.name(name, "aspect's name"), payment)
    fact = facts.Invoke(index, name, paid, dice.throw(turn.roll) if reroll else None)
    contest.take(fact)
    who = f" for {side.name}" if contest.opposed or side.person.id != turn.person.id else ""
    effect = f"Reroll{who}. {dice_part(fact.faces)}" if fact.faces else f"+2{who}."
    line = f"Invoke: {text.sentence(name)} {how}. {effect} {contest.describe(index)}"
    return turn.add(story, Kind.CHECK, fact, line)


def _sides(turn: Turn, contest: Contest) -> list[int]:
    every = range(len(contest.sides))
    own = [index for index in every if contest.sides[index].person.id == turn.person.id]
    return own + [index for index in every if index not in own and turn.is_gm]


def _holder(turn: Turn, aspect: pieces.Aspect, side: Side) -> Person | None:
    """Whose free invoke this side would use: its own before one that anyone may take."""
    ids = [side.person.id, pieces.ANYONE.id]
    if turn.is_gm and side.person.id == turn.person.id:
        ids.insert(1, pieces.OPPOSITION.id)
    return next((holder for each in ids for holder in aspect.free if holder.id == each), None)


def _pay(
    turn: Turn, story: Story, side: Side, name: str, payment: Payment
) -> tuple[str, bool, str]:
    """The aspect's proper name, whether it cost a point, and how to say so."""
    matches = aspects.named(turn, story.audience, name)
    if payment is not Payment.POINT:
        for aspect in matches:
            if holder := _holder(turn, aspect, side):
                aspects.spend(turn, aspect, holder)
                return aspect.name, False, "Boost used up" if aspect.boost else "Free invoke"
    if payment is Payment.FREE:
        raise Refusal(f"{side.name} has no free invoke on “{name}”. Pay a fate point instead.")
    lasting = next((aspect for aspect in matches if not aspect.boost), None)
    if matches and not lasting:
        raise Refusal(f"“{name}” is a boost: only its holder can use it, and it is free.")
    if text.fold(name) in side.paid_for:
        raise Refusal(f"“{name}” has been paid for on this roll already. Pick another aspect.")
    if lasting:
        # So that voiding the aspect knows that this roll relied on it.
        turn.change(lasting, lasting)
    left = points.adjust(turn, side.person, -1)
    return lasting.name if lasting else name, True, f"Fate point ({left} left)"
