"""The entries that record harm which was marked or cleared by hand."""

from typing import get_args

from bot import text
from bot.engine.stories import Story, StoryKind, Transaction
from bot.features.characters import sheet_changes
from bot.rules.harm import Slot, Track
from bot.store.entry import Category
from bot.systems.fate import records
from bot.systems.fate.sheet import FateSheet


def describe(fact: records.InjuryFact) -> str:
    """Say in a few words what happened to a sheet."""
    match fact:
        case records.StressMarked(one_point=True):
            return f"{fact.name} marks {_boxes(fact.box, stress_name(fact.track, fact.one_track))}"
        case records.StressMarked():
            return f"{fact.name} marks {stress_name(fact.track, fact.one_track)} box {fact.box}"
        case records.MookStruck():
            return f"{fact.name} takes {text.count(fact.shifts, 'shift')}"
        case records.StressCleared():
            return f"{fact.name} clears {fact.track.lower() if fact.track else 'all'} stress"
        case records.TrackResized():
            track = "stress" if fact.one_track else fact.track.lower()
            return f"{fact.name} has {_boxes(fact.boxes, track)}"
        case records.ConsequenceTaken():
            a = "an" if fact.slot is Slot.EXTREME else "a"
            return f"{fact.name} takes {a} {fact.slot.lower()} consequence: {fact.text}"
        case records.ConsequenceRenamed():
            return f"{fact.name}'s {fact.was} is now {fact.text}"
        case records.Recovered(slot=Slot.EXTREME):
            return f"{fact.name} keeps {fact.text} as an aspect, and frees the extreme slot"
        case records.Recovered():
            return f"{fact.name} recovers from {fact.text}"
        case records.BroughtBack():
            return f"{fact.name} is back"


def stress_name(track: Track, one_track: bool) -> str:
    """Return "physical stress" or "mental stress", or just "stress" for a lone track."""
    return "stress" if one_track else f"{track.lower()} stress"


def _boxes(number: int, kind: str) -> str:
    return text.count(number, f"{kind} box", f"{kind} boxes")


def record(
    tx: Transaction,
    sheet: FateSheet,
    fact: records.InjuryFact,
    *details: str,
    on: Story | None = None,
) -> Story:
    """Write the entry for a change to a character's harm."""
    said = text.pluralise_verb(describe(fact), sheet.name, sheet.is_mob)
    return tx.record(
        Category.CHARACTER, fact, said, *details, on=on, about=[sheet.owner], characters=[sheet.ref]
    )


def _headline(story: Story) -> str:
    fact, sheet = story.root.fact, sheet_changes.versions(story.root)[1]
    assert isinstance(fact, records.InjuryFact)
    return text.pluralise_verb(describe(fact), fact.name, bool(sheet and sheet.headcount > 1))


KIND = StoryKind(
    roots=get_args(records.InjuryFact),
    headline=_headline,
    journal=(records.ConsequenceTaken, records.Recovered),
)
