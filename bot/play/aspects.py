"""The aspects and boosts in play."""

from collections import Counter
from collections.abc import Sequence

from msgspec.structs import replace

from bot import limits, text
from bot.errors import Refusal
from bot.play.story import Story
from bot.play.turn import Turn
from bot.store import log
from bot.store.entry import Audience, Kind
from bot.store.pieces import ANYONE, Aspect, Character
from bot.store.values import Person


def in_play(turn: Turn, audience: Audience) -> list[Aspect]:
    """Newest first."""
    every = turn.every(Aspect)
    seen = log.visible(turn.db, turn.game, [each.origin for each in every], audience)
    # One that this turn has made has no entry yet.
    seen.add(turn.next_number)
    return sorted((each for each in every if each.origin in seen), key=lambda each: -each.origin)


def named(turn: Turn, audience: Audience, name: str) -> list[Aspect]:
    wanted = text.fold(name)
    return [each for each in in_play(turn, audience) if text.fold(each.name) == wanted]


def exists(turn: Turn, audience: Audience, name: str) -> bool:
    """Whether it is in play or on a character's sheet."""
    names = [each.name for each in in_play(turn, audience) if not each.boost]
    for character in turn.every(Character):
        names += [*character.aspects, *character.consequences.values()]
    return text.fold(name) in map(text.fold, names)


def grant(turn: Turn, audience: Audience, name: str, holders: Sequence[Person]) -> Aspect:
    """Put free invokes on an aspect, creating it if need be."""
    # Invokes earned in secret go on a secret aspect, not on a public one of the same name.
    matches = (each for each in named(turn, audience, name) if not each.boost)
    before = next((each for each in matches if _audience(turn, each) == audience), None)
    after = before or _new(turn, audience, name)
    after = replace(after, free=(*after.free, *holders)[: limits.FREE_INVOKES])
    turn.change(before, after)
    return after


def add_boost(turn: Turn, audience: Audience, name: str, holder: Person) -> Aspect:
    boost = replace(_new(turn, audience, name), boost=True, free=(holder,))
    turn.change(None, boost)
    return boost


def spend(turn: Turn, aspect: Aspect, holder: Person) -> None:
    free = list(aspect.free)
    free.remove(holder)
    turn.change(aspect, None if aspect.boost else replace(aspect, free=tuple(free)))


def add(turn: Turn, name: str, free_invokes: int, boost: bool) -> Story:
    name = text.name(name)
    if boost:
        if free_invokes > 1:
            raise Refusal("A boost is exactly one free invoke. Leave out free_invokes or boost.")
        return turn.edit(Kind.ASPECT, f"Added {summary(add_boost(turn, turn.here, name, ANYONE))}")
    known = [each for each in named(turn, turn.here, name) if not each.boost]
    if known and not free_invokes:
        raise Refusal(f"{known[0].name} is already in play. Give free_invokes to add some to it.")
    if not 0 <= free_invokes <= limits.FREE_INVOKES - sum(len(each.free) for each in known):
        raise Refusal(f"An aspect holds 0 to {limits.FREE_INVOKES} free invokes.")
    aspect = grant(turn, turn.here, name, [ANYONE] * free_invokes)
    return turn.edit(Kind.ASPECT, f"Added {aspect.name}", describe(aspect))


def remove(turn: Turn, name: str) -> Story:
    name = text.name(name)
    matches = named(turn, turn.here, name) or named(turn, turn.privately, name)
    if not matches:
        names = [each.name for each in in_play(turn, turn.privately)]
        raise text.unknown("aspect in play", name, names, "/aspect list shows them.")
    aspect = matches[0]
    turn.change(aspect, None)
    # Naming a hidden aspect in a public entry would give it away.
    hidden = _audience(turn, aspect) != Audience()
    origin = turn.story(aspect.origin) if hidden else None
    return turn.edit(Kind.ASPECT, f"Removed {aspect.name}", on=origin)


def describe(aspect: Aspect) -> str:
    if aspect.boost:
        return f"Boost for {aspect.free[0].name}"
    held = Counter(holder.name for holder in aspect.free)
    parts = [f"{text.count(number, 'free invoke')} for {name}" for name, number in held.items()]
    return ", ".join(parts) or "No free invokes"


def summary(aspect: Aspect) -> str:
    details = describe(aspect)
    return f"{aspect.name} ({details[0].lower()}{details[1:]})"


def _audience(turn: Turn, aspect: Aspect) -> Audience:
    origin = log.get(turn.db, turn.game, aspect.origin)
    assert origin
    return origin.audience


def _new(turn: Turn, audience: Audience, name: str) -> Aspect:
    if len(in_play(turn, audience)) >= limits.ASPECTS_IN_PLAY:
        raise Refusal(
            f"There are {limits.ASPECTS_IN_PLAY} aspects in play. Clear some with /aspect remove."
        )
    return Aspect(name, turn.next_number)
