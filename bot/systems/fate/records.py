"""What is stored about fate points, aspects and harm."""

from collections.abc import Collection
from enum import StrEnum
from typing import Annotated, ClassVar

from msgspec import Meta

from bot import limits
from bot.rules.harm import Slot, Track
from bot.store.records import BaseFact, BasePiece
from bot.store.values import NOBODY, Count, Id, Name, Number, Person, Ref, Words

STARTING_POINTS = 3
# Who holds a free invoke, where it is not one user.
ANYONE, OPPOSITION = Person("0", "anyone"), Person("1", "the opposition")


class Why(StrEnum):
    """Why fate points changed hands."""

    SPENT = "Spent"
    GIVEN = "Given"
    CONCEDED = "Conceded"


class PointsChange(BaseFact, frozen=True):
    """A change in one player's fate points."""

    player: Person
    why: Why
    before: Count
    after: Count
    reason: Words = ""
    # Whose pool it is, if not the player's.
    character: Name = ""
    # The NPC who conceded, if one did.
    npc: Name = ""
    mob: bool = False


class Compel(BaseFact, frozen=True):
    """A complication is offered by a GM, or `proposed` by a player for a GM to approve."""

    player: Person
    text: Words
    character: Ref = NOBODY
    proposed: bool = False


class CompelRuling(BaseFact, frozen=True):
    """A GM approves or declines a proposed compel."""

    approved: bool


class CompelAnswer(BaseFact, frozen=True):
    """A compel is accepted or refused."""

    accepted: bool
    before: Count
    after: Count


class Refresh(BaseFact, frozen=True):
    """Everyone's fate points rise to their refresh."""


class AspectAdded(BaseFact, frozen=True):
    """An aspect, a boost or more free invokes are put in play by hand."""

    name: Name
    boost: bool = False


class AspectRemoved(BaseFact, frozen=True):
    """An aspect leaves play. For a hidden one, this is a step of the story that made it."""

    anywhere: ClassVar[bool] = True

    name: Name


class StressMarked(BaseFact, frozen=True):
    """Stress is marked by hand. `box` is the shifts absorbed: its number, or how many."""

    name: Name
    track: Track
    box: Count
    one_point: bool = False
    one_track: bool = False


class MookStruck(BaseFact, frozen=True):
    """A mook or a mob is hit by hand."""

    name: Name
    shifts: Count


class StressCleared(BaseFact, frozen=True):
    """One track is cleared, or with none, all of them."""

    name: Name
    track: Track | None = None


class TrackResized(BaseFact, frozen=True):
    """A stress track has a new number of boxes."""

    name: Name
    track: Track
    boxes: Count
    one_track: bool = False


class ConsequenceTaken(BaseFact, frozen=True):
    """A consequence is taken by hand."""

    name: Name
    slot: Slot
    text: Name


class Recovered(BaseFact, frozen=True):
    """A consequence is cleared, by itself or as a step of a scene's end."""

    anywhere: ClassVar[bool] = True

    name: Name
    slot: Slot
    text: Name


class ConsequenceRenamed(BaseFact, frozen=True):
    """A consequence is reworded as it heals."""

    name: Name
    slot: Slot
    was: Name
    text: Name


class BroughtBack(BaseFact, frozen=True):
    """Someone who was taken out returns."""

    name: Name


InjuryFact = (
    StressMarked
    | MookStruck
    | StressCleared
    | TrackResized
    | ConsequenceTaken
    | Recovered
    | ConsequenceRenamed
    | BroughtBack
)


class Points(BasePiece, frozen=True):
    """A pool of fate points: a player's, or if it names one, that character's own."""

    amounts: ClassVar[Collection[str]] = ("points",)

    player: Person
    points: Count
    character: Ref = NOBODY

    @property
    def identity(self) -> str:
        """Return the character's id, or else the player's."""
        return f"of/{self.character.id}" if self.character else self.player.id

    @property
    def name(self) -> str:
        """Return whose pool it is."""
        return self.character.name or self.player.name

    def moves_points(self, after: BasePiece) -> bool:
        """Return whether the pool has more or fewer points afterwards."""
        return isinstance(after, Points) and after.points != self.points


class Aspect(BasePiece, frozen=True):
    """An aspect or boost in play. It is as secret as `origin`, the entry that made it."""

    repeated: ClassVar[Collection[str]] = ("free",)

    name: Name
    origin: Number
    boost: bool = False
    # One holder for each free invoke.
    free: Annotated[tuple[Person, ...], Meta(max_length=limits.FREE_INVOKES)] = ()
    # The holders whose allies may use their free invokes.
    shared: Annotated[tuple[Id, ...], Meta(max_length=limits.FREE_INVOKES)] = ()
    # The character that it is on, if any.
    on: Ref = NOBODY
    # It only holds the free invoke on a consequence, and goes with that.
    consequence: bool = False

    def __post_init__(self) -> None:
        if self.boost and len(self.free) != 1:
            raise ValueError("a boost is exactly one free invoke")

    @property
    def identity(self) -> str:
        """Return the entry that made it, and whether it is a boost."""
        return f"{self.origin}/{'boost' if self.boost else 'aspect'}"


class Owed(BasePiece, frozen=True):
    """Fate points that are due later: for an invoke against someone, or an NPC's concession."""

    origin: Number
    player: Person
    character: Ref = NOBODY
    points: Count = 1
    conceded: bool = False

    @property
    def identity(self) -> str:
        """Return the entry that earned the point."""
        return str(self.origin)


class Conceded(BasePiece, frozen=True):
    """Someone who has been paid for conceding, and can't be again until the story moves on."""

    player: Person
    character: Ref = NOBODY

    @property
    def identity(self) -> str:
        """Return the character's id, or else the player's."""
        return f"of/{self.character.id}" if self.character else self.player.id
