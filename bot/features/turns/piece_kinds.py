"""How the running conflict and its fighters are voided."""

from collections.abc import Collection, Iterator

from msgspec.structs import replace

from bot import limits
from bot.engine.context import GameContext
from bot.engine.piece_kinds import Limit, Mentions, PieceKind, VoidRules, name_if_shared
from bot.features.characters.records import Character
from bot.features.turns.records import Conflict, Fighter
from bot.store import log
from bot.store.entry import Audience


def _describe_conflict(
    was: Conflict | None, now: Conflict | None, mentions: Mentions
) -> Iterator[str]:
    if was and now and now.up and now.up.id != was.up.id:
        yield f"{now.up} is up again"


def _describe_fighter(
    was: Fighter | None, now: Fighter | None, mentions: Mentions
) -> Iterator[str]:
    if was and now:
        if now.acted < was.acted:
            yield f"{now.name} has yet to act"
        if was.taken_out and not now.taken_out:
            yield f"{now.name} is no longer taken out"
    elif was:
        yield f"{was.name} is out of the conflict"
    elif now:
        yield f"{now.name} is back in the conflict"


def _drop_void_roll(game: GameContext, fighter: Fighter, voided: Collection[int]) -> Fighter:
    """Give back a turn whose roll was voided earlier, while a later roll stood for that turn."""
    roll = log.get(game.db, game.game, fighter.roll)
    if fighter.roll and (roll is None or roll.void or roll.number in voided):
        return replace(fighter, acted=max(fighter.acted - 1, 0), roll=0, effort=None)
    return fighter


def _limit(game: GameContext, fighter: Fighter, audience: Audience) -> Limit:
    return Limit(len(game.get_all(Fighter)), limits.IN_CONFLICT, fighter.name, "/conflict remove")


CONFLICT = PieceKind(
    type=Conflict,
    describe_void=_describe_conflict,
)
FIGHTER = PieceKind(
    type=Fighter,
    # There is no giving back a turn of an exchange that is over.
    voids=VoidRules(expiring={"acted", "roll"}),
    describe_void=_describe_fighter,
    parent_key=lambda fighter: Character.key_for(fighter.id),
    shared_name=lambda game, fighter: name_if_shared(fighter, game.get_all(Fighter)),
    repair=_drop_void_roll,
    limit=_limit,
)
