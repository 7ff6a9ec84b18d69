"""What the entries about character sheets record. The sheets are in each entry's changes."""

from bot.rules.harm import Slot, Track
from bot.store.facts.base import BaseFact
from bot.store.values import Count, Name


class SheetSaved(BaseFact, frozen=True):
    """A character is made or changed."""

    name: Name
    created: bool = False
    # Whether the sheet lost a skill, an aspect, a stunt or its notes, and so Undo is offered.
    dropped: bool = False
    # It came from the form, so its card shows the whole sheet.
    pasted: bool = False
    # How many lines had no place on the sheet. They are the last lines of its notes.
    unplaced: Count = 0


class LineMoved(BaseFact, frozen=True):
    """A line that had no place becomes an aspect or a stunt."""

    name: Name


class SheetRestored(BaseFact, frozen=True):
    """Undo puts back what a save changed. An old one that is `kept` put back what it dropped."""

    name: Name
    kept: bool = False


class SheetRenamed(BaseFact, frozen=True):
    """A character has a new name."""

    name: Name
    was: Name


class SheetRemoved(BaseFact, frozen=True):
    """A character is removed."""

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
    """A consequence is cleared."""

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


CharacterFact = (
    SheetSaved
    | SheetRemoved
    | LineMoved
    | SheetRenamed
    | StressMarked
    | MookStruck
    | StressCleared
    | TrackResized
    | ConsequenceTaken
    | Recovered
    | SheetRestored
    | ConsequenceRenamed
    | BroughtBack
)
