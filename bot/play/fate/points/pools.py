"""Whose fate points a character uses: their player's, or a pool of their own."""

from msgspec.structs import replace

from bot import text
from bot.errors import Refusal
from bot.play.engine.stories import Transaction
from bot.play.fate.characters import ownership
from bot.rules.systems import System
from bot.store import user_data
from bot.store.pieces.fate import STARTING_POINTS, Character, Points
from bot.store.values import Person


def pool_of(tx: Transaction, player: Person, character: str = "") -> Points:
    """Return the pool that a player uses when acting as this character, or as nobody."""
    own = tx.get(Points, Points(player, 0, character).identity) if character else None
    return own or tx.get(Points, player.id) or Points(player, STARTING_POINTS)


def adjust(tx: Transaction, player: Person, by: int, character: str = "") -> int:
    """Add to a pool or take from it, and return what is left. The caller writes the entry."""
    before = pool_of(tx, player, character)
    after = replace(before, points=before.points + by)
    if not before.character:
        after = replace(after, player=player)
    if after.points < 0:
        has = text.count(before.points, "fate point")
        raise Refusal(f"{after.name} has {has}, too few for that. A compel or refresh earns more.")
    tx.change(before, after)
    return after.points


def follow_sheet(tx: Transaction, before: Character | None, after: Character | None) -> str:
    """Give a sheet the right pool after it has changed, and return what to tell the player."""
    sheet = after or before
    assert sheet
    if sheet.system is not System.FATE:
        return ""
    pool = pool_of(tx, sheet.owner, sheet.name)
    if after is None or after.npc:
        if pool.character:
            tx.change(pool, None)
        return ""
    if before and before.owner.id == after.owner.id and not before.npc:
        return ""
    if pool.character:
        tx.change(pool, replace(pool, player=after.owner))
        return ""
    if before and not before.npc and int(before.owner.id) in user_data.ALIASES:
        return _inherit(tx, pool_of(tx, before.owner), after)
    points = text.count(after.refresh, "fate point")
    if any(
        each.owner.id == after.owner.id
        and each.key != after.key
        and not pool_of(tx, each.owner, each.name).character
        for each in ownership.player_characters(tx)
    ):
        tx.change(None, Points(after.owner, after.refresh, after.name))
        return f"{after.name} has a pool of their own, with {points}."
    # Or else remaking a character would refill the pool.
    if tx.get(Points, after.owner.id):
        return f"{after.name} uses {after.owner.name}'s {text.count(pool.points, 'fate point')}."
    if after.refresh != pool.points:
        adjust(tx, after.owner, after.refresh - pool.points)
    return f"{after.name} starts with {points}."


def _inherit(tx: Transaction, pool: Points, sheet: Character) -> str:
    """Give a character the points of their forgotten player, who will never use them."""
    if tx.get(Points, pool.identity):
        tx.change(pool, None)
    is_first = (
        len([each for each in ownership.player_characters(tx) if each.owner.id == sheet.owner.id])
        == 1
    )
    if is_first and not tx.get(Points, sheet.owner.id):
        adjust(tx, sheet.owner, pool.points - STARTING_POINTS)
    else:
        tx.change(None, Points(sheet.owner, pool.points, sheet.name))
    return f"{sheet.name} keeps their {text.count(pool.points, 'fate point')}."
