"""/character edit: a sheet as a form, and what comes back from one, perhaps days later."""

import dataclasses
import hashlib
from collections.abc import Callable

from msgspec.structs import replace

from bot import limits, text
from bot.errors import Refusal
from bot.play.engine.forms import LEAVES_THREAD, Answers, Field, Form, Option
from bot.play.engine.stories import Story, Transaction
from bot.play.fate.characters import lookup, ownership, sheets, stress_tracks
from bot.readers import sheets as reader
from bot.readers.sheets import Boxes, Reading
from bot.rules import tracks
from bot.rules.harm import EXTRA_MILD, Edition, Slot, Track
from bot.rules.systems import System
from bot.store.pieces.fate import Character, Stress, Stunt
from bot.store.pieces.game import Settings
from bot.text import prose

# Discord's largest text box, and those that a form has besides the notes'.
_BOX, _BOXES = 4_000, ("sheet", "sheet2", "sheet3", "sheet4")
_MOST_FIELDS = 5
# The field that a GM's form has besides, and its two boxes.
_TICKS_FIELD, _NPC, _HIDDEN = "ticks", "npc", "hidden"
_TICKS = (
    Option(_NPC, "An NPC", "It belongs to the GMs"),
    Option(_HIDDEN, "Hidden", "Players see only the name and the harm"),
)
_FINGERPRINT = 6
# The form's id holds a short print of each part as it was opened, in this order. So what was
# typed is told from what was merely prefilled, and neither overwrites a change made meanwhile.
_PARTS: dict[str, Callable[[Reading], object]] = {
    "aspects": lambda each: each.aspects,
    "skills": lambda each: sorted(each.skills.items()),
    "stunts": lambda each: [tuple(stunt) for stunt in each.stunts],
    "notes": lambda each: "\n".join(each.notes),
    "refresh": lambda each: each.refresh,
    "mob": lambda each: each.mob or int(bool(each.mook)),
    "stress": lambda each: sorted((str(k), *v) for k, v in each.stress.items()),
    "consequences": lambda each: sorted(map(str, each.slots or ())),
}


def form_for(tx: Transaction, name: str | None) -> tuple[Form, list[str]]:
    """Return the form for a named character, and its id's arguments.

    A new name makes a new character.
    """
    name = text.optional(name, "name", limits.NAME)
    if tx.get(Character, name) if name else ownership.owned_by(tx, tx.person):
        sheet = lookup.find_controlled(tx, name)
        form, arguments = form_of(sheet)
        ticked = _ticked(not ownership.is_player_character(tx, sheet), sheet.hidden)
        arguments.append(ticked)
    else:
        hint = "Leave it empty to use the stat block's"
        if meant := name and lookup.near_miss(tx, name):
            hint = f"This makes a new character. If you meant {text.label(meant, 30)}, cancel"
        new = Field("name", "Name", hint, name)
        blank = sheets.blank(tx, name)
        outline = reader.write_block(Reading()) if blank.system is System.FATE else ""
        form, arguments = Form("New character", [new, *_fields(outline, "")]), []
        is_npc = bool(blank.npc)
        ticked = _ticked(is_npc, is_npc and tx.call.place.guild is not None)
    if tx.channel_audience.thread and _HIDDEN not in ticked:
        form = form.with_warning(LEAVES_THREAD)
    if tx.is_gm and len(form.fields) < _MOST_FIELDS:
        boxes = Field(
            _TICKS_FIELD, "This character is", default=ticked, options=_TICKS, checkboxes=True
        )
        form = Form(form.title, [*form.fields, boxes])
    return form, arguments


def _ticked(npc: bool, hidden: bool) -> str:
    return ",".join(box for box, is_ticked in ((_NPC, npc), (_HIDDEN, hidden)) if is_ticked)


def _ticks_changed(answers: Answers, opened: str | None) -> sheets.SheetOptions:
    """Return the boxes that were ticked or cleared, or for a new character, both boxes."""

    def changed(box: str) -> bool | None:
        is_ticked = box in answers.get(_TICKS_FIELD, "")
        is_same = _TICKS_FIELD not in answers or (
            opened is not None and is_ticked == (box in opened)
        )
        return None if is_same else is_ticked

    return sheets.SheetOptions(hidden=changed(_HIDDEN), npc=changed(_NPC))


def form_of(sheet: Character) -> tuple[Form, list[str]]:
    """Return the form that edits a sheet, and the arguments for its id."""
    opened = _as_read(sheet)
    if sheet.system is System.FATE:
        written = reader.write_block(dataclasses.replace(opened, notes=[]))
    else:
        written = reader.write_traits(sheet.skills)
    title = f"Edit {text.label(sheet.name, 40)}"
    arguments = [lookup.button_tag(sheet), "".join(_fingerprints(opened).values())]
    return Form(title, _fields(written, sheet.notes)), arguments


def typed_in(answers: Answers) -> str:
    """Join the stat block from however many boxes it took."""
    return "\n".join(answers[box] for box in _BOXES if answers.get(box))


