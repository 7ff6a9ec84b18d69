"""Stress and consequences, marked and cleared by hand."""

from msgspec.structs import replace

from bot import limits, text
from bot.engine import held_commands
from bot.engine.held_commands import Command
from bot.engine.stories import Story, Transaction
from bot.errors import Refusal
from bot.features.characters import lookup
from bot.features.characters.records import Character
from bot.features.turns import roster, turns
from bot.features.turns.records import Fighter
from bot.rules import harm
from bot.rules.harm import Slot, Track
from bot.store.entry import Category
from bot.store.values import Ref
from bot.systems.fate import aspects, injury_entries, records, stress_tracks
from bot.systems.fate.sheet import NAMELESS_FALLS_AT, FateSheet, Stress


def mark(tx: Transaction, name: str | None, track: Track | None, shifts: int) -> Story:
    """Mark what one hit may, and say what is left of it."""
    if fighter := own_nameless(tx, name):
        return _strike_nameless(tx, fighter, shifts)
    sheet = lookup.find_controlled(tx, name, FateSheet)
    if sheet.members and shifts > 0:
        return _strike(tx, sheet, shifts)
    taken = mark_stress(tx, sheet.name, track or Track.PHYSICAL, shifts)
    left = f"{text.count(shifts - taken.box, 'shift')} left" if shifts > taken.box else ""
    return injury_entries.record(tx, sheet, taken, left)


def _strike(tx: Transaction, sheet: FateSheet, shifts: int) -> Story:
    if sheet.taken_out:
        raise Refusal(f"{sheet.name} is already taken out. bring_back:True returns them.")
    # Past this, the largest mob has long since fallen.
    shifts = min(shifts, limits.MOB * (limits.STRESS_BOXES + 1))
    after = sheet.after_hit(shifts)
    if after.taken_out:
        turns.skip(tx, sheet.ref)
    tx.change(sheet, after)
    left = f"{after.standing} of {after.members} left" if after.is_mob else "Still up"
    fact = records.MookStruck(sheet.name, shifts)
    return injury_entries.record(tx, sheet, fact, "Taken out" if after.taken_out else left)


def own_nameless(tx: Transaction, name: str | None) -> Fighter | None:
    """Return the NPC with no sheet that is meant, if one is. Only whoever runs them may."""
    fighter = roster.nameless(tx, Ref(name=text.name(name))) if name else None
    if fighter and not roster.runs_nameless(tx, fighter):
        tx.require_gm("act for a nameless NPC")
    return fighter


def _strike_nameless(tx: Transaction, fighter: Fighter, shifts: int) -> Story:
    if shifts < 1:
        raise Refusal("Stress is 1 shift or more.")
    if fighter.taken_out:
        raise Refusal(f"{fighter.name} is already taken out. bring_back:True returns them.")
    shifts, most = min(shifts, limits.RATING), NAMELESS_FALLS_AT
    total = min(fighter.stress + shifts, most)
    if total == most:
        turns.skip(tx, fighter.ref)
    else:
        tx.note = f"With no sheet they fall at {most} shifts. /character set mook: makes it fewer."
    tx.change(fighter, replace(fighter, stress=total, taken_out=total == most))
    said = "Taken out" if total == most else f"{total} of {most} so far"
    return _record_nameless(tx, fighter, records.MookStruck(fighter.name, shifts), said)


def _record_nameless(
    tx: Transaction, fighter: Fighter, fact: records.InjuryFact, *details: str
) -> Story:
    said = injury_entries.describe(fact)
    return tx.record(Category.CHARACTER, fact, said, *details, characters=[fighter.ref])


def clear(tx: Transaction, name: str | None, track: Track | None) -> Story:
    """Clear one track, or with none, all of them."""
    if fighter := own_nameless(tx, name):
        tx.change(fighter, replace(fighter, stress=0))
        return _record_nameless(tx, fighter, records.StressCleared(fighter.name))
    sheet = lookup.find_controlled(tx, name, FateSheet)
    track = None if sheet.one_track else track
    tx.change(sheet, _rested(sheet, [track] if track else sheet.tracks))
    return injury_entries.record(tx, sheet, records.StressCleared(sheet.name, track))


def resize(tx: Transaction, name: str | None, track: Track | None, boxes: int) -> Story:
    """Give a stress track a size of its own.

    From then on, the track no longer follows Physique or Will.
    """
    if not 0 <= boxes <= limits.STRESS_BOXES:
        raise Refusal(f"A stress track has 0 to {limits.STRESS_BOXES} boxes, not {boxes}.")
    sheet = lookup.find_controlled(tx, name, FateSheet)
    track = sheet.track_for(track or Track.PHYSICAL)
    tx.change(sheet, stress_tracks.resized(sheet, {track: boxes}))
    return injury_entries.record(
        tx, sheet, records.TrackResized(sheet.name, track, boxes, sheet.one_track)
    )


