"""A character's and an aspect's rows on the /status card. `brief` is for a crowded one."""

from bot import limits, text
from bot.play.fate import aspects
from bot.play.fate.characters import mobs, sheet_diff
from bot.play.record.status import CharacterStatus, Turn
from bot.rules.contests import VICTORIES
from bot.rules.harm import Slot
from bot.store.pieces.fate import Aspect, Character
from bot.ui.fate.characters.sheet_pages import boxes

_NAME, _BRIEF_NAME, _HOLDERS = 50, 24, 90


def short(words: str, limit: int = _NAME) -> str:
    """Return typed words as Markdown of a bounded length."""
    return text.escape(text.clip(words, limit))


def figure(who: CharacterStatus, *, brief: bool = False) -> str:
    """Draw a character's name and how they stand, their stress, and each consequence."""
    limit, sheet = _BRIEF_NAME if brief else _NAME, who.sheet
    zone = who.zone and f"*{short(who.zone, limit)}*"
    # The waits name players, so the card says who plays whom.
    player = sheet.owner.name if sheet and who.points is not None and not brief else who.name
    played_by = "" if player == who.name else f" ({short(player, _BRIEF_NAME)})"
    parts = [f"**{short(who.name, limit)}**{played_by}", *_standing(who), zone]
    if sheet is None:
        return _joined([*parts, "no sheet"])
    held = [slot for slot in Slot if slot in sheet.consequences]
    if brief:
        return _joined([*parts, _marked(sheet), ", ".join(held).lower()])
    rows = [_joined(parts), _stress(sheet), *(_consequence(who, sheet, slot) for slot in held)]
    return "\n".join(filter(None, rows))


def is_untouched(who: CharacterStatus) -> bool:
    """Return whether this is an unhurt NPC outside the conflict, whose name says all there is."""
    sheet = who.sheet
    if not sheet or who.turn is not Turn.ELSEWHERE or who.points is not None:
        return False
    return not (sheet.taken_out or sheet.fallen or sheet.consequences or _marked(sheet))


def aspect(each: Aspect) -> str:
    """Draw an aspect, with whose free invokes it holds."""
    on = each.on and f" on {short(each.on, _BRIEF_NAME)}"
    return _joined([f"**{short(each.name, limits.NAME)}**{on}", _invokes(each)])


def _standing(who: CharacterStatus) -> list[str]:
    sheet, parts = who.sheet, []
    if who.turn is Turn.UP and who.has_acted:
        parts.append("has rolled")
    if who.victories is not None:
        parts.append(f"{who.victories} of {VICTORIES} victories")
    if sheet and sheet.taken_out:
        parts += [] if who.turn is Turn.TAKEN_OUT else ["taken out"]
    elif sheet and sheet.members:
        mob = f"{mobs.standing(sheet)} of {sheet.members} standing"
        parts.append(mob if sheet.members > 1 else "mook")
    if who.points is not None:
        due = f" (+{who.owed} due)" if who.owed else ""
        parts.append(f"{text.count(who.points, 'fate point')}{due}")
    return parts


def _stress(sheet: Character) -> str:
    if sheet.taken_out and sheet.members:
        return ""
    tracks = (each for each in sheet.tracks if sheet.track(each).boxes)
    # A track wraps as a whole, with its name.
    return " ".join(
        f"{sheet_diff.track_name(sheet, each)}\N{NO-BREAK SPACE}`{_bare(boxes(sheet, each))}`"
        for each in tracks
    )


def _bare(drawn: str) -> str:
    return drawn.replace("`", "").replace(" ", "\N{NO-BREAK SPACE}")


def _marked(sheet: Character) -> str:
    marked = sum(len(sheet.track(each).marked) for each in sheet.tracks)
    return f"{text.count(marked, 'box', 'boxes')} marked" if marked else ""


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