def submit(tx: Transaction, arguments: list[str], answers: Answers) -> Story:
    """Save the parts that were changed in the form."""
    owner = lookup.find_by_tag(tx, arguments[0]) if arguments else tx.get_single(Settings)
    is_fate = owner.system is System.FATE
    read = (reader.read_block if is_fate else reader.read_traits)(typed_in(answers))
    notes = "\n".join([answers.get("notes", ""), *read.notes])
    read.notes = [prose.optional(notes, "text of the notes")]
    if read.unplaced and not (read.aspects or read.skills or read.stunts):
        raise Refusal(
            "I found no aspects, skills or stunts. Put each part under a heading, such as "
            "“Skills:”."
        )
    if not arguments:
        name = text.name(answers.get("name") or read.title)
        if existing := tx.get(Character, name):
            raise Refusal(f"{existing.name} already has a sheet. /character edit opens it.")
        before, sheet, parts = None, sheets.blank(tx, name), set(_PARTS)
    else:
        before = sheet = lookup.find_controlled_by_tag(tx, arguments[0])
        parts = _edited(sheet, read, arguments[1])
        # The form of a sheet of traits shows neither of these.
        parts -= set() if is_fate else {"aspects", "stunts"}
    if read.title and text.fold(sheet.name) != text.fold(read.title):
        read.leave(read.title, f"The name stays {sheet.name}.")
    after = _filled_in(tx, before, sheet, read, parts)
    ticks = _ticks_changed(answers, next(iter(arguments[2:]), None))
    after = sheets.with_owner_and_hiding(tx, after, ticks, is_new=not before)
    return sheets.store(tx, before, after, read, pasted=True)


def _fields(written: str, notes: str) -> list[Field]:
    boxes = [""]
    for line in written.splitlines(keepends=True):
        # Leave room to type.
        if len(boxes[-1]) + len(line) > _BOX - 200:
            boxes.append("")
        boxes[-1] += line
    if len(boxes) > len(_BOXES):
        raise Refusal("That sheet is too long for a form. /character set changes it part by part.")
    hint = "Change it, or paste a whole stat block over it"
    return [
        Field(_BOXES[0], "Sheet", hint, boxes[0], limit=_BOX),
        *(
            Field(box, "Sheet, continued", default=words, limit=_BOX)
            for box, words in zip(_BOXES[1:], boxes[1:], strict=False)
        ),
        Field("notes", "Notes", "Extras, gear, anything else", notes, limit=limits.PROSE),
    ]


def _as_read(sheet: Character) -> Reading:
    return Reading(
        aspects=list(sheet.aspects),
        skills=sheet.skills,
        stunts=[reader.Stunt(each.name, each.bonus, each.text) for each in sheet.stunts],
        notes=[sheet.notes],
        refresh=sheet.refresh,
        stress={
            None if sheet.one_track else each: Boxes(sheet.track(each).boxes)
            for each in sheet.tracks
        },
        slots=list(sheet.slots),
        mook=bool(sheet.members) or None,
        mob=sheet.members if sheet.is_mob else None,
    )


def _fingerprints(read: Reading) -> dict[str, str]:
    return {
        part: hashlib.sha256(ascii(value(read)).encode()).hexdigest()[:_FINGERPRINT]
        for part, value in _PARTS.items()
    }


def _edited(sheet: Character, read: Reading, opened: str) -> set[str]:
    """Return the parts changed in the form, or refuse if one has also changed on the sheet."""
    then = {part: opened[at * _FINGERPRINT :][:_FINGERPRINT] for at, part in enumerate(_PARTS)}
    typed, now = _fingerprints(read), _fingerprints(_as_read(sheet))
    unstated = {
        "refresh": read.refresh is None,
        "mob": read.mook is None,
        "stress": not read.stress,
        "consequences": read.slots is None,
    }
    parts = {part for part in _PARTS if typed[part] != then[part] and not unstated.get(part)}
    if clashes := [
        each for each in _PARTS if each in parts and now[each] not in (then[each], typed[each])
    ]:
        raise Refusal(
            f"{sheet.name}'s {' and '.join(clashes)} changed while that form was open, so I saved "
            "nothing. /character edit opens the sheet as it is now."
        )
    return parts


def _filled_in(
    tx: Transaction, before: Character | None, sheet: Character, read: Reading, parts: set[str]
) -> Character:
    typed = {
        "aspects": tuple(read.aspects),
        "skills": read.skills,
        "stunts": tuple(Stunt(*each) for each in read.stunts),
        "notes": read.notes[0],
        "refresh": sheet.refresh if read.refresh is None else read.refresh,
    }
    sheet = replace(sheet, **{part: typed[part] for part in parts & typed.keys()})
    members = read.mob or int(bool(read.mook)) if "mob" in parts else sheet.members
    if members != sheet.members and not tx.is_narrator:
        members = sheet.members
        read.leave(
            f"Mob: {read.mob}" if read.mob else "Mook",
            "Only a GM can make or change a mook or a mob.",
        )
    sheet = sheets.with_members(before, sheet, members)
    if read.stress and ("stress" in parts or read.one_point is not None):
        sheet = _with_stress(sheet, read)
    return _with_consequences(sheet, read, "consequences" in parts)


def _with_stress(sheet: Character, read: Reading) -> Character:
    if read.one_point is not None and read.one_point != sheet.one_point_boxes:
        sheet = replace(sheet, edition=Edition.CONDENSED if read.one_point else Edition.CORE)
    given = {track or Track.PHYSICAL: boxes for track, boxes in read.stress.items()}
    if sheet.members and Track.MENTAL in given:
        read.leave(f"Mental stress: {given.pop(Track.MENTAL).boxes}", "A mook has one track.")
    elif Track.MENTAL in given or None in read.stress:
        sheet = replace(sheet, one_track=Track.MENTAL not in given)
    sheet = stress_tracks.resized(sheet, {track: each.boxes for track, each in given.items()})
    marked = {track: Stress(*each) for track, each in given.items() if each.marked}
    return replace(sheet, stress=sheet.stress | marked)


def _with_consequences(sheet: Character, read: Reading, slots_edited: bool) -> Character:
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
        tougher = max(Track, key=lambda track: tracks.toughness(sheet.skills, track))
        slots = [*slots, EXTRA_MILD[tougher]]
    return stress_tracks.with_slots(sheet, slots)
