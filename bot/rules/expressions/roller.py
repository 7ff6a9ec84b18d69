"""Rolls an expression, and keeps every die with what became of it."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial

from bot.errors import Refusal
from bot.rules.dice import Cup, Faces
from bot.rules.expressions import bounds
from bot.rules.expressions.terms import Dice, Expression, Special, Term


@dataclass(frozen=True)
class Die:
    """One die as it fell. One that exploded or was rerolled is followed by the new die."""

    face: int
    exploded: bool = False
    dropped: bool = False
    success: bool = False
    failure: bool = False


@dataclass(frozen=True)
class Part:
    """A term as it fell: its dice, if any, and what it adds to the total."""

    term: Term
    dice: tuple[Die, ...]
    value: int


@dataclass(frozen=True)
class Result:
    """One part for each term of the expression."""

    parts: tuple[Part, ...]

    @property
    def total(self) -> int:
        """Return the sum of the parts."""
        return sum(part.value for part in self.parts)

    @property
    def faces(self) -> tuple[Faces, ...]:
        """Return the faces of each group of dice. With the expression, they give the rest."""
        return tuple(tuple(die.face for die in part.dice) for part in self.parts if part.dice)


def roll(expression: Expression, cup: Cup) -> Result:
    """Roll from left to right. A roll that explodes past the limit is a `Refusal`."""
    return roll_all([expression], cup)[0]


def roll_all(expressions: Sequence[Expression], cup: Cup) -> list[Result]:
    """Roll several expressions, which share the limit on extra dice."""
    left = bounds.EXPLOSIONS + sum(dice.count for one in expressions for dice in one.dice)

    def faces_of(dice: Dice) -> list[int]:
        nonlocal left
        faces = []
        for die in _fall(dice, _drawing(dice, cup)):
            faces.append(die.face)
            if (left := left - 1) < 0:
                raise Refusal(
                    f"Those dice exploded past the limit of {bounds.EXPLOSIONS} extra dice, so "
                    "nothing was recorded. Try fewer dice, like 3d6!"
                )
        return faces

    return [judge(one, [faces_of(dice) for dice in one.dice]) for one in expressions]


def judge(expression: Expression, rolled: Sequence[Sequence[int]]) -> Result:
    """Work out the result of these faces, or raise `ValueError` if they could not have fallen."""
    groups = list(zip(expression.dice, rolled, strict=True))
    if sum(len(faces) - dice.count for dice, faces in groups) > bounds.EXPLOSIONS:
        raise ValueError(f"{expression} can't roll so many dice")
    parts, next_faces = [], iter(rolled)
    for term in expression.terms:
        if isinstance(term.of, int):
            parts.append(Part(term, (), term.of * term.factor))
            continue
        dice = _judged(term.of, next(next_faces))
        kept = (die for die in dice if not die.dropped)
        value = sum(die.success - die.failure if term.of.target else die.face for die in kept)
        parts.append(Part(term, dice, value * term.factor))
    return Result(tuple(parts))


def _drawing(dice: Dice, cup: Cup) -> Callable[[], int]:
    """Return what gives the next face of these dice."""
    if dice.sides is Special.FATE:
        return iter(cup.fate(dice.count)).__next__
    if dice.sides is Special.D66:
        return lambda: 10 * cup(6) + cup(6)
    return partial(cup, dice.sides)


def _fall(dice: Dice, draw: Callable[[], int]) -> Iterator[Die]:
    """Yield each die, with its reroll and the dice that it adds."""
    for _ in range(dice.count):
        face, explode = draw(), dice.explode
        if dice.reroll and face <= dice.reroll:
            yield Die(face, dropped=True)
            face = draw()
        while explode and face >= explode.lowest:
            yield Die(face, exploded=True)
            face, explode = draw(), None if explode.once else explode
        yield Die(face)


def _judged(dice: Dice, faces: Sequence[int]) -> tuple[Die, ...]:
    # A face that is missing is drawn as 0, and so the two lists differ.
    fallen = list(_fall(dice, partial(next, iter(faces), 0)))
    if [die.face for die in fallen] != list(faces) or any(f not in dice.faces for f in faces):
        raise ValueError(f"{dice} can't roll those faces")
    if keep := dice.keep:
        # Among equal faces, the earlier die stays.
        places = [place for place, die in enumerate(fallen) if not die.dropped]
        places.sort(key=faces.__getitem__, reverse=keep.highest != keep.drop)
        for place in places[keep.kept(len(places)) :]:
            fallen[place] = replace(fallen[place], dropped=True)
    if not (target := dice.target):
        return tuple(fallen)
    return tuple(
        die
        if die.dropped
        else replace(die, success=target.met_by(die.face), failure=0 < die.face <= dice.fails)
        for die in fallen
    )
