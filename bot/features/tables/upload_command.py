"""/table upload. The file and its rows stay with the narrator; the channel gets one line."""

import logging
from contextlib import suppress
from dataclasses import replace

import discord

from bot import text
from bot.discord_io.context import InteractionContext
from bot.discord_io.options import download
from bot.discord_io.responder import UNDELIVERED
from bot.engine import cards as card
from bot.engine import reply
from bot.engine.reply import Reply
from bot.engine.session import Played
from bot.errors import Refusal
from bot.features.tables import preview, reader, uploads
from bot.features.tables.preview import Action
from bot.worker import process

_logger = logging.getLogger(__name__)


async def upload(ctx: InteractionContext, name: str, file: discord.Attachment) -> None:
    """Save a file that is plainly one table at once, and ask about any other."""
    ctx.hide_options()
    session, call = ctx.session, ctx.call
    name = await ctx.read(lambda tx: uploads.check(tx, name))
    try:
        async with process.take_turn(call.person.id, "Reading that file") as worker:
            read = await worker.run(reader.read, await download(file), file.filename)
            offer = await uploads.open_offer(session, call, name, [] if read.plain else read.found)
            if read.plain:
                played = await uploads.save(session, call, offer, {name: read.plain})
                note = preview.rows(read.plain, read.found[0].grid, read.found[0].pick)
            is_saved, remark = bool(read.plain), text.escape(read.remark)
            del read
    except Refusal:
        await session.write(call, lambda tx: uploads.cancel(tx, call.interaction))
        await uploads.sweep(session.db)
        raise
    if is_saved:
        with suppress(*UNDELIVERED):
            await ctx.send(replace(ctx.card(played.story, private=True, note=note), content=remark))
        await _announce(ctx, played)
    else:
        await session.write(call, lambda tx: uploads.ask(tx, offer.id))
        asked = await ctx.read(lambda tx: preview.draw(tx, preview.first(tx, offer)), long=True)
        await ctx.send(replace(asked, content=remark))
    await uploads.sweep(session.db)


async def answer(ctx: InteractionContext, arguments: list[str]) -> None:
    """Act on the buttons and the menus of a question about an upload."""
    session, call, action = ctx.session, ctx.call, Action(arguments[1])
    values = ctx.data.get("values", [])
    shown = await ctx.read(lambda tx: preview.after(tx, arguments, values), long=True)
    if action is Action.CANCEL:
        await session.write(call, lambda tx: uploads.cancel(tx, shown.offer.id))
        await ctx.update(reply.notice(f"Nothing was saved as {shown.offer.name}."))
    elif action in (Action.SAVE, Action.SAVE_COLUMNS, Action.SAVE_ALL):
        named = await ctx.read(lambda tx: preview.to_save(tx, shown, action), long=True)
        played = await uploads.save(session, call, shown.offer, named)
        table = named.get(shown.offer.name)
        note = preview.rows(table, shown.grid, shown.pick) if table and len(named) == 1 else ""
        with suppress(*UNDELIVERED):
            await ctx.update(ctx.card(played.story, private=True, note=note))
        await _announce(ctx, played)
    else:
        await ctx.update(await ctx.read(lambda tx: preview.draw(tx, shown), long=True))
    await uploads.sweep(session.db)


async def _announce(ctx: InteractionContext, played: Played) -> None:
    """Tell the channel in one line, without the file."""
    if ctx.call.is_alone:
        return
    story = played.story
    line = f"{text.escape(story.root.author.name)} · #{story.root.number} · "
    try:
        message = await ctx.send(
            Reply(line + text.escape(text.clip(story.summary, card.SHORT_LINE)))
        )
    except UNDELIVERED as error:
        _logger.warning("Could not announce interaction %s: %s", ctx.interaction.id, error)
        return
    if message:
        ctx.session.save_message_id(played, message)
