"""Whose fate points a character uses: their player's, or a pool of their own."""

from collections.abc import Iterator

from msgspec.structs import replace

from bot import text
from bot.engine.piece_kinds import Mentions, PieceKind, VoidRules
from bot.engine.stories import Transaction
from bot.errors import Refusal
from bot.features.characters import ownership
from bot.features.characters.records import SheetSaved
from bot.features.oracle.records import Upkeep
from bot.store import values
from bot.store.entry import Entry
from bot.store.values import NOBODY, Person, Ref
from bot.systems.fate.records import STARTING_POINTS, Conceded, Owed, Points, Refresh
from bot.systems.fate.sheet import FateSheet


def pool_of(tx: Transaction, player: Person, character: Ref = NOBODY) -> Points:
    """Return the pool that a player uses when acting as this character, or as nobody."""
    own = tx.get(Points, Points(player, 0, character).identity) if character else None
    return own or tx.get(Points, player.id) or Points(player, STARTING_POINTS)


def adjust(tx: Transaction, player: Person, by: int, character: Ref = NOBODY) -> int:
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


def follow_sheet(tx: Transaction, before: FateSheet | None, after: FateSheet | None) -> str:
    """Give a sheet the right pool after it has changed, and return what to tell the player."""
    sheet = after or before
    assert sheet
    pool = pool_of(tx, sheet.owner, sheet.ref)
    if after is None or after.npc:
        if pool.character:
            tx.change(pool, None)
        return ""
    if before and before.owner.id == after.owner.id and not before.npc:
        return ""
    if pool.character:
        tx.change(pool, replace(pool, player=after.owner))
        return ""
    if before and not before.npc and int(before.owner.id) in values.ALIASES:
        return _inherit(tx, pool_of(tx, before.owner), after)
    points = text.count(after.refresh, "fate point")
    if any(
        sheet.owner.id == after.owner.id
        and sheet.key != after.key
        and not pool_of(tx, sheet.owner, sheet.ref).character
        for sheet in ownership.player_characters(tx, FateSheet)
    ):
        tx.change(None, Points(after.owner, after.refresh, after.ref))
        return f"{after.name} has a pool of their own, with {points}."
    # Or else remaking a character would refill the pool.
    if tx.get(Points, after.owner.id):
        return f"{after.name} uses {after.owner.name}'s {text.count(pool.points, 'fate point')}."
    if after.refresh != pool.points:
        adjust(tx, after.owner, after.refresh - pool.points)
    return f"{after.name} starts with {points}."


def _inherit(tx: Transaction, pool: Points, sheet: FateSheet) -> str:
    """Give a character the points of their forgotten player, who will never use them."""
    if tx.get(Points, pool.identity):
        tx.change(pool, None)
    is_first = (
        len(
            [
                each
                for each in ownership.player_characters(tx, FateSheet)
                if each.owner.id == sheet.owner.id
            ]
        )
        == 1
    )
    if is_first and not tx.get(Points, sheet.owner.id):
        adjust(tx, sheet.owner, pool.points - STARTING_POINTS)
    else:
        tx.change(None, Points(sheet.owner, pool.points, sheet.ref))
    return f"{sheet.name} keeps their {text.count(pool.points, 'fate point')}."


def _is_reset_by(entry: Entry, pool: Points) -> bool:
    """Return whether an entry refilled the pool. A refresh does, and a scene does to its GM's."""
    is_authors = pool.player.id == entry.author.id and not pool.character
    return isinstance(entry.fact, Refresh) or (isinstance(entry.fact, Upkeep) and is_authors)


def _is_created_by(entry: Entry, before: Points) -> bool:
    # A pool that was left behind would look used, and the next sheet would not fill it.
    return isinstance(entry.fact, SheetSaved) and before == Points(before.player, STARTING_POINTS)


def _describe_pool(was: Points | None, now: Points | None, mentions: Mentions) -> Iterator[str]:
    if was and now:
        mentions.people.append(now.player)
        mentions.characters.append(now.character)
        if by := now.points - was.points:
            verb = f"{'gets' if by > 0 else 'gives'} back {text.count(abs(by), 'fate point')}"
            yield f"{now.character or now.player.marked} {verb}: {was.points} → {now.points}"


def _describe_owed(was: Owed | None, now: Owed | None, mentions: Mentions) -> Iterator[str]:
    if was and not now:
        mentions.people.append(was.player)
        what = "points for a concession" if was.conceded else "a point for an invoke"
        yield f"{was.character or was.player.marked} is no longer due {what}"


POINTS = PieceKind(
    type=Points,
    voids=VoidRules(is_reset_by=_is_reset_by, is_created_by=_is_created_by),
    describe_void=_describe_pool,
    parent_key=lambda pool: FateSheet.key_for(pool.character.id),
    growing={"points"},
)
OWED = PieceKind(
    type=Owed,
    describe_void=_describe_owed,
    parent_key=lambda owed: FateSheet.key_for(owed.character.id),
)
PIECE_KINDS = (POINTS, OWED, PieceKind(type=Conceded))
