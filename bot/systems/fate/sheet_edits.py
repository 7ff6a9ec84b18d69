"""Changing a Fate sheet from a form's text, or from /character set's options."""

from msgspec.structs import replace

from bot import limits, text
from bot.engine.records import Settings
from bot.engine.stories import Transaction
from bot.errors import Refusal
from bot.features.characters import reader
from bot.features.characters.reader import ParsedSheet, refuse_excess
from bot.features.characters.records import Character
from bot.features.characters.systems import SheetOptions
from bot.rules import harm
from bot.rules.harm import EXTRA_MILD, Edition, Quality, Slot, Track
from bot.systems.fate import stress_tracks
from bot.systems.fate.records import STARTING_POINTS
from bot.systems.fate.sheet import FateSheet, Stress, Stunt

_FREE_STUNTS = 3


def read_form(
    tx: Transaction, opened: FateSheet, typed: str, *, is_new: bool
) -> tuple[FateSheet, ParsedSheet]:
    """Return the sheet as a stat block has it. Figures that the block leaves out stay."""
    read, was = reader.read_block(typed), opened.as_reading()
    if read.unplaced and not (read.aspects or read.skills or read.stunts):
        raise Refusal(
            "I found no aspects, skills or stunts. Put each part under a heading, such as "
            "“Skills:”."
        )
    sheet = replace(
        opened,
        aspects=tuple(read.aspects),
        skills=read.skills,
        stunts=tuple(Stunt(*stunt) for stunt in read.stunts),
        refresh=opened.refresh if read.refresh is None else read.refresh,
    )
    members = opened.members if read.mook is None else read.mob or int(read.mook)
    if members != opened.members and not tx.is_narrator:
        members = opened.members
        line = f"Mob: {read.mob}" if read.mob else "Mook"
        read.leave(line, "Only a GM can make or change a mook or a mob.")
    sheet = _with_members(None if is_new else opened, sheet, members)
    if is_new and members and not sheet.skills:
        named = (quality for quality in Quality if f"({quality})".lower() in read.title.lower())
        sheet = _of_quality(sheet, next(named, None))
    # Tracks and slots that were left as the form had them go on following the skills.
    if read.stress and (is_new or read.stress != was.stress or read.one_point is not None):
        sheet = _with_stress(sheet, read)
    slots_edited = is_new or sorted(read.slots or ()) != sorted(opened.slots)
    return _with_consequences(sheet, read, slots_edited), read


def read_options(
    tx: Transaction, before: FateSheet, given: SheetOptions, *, is_new: bool
) -> tuple[FateSheet, list[ParsedSheet]]:
    """Return the sheet with what the options add or change."""
    sheet, readings, members = before, [], _members(before, given)
    if given.skills:
        readings.append(read := reader.read_skills(given.skills))
        sheet = _with_skills(sheet, read)
        if read.mook and is_new and given.mook is None and tx.is_narrator:
            members = members or 1
    if given.aspects:
        readings.append(read := reader.read_aspects(given.aspects))
        sheet = _with_aspects(sheet, read)
    if given.stunts:
        readings.append(read := reader.read_stunts(given.stunts))
        is_none = given.stunts.strip().lower() in text.NOTHING
        sheet = replace(sheet, stunts=()) if is_none else _with_stunts(sheet, read)
    if given.refresh is not None:
        if not 0 <= given.refresh <= limits.RATING:
            raise Refusal(f"Refresh runs from 0 to {limits.RATING}, not {given.refresh}.")
        sheet = replace(sheet, refresh=given.refresh)
    if members != sheet.members:
        tx.require_narrator("make or change a mook or a mob")
    sheet = _of_quality(_with_members(None if is_new else before, sheet, members), given.mook)
    if given.convert and sheet.edition is not (edition := tx.get_single(Settings).fate):
        if sheet.marked_boxes:
            raise Refusal(f"{sheet.name} has stress marked. Convert the sheet once that is clear.")
        sheet = stress_tracks.with_usual_tracks(replace(sheet, edition=edition))
    return sheet, readings


def stunts_remark(before: Character | None, after: FateSheet) -> str:
    """Say so, if a player character has gained a stunt that their refresh has not paid for."""
    count, had = len(after.stunts), len(before.stunts) if isinstance(before, FateSheet) else 0
    due = STARTING_POINTS - (count - _FREE_STUNTS)
    if after.npc or after.hidden or count <= max(had, _FREE_STUNTS) or after.refresh <= due:
        return ""
    cost = f"refresh would be {due}" if due >= 1 else "that is more than a refresh can pay for"
    return (
        f"{after.name} has {count} stunts. Each past {_FREE_STUNTS} costs 1 refresh, "
        f"so unless milestones have raised it, {cost}."
    )


