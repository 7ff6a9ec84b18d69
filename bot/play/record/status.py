"""How a game stands, as anyone here may see it. Nothing in it depends on who asks."""

from collections import Counter
from dataclasses import dataclass, field
from enum import Enum, auto

from bot import text
from bot.play.counters import changes
from bot.play.engine.stories import Transaction
from bot.play.fate import aspects
from bot.play.fate.conflicts import roster
from bot.play.fate.points import pools
from bot.play.oracle import lists
from bot.play.record import waits
from bot.play.record.waits import Wait
from bot.rules.mythic.events import ListKind
from bot.rules.systems import System
from bot.store import away, log
from bot.store.entry import Category
from bot.store.facts.oracle import SceneStart
from bot.store.pieces.conflicts import Conflict, Fighter
from bot.store.pieces.counters import Counter as GameCounter
from bot.store.pieces.fate import Aspect, Character, Owed, Points
from bot.store.pieces.game import Gms, Settings
from bot.store.pieces.oracle import Chaos, Scene

# One more than is shown, to know that there are more.
_WAITS_EACH = 6


class Turn(Enum):
    """Where someone is in the exchange, in the order shown."""

    UP = auto()
    TO_ACT = auto()
    ACTED = auto()
    AWAY = auto()
    TAKEN_OUT = auto()
    CONCEDED = auto()
    ELSEWHERE = auto()


@dataclass
class CharacterStatus:
    """A character, or a nameless NPC, which has no `sheet`. Only a player's has `points`."""

    name: str
    sheet: Character | None
    turn: Turn = Turn.ELSEWHERE
    # Even if they are still up, because they have not passed the turn.
    has_acted: bool = False
    zone: str = ""
    victories: int | None = None
    # The shifts that a nameless NPC has taken.
    stress: int = 0
    initiative: int | None = None
    points: int | None = None
    # The points that hostile invokes will bring them.
    owed: int = 0
    # The free invokes on their consequences, by the folded wording.
    invokes: dict[str, list[Aspect]] = field(default_factory=dict)


@dataclass(frozen=True)
class Status:
    """All that /status shows. `pools` and `aspects` are those that belong to no character's row."""

    scene: Scene
    # Empty if the scene began in a private thread.
    scene_title: str
    chaos: int
    conflict: Conflict | None
    winners: list[str]
    figures: list[CharacterStatus]
    pools: list[Points]
    aspects: list[Aspect]
    waits: list[Wait]
    counters: list[GameCounter]
    threads: list[str]
    away: list[str]


def status(tx: Transaction) -> Status:
    """Gather how the game stands."""
    scene, conflict = tx.get_single(Scene), roster.running(tx)
    figures = {
        text.fold(each.name): CharacterStatus(each.name, each.for_players())
        for each in tx.get_all(Character)
    }
    if conflict:
        _add_fighters(tx, conflict, figures)
    for name in roster.conceded(tx):
        figures.setdefault(text.fold(name), CharacterStatus(name, None)).turn = Turn.CONCEDED
    other_pools = _give_points(tx, figures)
    other_aspects = _give_invokes(tx, list(figures.values()))
    return Status(
        scene,
        _title(tx, scene),
        tx.get_single(Chaos).cf,
        conflict,
        roster.winners(tx) if conflict and conflict.contest else [],
        sorted(
            figures.values(),
            key=lambda each: (each.turn.value, -(each.initiative or 0), each.points is None),
        ),
        other_pools,
        other_aspects,
        waits.current(tx.db, tx.game, tx.kinds, tx.channel_audience, _WAITS_EACH),
        changes.of_game(tx, tx.channel_audience),
        lists.names(tx, ListKind.THREADS),
        list(away.players(tx.db, tx.game).values()),
    )


def _title(tx: Transaction, scene: Scene) -> str:
    if not scene.open:
        return ""
    # A start that was voided leaves its number to the next.
    wanted, after = log.Filter(Category.SCENE, scene=scene.number), 0
    while page := log.page(
        tx.db, tx.game, tx.channel_audience, wanted, 1, beyond=after, newer=True
    ):
        (entry,) = page
        if isinstance(entry.fact, SceneStart) and not entry.void:
            return entry.fact.title
        after = entry.number
    return ""


def _add_fighters(tx: Transaction, conflict: Conflict, figures: dict[str, CharacterStatus]) -> None:
    victories = roster.victories(tx) if conflict.contest else {}
    present = roster.present(tx)
    for fighter in tx.get_all(Fighter):
        figure = figures.setdefault(text.fold(fighter.name), CharacterStatus(fighter.name, None))
        figure.zone, figure.victories = fighter.zone, victories.get(fighter.name)
        figure.has_acted, figure.stress = fighter.acted == conflict.exchange, fighter.stress
        figure.initiative = fighter.initiative
        if roster.is_out(tx, fighter):
            figure.turn = Turn.TAKEN_OUT
        elif fighter.name == conflict.up:
            figure.turn = Turn.UP
        elif fighter not in present:
            figure.turn = Turn.AWAY
        else:
            figure.turn = Turn.ACTED if figure.has_acted else Turn.TO_ACT


def _give_points(tx: Transaction, figures: dict[str, CharacterStatus]) -> list[Points]:
    """Give each character their points, and return the pools that are no character's."""
    others, gms = {each.key: each for each in tx.get_all(Points)}, tx.get_single(Gms).named
    # Whoever runs the opposition has points to invoke with, even before they have used one.
    for fighter in tx.get_all(Fighter) if tx.get_single(Settings).system is System.FATE else ():
        pool = pools.pool_of(tx, roster.player_of(tx, fighter), fighter.name)
        others[pool.key] = pool
    owed = Counter[str]()
    for each in log.visible_pieces(tx.db, tx.game, tx.get_all(Owed), tx.channel_audience):
        owed[pools.pool_of(tx, each.player, each.character).key] += each.points
    for figure in figures.values():
        if not (sheet := figure.sheet) or sheet.npc or sheet.system is not System.FATE:
            continue
        # An old sheet doesn't say whose it is, and this card must not depend on who asks.
        if sheet.npc is None and any(gm.id == sheet.owner.id for gm in gms):
            continue
        pool = pools.pool_of(tx, sheet.owner, sheet.name)
        figure.points, figure.owed = pool.points, owed[pool.key]
        others.pop(pool.key, None)
    return list(others.values())


def _give_invokes(tx: Transaction, figures: list[CharacterStatus]) -> list[Aspect]:
    """Give each character the invokes on their consequences, and return the other aspects."""
    hurt: dict[str, list[CharacterStatus]] = {}
    for figure in figures:
        for wording in figure.sheet.consequences.values() if figure.sheet else ():
            hurt.setdefault(text.fold(wording), []).append(figure)
    others = []
    for aspect in aspects.in_play(tx, tx.channel_audience):
        key = text.fold(aspect.name)
        bearer = next((each for each in hurt.get(key, ()) if aspect.on in ("", each.name)), None)
        if bearer and not aspect.boost:
            bearer.invokes.setdefault(key, []).append(aspect)
        else:
            others.append(aspect)
    return others
