"""A change to a sheet: making it, putting it into words, and taking it back."""

from collections.abc import Iterator
from typing import Any

from msgspec.structs import replace

from bot import limits, text
from bot.engine import merge
from bot.engine.forms import Answers, Option
from bot.engine.piece_kinds import Limit, Mentions, PieceKind, VoidRules
from bot.engine.stories import CHOICE, Move, Story, StoryKind, Transaction, Verb
from bot.errors import Refusal
from bot.features.characters import lookup, named_rolls, party, systems
from bot.features.characters.records import (
    Character,
    CounterSet,
    LineMoved,
    SheetFact,
    SheetRemoved,
    SheetRenamed,
    SheetRestored,
    SheetSaved,
)
from bot.store.entry import Audience, Category, Entry

# A menu has 25 options, and a line may take two. Later lines move up as these are moved.
_LINES_OFFERED = 12


def apply(tx: Transaction, before: Character | None, after: Character | None) -> str:
    """Make, change or remove a sheet, and return what its system has to say about that."""
    if before and not after:
        for feature in tx.kinds.features:
            feature.character_leaves(tx, before.ref)
        party.excuse_character(tx, before)
    tx.change(before, after)
    if before and not after:
        systems.of_sheet(tx, before).sheet_saved(tx, before, None)
    return systems.of_sheet(tx, after).sheet_saved(tx, before, after) if after else ""


def record(
    tx: Transaction,
    sheet: Character,
    fact: SheetFact,
    *details: str,
    secret: bool | Audience = False,
    on: Story | None = None,
) -> Story:
    """Write the entry for a change to a sheet."""
    return tx.record(
        Category.CHARACTER,
        fact,
        describe(fact),
        *details,
        on=on,
        secret=secret,
        about=[sheet.owner],
        characters=[sheet.ref],
    )


def describe(fact: SheetFact) -> str:
    """Say in a few words what happened to a sheet."""
    match fact:
        case SheetSaved():
            return f"{'Created' if fact.created else 'Updated'} {fact.name}"
        case LineMoved():
            return f"Moved a line out of {fact.name}'s notes"
        case SheetRenamed():
            return f"{fact.was} is now called {fact.name}"
        case SheetRestored():
            return f"Undid the change to {fact.name}"
        case SheetRemoved():
            return f"Removed {fact.name}"


def versions(entry: Entry) -> tuple[Character | None, Character | None]:
    """Return the sheet before and after an entry."""
    for change in entry.changes:
        before, after = change.before, change.after
        if isinstance(before, Character | None) and isinstance(after, Character | None):
            return before, after
    return None, None


def latest(story: Story) -> Character | None:
    """Return the sheet as a story's last change left it."""
    changes = (versions(entry) for entry in reversed(story.standing) if entry.fact.voidable)
    return next((after for before, after in changes if before or after), None)


def changed(before: Character | None, after: Character) -> list[tuple[str, str]]:
    """Return the label and the words of each part of a sheet that is new."""
    was = _parts(before or type(after)(after.id, after.name, after.owner))
    # A part's few words may not show every change to it.
    fields = {str(edit.path[0]).capitalize() for edit in merge.changes(before, after) if edit.path}
    return [
        (label, words)
        for label, words in _parts(after).items()
        if words != was.get(label, "none") or label in fields & {"Notes", "Stunts"}
    ]


def _parts(sheet: Character) -> dict[str, str]:
    counters = ", ".join(f"{name} {tally}" for name, tally in sheet.counters.items())
    return {
        "Kind": "NPC" if sheet.npc else "Player character",
        **sheet.parts(),
        "Notes": text.count(len(sheet.notes.split()), "word") if sheet.notes else "none",
        "Counters": counters or "none",
        "Rolls": "; ".join(named_rolls.write(sheet)) or "none",
        "Played by": sheet.owner.marked,
    }


def dropped(before: Character | None, after: Character) -> list[str]:
    """Return what the sheet had and has no longer."""
    if before is None:
        return []
    if type(before) is not type(after):
        return ["the earlier kind of sheet"]
    written = zip(before.rolls, named_rolls.write(before), strict=True)
    rolls = [line for name, line in written if not named_rolls.has_roll(after, name)]
    notes = [] if before.notes in after.notes else ["the earlier notes"]
    return before.lost_in(after) + rolls + notes


def _sheet_now(tx: Transaction, story: Story) -> Character:
    saved = versions(story.root)[1]
    return lookup.require_control(tx, lookup.by_id(tx, saved.id if saved else 0, Character))


