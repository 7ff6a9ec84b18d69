"""A character's block and an aspect's row on the /status card."""

from bot import limits, text
from bot.play.fate import aspects
from bot.play.fate.characters import mobs
from bot.play.record.status import CharacterStatus, Turn
from bot.rules import health
from bot.rules.contests import VICTORIES
from bot.rules.harm import Slot
from bot.store.pieces.fate import Aspect, Character

_NAME, _BRIEF_NAME, _HOLDERS = 50, 24, 90
_TURNS = {
    Turn.UP: "up now",
    Turn.TO_ACT: "still to act",
    Turn.ACTED: "acted",
    Turn.AWAY: "away",
    Turn.TAKEN_OUT: "taken out",
    Turn.CONCEDED: "conceded",
}
_MARKED, _CLEAR = "■", "□"


def short(words: str, limit: int = _NAME) -> str:
    """Return typed words as Markdown of a bounded length."""
    return text.escape(text.clip(words, limit))


def block(who: CharacterStatus) -> tuple[str, str]:
    """Draw a character's heading, and under it their points, stress and consequences."""
    sheet = who.sheet
    # The waits name players, so the card says who plays whom.
    player = sheet.owner.name if sheet and _is_played(who) else who.name
    played_by = "" if player == who.name else f" ({text.title(player, _BRIEF_NAME)})"
    heading = _joined([text.title(who.name, _NAME) + played_by, _turn(who)])
    rows = [_joined([*_standing(who), who.zone and f"*{short(who.zone)}*"])]
    if sheet:
        rows += [health.describe(sheet.wounds)] if sheet.wounds else []
        rows += [_joined([f"{short(name, _BRIEF_NAME)} {n}" for name, n in sheet.counters.items()])]
        rows += _stress(sheet)
        rows += [_consequence(who, sheet, slot) for slot in Slot if slot in sheet.consequences]
    if who.turn is Turn.CONCEDED and not _is_played(who):
        rows = ["Gone from the conflict"]
    return heading, "\n".join(filter(None, rows)) or ("Unhurt" if sheet else "No sheet")


def brief(who: CharacterStatus) -> str:
    """Draw a character on one line, for a crowded card."""
    parts = [f"**{short(who.name, _BRIEF_NAME)}**", _turn(who), *_standing(who)]
    if sheet := who.sheet:
        marked = _marked(sheet)
        parts.append(f"{text.count(marked, 'box', 'boxes')} marked" if marked else "")
        parts.append(", ".join(slot for slot in Slot if slot in sheet.consequences).lower())
    return _joined([*parts, who.zone and f"*{short(who.zone, _BRIEF_NAME)}*"])


def is_untouched(who: CharacterStatus) -> bool:
    """Return whether this is an unhurt NPC outside the conflict, whose name says all there is."""
    sheet = who.sheet
    if not sheet or who.turn is not Turn.ELSEWHERE or _is_played(who):
        return False
    return not (
        sheet.taken_out or sheet.fallen or sheet.consequences or sheet.wounds or _marked(sheet)
    )


def aspect(each: Aspect) -> str:
    """Draw an aspect, with whose free invokes it holds."""
    on = each.on and f" on {short(each.on, _BRIEF_NAME)}"
    return _joined([f"**{short(each.name, limits.NAME)}**{on}", _invokes(each)])


def _is_played(who: CharacterStatus) -> bool:
    return who.points is not None or bool(who.sheet and who.sheet.npc is False)


def _turn(who: CharacterStatus) -> str:
    if who.sheet and who.sheet.taken_out:
        return _TURNS[Turn.TAKEN_OUT]
    return _TURNS.get(who.turn, "") + (
        ", has rolled" if who.turn is Turn.UP and who.has_acted else ""
    )


def _standing(who: CharacterStatus) -> list[str]:
    sheet, parts = who.sheet, []
    if who.initiative is not None:
        parts.append(f"Initiative {who.initiative}")
    if who.victories is not None:
        parts.append(f"{who.victories} of {VICTORIES} victories")
    if sheet and sheet.members:
        parts.append(
            f"{mobs.standing(sheet)} of {sheet.members} standing" if sheet.is_mob else "Mook"
        )
    if who.stress and not sheet:
        parts.append(f"{text.count(who.stress, 'shift')} taken")
    if who.points is not None:
        due = f" (+{who.owed} due)" if who.owed else ""
        parts.append(f"{text.count(who.points, 'fate point')}{due}")
    return parts


def _stress(sheet: Character) -> list[str]:
    """Draw each track that has a mark, with its boxes in order."""
    rows = []
    for track in sheet.tracks:
        stress = sheet.track(track)
        boxes = (_MARKED if box in stress.marked else _CLEAR for box in range(1, stress.boxes + 1))
        name = "Stress" if sheet.one_track else f"{track} stress"
        rows += [f"{name} {' '.join(boxes)}"] if stress.marked else []
    return rows


def _marked(sheet: Character) -> int:
    return sum(len(sheet.track(each).marked) for each in sheet.tracks)


def _consequence(who: CharacterStatus, sheet: Character, slot: Slot) -> str:
    wording = sheet.consequences[slot]
    held = who.invokes.get(text.fold(wording), [])
    return _joined([f"{slot}: {short(wording, limits.NAME)}", *map(_invokes, held[:2])])


def _invokes(each: Aspect) -> str:
    if not each.free:
        return ""
    said = aspects.describe(each)
    said = said if len(said) <= _HOLDERS or each.boost else f"{len(each.free)} free invokes"
    return short(said[0].lower() + said[1:], _HOLDERS)


def _joined(parts: list[str]) -> str:
    return " · ".join(filter(None, parts))
