"""What the entries of a check record."""

from enum import StrEnum
from typing import Annotated, ClassVar

from msgspec import Meta

from bot import limits
from bot.features.characters.records import HandedOver
from bot.rules.actions import Action
from bot.rules.dice import Notation
from bot.rules.harm import Slot, Track
from bot.store.records import BaseFact
from bot.store.values import (
    NOBODY,
    Count,
    FateDice,
    Name,
    Person,
    Rating,
    Record,
    Ref,
    SideIndex,
    Text,
    Words,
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
    TAKEN_OUT = "Taken out"


class Throw(Record, frozen=True):
    """One side's first dice, and what it adds to them."""

    skill: Rating
    faces: FateDice
    modifier: Rating = 0
    skill_name: Name = ""
    character: Ref = NOBODY
    stunt: Name = ""
    stunt_bonus: Rating = 0
    # What the rest of a mob adds.
    teamwork: Annotated[int, Meta(ge=0, le=limits.MOB)] = 0
    # Rolled for the opposition, and not for a player's own character.
    npc: bool = False
    # How typed dice were read, where they could be read in two ways.
    reading: Notation | None = None
    mob: bool = False
    # What the rules make of a hidden sheet's skill, whose name is not recorded.
    met_with: Annotated[tuple[Name, ...], Meta(max_length=5)] = ()
    harm: Track | None = None

    @property
    def bonus(self) -> int:
        """Return all that is added to the dice."""
        return self.skill + self.modifier + self.stunt_bonus + self.teamwork


class Check(BaseFact, frozen=True):
    """A roll of Fate dice. `existing` says whether `aspect` was already in play."""

    throw: Throw
    note: Words = ""
    difficulty: Rating | None = None
    action: Action = Action.OVERCOME
    aspect: Name = ""
    existing: bool = False
    opponent: Person | None = None
    # The opponent's character, if it was aimed at one.
    target: Ref = NOBODY
    # With style, give up a shift of the hit for a boost.
    trade: bool = False
    # It is one side's roll in a contest.
    contest: bool = False
    # In a conflict: the entry that began the turn in which it was made.
    turn: Count = 0
    out_of_turn: bool = False
    # `aspect` is known, and Fate Accelerated says what failing to use it gives.
    accelerated: bool = False


class Difficulty(BaseFact, frozen=True):
    """A GM says what a roll was against, after it was made."""

    rating: Rating


class Defence(BaseFact, frozen=True):
    """The opponent's dice. A mook's or a mob's are rolled `at_once`."""

    throw: Throw
    at_once: bool = False


class Invoke(BaseFact, frozen=True):
    """A reroll if it has faces, and otherwise +2. With no opponent, side 1 is the difficulty."""

    side: SideIndex
    aspect: Name
    paid: bool
    faces: FateDice | None = None


class Helped(BaseFact, frozen=True):
    """An ally adds 1 to the roller's total."""

    character: Ref


class Accept(BaseFact, frozen=True):
    """One side of an opposed roll is done, or with no side, a GM says that both are."""

    side: SideIndex | None
    alternative: bool = False


class Result(BaseFact, frozen=True):
    """How a check was settled."""

    summary: Text
    choice: Choice | None = None
    hit: Count = 0


class Cost(BaseFact, frozen=True):
    """What a success cost. A player's wording is only `proposed`, where the game has a GM."""

    replaces_earlier: ClassVar[bool] = True

    text: Words
    by_gm: bool
    proposed: bool = False


class CostAccepted(BaseFact, frozen=True):
    """A GM accepts the cost that was proposed."""


class CostLapsed(BaseFact, frozen=True):
    """The scene ended with the cost unnamed. Nobody need name it now, though they still may."""

    closes_unanswered: ClassVar[bool] = True


class Applied(BaseFact, frozen=True):
    """A cost or a hit, or part of a hit, has landed. `left` shifts have not."""

    harm: Harm
    left: Count = 0
    character: Ref = NOBODY
    # How many shifts it can take, which may be more than there were.
    absorbed: Count = 0
    boxes: Annotated[tuple[Count, ...], Meta(max_length=limits.STRESS_BOXES)] = ()
    slot: Slot | None = None
    # The consequence, aspect or boost.
    name: Name = ""
    # Of a mob, by this hit.
    fallen: Count = 0
    # The boxes are on a track that takes both kinds of harm.
    one_track: bool = False
    mob: bool = False


class Shared(BaseFact, frozen=True):
    """Whether allies may use the free invokes that the roll earned."""

    shared: bool


class Request(BaseFact, frozen=True):
    """A GM asks for a check."""

    player: Person
    skill: Name
    note: Words = ""
    difficulty: Rating | None = None
    action: Action = Action.OVERCOME


class PartyRequest(BaseFact, frozen=True):
    """A GM asks each of several players for a check of their own."""

    players: Annotated[tuple[Person, ...], Meta(min_length=1, max_length=limits.IN_CONFLICT)]
    skill: Name
    note: Words = ""
    difficulty: Rating | None = None
    action: Action = Action.OVERCOME


CheckStep = (
    Check
    | Difficulty
    | Defence
    | Invoke
    | Helped
    | Accept
    | Result
    | Cost
    | CostAccepted
    | Applied
    | Shared
    | HandedOver
    | CostLapsed
)
