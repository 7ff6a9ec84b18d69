"""Keep a sheet's stress tracks and consequence slots in step with the rest of it."""

from collections.abc import Iterable, Mapping

from msgspec.structs import replace

from bot.rules import harm
from bot.rules.harm import EXTRA_MILD, USUAL_SLOTS, Edition, Slot, Track
from bot.systems.fate.sheet import FateSheet, Stress


def usual_boxes(sheet: FateSheet, track: Track) -> int:
    """Return how many boxes the rules give this sheet's track."""
    if sheet.members:
        return harm.mook_boxes(max(sheet.skills.values(), default=0))
    return harm.boxes(sheet.edition, harm.toughness(sheet.skills, track))


def with_usual_tracks(sheet: FateSheet) -> FateSheet:
    """Return the sheet with the tracks and slots that a new one like it would have."""
    sheet = replace(sheet, one_track=bool(sheet.members) or sheet.edition is Edition.ACCELERATED)
    sheet = resized(sheet, {track: usual_boxes(sheet, track) for track in sheet.tracks})
    extra = [EXTRA_MILD[track] for track in Track if _earns_extra(sheet, track)]
    return with_slots(sheet, () if sheet.members else (*USUAL_SLOTS, *extra))


def following_skills(before: FateSheet, after: FateSheet) -> FateSheet:
    """Return the sheet with its tracks and slots fitted to its new skills.

    A track follows its skill, unless somebody has given it a size of its own.
    """
    usual = (
        track for track in after.tracks if before.track(track).boxes == usual_boxes(before, track)
    )
    after = resized(after, {track: usual_boxes(after, track) for track in usual})
    slots = set(after.slots)
    for track, extra in EXTRA_MILD.items():
        if Slot.MILD in slots and _earns_extra(before, track) != _earns_extra(after, track):
            slots = slots | {extra} if _earns_extra(after, track) else slots - {extra}
    return with_slots(after, slots)


def resized(sheet: FateSheet, sizes: Mapping[Track, int]) -> FateSheet:
    """Return the sheet with tracks of these sizes. Marks stay on the boxes that are left."""
    changed = {
        track: Stress(boxes, tuple(box for box in sheet.track(track).marked if box <= boxes))
        for track, boxes in sizes.items()
        if boxes != sheet.track(track).boxes
    }
    return replace(sheet, stress=sheet.stress | changed)


def with_slots(sheet: FateSheet, slots: Iterable[Slot]) -> FateSheet:
    """Return the sheet with these consequence slots.

    A slot with a consequence in it stays. The extreme one comes with the severe.
    """
    kept = {*slots, *sheet.consequences} - {Slot.EXTREME}
    return replace(sheet, slots=tuple(slot for slot in Slot if slot in kept))


def _earns_extra(sheet: FateSheet, track: Track) -> bool:
    return harm.has_extra_mild(sheet.edition, harm.toughness(sheet.skills, track))
