"""How a game stands, as anyone here may see it. Nothing in it depends on who asks."""

from dataclasses import dataclass, field
from enum import Enum, auto

from bot.engine.stories import Transaction
from bot.features.characters import counters, systems
from bot.features.characters.records import Character, Counter
from bot.features.characters.systems import Standing, StatusList
from bot.features.game import away
from bot.features.oracle import lists
from bot.features.oracle.records import Chaos, Scene, SceneStart
from bot.features.record import waits
from bot.features.record.waits import Wait
from bot.features.turns import roster
from bot.features.turns.records import Conflict, Fighter
from bot.rules.mythic.events import ListKind
from bot.store import log
from bot.store.entry import Category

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
    """A character, or a nameless NPC, which has no `sheet`."""

    name: str
    sheet: Character | None = None
    standing: Standing = field(default_factory=Standing)
    turn: Turn = Turn.ELSEWHERE
    # Even if they are still up, because they have not passed the turn.
    has_acted: bool = False
    zone: str = ""
    victories: int | None = None
    # The shifts that a nameless NPC has taken.
    stress: int = 0
    initiative: int | None = None
    sort_key: tuple[int, int] = (0, 0)

    @property
    def is_played(self) -> bool:
        """Return whether this is a player character."""
        return bool(self.sheet and not self.sheet.npc)


@dataclass(frozen=True)
class Status:
    """All that /status shows."""

    scene: Scene
    # Empty if the scene began in a private thread.
    scene_title: str
    chaos: int
    conflict: Conflict | None
    winners: list[str]
    figures: list[CharacterStatus]
    system_lists: list[StatusList]
    waits: list[Wait]
    counters: list[Counter]
    threads: list[str]
    away: list[str]


def status(tx: Transaction) -> Status:
    """Gather how the game stands."""
    scene, conflict, figures = tx.get_single(Scene), roster.running(tx), {}
    for sheet in (whole.for_players() for whole in tx.get_all(Character)):
        standing = systems.of_sheet(tx, sheet).standing(tx, sheet)
        figures[sheet.id] = CharacterStatus(sheet.name, sheet, standing)
    if conflict:
        _add_fighters(tx, conflict, figures)
    for who in roster.conceded(tx):
        figures.setdefault(who.id, CharacterStatus(who.name)).turn = Turn.CONCEDED
    return Status(
        scene=scene,
        scene_title=_title(tx, scene),
        chaos=tx.get_single(Chaos).cf,
        conflict=conflict,
        winners=roster.winners(tx) if conflict and conflict.contest else [],
        figures=sorted(
            figures.values(),
            key=lambda who: (who.turn.value, who.sort_key, not who.is_played),
        ),
        system_lists=[one for system in systems.every(tx) for one in system.status_lists(tx)],
        waits=waits.current(tx.db, tx.game, tx.kinds, tx.channel_audience, _WAITS_EACH),
        counters=counters.of_game(tx, tx.channel_audience),
        threads=lists.names(tx, ListKind.THREADS),
        away=list(away.players(tx.db, tx.game).values()),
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


def _add_fighters(tx: Transaction, conflict: Conflict, figures: dict[int, CharacterStatus]) -> None:
    victories = roster.victories(tx) if conflict.contest else {}
    present = roster.present(tx)
    for fighter in tx.get_all(Fighter):
        figure = figures.setdefault(fighter.id, CharacterStatus(fighter.name))
        figure.zone, figure.victories = fighter.zone, victories.get(fighter.name)
        figure.has_acted, figure.stress = fighter.acted == conflict.exchange, fighter.stress
        figure.initiative = fighter.initiative
        figure.sort_key = roster.sort_key(tx, fighter)
        if roster.is_out(tx, fighter):
            figure.turn = Turn.TAKEN_OUT
        elif fighter.id == conflict.up.id:
            figure.turn = Turn.UP
        elif fighter not in present:
            figure.turn = Turn.AWAY
        else:
            figure.turn = Turn.ACTED if figure.has_acted else Turn.TO_ACT
