"""/game import. It answers privately, since Discord can show a command's file under its reply."""

import asyncio
import time
from collections.abc import Sequence
from contextlib import AsyncExitStack, suppress
from dataclasses import replace
from pathlib import Path

import discord

from bot import text
from bot.archive import workspace, zip_parts
from bot.archive.importing import parse, remarks, transfer, validate
from bot.play.engine.stories import Transaction
from bot.text import encodings
from bot.ui.discord import reply
from bot.ui.discord.context import InteractionContext
from bot.ui.discord.reply import Reply
from bot.ui.discord.responder import UNDELIVERED
from bot.ui.discord.uploads import download
from bot.ui.game import settings
from bot.worker import process

_PROGRESS_SECONDS = 2
_LONG_GAME = 5_000
# Quicker to validate in a thread than in a child that must load the whole game's code.
_SMALL_BYTES = 2**17
_WHAT = "Reading that export"


async def import_game(ctx: InteractionContext, files: Sequence[discord.Attachment]) -> None:
    """Load the files as this channel's game."""
    ctx.hide_options()
    where = await ctx.read(_check)
    total, encoding = await _load(ctx, files)
    entries, call = text.count(total, "entry", "entries"), ctx.call
    missing = await ctx.session.read(
        replace(call, continued=True),
        lambda tx: remarks.about(tx.db, tx.game, tx.channel),
        long=True,
    )
    opening = (
        f"The game is played in {where}. Each entry is marked as "
        "imported. /pending has the open prompts, and /gm list the GMs."
    )
    cautions = filter(None, [*missing, encodings.describe_guess(encoding)])
    body = "\n\n".join([opening, *map(text.escape, cautions)])
    await ctx.send(Reply("", reply.embed(f"Imported {entries}", body), private=True))
    with suppress(*UNDELIVERED):
        said = f"{text.escape(call.person.name)} imported a game of {entries}."
        await ctx.send(Reply(f"{said} /pending has its open prompts."))


def _check(tx: Transaction) -> str:
    transfer.enter_game_to_replace(tx)
    return settings.where(tx)


async def _load(ctx: InteractionContext, files: Sequence[discord.Attachment]) -> tuple[int, str]:
    """Import the files, and return the number of entries and the encoding that was read."""
    session, who, due = ctx.session, ctx.call.person.id, 0.0

    async def progress(done: float) -> None:
        nonlocal due
        if total > _LONG_GAME and time.monotonic() >= due:
            await ctx.progress(f"Importing… {done:.0%}")
            due = time.monotonic() + _PROGRESS_SECONDS

    async with (
        workspace.folder(session.db.path, "nothing was imported") as folder,
        AsyncExitStack() as turn,
    ):
        worker = await turn.enter_async_context(process.take_turn(who, _WHAT))
        paths = [await _save(file, folder / f"part{n}") for n, file in enumerate(files)]
        # A zip may hold a thousand times its size, and must not hold up others' small files.
        if zipped := len(paths) > 1 or zip_parts.is_zip(paths[0]):
            await turn.aclose()
            worker = await turn.enter_async_context(process.take_turn(who, _WHAT, long=True))
        built, small = folder / "game", not zipped and paths[0].stat().st_size <= _SMALL_BYTES
        run = worker.run_small if small else worker.run
        encoding = await worker.run(zip_parts.encoding_of, paths, parse.FOR_PLAYERS.unpacked)
        total = await run(validate.build, paths, encoding, built, parse.FOR_PLAYERS)
        await transfer.load(session, ctx.call, built, progress)
        return total, encoding


async def _save(file: discord.Attachment, path: Path) -> Path:
    await asyncio.to_thread(path.write_bytes, await download(file))
    return path
