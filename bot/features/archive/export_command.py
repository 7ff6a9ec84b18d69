"""/game export."""

from pathlib import Path
from typing import NamedTuple

import discord

from bot import limits
from bot.discord_io import calls
from bot.discord_io.context import InteractionContext
from bot.engine.reply import Reply
from bot.engine.stories import Transaction
from bot.errors import Refusal
from bot.features.archive import export, workspace
from bot.features.archive.export import ExportRequest, Format
from bot.features.game import cards
from bot.features.tables.records import SavedTable
from bot.store import values
from bot.store.entry import Audience
from bot.worker import process

# In entries and rows of tables. A small game is written sooner than a process could start.
_SMALL_GAME, _LONG_GAME = 300, 5_000


class _Game(NamedTuple):
    id: int
    channel: str
    where: str
    entries: int
    rows: int
    audience: Audience


async def send_copy(ctx: InteractionContext, arguments: list[str]) -> None:
    """Send the whole game, when Download a copy is pressed."""
    await send_export(ctx, Format.JSON, True)


async def send_export(ctx: InteractionContext, form: Format, secrets: bool | None) -> None:
    """Post the game as one file. A GM's JSON is whole unless they say not."""

    def check(tx: Transaction) -> _Game:
        audience = Audience()
        if secrets or (secrets is None and form is Format.JSON and tx.is_gm):
            tx.require_gm("export secrets")
            audience = tx.user_audience
        if not tx.game:
            raise Refusal("There is nothing to export yet. Play a little first.")
        rows = sum(table.rows for table in tx.get_all(SavedTable)) if form is Format.JSON else 0
        return _Game(tx.game, tx.channel, cards.where(tx), tx.last_number, rows, audience)

    game = await ctx.read(check)
    private = game.audience != Audience()
    if game.entries + game.rows > _LONG_GAME:
        await ctx.progress("Writing the export…")
    async with workspace.folder(ctx.session.db.path, "I can't write the export") as folder:
        name = f"fatebot-{values.utc_time(ctx.call.at):%Y-%m-%d}{'-secrets' if private else ''}"
        path = folder / (name + form.suffix)
        title = calls.channel_name(ctx.interaction, game.channel)
        request = ExportRequest(ctx.session.kinds, game.id, form, game.audience, title)
        file = await _write(ctx, request, path, game.entries + game.rows)
        whose = "Secrets" if game.audience.gm else "Only your own secrets"
        notes = [f"{whose} are included: keep it private." if private else "Secrets are left out."]
        is_large = game.entries > limits.IMPORT_ENTRIES or path.stat().st_size > limits.IMPORT_BYTES
        if form is Format.JSON and is_large:
            notes.append("It is past the limits of /game import, so only a host can load it.")
        said = " ".join([f"The game in {game.where} as {form}.", *notes])
        # An upload may take longer than Discord waits for a first response.
        ctx.defer()
        try:
            await ctx.send(Reply(said, private=private, file=file))
        except discord.Forbidden:
            raise Refusal("I may not attach files here. Give me Attach Files.") from None


async def _write(ctx: InteractionContext, request: ExportRequest, path: Path, size: int) -> Path:
    # Never more than /game import would take back.
    limit = min(ctx.interaction.filesize_limit, limits.UPLOAD_BYTES)
    async with process.take_turn(ctx.call.person.id, "Writing the export", long=True) as worker:
        small = size <= _SMALL_GAME and not request.form.is_journal
        run = worker.run_small if small else worker.run
        file = await run(export.write_to_fit, ctx.session.db.path, request, path, limit)
    if file.stat().st_size > limit:
        raise Refusal(
            f"Even zipped, that export is over the {limit / 2**20:.3g} MiB that I can send. "
            "Whoever hosts the bot can write it with fatebot export."
        )
    return file
