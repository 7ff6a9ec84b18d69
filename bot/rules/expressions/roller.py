"""Rolls an expression, and keeps every die with what became of it."""

from collections.abc import Sequence
from dataclasses import dataclass

from bot.errors import Refusal
from bot.rules.dice import Cup, Faces
from bot.rules.expressions import bounds
from bot.rules.expressions.terms import Dice, Expression, Special, Term


@dataclass(frozen=True)
class Die:
    """One die as it fell. One that `exploded` is followed by the die that it added."""

    face: int
    exploded: bool = False
    dropped: bool = False
    success: bool = False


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
    rolled, spare = [], bounds.EXPLOSIONS
    for dice in expression.dice:
        rolled.append(_faces(dice, cup, spare))
        spare -= len(rolled[-1]) - dice.count
    return judge(expression, rolled)


def judge(expression: Expression, rolled: Sequence[Sequence[int]]) -> Result:
    """Work out the result of these faces, or raise `ValueError` if they could not have fallen."""
    groups = list(zip(expression.dice, rolled, strict=True))
    extra = sum(len(faces) - dice.count for dice, faces in groups)
    if extra > bounds.EXPLOSIONS or not all(_could_fall(*group) for group in groups):
        raise ValueError(f"{expression} can't roll those faces")
    parts, next_faces = [], iter(rolled)
    for term in expression.terms:
        if isinstance(term.of, int):
            parts.append(Part(term, (), term.of * term.factor))
            continue
        dice = _judged(term.of, next(next_faces))
        kept = [die.success if term.of.target else die.face for die in dice if not die.dropped]
        parts.append(Part(term, dice, sum(kept) * term.factor))
    return Result(tuple(parts))


def _could_fall(dice: Dice, faces: Sequence[int]) -> bool:
    possible = dice.faces
    explosions = faces.count(possible[-1]) if dice.explode else 0
    return len(faces) == dice.count + explosions and all(face in possible for face in faces)


def _faces(dice: Dice, cup: Cup, spare: int) -> list[int]:
    if dice.sides is Special.FATE:
        return list(cup.fate(dice.count))
    if dice.sides is Special.D66:
        return [10 * cup(6) + cup(6) for _ in range(dice.count)]
    faces: list[int] = []
    due = dice.count
    while len(faces) < due:
        faces.append(cup(dice.sides))
        due += dice.explode and faces[-1] == dice.sides
        if due > dice.count + spare:
            raise Refusal(
                f"Those dice exploded past the limit of {bounds.EXPLOSIONS} extra dice, so nothing"
                " was recorded. Try fewer dice, like 3d6!"
            )
    return faces


def _judged(dice: Dice, faces: Sequence[int]) -> tuple[Die, ...]:
    dropped: set[int] = set()
    if keep := dice.keep:
        # Among equal faces, the earlier die stays.
        best = sorted(range(len(faces)), key=faces.__getitem__, reverse=keep.highest != keep.drop)
        dropped = set(best[keep.kept(len(faces)) :])
    return tuple(
        Die(
            face,
            exploded=dice.explode and face == dice.sides,
            dropped=place in dropped,
            success=place not in dropped and dice.target is not None and dice.target.met_by(face),
        )
        for place, face in enumerate(faces)
    )