def _undo(tx: Transaction, story: Story, answers: Answers) -> Story:
    now = _sheet_now(tx, story)
    restored: Character | None = now
    changed_again = Refusal(
        f"{now.name} has changed again since then. Use /character edit instead."
    )
    for entry in reversed(story.standing):
        before, after = versions(entry)
        if not (entry.fact.voidable and after and restored):
            continue
        if before is None and restored != after:
            raise changed_again
        try:
            restored = before and merge.merge(after, _for_the_same_people(before, after), restored)
        except merge.Clash:
            raise changed_again from None
    if restored == now or (restored and not tx.kinds.is_valid(restored)):
        raise changed_again
    tx.add_note(apply(tx, now, restored))
    return record(tx, now, SheetRestored(now.name), on=story)


def _for_the_same_people(before: Character, after: Character) -> Character:
    """Return an earlier sheet as Undo brings it back: it never changes who has it or sees it."""
    sheet = replace(before, owner=after.owner, hidden=after.hidden)
    if before.headcount == after.headcount:
        return replace(sheet, npc=after.npc, run_by_owner=after.run_by_owner)
    return sheet


def _unplaced_lines(story: Story) -> list[str]:
    count, saved = story.first(SheetSaved).unplaced, versions(story.root)[1]
    return saved.notes.splitlines()[-count:] if count and saved else []


def _line_options(story: Story) -> list[Option]:
    """Return where each unplaced line that is still in the notes could go."""
    if not (sheet := latest(story)):
        return []
    held = set(sheet.notes.splitlines())
    left = [(at, line) for at, line in enumerate(_unplaced_lines(story)) if line in held]
    return [
        Option(f"{place}-{at}", f"{place}: {line}")
        for at, line in left[:_LINES_OFFERED]
        # Only the last place takes a line that is longer than a name.
        for place in (sheet.places if len(line) <= limits.NAME else sheet.places[-1:])
    ]


def _move_line(tx: Transaction, story: Story, answers: Answers) -> Story:
    now, (place, _, at) = _sheet_now(tx, story), answers[CHOICE].partition("-")
    line, notes = _unplaced_lines(story)[int(at)], now.notes.splitlines()
    if line not in notes or place not in now.places:
        raise Refusal(f"That line is no longer in {now.name}'s notes.")
    notes.remove(line)
    moved = replace(now.with_line(place, line), notes="\n".join(notes).strip())
    tx.add_note(apply(tx, now, moved))
    return record(tx, now, LineMoved(now.name), on=story)


_UNDO, _MOVE_LINE = Verb("undo_sheet", _undo), Verb("move_line", _move_line)


def _moves(story: Story) -> list[Move]:
    fact, owners, moves = story.root.fact, story.root.about, []
    if story.last(SheetRestored) or not isinstance(fact, SheetSaved):
        return []
    before, after = versions(story.root)
    hiding_changed = before and after and before.hidden != after.hidden
    if fact.dropped or (fact.pasted and not hiding_changed):
        moves.append(Move(_UNDO, "Undo", owners))
    if options := _line_options(story):
        moves.append(Move(_MOVE_LINE, "Move a line out of the notes", owners, options=options))
    return moves


def _headline(story: Story) -> str:
    assert isinstance(story.root.fact, SheetFact)
    return describe(story.last(SheetRestored) or story.root.fact)


KIND = StoryKind(
    roots=(SheetSaved, SheetRenamed, SheetRemoved),
    steps=(SheetRestored, LineMoved),
    headline=_headline,
    moves=_moves,
)


def sets_counters(entry: Entry, piece: object) -> bool:
    """Return whether an entry gave a counter a value, and didn't merely move it."""
    fact = entry.fact
    return isinstance(fact, SheetFact) or (isinstance(fact, CounterSet) and not fact.moved)


def _describe_void(was: Character | None, now: Character | None, named: Mentions) -> Iterator[str]:
    if was and now:
        named.characters.append(now.ref)
        harm = now.describe_harm_since(was) if type(was) is type(now) else ()
        said = [text.pluralise_verb(sentence, now.name, now.headcount > 1) for sentence in harm]
        for name, tally in now.for_players().counters.items():
            if (had := was.for_players().counters.get(name)) and had.value != tally.value:
                said.append(f"{now.name}'s {name} {had.value} → {tally.value}")
        yield from said or [f"{now.name}'s sheet is changed back"]
    elif was:
        yield f"{was.name}'s sheet is removed"
    elif now:
        yield f"{now.name}'s sheet is back"


def piece_kind(sheet_type: type[Character]) -> PieceKind[Any]:
    """Return how a system's sheets are voided, checked and shown."""
    return PieceKind(
        type=sheet_type,
        voids=VoidRules(is_reset_by=sets_counters),
        is_valid=lambda sheet: sheet.is_valid,
        describe_void=_describe_void,
        shown_to=lambda sheet, user: sheet if user == sheet.owner.id else sheet.for_players(),
        limit=lambda game, sheet, audience: Limit(
            len(game.get_all(Character)), limits.CHARACTERS, sheet.name, "/character remove"
        ),
    )
