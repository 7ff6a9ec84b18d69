"""Spending, giving and refreshing fate points. They work with no character."""

from msgspec.structs import replace

from bot import limits, text
from bot.errors import Refusal
from bot.play.engine.stories import Story, StoryKind, Transaction, any_order, no_moves
from bot.play.fate.characters import lookup, mobs, ownership
from bot.play.fate.conflicts import upkeep
from bot.play.fate.points import pools
from bot.store.entry import Category
from bot.store.facts import points as facts
from bot.store.facts.points import Why
from bot.store.pieces.fate import STARTING_POINTS, Character, Points
from bot.store.pieces.game import Gms
from bot.store.values import Person


def everyone(tx: Transaction) -> list[Points]:
    """Return the pools of this person and of whoever has a character or has used a point."""
    players = [tx.person, *(each.owner for each in tx.get_all(Character))]
    known = {player.id: Points(player, STARTING_POINTS) for player in players}
    return list((known | {each.identity: each for each in tx.get_all(Points)}).values())


def character_of(tx: Transaction, player: Person, name: str | None) -> str:
    """Return the proper name of one of a player's characters, if one is given."""
    if not name:
        return ""
    sheet = lookup.find_character(tx, name)
    if (theirs := ownership.player_of(tx, sheet)).id != player.id:
        raise Refusal(f"{sheet.name} is {theirs.name}'s, not {player.name}'s.")
    return sheet.name


def spend(tx: Transaction, reason: str | None, character: str | None) -> Story:
    """Spend a fate point, for /points spend."""
    reason, character = text.optional(reason, "reason"), character_of(tx, tx.person, character)
    return change(tx, tx.person, character, -1, Why.SPENT, reason)


def give(
    tx: Transaction, player: Person, amount: int, reason: str | None, character: str | None
) -> Story:
    """Give or take fate points, for /points give."""
    tx.require_gm("give fate points")
    if not 0 < abs(amount) <= limits.RATING:
        raise Refusal(f"Give 1 to {limits.RATING} points, or take them with a negative amount.")
    reason, character = text.optional(reason, "reason"), character_of(tx, player, character)
    return change(tx, player, character, amount, Why.GIVEN, reason)


def refresh(tx: Transaction) -> Story:
    """Raise every pool to its refresh, but for those that each scene refills."""
    tx.require_gm("refresh fate points")
    refreshes: dict[str, int] = {}
    for sheet in map(Character.for_players, tx.get_all(Character)):
        pool = pools.pool_of(tx, sheet.owner, sheet.name).key
        refreshes[pool] = max(refreshes.get(pool, 0), sheet.refresh)
    raised, about, refilled = [], [], _gms_with_a_scene_pool(tx)
    for each in everyone(tx):
        if not each.character and each.player.id in refilled:
            continue
        gain = max(refreshes.get(each.key, STARTING_POINTS) - each.points, 0)
        # Even a gain of 0 is recorded: it rests on the points that they had.
        after = pools.adjust(tx, each.player, gain, each.character)
        if gain:
            raised.append(f"{each.character or each.player.marked} {each.points} → {after}")
            about.append(each.player)
    upkeep.allow_conceding(tx)
    line = f"Points: Refresh. {', '.join(raised) or 'Nobody was below their refresh'}."
    return tx.begin_story(Category.POINTS, facts.Refresh(), line, about=about)


def _gms_with_a_scene_pool(tx: Transaction) -> set[str]:
    """Return the known GMs who play none of the party. With no party, no scene refills them."""
    players = {each.owner.id for each in ownership.player_characters(tx)}
    npcs = (each for each in tx.get_all(Character) if ownership.belongs_to_gms(tx, each))
    gms = {tx.person.id, *(each.owner.id for each in npcs)}
    gms |= {each.id for each in tx.get_single(Gms).named}
    return gms - players if players else set()


def change(
    tx: Transaction,
    player: Person,
    character: str,
    by: int,
    why: Why,
    reason: str = "",
    detail: str = "",
) -> Story:
    """Move points in the pool that a player uses as this character, and log it."""
    pool, after = pools.pool_of(tx, player, character), pools.adjust(tx, player, by, character)
    fact = facts.PointsChange(player, why, pool.points, after, reason, pool.character)
    sheet = tx.get(Character, character) if character else None
    if (
        why is Why.CONCEDED
        and character
        and not (sheet and ownership.is_player_character(tx, sheet))
    ):
        fact = replace(fact, npc=character, mob=bool(sheet and sheet.is_mob))
    return tx.record(
        Category.POINTS,
        fact,
        _describe(fact),
        reason,
        detail,
        about=[player],
        characters=[character],
    )


def _describe(fact: facts.PointsChange) -> str:
    by = fact.after - fact.before
    if fact.npc:
        paid = f". {fact.player.marked}: {fact.before} → {fact.after}" if by else ""
        return mobs.agree(f"{fact.npc} concedes{paid}", fact.npc, fact.mob)
    verb = {
        Why.SPENT: f"spends {-by}",
        Why.GIVEN: f"{'gains' if by > 0 else 'loses'} {abs(by)}",
        Why.CONCEDED: "concedes",
    }[fact.why]
    return f"{fact.character or fact.player.marked} {verb}: {fact.before} → {fact.after}"


def _headline(story: Story) -> str:
    fact = story.root.fact
    return _describe(fact) if isinstance(fact, facts.PointsChange) else "Fate points refreshed"


def _summary(story: Story) -> str:
    fact = story.root.fact
    if not isinstance(fact, facts.PointsChange) or fact.npc:
        return _headline(story)
    said = f"{_describe(fact)} fate point{'' if fact.after == 1 else 's'}"
    return f"{said}. {fact.reason}" if fact.reason else said


KIND = StoryKind(
    roots=(facts.PointsChange, facts.Refresh),
    steps=(),
    headline=_headline,
    moves=no_moves,
    is_valid=any_order,
    summary=_summary,
)
