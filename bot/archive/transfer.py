"""Put a whole game into a channel, or take one out.

Both work in short transactions on a game that no channel can reach, so that other games play on
and a crash leaves nothing half done.
"""

from collections.abc import Awaitable, Callable
from functools import partial
from sqlite3 import Connection

from bot import limits
from bot.archive.reading import Game
from bot.errors import Refusal
from bot.play.session import Session
from bot.play.turn import Call, Turn
from bot.store import games, log, waiting
from bot.store.database import Database
from bot.store.entry import Entry
from bot.store.pieces import Gm, Gms, Piece

_CHUNK = 500


def check_import(turn: Turn) -> None:
    turn.need_gm("import a game")
    if log.has_play(turn.db, turn.game):
        raise Refusal(
            "Import needs an empty game, and this one has entries. Use a new channel, "
            "or export this game and then /game erase it."
        )


async def load(
    session: Session, call: Call, game: Game, progress: Callable[[int], Awaitable[None]]
) -> None:
    db = session.db
    unwanted = staged = await db.write(lambda db: games.create(db, None))
    try:
        for start in range(0, len(game.state), _CHUNK):
            await db.write(partial(_store_state, staged, game.state[start : start + _CHUNK]))
        for start in range(0, len(game.entries), _CHUNK):
            chunk = game.entries[start : start + _CHUNK]
            await db.write(partial(_store_entries, staged, chunk, game.waits))
            await progress(start + len(chunk))
        unwanted = await session.write(call, partial(_adopt, staged))
    finally:
        await sweep(db, unwanted)


def _store_state(game: int, state: list[Piece], db: Connection) -> None:
    for piece in state:
        games.put(db, game, piece)


def _store_entries(
    game: int, entries: list[Entry], waits: dict[int, set[str]], db: Connection
) -> None:
    for entry in entries:
        log.append(db, game, entry)
        waiting.update(db, game, entry.number, add=waits.get(entry.number, ()))


def _adopt(staged: int, turn: Turn) -> int:
    """Swap the staged game in, and return the one that it replaces."""
    check_import(turn)
    replaced, local = turn.game, turn.the(Gms)
    games.attach(turn.db, replaced, None)
    games.attach(turn.db, staged, turn.channel)
    turn.enter(turn.channel)
    # A file must not take a channel away from the people who run it.
    if local.named:
        turn.change(None, local, record=False)
    elif not turn.is_gm:
        importer = Gm(turn.person.id, turn.person.name)
        turn.change(None, Gms((importer, *turn.the(Gms).named[: limits.GMS - 1])), record=False)
    return replaced


def check_erase(turn: Turn) -> tuple[int, int]:
    """The game and its last entry, which the confirmation must still match."""
    turn.need_gm("erase the game")
    if not turn.game:
        raise Refusal("Nothing is stored about a game here, so there is nothing to erase.")
    return turn.game, turn.last_number


async def erase(session: Session, call: Call, confirmed: tuple[int, int]) -> None:
    def detach(turn: Turn) -> None:
        if check_erase(turn) != confirmed:
            raise Refusal("The game has changed since I asked. Nothing was erased; ask again.")
        games.attach(turn.db, turn.game, None)

    await session.write(call, detach)
    await sweep(session.db, confirmed[0])


async def sweep(db: Database, game: int) -> None:
    while await db.write(lambda db: games.sweep(db, game)):
        pass
    await db.scrub()


async def sweep_leftovers(db: Database) -> None:
    """Finish what a crash interrupted. Only at start, when no import is under way."""
    for game in await db.read(games.detached):
        await sweep(db, game)
