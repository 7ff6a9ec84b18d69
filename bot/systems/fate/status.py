"""What /status says of Fate's points, harm and aspects."""

from collections import defaultdict

from bot import limits, text
from bot.engine.stories import Transaction
from bot.features.characters import ownership
from bot.features.characters.systems import Standing, StatusList
from bot.features.turns import roster
from bot.features.turns.records import Fighter
from bot.rules.harm import Slot
from bot.store import log
from bot.systems.fate import aspects
from bot.systems.fate import points as pools
from bot.systems.fate.records import Aspect, Owed, Points
from bot.systems.fate.sheet import FateSheet
from bot.text import shorten

_BRIEF_NAME, _HOLDERS = 24, 90


def points_of(tx: Transaction, sheet: FateSheet) -> str:
    """Say how many points a player character has, and how many hostile invokes will bring."""
    if sheet.npc:
        return ""
    pool = pools.pool_of(tx, sheet.owner, sheet.ref)
    debts = log.visible_pieces(tx.db, tx.game, tx.get_all(Owed), tx.channel_audience)
    due = sum(d.points for d in debts if pools.pool_of(tx, d.player, d.character).key == pool.key)
    return text.count(pool.points, "fate point") + (f" (+{due} due)" if due else "")


def standing(tx: Transaction, sheet: FateSheet) -> Standing:
    """Return a character's points or numbers, their marked tracks and their consequences."""
    numbers = f"{sheet.standing} of {sheet.members} standing" if sheet.is_mob else "Mook"
    rows, held = [], [slot for slot in Slot if slot in sheet.consequences]
    for track in sheet.tracks:
        stress = sheet.track(track)
        boxes = ("■" if box in stress.marked else "□" for box in range(1, stress.boxes + 1))
        name = "Stress" if sheet.one_track else f"{track} stress"
        rows += [f"{name} {' '.join(boxes)}"] if stress.marked else []
    theirs = [aspect for aspect in tx.get_all(Aspect) if _may_be_on(aspect, sheet)] if held else []
    for slot in held:
        wording = sheet.consequences[slot]
        named = [aspect for aspect in theirs if aspect.name.casefold() == wording.casefold()]
        seen = log.visible_pieces(tx.db, tx.game, named, tx.channel_audience) if named else []
        invokes = map(_invokes, seen[:2])
        rows.append(
            " · ".join(filter(None, [f"{slot}: {shorten(wording, limits.NAME)}", *invokes]))
        )
    marked = (
        f"{text.count(sheet.marked_boxes, 'box', 'boxes')} marked" if sheet.marked_boxes else ""
    )
    summary = [numbers if sheet.members else "", points_of(tx, sheet)]
    return Standing(summary, rows, [marked, ", ".join(held).lower()], is_hurt=bool(sheet.fallen))


def lists(tx: Transaction, *, is_played: bool) -> list[StatusList]:
    """Return the aspects and the pools that are on no character's row."""
    hurt: dict[str, list[FateSheet]] = defaultdict(list)
    for sheet in tx.get_all(FateSheet):
        for wording in sheet.consequences.values():
            hurt[wording.casefold()].append(sheet)
    in_play = sorted(aspects.in_play(tx, tx.channel_audience), key=lambda aspect: not aspect.free)
    rows = [
        _row(aspect)
        for aspect in in_play
        if not any(_may_be_on(aspect, sheet) for sheet in hurt[aspect.name.casefold()])
    ]
    others = {pool.key: pool for pool in tx.get_all(Points)}
    # Whoever runs the opposition has points to invoke with, even before they have used one.
    for fighter in tx.get_all(Fighter) if is_played else ():
        pool = pools.pool_of(tx, roster.player_of(tx, fighter), fighter.ref)
        others[pool.key] = pool
    for sheet in ownership.player_characters(tx, FateSheet):
        others.pop(pools.pool_of(tx, sheet.owner, sheet.ref).key, None)
    points = [f"{shorten(pool.name)} {pool.points}" for pool in others.values()]
    return [
        StatusList("Aspects", rows, "aspect", "/aspect list", has_a_line_each=True),
        StatusList("Other fate points", points, "pool", "/points show"),
    ]


def _may_be_on(aspect: Aspect, sheet: FateSheet) -> bool:
    """Return whether an aspect could hold the free invokes on a character's consequence."""
    return not aspect.boost and (not aspect.on or aspect.on.is_same(sheet.ref))


def _row(aspect: Aspect) -> str:
    on = f" on {shorten(aspect.on.name, _BRIEF_NAME)}" if aspect.on else ""
    return " · ".join(
        filter(None, [f"**{shorten(aspect.name, limits.NAME)}**{on}", _invokes(aspect)])
    )


def _invokes(aspect: Aspect) -> str:
    if not aspect.free:
        return ""
    said = aspects.describe(aspect)
    said = said if len(said) <= _HOLDERS or aspect.boost else f"{len(aspect.free)} free invokes"
    return shorten(said[0].lower() + said[1:], _HOLDERS)
