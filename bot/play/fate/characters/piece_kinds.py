"""How a Fate sheet is voided, validated and shown to players."""

from collections.abc import Iterable, Iterator

from bot import limits
from bot.play.engine.context import GameContext
from bot.play.engine.piece_kinds import (
    Limit,
    Mentions,
    MergeRules,
    PieceKind,
)
from bot.play.fate.characters import mobs
from bot.rules import health
from bot.rules.harm import Slot, Track
from bot.store.entry import Audience
from bot.store.pieces.fate import Character, Stress


def _is_valid(sheet: Character) -> bool:
    return (
        all(box <= track.boxes for track in sheet.stress.values() for box in track.marked)
        and sheet.consequences.keys() <= {*sheet.slots, Slot.EXTREME}
        and sheet.fallen <= sheet.members
        and sum(sheet.wounds.values()) <= len(health.LEVELS)
        and all(each.is_valid for each in sheet.counters.values())
    )


def _describe(was: Character | None, now: Character | None, mentions: Mentions) -> Iterable[str]:
    """Describe only a sheet's harm, since the rest of it may be hidden."""
    if was and now:
        mentions.characters.append(now.name)
        harm = [mobs.agree(each, now.name, now.is_mob) for each in _describe_harm(was, now)]
        yield from harm or [f"{now.name}'s sheet is changed back"]
    elif was:
        yield f"{was.name}'s sheet is removed"
    elif now:
        yield f"{now.name}'s sheet is back"


def _describe_harm(was: Character, now: Character) -> Iterator[str]:
    for track in Track:
        had, has = (
            set(each.stress[track].marked if track in each.stress else ()) for each in (was, now)
        )
        stress = "stress" if now.one_track else f"{track.lower()} stress"
        for boxes, state in ((had - has, "clear"), (has - had, "marked")):
            if boxes:
                which = " and ".join(map(str, sorted(boxes)))
                noun, verb = ("box", "is") if len(boxes) == 1 else ("boxes", "are")
                yield f"{now.name}'s {stress} {noun} {which} {verb} {state} again"
    for slot, wording in was.consequences.items():
        if now.consequences.get(slot) != wording:
            yield f"{now.name} no longer has {wording}"
    for slot, wording in now.consequences.items():
        if was.consequences.get(slot) != wording:
            yield f"{now.name} has {wording} again"
    if was.wounds != now.wounds:
        yield f"{now.name}'s health is back at {health.describe(now.wounds)}"
    if was.fallen != now.fallen and now.is_mob:
        yield f"{now.name} has {now.members - now.fallen} of {now.members} standing"
    if was.taken_out != now.taken_out:
        yield f"{now.name} is {'again' if now.taken_out else 'no longer'} taken out"


def _limit(game: GameContext, sheet: Character, audience: Audience) -> Limit:
    return Limit(len(game.get_all(Character)), limits.CHARACTERS, sheet.name, "/character remove")


CHARACTER = PieceKind(
    type=Character,
    merge=MergeRules(
        item_names={"stunts": lambda stunt: stunt.name}, missing_values={"stress": Stress()}
    ),
    is_valid=_is_valid,
    describe_void=_describe,
    for_players=Character.for_players,
    limit=_limit,
    former_keys=lambda sheet: {sheet.key_for(name): at for name, at in sheet.former_names.items()},
)
ALL = (CHARACTER,)