def bring_back(tx: Transaction, name: str | None) -> Story:
    """Bring back someone who was taken out, or all of a mob, with clear stress."""
    if fighter := own_nameless(tx, name):
        if not fighter.taken_out:
            raise Refusal(f"{fighter.name} is not taken out.")
        tx.change(fighter, replace(fighter, stress=0, taken_out=False))
        return _record_nameless(tx, fighter, records.BroughtBack(fighter.name))
    sheet = lookup.find_controlled(tx, name, FateSheet)
    if not (sheet.taken_out or sheet.fallen):
        raise Refusal(f"{sheet.name} is not taken out.")
    tx.require_narrator("bring back someone who was taken out")
    tx.change(sheet, replace(_rested(sheet, sheet.tracks), taken_out=False, fallen=0))
    stay = "Consequences stay" if sheet.consequences else ""
    return injury_entries.record(
        tx, sheet, records.BroughtBack(sheet.name), "Stress is clear", stay
    )


class SetConsequence(Command, frozen=True):
    """/character consequence with new words, once its author knows who will read them."""

    name: str | None
    wording: str | None
    slot: Slot | None
    replaces: str | None
    renamed: str | None

    def run(self, tx: Transaction) -> Story:
        """Take the consequence, or rename it."""
        if self.renamed:
            return rename(tx, self.name, self.wording, self.slot, self.renamed)
        return take(tx, self.name, self.wording, self.slot, self.replaces)

    def ask_or_run(self, tx: Transaction) -> Story:
        """Run it, but in a private thread, roll that back and ask first."""
        # Running it first means that bad input is refused before any question is asked.
        story = self.run(tx)
        held_commands.confirm_sharing(tx, "a consequence", self)
        return story


def take(
    tx: Transaction, name: str | None, wording: str | None, slot: Slot | None, replaces: str | None
) -> Story:
    """Take a consequence. An extreme one may replace an aspect."""
    sheet = lookup.find_controlled(tx, name, FateSheet)
    if replaces and slot not in (None, Slot.EXTREME):
        raise Refusal("Only an extreme consequence replaces an aspect. Leave out slot or replaces.")
    lost = _aspect_to_replace(sheet, replaces) if replaces else ""
    taken = take_consequence(tx, sheet.name, wording or "", Slot.EXTREME if lost else slot)
    if lost:
        hurt = lookup.find_character(tx, sheet.name, FateSheet)
        tx.change(
            hurt, replace(hurt, aspects=tuple(aspect for aspect in hurt.aspects if aspect != lost))
        )
    else:
        tx.note = extreme_note(sheet, taken.slot)
    if lost and sheet.hidden:
        tx.withheld = f"{sheet.name} loses the aspect {lost}."
    gone = lost and f"It replaces {'an aspect' if sheet.hidden else lost}"
    return injury_entries.record(tx, sheet, taken, gone)


def recover(
    tx: Transaction,
    name: str | None,
    wording: str | None,
    slot: Slot | None,
    on: Story | None = None,
) -> Story:
    """Free a slot. Nobody recovers from an extreme consequence, so that stays as an aspect."""
    sheet = lookup.find_controlled(tx, name, FateSheet)
    slot = _held_slot(sheet, wording, slot)
    held = sheet.consequences[slot]
    after = replace(
        sheet, consequences={k: v for k, v in sheet.consequences.items() if k is not slot}
    )
    if slot is Slot.EXTREME and held not in after.aspects:
        if len(after.aspects) >= limits.CHARACTER_ASPECTS:
            raise Refusal(
                f"{held} becomes an aspect, and {sheet.name} has no room. Drop one first."
            )
        after = replace(after, aspects=(*after.aspects, held))
    tx.change(sheet, after)
    follow_invokes(tx, sheet, held, None)
    return injury_entries.record(tx, sheet, records.Recovered(sheet.name, slot, held), on=on)


def rename(
    tx: Transaction, name: str | None, wording: str | None, slot: Slot | None, to: str
) -> Story:
    """Reword a consequence as it heals. Its slot stays full."""
    sheet, to = lookup.find_controlled(tx, name, FateSheet), text.name(to, "new wording")
    slot = _held_slot(sheet, wording, slot)
    held = sheet.consequences[slot]
    if to == held:
        raise Refusal(f"It is already called {to}.")
    tx.change(sheet, replace(sheet, consequences=sheet.consequences | {slot: to}))
    follow_invokes(tx, sheet, held, to)
    return injury_entries.record(tx, sheet, records.ConsequenceRenamed(sheet.name, slot, held, to))


def own_consequences(tx: Transaction, name: str | None) -> list[str]:
    """List a character's consequences, for autocomplete."""
    return [each for sheet in _own(tx, name) for each in sheet.consequences.values()]


