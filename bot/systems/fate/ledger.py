"""Spending, giving and refreshing fate points. They work with no character."""

from msgspec.structs import replace

from bot import limits, text
from bot.engine.records import Gms
from bot.engine.stories import Story, StoryKind, Transaction
from bot.errors import Refusal
from bot.features.characters import lookup, ownership
from bot.store.entry import Category
from bot.store.values import NOBODY, Person, Ref
from bot.systems.fate import points, records, upkeep
from bot.systems.fate.records import STARTING_POINTS, Points, Why
from bot.systems.fate.sheet import FateSheet


def everyone(tx: Transaction) -> list[Points]:
    """Return the pools of this person and of whoever has a character or has used a point."""
    players = [tx.person, *(sheet.owner for sheet in tx.get_all(FateSheet))]
    known = {player.id: Points(player, STARTING_POINTS) for player in players}
    return list((known | {pool.identity: pool for pool in tx.get_all(Points)}).values())


def character_of(tx: Transaction, player: Person, name: str | None) -> Ref:
    """Return one of a player's characters, if one is named."""
    if not name:
        return NOBODY
    sheet = lookup.find_character(tx, name, FateSheet)
    if (theirs := ownership.player_of(tx, sheet)).id != player.id:
        raise Refusal(f"{sheet.name} is {theirs.name}'s, not {player.name}'s.")
    return sheet.ref


def spend(tx: Transaction, reason: str | None, character: str | None) -> Story:
    """Spend a fate point, for /points spend."""
    whose = character_of(tx, tx.person, character)
    return change(tx, tx.person, whose, -1, Why.SPENT, text.optional(reason, "reason"))


def give(
    tx: Transaction, player: Person, amount: int, reason: str | None, character: str | None
) -> Story:
    """Give or take fate points, for /points give."""
    tx.require_gm("give fate points")
    if not 0 < abs(amount) <= limits.RATING:
        raise Refusal(f"Give 1 to {limits.RATING} points, or take them with a negative amount.")
    whose = character_of(tx, player, character)
    return change(tx, player, whose, amount, Why.GIVEN, text.optional(reason, "reason"))


def refresh(tx: Transaction) -> Story:
    """Raise every pool to its refresh, but for those that each scene refills."""
    tx.require_gm("refresh fate points")
    refreshes: dict[str, int] = {}
    for sheet in map(FateSheet.for_players, tx.get_all(FateSheet)):
        pool = points.pool_of(tx, sheet.owner, sheet.ref).key
        refreshes[pool] = max(refreshes.get(pool, 0), sheet.refresh)
    raised, about, refilled = [], [], _gms_with_a_scene_pool(tx)
    for each in everyone(tx):
        if not each.character and each.player.id in refilled:
            continue
        gain = max(refreshes.get(each.key, STARTING_POINTS) - each.points, 0)
        # Even a gain of 0 is recorded: it rests on the points that they had.
        after = points.adjust(tx, each.player, gain, each.character)
        if gain:
            raised.append(f"{each.character or each.player.marked} {each.points} → {after}")
            about.append(each.player)
    upkeep.allow_conceding(tx)
    line = f"Points: Refresh. {', '.join(raised) or 'Nobody was below their refresh'}."
    return tx.begin_story(Category.POINTS, records.Refresh(), line, about=about)


def _gms_with_a_scene_pool(tx: Transaction) -> set[str]:
    """Return the known GMs who play none of the party. With no party, no scene refills them."""
    players = {sheet.owner.id for sheet in ownership.player_characters(tx, FateSheet)}
    npcs = (sheet for sheet in tx.get_all(FateSheet) if ownership.belongs_to_gms(sheet))
    gms = {tx.person.id, *(sheet.owner.id for sheet in npcs)}
    gms |= {each.id for each in tx.get_single(Gms).named}
    return gms - players if players else set()


def change(
    tx: Transaction,
    player: Person,
    character: Ref,
    by: int,
    why: Why,
    reason: str = "",
    detail: str = "",
) -> Story:
    """Move points in the pool that a player uses as this character, and log it."""
    pool, after = points.pool_of(tx, player, character), points.adjust(tx, player, by, character)
    fact = records.PointsChange(player, why, pool.points, after, reason, pool.character.name)
    sheet = tx.find(FateSheet, character)
    if why is Why.CONCEDED and character and not (sheet and not sheet.npc):
        fact = replace(fact, npc=character.name, mob=bool(sheet and sheet.is_mob))
    return tx.record(
        Category.POINTS,
        fact,
        _describe(fact),
        reason,
        detail,
        about=[player],
        characters=[character],
    )


def _describe(fact: records.PointsChange) -> str:
    by = fact.after - fact.before
    if fact.npc:
        paid = f". {fact.player.marked}: {fact.before} → {fact.after}" if by else ""
        return text.pluralise_verb(f"{fact.npc} concedes{paid}", fact.npc, fact.mob)
    verb = {
        Why.SPENT: f"spends {-by}",
        Why.GIVEN: f"{'gains' if by > 0 else 'loses'} {abs(by)}",
        Why.CONCEDED: "concedes",
    }[fact.why]
    return f"{fact.character or fact.player.marked} {verb}: {fact.before} → {fact.after}"


def _headline(story: Story) -> str:
    fact = story.root.fact
    return _describe(fact) if isinstance(fact, records.PointsChange) else "Fate points refreshed"


def _summary(story: Story) -> str:
    fact = story.root.fact
    if not isinstance(fact, records.PointsChange) or fact.npc:
        return _headline(story)
    said = f"{_describe(fact)} fate point{'' if fact.after == 1 else 's'}"
    return f"{said}. {fact.reason}" if fact.reason else said


KIND = StoryKind(
    roots=(records.PointsChange, records.Refresh),
    headline=_headline,
    summary=_summary,
)