def _with_skills(sheet: FateSheet, typed: ParsedSheet) -> FateSheet:
    spelling = {text.fold(name): name for name in sheet.skills}
    skills = sheet.skills | {spelling.get(text.fold(k), k): v for k, v in typed.skills.items()}
    refuse_excess("skills", len(skills), limits.SKILLS)
    return replace(sheet, skills=dict(sorted(skills.items(), key=lambda skill: -skill[1])))


def _with_aspects(sheet: FateSheet, typed: ParsedSheet) -> FateSheet:
    """Add aspects. One labelled High Concept replaces the first, and Trouble the second."""
    held = list(sheet.aspects)
    for place, label in enumerate(("concept", "trouble")):
        if label in typed.labelled and place < len(held):
            held[place] = typed.labelled[label]
    aspects = {text.fold(name): name for name in (*held, *typed.aspects)}
    refuse_excess("aspects", len(aspects), limits.CHARACTER_ASPECTS)
    return replace(sheet, aspects=tuple(aspects.values()))


def _with_stunts(sheet: FateSheet, typed: ParsedSheet) -> FateSheet:
    """Add stunts. One that the sheet has keeps whatever was left unsaid."""
    stunts = {text.fold(stunt.name): stunt for stunt in sheet.stunts}
    for name, bonus, wording in typed.stunts:
        had = stunts.get(text.fold(name), Stunt(name))
        stunts[text.fold(name)] = Stunt(name, bonus or had.bonus, wording or had.text)
    refuse_excess("stunts", len(stunts), limits.STUNTS)
    return replace(sheet, stunts=tuple(stunts.values()))


def _members(sheet: FateSheet, given: SheetOptions) -> int:
    if given.mob is None:
        return 0 if given.mook is Quality.NO else sheet.members or int(given.mook is not None)
    if not 1 <= given.mob <= limits.MOB:
        raise Refusal(f"A mob has 1 to {limits.MOB} members, not {given.mob}.")
    if given.mook is Quality.NO:
        raise Refusal("A mob is made of mooks. Leave out mob, or mook:No.")
    return given.mob


def _with_members(before: FateSheet | None, sheet: FateSheet, members: int) -> FateSheet:
    """Return the sheet with this many members, and the tracks that it now calls for."""
    if members != sheet.members:
        npc = bool(members) or sheet.npc
        # A mob that shrinks loses its fallen first.
        fallen = max(sheet.fallen - max(sheet.members - members, 0), 0)
        is_out = 0 < fallen == members
        sheet = replace(sheet, members=members, fallen=fallen, taken_out=is_out, npc=npc)
    if before is None or bool(before.members) != bool(members):
        return stress_tracks.with_usual_tracks(sheet)
    return stress_tracks.following_skills(before, sheet)


def _of_quality(sheet: FateSheet, quality: Quality | None) -> FateSheet:
    if quality is None or quality is Quality.NO:
        return sheet
    rating = harm.QUALITY_RATINGS[quality]
    # With no skills at all, its quality would count for nothing in a fight.
    sheet = replace(sheet, skills=sheet.skills or {"Fight": rating})
    return stress_tracks.resized(sheet, {Track.PHYSICAL: harm.mook_boxes(rating)})


def _with_stress(sheet: FateSheet, read: ParsedSheet) -> FateSheet:
    if read.one_point is not None and read.one_point != sheet.one_point_boxes:
        sheet = replace(sheet, edition=Edition.CONDENSED if read.one_point else Edition.CORE)
    given = {track or Track.PHYSICAL: boxes for track, boxes in read.stress.items()}
    if sheet.members and Track.MENTAL in given:
        read.leave(f"Mental stress: {given.pop(Track.MENTAL).boxes}", "A mook has one track.")
    elif Track.MENTAL in given or None in read.stress:
        sheet = replace(sheet, one_track=Track.MENTAL not in given)
    sheet = stress_tracks.resized(sheet, {track: boxes.boxes for track, boxes in given.items()})
    marked = {track: Stress(*boxes) for track, boxes in given.items() if boxes.marked}
    return replace(sheet, stress=sheet.stress | marked)


def _with_consequences(sheet: FateSheet, read: ParsedSheet, slots_edited: bool) -> FateSheet:
    slots = read.slots or []
    if sheet.members:
        if slots:
            read.leave(", ".join(slots), "A mook takes no consequences.")
        return sheet
    held = dict(sheet.consequences)
    for slot, wording in read.consequences:
        if held.setdefault(slot, wording) != wording:
            read.leave(f"{slot}: {wording}", "That slot is taken.")
    sheet = replace(sheet, consequences=held)
    # Naming only the consequences that were taken says nothing of the empty slots.
    if not slots_edited or read.slots is None or 0 < len(read.consequences) >= len(slots):
        return stress_tracks.with_slots(sheet, sheet.slots)
    if slots.count(Slot.MILD) > 1:
        tougher = max(Track, key=lambda track: harm.toughness(sheet.skills, track))
        slots = [*slots, EXTRA_MILD[tougher]]
    return stress_tracks.with_slots(sheet, slots)
