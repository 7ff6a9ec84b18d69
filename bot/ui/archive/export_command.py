"""/game export."""

from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import discord

from bot import limits
from bot.archive import export, workspace
from bot.archive.export import ExportRequest, Format
from bot.errors import Refusal
from bot.play.engine.stories import Transaction
from bot.store.entry import Audience
from bot.store.pieces.oracle import Table
from bot.ui.discord.context import InteractionContext
from bot.ui.discord.reply import Reply
from bot.ui.game import settings
from bot.worker import process

# In entries and rows of tables. A small game is written sooner than a process could start.
_SMALL_GAME, _LONG_GAME = 300, 5_000
# Discord's limits: the follow-ups in a user install, and one message's files.
_USER_INSTALL_MESSAGES, _FILES, _REQUEST_BYTES = 5, 10, 24 * 2**20
_ASK_THE_HOST = "Whoever hosts the bot can write it with fatebot export."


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
    """Post the game as one file, or as several zips. A GM's JSON is whole unless they say not."""

    def check(tx: Transaction) -> _Game:
        audience = Audience()
        if secrets or (secrets is None and form is Format.JSON and tx.is_gm):
            tx.require_gm("export secrets")
            audience = tx.user_audience
        if not tx.game:
            raise Refusal("There is nothing to export yet. Play a little first.")
        rows = sum(table.rows for table in tx.get_all(Table)) if form is Format.JSON else 0
        return _Game(tx.game, tx.channel, settings.where(tx), tx.last_number, rows, audience)

    game = await ctx.read(check)
    private = game.audience != Audience()
    if game.entries + game.rows > _LONG_GAME:
        await ctx.progress("Writing the export…")
    async with workspace.folder(ctx.session.db.path, "I can't write the export") as folder:
        name = f"fatebot-{export.utc_time(ctx.call.at):%Y-%m-%d}{'-secrets' if private else ''}"
        path = folder / (name + form.suffix)
        request = ExportRequest(game.id, form, game.audience, _name(ctx.interaction, game.channel))
        parts = await _write(ctx, request, path, game.entries + game.rows)
        whose = "Secrets" if game.audience.gm else "Only your own secrets"
        notes = [f"{whose} are included: keep it private." if private else "Secrets are left out."]
        if form is Format.JSON and _past_import(game, path, parts):
            notes.append("It is past the limits of /game import, so only a host can load it.")
        await _send(ctx, f"The game in {game.where} as {form}", " ".join(notes), parts, private)


def _name(interaction: discord.Interaction, channel: str) -> str:
    """Return the name of the game's own channel, if the bot knows it."""
    own = interaction.channel if str(interaction.channel_id) == channel else None
    return getattr(own or interaction.client.get_channel(int(channel)), "name", None) or ""


async def _write(
    ctx: InteractionContext, request: ExportRequest, path: Path, size: int
) -> list[Path]:
    # Never more than /game import would take back.
    limit = min(ctx.interaction.filesize_limit, limits.UPLOAD_BYTES)

    async def write(long: bool) -> list[Path]:
        async with process.take_turn(ctx.call.person.id, "Writing the export", long=long) as worker:
            small = size <= _SMALL_GAME and not request.form.is_journal
            run = worker.run_small if small else worker.run
            return await run(export.write_parts, ctx.session.db.path, request, path, limit)

    if size <= _LONG_GAME:
        with suppress(process.TooSlow):
            return await write(long=False)
    return await write(long=True)


def _past_import(game: _Game, path: Path, parts: list[Path]) -> bool:
    return (
        len(parts) > limits.IMPORT_PARTS
        or game.entries > limits.IMPORT_ENTRIES
        or path.stat().st_size > limits.IMPORT_BYTES
    )


async def _send(
    ctx: InteractionContext, what: str, notes: str, parts: list[Path], private: bool
) -> None:
    each = _files_per_message(ctx.interaction, parts)
    # An upload may take longer than Discord waits for a first response.
    ctx.defer()
    for start in range(0, len(parts), each):
        first, *more = parts[start : start + each]
        which = f"parts {start + 1} to {start + 1 + len(more)}" if more else f"part {start + 1}"
        said = f"{what}, {which} of {len(parts)}" if len(parts) > 1 else what
        message = Reply(f"{said}. {notes}", private=private, file=first, more_files=more)
        try:
            await ctx.send(message)
        except discord.Forbidden:
            raise Refusal("I may not attach files here. Give me Attach Files.") from None


def _files_per_message(interaction: discord.Interaction, parts: list[Path]) -> int:
    if not interaction.is_user_integration() or interaction.is_guild_integration():
        return 1
    needed = -(-len(parts) // _USER_INSTALL_MESSAGES)
    largest = max(part.stat().st_size for part in parts)
    if needed > min(_FILES, _REQUEST_BYTES // max(largest, 1)):
        raise Refusal(
            f"That export comes to {len(parts)} files, more than fit the {_USER_INSTALL_MESSAGES} "
            f"messages that Discord allows where I am not in the server. {_ASK_THE_HOST}"
        )
    return needed
