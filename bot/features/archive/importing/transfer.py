"""Putting an imported game into a channel.

It is copied in short transactions into a game that no channel can reach, so that other games play
on and a crash leaves nothing half done.
"""

import asyncio
import sqlite3
from collections.abc import Awaitable, Callable, Iterator
from contextlib import closing
from functools import partial
from pathlib import Path
from sqlite3 import Connection

from msgspec.structs import asdict, replace

from bot.engine.context import Call
from bot.engine.records import Gms, Settings
from bot.engine.session import Session
from bot.engine.stories import Transaction
from bot.errors import Refusal
from bot.features.archive import erase
from bot.features.game import settings
from bot.features.game.records import Link, SettingsChange, Split
from bot.store import bulk, games, links, log
from bot.store.entry import Audience, Category

_NO_SECRETS = (
    "The file has no secrets in it. If the game had secret rolls, private threads or hidden "
    "sheets, they come only in a GM's export that includes secrets."
)
# Only a crafted file has more entries than this about its links, GMs and settings.
_MOST_READ = 1_000


def enter_game_to_replace(tx: Transaction) -> None:
    """Move `tx` to the game that an import would replace, and refuse unless that is safe."""
    call = tx.call
    tx.require_gm("import a game")
    if call.in_private_thread:
        # In the parent's game, everyone outside the thread would read it.
        tx.enter(call.place.channel)
    if tx.channel_audience.thread:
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
    """Copy in the game that `validate.build` wrote, and swap it into the channel."""
    db, done = session.db, 0.0

    def copy(writer: sqlite3.Connection) -> Iterator[None]:
        nonlocal done
        for count, _ in enumerate(bulk.copy(source, staged, writer), start=1):
            done = count / total
            yield

    unwanted = staged = await db.write(lambda db: games.create(db, None))
    try:
        with closing(sqlite3.connect(built, check_same_thread=False)) as source:
            # Counting reads the whole file, so it must not be done while holding the writer.
            total = await asyncio.to_thread(bulk.count_rows, source)
            await db.write_in_steps(copy, lambda: progress(done))
        await progress(done)
        unwanted = await session.write(call, partial(_adopt, staged))
    finally:
        await erase.delete_rows(db, unwanted)


def _adopt(staged: int, tx: Transaction) -> int:
    """Swap the staged game in, and return the one that it replaces."""
    local = tx.get_single(Gms)
    enter_game_to_replace(tx)
    replaced, channel, chosen = tx.game, tx.channel, _chosen_settings(tx)
    games.attach(tx.db, replaced, None)
    games.attach(tx.db, staged, channel)
    links.hand_over(tx.db, replaced, staged)
    tx.enter(channel)
    tx.note_beginning()
    settings.keep_gms(tx, local)
    theirs = tx.get_single(Settings)
    if kept := {name: value for name, value in chosen.items() if value != getattr(theirs, name)}:
        tx.change(theirs, replace(theirs, **kept))
        fact = replace(SettingsChange(), **kept)
        tx.record(Category.GAME, fact, "The import keeps the settings chosen here before it")
    return replaced


def _chosen_settings(tx: Transaction) -> dict[str, object]:
    """Return the settings chosen in this empty game, and not merely handed down by a split."""
    now = asdict(tx.get_single(Settings))
    chosen: dict[str, object] = {}
    for entry in log.everything(tx.db, tx.game, Audience(gm=True)):
        for change in () if entry.void or isinstance(entry.fact, Split) else entry.changes:
            if isinstance(change.before, Settings) and isinstance(change.after, Settings):
                before, after = asdict(change.before), asdict(change.after)
                chosen |= {name: now[name] for name in now if before[name] != after[name]}
    return chosen


def remarks(db: Connection, game: int, home: str) -> list[str]:
    """Return sentences about a game that has just been imported into the channel `home`."""
    remarks = [] if log.has_hidden(db, game) else [_NO_SECRETS]
    newest_first = log.page(db, game, Audience(gm=True), log.Filter(Category.GAME), _MOST_READ)
    latest = {
        entry.fact.channel: entry.fact
        for entry in reversed(newest_first)
        if isinstance(entry.fact, Link)
    }
    playing = {home, *links.linked(db, game)}
    lost = [f"#{e.name}" for e in latest.values() if e.linked and e.channel not in playing]
    if lost:
        remarks.append(
            f"These channels played in that game, and are not linked now: {', '.join(lost)}. Use "
            "/game link in each before anyone rolls there, or it will start a game of its own."
        )
    return remarks