def own_aspects(tx: Transaction, name: str | None) -> list[str]:
    """List a character's aspects but for the high concept, for autocomplete."""
    return [aspect for sheet in _own(tx, name) for aspect in sheet.aspects[1:]]


def _own(tx: Transaction, name: str | None) -> list[FateSheet]:
    try:
        return [lookup.find_controlled(tx, name, FateSheet)]
    except Refusal:
        return []


def _rested(sheet: FateSheet, tracks: list[Track]) -> Character:
    clear = {track: Stress(sheet.track(track).boxes) for track in tracks}
    return replace(sheet, stress=sheet.stress | clear)


def _held_slot(sheet: FateSheet, wording: str | None, slot: Slot | None) -> Slot:
    """Return the slot of the one consequence that fits whatever wording and slot were given."""
    wanted = text.fold(text.optional(wording, "consequence", limits.NAME))
    fitting = [
        each
        for each, held in sheet.consequences.items()
        if slot in (None, each) and wanted in ("", text.fold(held))
    ]
    if len(fitting) == 1:
        return fitting[0]
    if not sheet.consequences:
        raise Refusal(f"{sheet.name} has no consequences.")
    listed = "; ".join(f"{each}: {held}" for each, held in sheet.consequences.items())
    fault = "" if fitting else f"{sheet.name} has no such consequence. "
    raise Refusal(f"{fault}Give a slot or a text from these: {text.sentence(listed)}")


def _aspect_to_replace(sheet: FateSheet, typed: str) -> str:
    typed = text.name(typed, "aspect")
    found = next(
        (aspect for aspect in sheet.aspects if text.fold(aspect) == text.fold(typed)), None
    )
    if found is None:
        way_out = "/character show lists them."
        raise text.unknown(f"aspect of {sheet.name}", typed, sheet.aspects[1:], way_out)
    if found == sheet.aspects[0]:
        raise Refusal(f"{found} comes first, so it is the high concept, and can't be replaced.")
    return found


def follow_invokes(tx: Transaction, sheet: FateSheet, wording: str, renamed: str | None) -> None:
    """Rename the free invokes on a consequence along with it, or with None, remove them."""
    for aspect in aspects.named(tx, tx.user_audience, wording):
        if aspect.consequence and aspect.on.is_same(sheet.ref):
            tx.change(aspect, replace(aspect, name=renamed) if renamed else None)


def mark_stress(tx: Transaction, name: str, track: Track, shifts: int) -> records.StressMarked:
    """Mark what one hit may: the box that takes the most of it, or a one-point box a shift."""
    if shifts < 1:
        raise Refusal("Stress is 1 shift or more.")
    before = lookup.find_controlled(tx, name, FateSheet)
    track, one_point = before.track_for(track), before.one_point_boxes
    now = before.track(track)
    boxes = harm.boxes_for(shifts, now.boxes, now.marked, one_point)
    if not boxes:
        stress = injury_entries.stress_name(track, before.one_track)
        raise Refusal(f"{before.name} has no {stress} box free. Take a consequence.")
    marked = Stress(now.boxes, tuple(sorted((*now.marked, *boxes))))
    tx.change(before, replace(before, stress=before.stress | {track: marked}))
    absorbed = harm.absorbed(boxes, one_point)
    return records.StressMarked(before.name, track, absorbed, one_point, before.one_track)


def take_consequence(
    tx: Transaction, name: str, wording: str, slot: Slot | None = None
) -> records.ConsequenceTaken:
    """Put a consequence in the named slot, or else the lowest free one for any kind of harm."""
    before, wording = lookup.find_controlled(tx, name, FateSheet), text.name(wording, "consequence")
    slots = [*before.slots, *([Slot.EXTREME] if Slot.SEVERE in before.slots else [])]
    free = [slot for slot in slots if slot not in before.consequences]
    slot = slot or next((holder for holder in free if holder in harm.USUAL_SLOTS), None)
    if slot is None:
        last = f" Or give slot:{free[0]}." if free else ""
        raise Refusal(f"{before.name} has no consequence slot free, and may be taken out.{last}")
    if slot in before.consequences:
        raise Refusal(f"{before.name}'s {slot.lower()} slot is taken. Clear it, or pick another.")
    if slot not in slots:
        raise Refusal(f"{before.name} has no {slot.lower()} slot. /character edit sets the slots.")
    tx.change(before, replace(before, consequences=before.consequences | {slot: wording}))
    return records.ConsequenceTaken(before.name, slot, wording)


def extreme_note(sheet: FateSheet, slot: Slot) -> str:
    """Return what is left to do after taking a consequence in this slot, if anything."""
    if slot is Slot.EXTREME and len(sheet.for_players().aspects) > 1:
        return "It replaces an aspect, but not the high concept. /character edit drops one."
    return ""
