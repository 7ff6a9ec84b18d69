"""/game import. It answers privately, since Discord can show a command's file under its reply."""

import asyncio
import time
from contextlib import suppress
from dataclasses import replace

import discord

from bot import text
from bot.discord_io.context import InteractionContext
from bot.discord_io.options import download
from bot.discord_io.responder import UNDELIVERED
from bot.engine.reply import Embed, Reply
from bot.engine.stories import Transaction
from bot.features.archive import workspace, zips
from bot.features.archive.importing import parse, transfer, validate
from bot.features.game import cards
from bot.text import encodings
from bot.worker import process

_PROGRESS_SECONDS = 2
_LONG_GAME = 5_000
# Quicker to validate in a thread than in a child that must load the whole game's code.
_SMALL_BYTES = 2**17


async def import_game(ctx: InteractionContext, file: discord.Attachment) -> None:
    """Load the file as this channel's game."""
    ctx.hide_options()
    where = await ctx.read(_check)
    total, encoding = await _load(ctx, file)
    entries, call = text.count(total, "entry", "entries"), ctx.call
    missing = await ctx.session.read(
        replace(call, continued=True),
        lambda tx: transfer.remarks(tx.db, tx.game, tx.channel),
        long=True,
    )
    opening = (
        f"The game is played in {where}. Each entry is marked as "
        "imported. /pending has the open prompts, and /setup the GMs."
    )
    cautions = filter(None, [*missing, encodings.describe_guess(encoding)])
    body = "\n\n".join([opening, *map(text.escape, cautions)])
    await ctx.send(Reply("", Embed(f"Imported {entries}", body), private=True))
    with suppress(*UNDELIVERED):
        said = f"{text.escape(call.person.name)} imported a game of {entries}."
        await ctx.send(Reply(f"{said} /pending has its open prompts."))


def _check(tx: Transaction) -> str:
    transfer.enter_game_to_replace(tx)
    return cards.where(tx)


async def _load(ctx: InteractionContext, file: discord.Attachment) -> tuple[int, str]:
    """Import the file, and return the number of entries and the encoding that was read."""
    session, who, due = ctx.session, ctx.call.person.id, 0.0

    async def progress(done: float) -> None:
        nonlocal due
        if total > _LONG_GAME and time.monotonic() >= due:
            await ctx.progress(f"Importing… {done:.0%}")
            due = time.monotonic() + _PROGRESS_SECONDS

    async with (
        workspace.folder(session.db.path, "nothing was imported") as folder,
        process.take_turn(who, "Reading that export", long=True) as worker,
    ):
        path = folder / "upload"
        await asyncio.to_thread(path.write_bytes, await download(file))
        # A zip may hold a thousand times its size.
        built, small = (
            folder / "game",
            not zips.is_zip(path) and path.stat().st_size <= _SMALL_BYTES,
        )
        run = worker.run_small if small else worker.run
        encoding = await worker.run(zips.encoding_of, [path], parse.FOR_PLAYERS.unpacked)
        total = await run(validate.build, session.kinds, [path], encoding, built, parse.FOR_PLAYERS)
        await transfer.load(session, ctx.call, built, progress)
        return total, encoding
