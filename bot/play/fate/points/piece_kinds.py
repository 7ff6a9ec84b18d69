"""How pools of fate points, and points that are owed, are voided and shown."""

from collections.abc import Iterator

from bot import text
from bot.play.engine.piece_kinds import (
    Mentions,
    MergeRules,
    PieceKind,
    always_valid,
    show_whole,
)
from bot.store.entry import Entry
from bot.store.facts.characters import SheetSaved
from bot.store.facts.conflicts import Upkeep
from bot.store.facts.points import Refresh
from bot.store.pieces.fate import STARTING_POINTS, Character, Owed, Points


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
    merge=MergeRules(amounts={"points"}, is_reset_by=_is_reset_by, is_created_by=_is_created_by),
    is_valid=always_valid,
    describe_void=_describe_pool,
    for_players=show_whole,
    parent_key=lambda pool: Character.key_if_named(pool.character),
    growing={"points"},
)
OWED = PieceKind(
    type=Owed,
    merge=MergeRules(),
    is_valid=always_valid,
    describe_void=_describe_owed,
    for_players=show_whole,
    parent_key=lambda owed: Character.key_if_named(owed.character),
)
ALL = (POINTS, OWED)
