"""Put a whole game into a channel, or take one out.

Both work in short transactions on a game that no channel can reach, so that other games play on
and a crash leaves nothing half done.
"""

import logging
import sqlite3
from collections.abc import Awaitable, Callable, Iterator
from contextlib import closing
from functools import partial
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import asdict, replace

from bot.archive import workspace
from bot.archive.forgetting import work as forgetting
from bot.errors import Refusal
from bot.play.engine.session import Session
from bot.play.engine.transaction import Call, Transaction
from bot.play.game import settings
from bot.store import games, links, log, whole
from bot.store.database import Database
from bot.store.entry import Audience, Kind
from bot.store.facts.game import SettingsChange, Split
from bot.store.pieces.game import Gms, Settings

_log = logging.getLogger(__name__)


class Remains(NamedTuple):
    """What an erase leaves, so that whoever erased can import again into the same place."""

    own_game: bool
    gms: Gms


def check_import(tx: Transaction) -> None:
    """Move `tx` to the game that an import would replace, and refuse unless that is safe."""
    call = tx.call
    tx.need_gm("import a game")
    if call.in_private_thread:
        # In the parent's game, everyone outside the thread would read it.
        tx.enter(call.place.channel)
    if tx.here.thread:
        raise Refusal(
            "This private thread is linked to another channel's game, and an import would replace "
            "that. Use /game unlink here first."
        )
    if log.has_play(tx.db, tx.game):
        way_out = "Use a new channel, or export this game and then /game erase it."
        if call.parent and tx.channel != call.place.channel:
            way_out = "This thread plays in its parent's. Use /game split here first."
        raise Refusal(f"Import needs an empty game, and this one has entries. {way_out}")


async def load(
    session: Session, call: Call, built: Path, progress: Callable[[float], Awaitable[None]]
) -> None:
    """Copy in a game that has been vetted."""
    db, done = session.db, 0.0

    def copy(writer: sqlite3.Connection) -> Iterator[None]:
        nonlocal done
        total = whole.count_rows(source)
        for count, _ in enumerate(whole.copy(source, staged, writer), start=1):
            done = count / total
            yield

    unwanted = staged = await db.write(lambda db: games.create(db, None))
    try:
        with closing(sqlite3.connect(built, check_same_thread=False)) as source:
            await db.write_in_steps(copy, lambda: progress(done))
        await progress(done)
        unwanted = await session.write(call, partial(_adopt, staged))
    finally:
        await sweep(db, unwanted)


def _adopt(staged: int, tx: Transaction) -> int:
    """Swap the staged game in, and return the one that it replaces."""
    local = tx.single(Gms)
    check_import(tx)
    replaced, channel, chosen = tx.game, tx.channel, _chosen_settings(tx)
    games.attach(tx.db, replaced, None)
    games.attach(tx.db, staged, channel)
    links.hand_over(tx.db, replaced, staged)
    links.place(tx.db, staged, tx.call.place.guild)
    tx.enter(channel)
    settings.keep_gms(tx, local)
    theirs = tx.single(Settings)
    if kept := {name: value for name, value in chosen.items() if value != getattr(theirs, name)}:
        tx.change(theirs, replace(theirs, **kept))
        fact = replace(SettingsChange(), **kept)
        tx.bookkeep(Kind.GAME, fact, "The import keeps the settings chosen here before it")
    return replaced


def _chosen_settings(tx: Transaction) -> dict[str, object]:
    """What was set on purpose in this empty game, and not merely handed down by a split."""
    now = asdict(tx.single(Settings))
    chosen: dict[str, object] = {}
    for entry in log.everything(tx.db, tx.game, Audience(gm=True)):
        for change in () if entry.void or isinstance(entry.fact, Split) else entry.changes:
            if isinstance(change.before, Settings) and isinstance(change.after, Settings):
                before, after = asdict(change.before), asdict(change.after)
                chosen |= {name: now[name] for name in now if before[name] != after[name]}
    return chosen


def check_erase(tx: Transaction) -> tuple[int, int]:
    """The game and its last entry, which the confirmation must still match."""
    tx.need_gm("erase the game")
    if not tx.game:
        raise Refusal("Nothing is stored about a game here, so there is nothing to erase.")
    return tx.game, tx.last_number


def remains(tx: Transaction) -> Remains:
    """Erasing a game that has no entries leaves nothing at all."""
    call = tx.call
    if not tx.last_number:
        return Remains(False, Gms())
    own_game = call.parent is not None and tx.channel == call.place.channel
    gm_anyway = call.place.guild is None or call.manages_channel or call.has_gm_role
    return Remains(own_game, Gms() if gm_anyway else tx.single(Gms))


async def erase(session: Session, call: Call, confirmed: tuple[int, int]) -> bool:
    """Once this returns, nobody can reach the game. Says whether its rows are gone too."""

    def detach(tx: Transaction) -> None:
        if check_erase(tx) != confirmed:
            raise Refusal("The game has changed since I asked. Nothing was erased; ask again.")
        left = remains(tx)
        games.attach(tx.db, tx.game, None)
        if left.own_game or left.gms.named:
            empty = games.create(tx.db, tx.channel)
            links.place(tx.db, empty, call.place.guild)
            if left.gms.named:
                games.put(tx.db, empty, left.gms)

    await session.write(call, detach)
    return await sweep(session.db, confirmed[0])


async def sweep(db: Database, game: int) -> bool:
    """Delete a detached game. If the disk is full or locked, say so and finish when it can."""

    async def attempt() -> bool:
        try:
            await db.write_in_steps(partial(whole.sweep, game))
        except Refusal as refusal:
            _log.warning("Will try again to delete the rows of game %s. %s", game, refusal)
            return False
        await db.scrub()
        return True

    return not game or await db.keep_trying(attempt)


async def sweep_leftovers(db: Database) -> None:
    """Finish what a crash interrupted. Only at start, when no import is under way."""
    workspace.clear(db.path)
    for game in await db.read(whole.detached):
        await sweep(db, game)
    await forgetting.resume(db)
    await db.scrub()
