"""What differs between two versions of a sheet, in words, and how to put it back."""

from msgspec.structs import replace

from bot import text
from bot.play.engine.stories import Story
from bot.play.fate.characters import stress_tracks
from bot.rules.harm import Track
from bot.rules.systems import System
from bot.store.entry import Entry
from bot.store.pieces.fate import STARTING_POINTS, Character, Stunt

_FREE_STUNTS = 3
_FATE_ONLY = ("Skills", "Stress", "Consequences", "Refresh")
# What Undo puts back, besides the sizes of the tracks.
_UNDONE = (
    "skills",
    "aspects",
    "stunts",
    "notes",
    "refresh",
    "members",
    "edition",
    "one_track",
    "counters",
)


def versions(entry: Entry) -> tuple[Character | None, Character | None]:
    """Return the sheet before and after an entry."""
    for change in entry.changes:
        before, after = change.before, change.after
        if isinstance(before, Character | None) and isinstance(after, Character | None):
            return before, after
    return None, None


def latest(story: Story) -> Character | None:
    """Return the sheet as a story's last change left it."""
    changed = (versions(each) for each in reversed(story.standing) if each.fact.voidable)
    return next((after for before, after in changed if before or after), None)


def changed(before: Character | None, after: Character) -> dict[str, str]:
    """Return the words for each part of a sheet that is new, by its label."""
    now, was = (
        _parts(after),
        _parts(before or Character(after.name, after.owner, system=after.system)),
    )
    # These can differ in ways that their few words don't show.
    also = {
        "Stunts": before and before.stunts != after.stunts,
        "Notes": before and before.notes != after.notes,
        "Stress": not before,
        "Refresh": not before and not after.npc,
    }
    moved = (
        {"Edition": after.edition.value} if before and before.edition is not after.edition else {}
    )
    return moved | {
        label: words for label, words in now.items() if words != was[label] or also.get(label)
    }


def dropped(before: Character | None, after: Character) -> list[str]:
    """Return what the sheet had and has no longer."""
    if before is None:
        return []
    kept_skills, kept_aspects = (
        set(map(text.fold, after.skills)),
        set(map(text.fold, after.aspects)),
    )
    kept_stunts = {text.fold(each.name) for each in after.stunts}
    return [
        *(f"{k} {v:+}" for k, v in before.skills.items() if text.fold(k) not in kept_skills),
        *(each for each in before.aspects if text.fold(each) not in kept_aspects),
        *(stunt_name(each) for each in before.stunts if text.fold(each.name) not in kept_stunts),
        *(["marked stress"] if _marks(after) < _marks(before) else []),
        *(["the earlier notes"] if before.notes not in after.notes else []),
    ]


def _marks(sheet: Character) -> int:
    return sum(len(track.marked) for track in sheet.stress.values())


def undone(before: Character, after: Character, now: Character) -> Character | None:
    """Return the present sheet less one change, or None if the same parts have changed again."""
    parts = [part for part in _UNDONE if getattr(before, part) != getattr(after, part)]
    if any(getattr(now, part) != getattr(after, part) for part in parts):
        return None
    parts += ["npc"] if "members" in parts else []
    sheet = replace(now, **{part: getattr(before, part) for part in parts})
    for track in sheet.tracks:
        if now.track(track) == after.track(track) != before.track(track):
            sheet = replace(sheet, stress=sheet.stress | {track: before.track(track)})
        elif now.track(track).boxes == after.track(track).boxes:
            sheet = stress_tracks.resized(sheet, {track: before.track(track).boxes})
    sheet = replace(sheet, fallen=min(sheet.fallen, sheet.members))
    return stress_tracks.with_slots(sheet, before.slots if now.slots == after.slots else now.slots)


def stunts_remark(before: Character | None, after: Character) -> str:
    """Say so, if a player character has gained a stunt that their refresh has not paid for."""
    count = len(after.stunts)
    due = STARTING_POINTS - (count - _FREE_STUNTS)
    has_grown = count > max(len(before.stunts) if before else 0, _FREE_STUNTS)
    if after.npc or after.hidden or not has_grown or after.refresh <= due:
        return ""
    cost = f"refresh would be {due}" if due >= 1 else "that is more than a refresh can pay for"
    return (
        f"{after.name} has {count} stunts. Each past {_FREE_STUNTS} costs 1 refresh, "
        f"so unless milestones have raised it, {cost}."
    )


def stunt_name(one: Stunt) -> str:
    """Return a stunt's name with any bonus."""
    return f"{one.name} {one.bonus:+}" if one.bonus else one.name


def mook_label(sheet: Character) -> str:
    """Return "Mook" or "Mob of 4", or "" for an ordinary character."""
    return f"Mob of {sheet.members}" if sheet.is_mob else "Mook" if sheet.members else ""


def track_name(sheet: Character, track: Track) -> str:
    """Return what to call a stress track.

    A lone track takes both kinds of harm, so it is named for neither.
    """
    return "Stress" if sheet.one_track else str(track)


def _parts(sheet: Character) -> dict[str, str]:
    boxes = "one-point box" if sheet.one_point_boxes and not sheet.members else "box"
    sizes = (
        text.count(sheet.track(each).boxes, noun, f"{noun}es")
        for each in sheet.tracks
        for noun in [boxes if sheet.one_track else f"{each.lower()} {boxes}"]
    )
    held = sheet.consequences
    slots = (
        f"{each.lower()}: {held[each]}" if each in held else each.lower() for each in sheet.slots
    )
    counters = ", ".join(f"{name} {tally}" for name, tally in sheet.counters.items())
    parts = {
        "Kind": mook_label(sheet) or ("NPC" if sheet.npc else "Player character"),
        "Aspects": "; ".join(sheet.aspects) or "none",
        "Skills": ", ".join(f"{k} {v:+}" for k, v in sheet.skills.items()) or "none",
        "Stunts": "; ".join(map(stunt_name, sheet.stunts)) or "none",
        "Stress": ", ".join(sizes),
        "Consequences": ", ".join(slots) or "none",
        "Refresh": str(sheet.refresh),
        "Notes": text.count(len(sheet.notes.split()), "word") if sheet.notes else "none",
        "Counters": counters or "none",
        "Played by": sheet.owner.marked,
    }
    if sheet.system is System.FATE:
        return parts
    traits = ", ".join(f"{name} {rating}" for name, rating in sheet.skills.items())
    shared = {label: words for label, words in parts.items() if label not in _FATE_ONLY}
    return {"Traits": traits or "none"} | shared
