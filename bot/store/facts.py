"""What an entry records: its inputs, its dice and its outcome."""

from enum import StrEnum
from typing import Annotated

from msgspec import Meta

from bot.rules.actions import Action
from bot.rules.mythic.chart import Answer, Mode, Odds, Ruleset
from bot.rules.mythic.scenes import Control, Opening
from bot.rules.oracle import OracleAnswer, OracleOdds
from bot.store.values import (
    D10,
    D100,
    ChaosFactor,
    Count,
    Face,
    FateDice,
    Name,
    Number,
    Person,
    Rating,
    Record,
    SideIndex,
    Text,
)


class Choice(StrEnum):
    """What a player makes of a failed or tied attempt to overcome."""

    FAIL = "Fail"
    SERIOUS = "Succeed at a serious cost"
    MINOR = "Succeed at a minor cost"
    LESSER = "Take a lesser result"


class Harm(StrEnum):
    """How a cost or a hit lands."""

    PHYSICAL = "Physical stress"
    MENTAL = "Mental stress"
    CONSEQUENCE = "A consequence"
    ASPECT = "A negative aspect"
    BOOST = "A boost for the opposition"
    INVOKE = "A free invoke for the opposition"
    STORY = "Left as story"


class Draw(Record, frozen=True):
    """One roll on one table."""

    table: Name
    die: Face
    face: Face
    text: Text

    def __post_init__(self) -> None:
        if self.face > self.die:
            raise ValueError(f"a d{self.die} can't show {self.face}")


class Throw(Record, frozen=True):
    """One side's first dice, and what it adds to them."""

    skill: Rating
    faces: FateDice
    modifier: Rating = 0
    skill_name: Name = ""
    character: Name = ""


Draws = Annotated[tuple[Draw, ...], Meta(max_length=3)]


class _Fact(Record, frozen=True, tag=str.lower):
    pass


class Fate(_Fact, frozen=True):
    """A Fate Question. `cf` is the one used."""

    question: Text
    odds: Odds
    mode: Mode
    ruleset: Ruleset
    cf: ChaosFactor
    threshold: Annotated[int, Meta(ge=0, le=100)]
    d100: D100
    answer: Answer


class Canon(_Fact, frozen=True):
    """How an Exceptional answer happens."""

    text: Text


class Oracle(_Fact, frozen=True):
    """A quick oracle roll."""

    question: Text
    odds: OracleOdds
    d10: D10
    answer: OracleAnswer


class Chaos(_Fact, frozen=True):
    """A move of the Chaos Factor."""

    before: ChaosFactor
    after: ChaosFactor
    reason: Text = ""


class Check(_Fact, frozen=True):
    """A roll of Fate dice. `existing` says whether `aspect` was already in play."""

    throw: Throw
    note: Text = ""
    difficulty: Rating | None = None
    action: Action = Action.OVERCOME
    aspect: Name = ""
    existing: bool = False
    opponent: Person | None = None


class Defence(_Fact, frozen=True):
    """The opponent's dice."""

    throw: Throw


class Invoke(_Fact, frozen=True):
    """A reroll if it has faces, and otherwise +2."""

    side: SideIndex
    aspect: Name
    paid: bool
    faces: FateDice | None = None


class Accept(_Fact, frozen=True):
    """One side of an opposed roll is done, or with no side, a GM says that both are."""

    side: SideIndex | None
    alternative: bool = False


class Result(_Fact, frozen=True):
    """How a check was settled."""

    summary: Text
    choice: Choice | None = None
    hit: Count = 0


class Cost(_Fact, frozen=True):
    """What a success cost."""

    text: Text
    by_gm: bool


class Applied(_Fact, frozen=True):
    """A cost or a hit, or part of a hit, has landed. `left` shifts have not."""

    harm: Harm
    left: Count = 0


class Request(_Fact, frozen=True):
    """A GM asks for a check."""

    player: Person
    skill: Name
    note: Text = ""
    difficulty: Rating | None = None


class Compel(_Fact, frozen=True):
    """A GM offers a complication."""

    player: Person
    text: Text


class Event(_Fact, frozen=True):
    """A Random Event. `target` is the thread or character that it falls on."""

    focus: Text
    rolled: Draw
    words: Draws
    target: Draw | None = None


class Drawn(_Fact, frozen=True):
    """Meaning words, or a roll on a list or a table."""

    draws: Draws


class SceneStart(_Fact, frozen=True, tag="scene_start"):
    """A scene and its test."""

    scene: Number
    title: Name
    opening: Opening
    cf: ChaosFactor
    d10: D10 | None = None
    adjustments: Draws = ()


class SceneEnd(_Fact, frozen=True, tag="scene_end"):
    """How a scene ended."""

    scene: Number
    control: Control


class Edit(_Fact, frozen=True):
    """Bookkeeping, whose details are the entry's changes."""

    headline: Text


class Refresh(_Fact, frozen=True):
    """Everyone's fate points rise to their refresh."""


class Void(_Fact, frozen=True):
    """An earlier entry no longer counts."""

    number: Number
    reason: Text


class Reveal(_Fact, frozen=True):
    """A hidden entry is shown to the table."""


Fact = (
    Fate
    | Canon
    | Oracle
    | Chaos
    | Check
    | Defence
    | Invoke
    | Accept
    | Result
    | Cost
    | Applied
    | Request
    | Compel
    | Event
    | Drawn
    | SceneStart
    | SceneEnd
    | Edit
    | Refresh
    | Void
    | Reveal
)
