"""V20 dice pools: what a handful of d10s comes to, and the exact chances of each result."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, StrEnum, auto
from fractions import Fraction

from bot import text
from bot.errors import Refusal
from bot.rules.dice import Cup, Faces

SIDES = 10
MOST_DICE, MOST_AUTO = 50, 20
LOWEST_DIFFICULTY, USUAL_DIFFICULTY, HIGHEST_DIFFICULTY = 2, 6, 10

# Most d10s print their ten as 0.
_TYPED_FACES = {"0": SIDES, **{str(face): face for face in range(1, SIDES + 1)}}
_TYPED_WORD = re.compile(r"[^\s,;，、\[\]()]+")


class Outcome(StrEnum):
    """From worst to best. The values are stored."""

    BOTCH = "botch"
    FAILURE = "failure"
    MARGINAL = "marginal"
    MODERATE = "moderate"
    COMPLETE = "complete"
    EXCEPTIONAL = "exceptional"
    PHENOMENAL = "phenomenal"


# The outcome of no success, one, two, and so on. The last takes any more.
_BY_SUCCESSES = tuple(Outcome)[1:]


class Role(Enum):
    """What one die does for its pool."""

    DOUBLE = auto()
    SUCCESS = auto()
    MISS = auto()
    CANCEL = auto()


_WORTH = {Role.DOUBLE: 2, Role.SUCCESS: 1, Role.MISS: 0, Role.CANCEL: -1}


@dataclass(frozen=True)
class Pool:
    """The dice to roll, and how to count them. One that is out of range is a `Refusal`."""

    size: int
    difficulty: int = USUAL_DIFFICULTY
    specialty: bool = False
    willpower: bool = False
    damage: bool = False
    # Automatic successes, which 1s cancel as they do any others.
    auto: int = 0

    def __post_init__(self) -> None:
        if not 1 <= self.size <= MOST_DICE:
            raise Refusal(f"A pool is 1 to {MOST_DICE} dice, not {self.size}. Try pool:5.")
        if not 0 <= self.auto <= MOST_AUTO:
            raise Refusal(f"Automatic successes run from 0 to {MOST_AUTO}, not {self.auto}.")
        if not LOWEST_DIFFICULTY <= self.difficulty <= HIGHEST_DIFFICULTY:
            raise Refusal(
                f"A pool's difficulty is {LOWEST_DIFFICULTY} to {HIGHEST_DIFFICULTY},"
                f" not {self.difficulty}. Leave diff out for {USUAL_DIFFICULTY}."
            )

    def role(self, face: int) -> Role:
        """Return what a die that shows this face does."""
        if face >= self.difficulty:
            return Role.DOUBLE if self.specialty and face == SIDES else Role.SUCCESS
        return Role.CANCEL if face == 1 and not self.damage else Role.MISS

    @property
    def can_botch(self) -> bool:
        """Return whether the pool can botch, which needs a chance of no success at all."""
        return not (self.willpower or self.damage or self.auto)


@dataclass(frozen=True)
class Result:
    """What a pool came to.

    `rolled` successes and any automatic ones, less those `cancelled` by 1s, plus any for
    Willpower, are `successes`.
    """

    rolled: int
    cancelled: int
    successes: int
    outcome: Outcome


def roll(pool: Pool, cup: Cup) -> Faces:
    """Roll the pool, and return its faces in the order that they fell."""
    return tuple(cup(SIDES) for _ in range(pool.size))


def judge(pool: Pool, faces: Sequence[int]) -> Result:
    """Count a pool's successes."""
    worths = [_WORTH[pool.role(face)] for face in faces]
    rolled, ones = sum(worth for worth in worths if worth > 0), worths.count(-1)
    cancelled = min(rolled + pool.auto, ones)
    successes = rolled + pool.auto - cancelled + pool.willpower
    botched = pool.can_botch and ones and not rolled
    return Result(rolled, cancelled, successes, Outcome.BOTCH if botched else _outcome(successes))


def chances(pool: Pool) -> dict[Outcome, Fraction]:
    """Return the exact chance of each outcome, from worst to best."""
    one_die = Counter(_WORTH[pool.role(face)] for face in range(1, SIDES + 1))
    nets = Counter({pool.auto: 1})
    for _ in range(pool.size):
        before, nets = nets, Counter[int]()
        for net, ways in before.items():
            for worth, faces in one_die.items():
                nets[net + worth] += ways * faces
    counts = dict.fromkeys(Outcome, 0)
    for net, ways in nets.items():
        counts[_outcome(max(net, 0) + pool.willpower)] += ways
    if pool.can_botch:
        # No die succeeds, but they don't all simply miss.
        counts[Outcome.BOTCH] = (one_die[0] + one_die[-1]) ** pool.size - one_die[0] ** pool.size
        counts[Outcome.FAILURE] -= counts[Outcome.BOTCH]
    return {outcome: Fraction(ways, SIDES**pool.size) for outcome, ways in counts.items()}


def parse(pool: Pool, typed: str) -> Faces:
    """Read the faces of a pool that was rolled by hand."""
    words = _TYPED_WORD.findall(typed)
    for word in words:
        if word not in _TYPED_FACES:
            raise Refusal(
                f"“{text.clip(text.one_line(word), 20)}” isn't a face of a d10."
                " Type each die, 1 to 10, with spaces between, like 10 7 6 4 1."
            )
    if len(words) != pool.size:
        raise Refusal(
            f"That is {text.count(len(words), 'die', 'dice')}, but the pool is {pool.size}."
            " Type one face for each die, like 10 7 6 4 1 for a pool of 5."
        )
    return tuple(_TYPED_FACES[word] for word in words)


def parse_difficulty(typed: str | None) -> int:
    """Read a difficulty that came as text. `Pool` checks its range."""
    tidy = text.one_line(typed or "")
    if not tidy:
        return USUAL_DIFFICULTY
    if not re.fullmatch(r"\+?\d{1,9}", tidy):
        raise Refusal(
            f"A pool's difficulty is a number from {LOWEST_DIFFICULTY} to {HIGHEST_DIFFICULTY},"
            f" not “{text.clip(tidy, 20)}”."
        )
    return int(tidy)


def _outcome(successes: int) -> Outcome:
    return _BY_SUCCESSES[min(successes, len(_BY_SUCCESSES) - 1)]
