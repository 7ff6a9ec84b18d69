"""The entries that record a change to a sheet, and the Undo button on them."""

from itertools import pairwise
from typing import get_args

from bot import text
from bot.errors import Refusal
from bot.play.engine.forms import Answers
from bot.play.engine.stories import CHOICE, Move, Story, StoryKind, Transaction, Verb, any_order
from bot.play.fate.characters import lookup, mobs, sheet_diff, unplaced
from bot.play.fate.conflicts import absences
from bot.play.fate.points import pools
from bot.rules.harm import Slot, Track
from bot.store.entry import Audience, Category
from bot.store.facts import characters as facts
from bot.store.pieces.fate import Character


def record(
    tx: Transaction,
    whose: Character,
    fact: facts.CharacterFact,
    *details: str,
    secret: bool | Audience = False,
    on: Story | None = None,
) -> Story:
    """Write the entry for a change to a sheet."""
    sentences, about, named = (
        (mobs.agree(describe(fact), whose.name, whose.is_mob), *details),
        [whose.owner],
        [whose.name],
    )
    return tx.record(
        Category.CHARACTER, fact, *sentences, on=on, secret=secret, about=about, characters=named
    )


def describe(fact: facts.CharacterFact) -> str:
    """Say in a few words what happened to a sheet."""
    match fact:
        case facts.SheetSaved():
            return f"{'Created' if fact.created else 'Updated'} {fact.name}"
        case facts.LineMoved():
            return f"Moved a line out of {fact.name}'s notes"
        case facts.SheetRenamed():
            return f"{fact.was} is now called {fact.name}"
        case facts.SheetRestored(kept=True):
            return f"Updated {fact.name}, and kept the others"
        case facts.SheetRestored():
            return f"Undid the change to {fact.name}"
        case facts.SheetRemoved():
            return f"Removed {fact.name}"
        case facts.StressMarked(one_point=True):
            return f"{fact.name} marks {_boxes(fact.box, stress_name(fact.track, fact.one_track))}"
        case facts.StressMarked():
            return f"{fact.name} marks {stress_name(fact.track, fact.one_track)} box {fact.box}"
        case facts.MookStruck():
            return f"{fact.name} takes {text.count(fact.shifts, 'shift')}"
        case facts.StressCleared():
            return f"{fact.name} clears {fact.track.lower() if fact.track else 'all'} stress"
        case facts.TrackResized():
            track = "stress" if fact.one_track else fact.track.lower()
            return f"{fact.name} has {_boxes(fact.boxes, track)}"
        case facts.ConsequenceTaken():
            a = "an" if fact.slot is Slot.EXTREME else "a"
            return f"{fact.name} takes {a} {fact.slot.lower()} consequence: {fact.text}"
        case facts.ConsequenceRenamed():
            return f"{fact.name}'s {fact.was} is now {fact.text}"
        case facts.Recovered(slot=Slot.EXTREME):
            return f"{fact.name} keeps {fact.text} as an aspect, and frees the extreme slot"
        case facts.Recovered():
            return f"{fact.name} recovers from {fact.text}"
        case facts.BroughtBack():
            return f"{fact.name} is back"


def stress_name(track: Track, one_track: bool) -> str:
    """Return "physical stress" or "mental stress", or just "stress" for a lone track."""
    return "stress" if one_track else f"{track.lower()} stress"


def _boxes(number: int, kind: str) -> str:
    return text.count(number, f"{kind} box", f"{kind} boxes")


def _sheet_now(tx: Transaction, story: Story) -> Character:
    name = lookup.name_now(tx, story.first(facts.SheetSaved).name, story.root.number)
    return lookup.find_controlled(tx, name)


def _undo(tx: Transaction, story: Story, answers: Answers) -> Story:
    before, after = sheet_diff.versions(story.root)[0], sheet_diff.latest(story)
    now = _sheet_now(tx, story)
    restored = before and after and sheet_diff.undone(before, after, now)
    saved = [sheet_diff.versions(each) for each in story.standing if each.fact.voidable]
    if any(left != found for (_, left), (found, _) in pairwise(saved)):
        # Something else changed the sheet before a line was moved.
        restored, after = None, None
    if before is None and now == after:
        absences.remove_character(tx, now)
    elif not restored or restored == now:
        raise Refusal(f"{now.name} has changed again since then. Use /character edit instead.")
    tx.change(now, restored)
    tx.note = pools.follow_sheet(tx, now, restored)
    return record(tx, now, facts.SheetRestored(now.name), on=story)


def _move_line(tx: Transaction, story: Story, answers: Answers) -> Story:
    now = _sheet_now(tx, story)
    tx.change(now, moved := unplaced.move(story, now, answers.get(CHOICE, "")))
    tx.note = sheet_diff.stunts_remark(now, moved)
    return record(tx, now, facts.LineMoved(now.name), on=story)


_MOVE_LINE = Verb("move_line", _move_line)
_UNDO = Verb("undo_sheet", _undo)


def _moves(story: Story) -> list[Move]:
    fact, owners = story.root.fact, story.root.about
    restored = story.last(facts.SheetRestored)
    if restored or not isinstance(fact, facts.SheetSaved):
        return []
    before, after = sheet_diff.versions(story.root)
    moves = []
    hiding_changed = before and after and before.hidden != after.hidden
    if fact.dropped or (fact.pasted and not hiding_changed):
        moves.append(Move(_UNDO, "Undo", owners))
    if options := unplaced.options(story):
        moves.append(Move(_MOVE_LINE, "Move a line out of the notes", owners, options=options))
    return moves


def _headline(story: Story) -> str:
    assert isinstance(story.root.fact, facts.CharacterFact)
    said = describe(story.last(facts.SheetRestored) or story.root.fact)
    sheet = sheet_diff.versions(story.root)[1]
    return mobs.agree(said, sheet.name, sheet.is_mob) if sheet else said


KIND = StoryKind(
    roots=tuple(set(get_args(facts.CharacterFact)) - {facts.SheetRestored, facts.LineMoved}),
    steps=(facts.SheetRestored, facts.LineMoved),
    headline=_headline,
    moves=_moves,
    is_valid=any_order,
    journal=(facts.ConsequenceTaken, facts.Recovered),
)
