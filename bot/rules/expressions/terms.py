"""What an expression is made of. `str` of any part is its canonical text."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum
from fractions import Fraction
from typing import Literal

Comparison = Literal[">=", ">", "<=", "<", "="]


class Special(Enum):
    """Dice whose faces do not simply run from 1."""

    FATE = "F"
    # Two d6, read as tens and units.
    D66 = "66"


_SPECIAL_FACES = {
    Special.FATE: (-1, 0, 1),
    Special.D66: tuple(10 * tens + units for tens in range(1, 7) for units in range(1, 7)),
}


@dataclass(frozen=True)
class Keep:
    """Keep, or else drop, the `count` highest or lowest dice."""

    count: int
    highest: bool
    drop: bool = False

    def kept(self, rolled: int) -> int:
        """Return how many of that many dice stay."""
        return rolled - self.count if self.drop else self.count

    def __str__(self) -> str:
        return f"{'d' if self.drop else 'k'}{'h' if self.highest else 'l'}{self.count}"


@dataclass(frozen=True)
class Target:
    """Count the dice that pass this comparison, instead of adding them."""

    comparison: Comparison
    number: int

    def met_by(self, face: int) -> bool:
        """Return whether a die that shows this face is a success."""
        if face == self.number:
            return self.comparison in (">=", "<=", "=")
        return self.comparison in ((">=", ">") if face > self.number else ("<=", "<"))

    def __str__(self) -> str:
        return f"{self.comparison}{self.number}"


@dataclass(frozen=True)
class Explode:
    """A die that shows `lowest` or more adds a die. With `once`, that one adds no more."""

    lowest: int
    once: bool = False


@dataclass(frozen=True)
class Dice:
    """Like dice, rolled together. They are rerolled, then explode, then are kept, then count."""

    count: int
    sides: int | Special
    explode: Explode | None = None
    keep: Keep | None = None
    target: Target | None = None
    # A die that shows this or less is rerolled once.
    reroll: int = 0
    # A die that shows this or less takes a success away.
    fails: int = 0

    @property
    def faces(self) -> Sequence[int]:
        """Return what one die can show, in rising order."""
        if isinstance(self.sides, Special):
            return _SPECIAL_FACES[self.sides]
        return range(1, self.sides + 1)

    @property
    def average_extra(self) -> Fraction:
        """Return how many dice its rerolls and explosions add, on average."""
        sides = len(self.faces)
        chance = Fraction(sides - self.explode.lowest + 1 if self.explode else 0, sides)
        added = chance / (1 - chance) if self.explode and not self.explode.once else chance
        return self.count * (added + Fraction(self.reroll, sides))

    @property
    def name(self) -> str:
        """Return its text when it stands alone, which is d20 and not 1d20."""
        return str(self)[1:] if self.count == 1 else str(self)

    def __str__(self) -> str:
        sides = self.sides.value if isinstance(self.sides, Special) else self.sides
        explode = ""
        if self.explode == Explode(self.faces[-1]):
            explode = "!"
        elif self.explode:
            explode = f"{' e' if self.explode.once else 'ie'}{self.explode.lowest}"
        # Without their spaces, "3d6 e6" and "4d6 r2" would be questioned if they were typed back.
        parts = (
            self.reroll and f"{' ' if self.reroll > 1 else ''}r{self.reroll}",
            explode,
            self.keep,
            self.target,
            self.fails and f"f{self.fails}",
        )
        return f"{self.count}d{sides}{''.join(str(part) for part in parts if part)}"


@dataclass(frozen=True)
class Term:
    """Dice or a plain number, multiplied by `times`, and added or taken away."""

    of: Dice | int
    negative: bool = False
    times: int = 1

    @property
    def factor(self) -> int:
        """Return what the dice or the number are multiplied by, sign included."""
        return -self.times if self.negative else self.times

    def __str__(self) -> str:
        times = "" if self.times == 1 else f"*{self.times}"
        return f"{'-' if self.negative else '+'}{self.of}{times}"


@dataclass(frozen=True)
class Expression:
    """A sum of terms. Parsing its `str` gives an equal expression."""

    terms: tuple[Term, ...]

    @property
    def dice(self) -> list[Dice]:
        """Return its groups of dice, in order."""
        return [term.of for term in self.terms if isinstance(term.of, Dice)]

    @property
    def alone(self) -> bool:
        """Return whether it is one group of dice and nothing else."""
        return len(self.terms) == len(self.dice) == 1 and self.terms[0].factor == 1

    def __str__(self) -> str:
        if self.alone:
            return self.dice[0].name
        return "".join(map(str, self.terms)).removeprefix("+")


def totals(expression: Expression, span: int) -> tuple[int, ...] | None:
    """Return every possible total, in rising order.

    None if the dice explode or count failures, or if from the lowest total to the highest is more
    than `span` numbers. That is known before any work, so the cost is bounded by `span`.
    """
    lowest, width = 0, 1
    steps: list[tuple[Sequence[int], int]] = []
    for term in expression.terms:
        if isinstance(term.of, int):
            lowest += term.of * term.factor
            continue
        if term.of.explode or term.of.fails:
            return None
        values = _values(term.of)
        count = term.of.keep.kept(term.of.count) if term.of.keep else term.of.count
        low, high = sorted((values[0] * term.factor, values[-1] * term.factor))
        lowest, width = lowest + low * count, width + (high - low) * count
        if width > span:
            return None
        if high > low:
            steps.append(([value * term.factor - low for value in values], count))
    # Bit n is set if lowest + n can be reached.
    reached = 1
    for offsets, count in steps:
        for _ in range(count):
            before, reached = reached, 0
            for offset in offsets:
                reached |= before << offset
    return tuple(lowest + n for n, bit in enumerate(reversed(f"{reached:b}")) if bit == "1")


def _values(dice: Dice) -> Sequence[int]:
    """Return what one kept die can add, in rising order."""
    if not dice.target:
        return dice.faces
    always = dice.target.met_by(dice.faces[0]) and dice.target.met_by(dice.faces[-1])
    return (1,) if always else (0, 1)
