"""Fate points, characters and aspects."""

from typing import Annotated, Self

from msgspec import Meta
from msgspec.structs import replace

from bot import limits
from bot.rules.harm import USUAL_SLOTS, Edition, Slot, Track
from bot.rules.health import LEVELS, Damage
from bot.rules.systems import System
from bot.store.pieces.base import BasePiece
from bot.store.pieces.counters import Tally
from bot.store.values import Count, Id, Name, Number, Person, Prose, Rating, Record, Text
from bot.text import fold

STARTING_POINTS = 3
# Who holds a free invoke, where it is not one user.
ANYONE, OPPOSITION = Person("0", "anyone"), Person("1", "the opposition")

_Box = Annotated[int, Meta(ge=0, le=limits.STRESS_BOXES)]


class Points(BasePiece, frozen=True):
    """A pool of fate points: a player's, or if it names one, that character's own."""

    player: Person
    points: Count
    character: Name = ""

    @property
    def identity(self) -> str:
        """Return the character's name, or else the player's id."""
        return f"of/{self.character}" if self.character else self.player.id

    @property
    def name(self) -> str:
        """Return whose pool it is."""
        return self.character or self.player.name


class Stress(Record, frozen=True):
    """One stress track."""

    boxes: _Box = 2
    marked: Annotated[tuple[_Box, ...], Meta(max_length=limits.STRESS_BOXES)] = ()


class Stunt(Record, frozen=True):
    """A stunt on a sheet. `text` says when it applies."""

    name: Name
    bonus: Rating = 0
    text: Text = ""


class Character(BasePiece, frozen=True):
    """A player's character or a GM's NPC."""

    name: Name
    owner: Person
    # On a sheet that is not for Fate, these are its traits.
    skills: Annotated[dict[Name, Rating], Meta(max_length=limits.TRAITS)] = {}
    aspects: Annotated[tuple[Name, ...], Meta(max_length=limits.CHARACTER_ASPECTS)] = ()
    refresh: Annotated[int, Meta(ge=0, le=limits.RATING)] = STARTING_POINTS
    stress: dict[Track, Stress] = {}
    consequences: dict[Slot, Name] = {}
    stunts: Annotated[tuple[Stunt, ...], Meta(max_length=limits.STUNTS)] = ()
    notes: Prose = ""
    # None on a sheet from before this was recorded.
    npc: bool | None = None
    # Whether an NPC is its owner's and not the GMs'. None on a sheet from before this was recorded.
    run_by_owner: bool | None = None
    # Players see its name and its harm, and nothing else.
    hidden: bool = False
    edition: Edition = Edition.CORE
    # Both kinds of harm land on the Physical track.
    one_track: bool = False
    # Besides the extreme one, which comes with the severe.
    slots: tuple[Slot, ...] = USUAL_SLOTS
    # 1 for a mook and more for a mob, of whom `fallen` are out. `stress` is the next one's.
    members: Annotated[int, Meta(ge=0, le=limits.MOB)] = 0
    fallen: Annotated[int, Meta(ge=0, le=limits.MOB)] = 0
    taken_out: bool = False
    # Each earlier name, and the entry that ended its use.
    former_names: Annotated[dict[Name, Number], Meta(max_length=limits.RENAMES)] = {}
    system: System = System.FATE
    counters: Annotated[dict[Name, Tally], Meta(max_length=limits.COUNTERS)] = {}
    # V20's health levels, by their kind of damage.
    wounds: dict[Damage, Annotated[int, Meta(ge=1, le=len(LEVELS))]] = {}

    @property
    def identity(self) -> str:
        """Return the character's name."""
        return self.name

    @classmethod
    def key_if_named(cls, name: str) -> str:
        """Return the key of the sheet with this name, or "" if the name is empty."""
        return name and cls.key_for(name)

    def track(self, track: Track) -> Stress:
        """Return the stress track that takes this kind of harm."""
        return self.stress.get(self.track_for(track), Stress())

    def track_for(self, harm: Track) -> Track:
        """Return which track takes this kind of harm."""
        return Track.PHYSICAL if self.one_track else harm

    @property
    def tracks(self) -> list[Track]:
        """Return the stress tracks that the sheet has."""
        return [Track.PHYSICAL] if self.one_track else list(Track)

    @property
    def is_mob(self) -> bool:
        """Return whether the sheet stands for several mooks."""
        return self.members > 1

    @property
    def one_point_boxes(self) -> bool:
        """Return whether each stress box takes one shift."""
        return self.edition is Edition.CONDENSED or self.members > 0

    def counter_named(self, name: str) -> str | None:
        """Return the name of one of its counters as the sheet spells it."""
        return next((each for each in self.counters if fold(each) == fold(name)), None)

    def for_players(self) -> Self:
        """Return the sheet without whatever only its owner and the GMs may see."""
        if not self.hidden:
            return self
        return replace(
            self, skills={}, aspects=(), stunts=(), notes="", refresh=STARTING_POINTS, counters={}
        )


class Aspect(BasePiece, frozen=True):
    """An aspect or boost in play. It is as secret as `origin`, the entry that made it."""

    name: Name
    origin: Number
    boost: bool = False
    # One holder for each free invoke.
    free: Annotated[tuple[Person, ...], Meta(max_length=limits.FREE_INVOKES)] = ()
    # The holders whose allies may use their free invokes.
    shared: Annotated[tuple[Id, ...], Meta(max_length=limits.FREE_INVOKES)] = ()
    # The character that it is on, if any.
    on: Name = ""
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
    character: Name = ""
    points: Count = 1
    conceded: bool = False

    @property
    def identity(self) -> str:
        """Return the entry that earned the point."""
        return str(self.origin)


FatePiece = Points | Character | Aspect | Owed
