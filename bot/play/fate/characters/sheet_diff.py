"""What differs between two versions of a sheet, in words, and how to put it back."""

from collections.abc import Callable, Iterable

from msgspec.structs import replace

from bot import limits, text
from bot.errors import Refusal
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
        *(["the earlier notes"] if before.notes not in after.notes else []),
    ]


def undone(before: Character, after: Character, now: Character) -> Character | None:
    """Return the present sheet less one change, or None if the same parts have changed again."""
    parts = [part for part in _UNDONE if getattr(before, part) != getattr(after, part)]
    if any(getattr(now, part) != getattr(after, part) for part in parts):
        return None
    parts += ["npc"] if "members" in parts else []
    sheet = replace(now, **{part: getattr(before, part) for part in parts})
    untouched = (each for each in sheet.tracks if now.track(each).boxes == after.track(each).boxes)
    sheet = stress_tracks.resized(sheet, {each: before.track(each).boxes for each in untouched})
    sheet = replace(sheet, fallen=min(sheet.fallen, sheet.members))
    return stress_tracks.with_slots(sheet, before.slots if now.slots == after.slots else now.slots)


def with_dropped(before: Character, after: Character, now: Character) -> Character:
    """Return the present sheet with the skills, aspects and stunts that one change dropped."""

    def lost(names: Callable[[Character], Iterable[str]]) -> set[str]:
        held = {text.fold(name) for sheet in (after, now) for name in names(sheet)}
        return {name for name in names(before) if text.fold(name) not in held}

    skills = now.skills | {name: before.skills[name] for name in lost(lambda each: each.skills)}
    # The earlier aspects keep their places, since the first is the high concept.
    wanted = {*lost(lambda each: each.aspects), *now.aspects}
    aspects = dict.fromkeys([*(each for each in before.aspects if each in wanted), *now.aspects])
    gone = lost(lambda each: (one.name for one in each.stunts))
    stunts = (*(each for each in before.stunts if each.name in gone), *now.stunts)
    for noun, count, most in (
        ("skills", len(skills), limits.SKILLS if now.system is System.FATE else limits.TRAITS),
        ("aspects", len(aspects), limits.CHARACTER_ASPECTS),
        ("stunts", len(stunts), limits.STUNTS),
    ):
        if count > most:
            raise Refusal(f"That would make {count} {noun}, and a sheet holds {most}.")
    best_first = dict(sorted(skills.items(), key=lambda skill: (-skill[1], skill[0])))
    kept = replace(now, skills=best_first, aspects=tuple(aspects), stunts=stunts)
    return stress_tracks.following_skills(now, kept)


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
