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
from bot.features.tables import cards, reader, uploads
from bot.features.tables.cards import ALL, CANCEL, PAGE
from bot.features.tables.table_offers import Offer
from bot.worker import process

_logger = logging.getLogger(__name__)


async def upload(ctx: InteractionContext, name: str, file: discord.Attachment) -> None:
    """Save a clear file at once, and ask about any other."""
    ctx.hide_options()
    session, call = ctx.session, ctx.call
    name = await ctx.read(lambda tx: uploads.check(tx, name))
    try:
        async with process.take_turn(call.person.id, "Reading that file") as worker:
            read = await worker.run(reader.read, await download(file), name, file.filename)
            offer, clear = await uploads.stage(session, call, name, read), read.clear
            remark = text.escape(read.remark)
            del read
        if clear:
            played = await session.play(call, lambda tx: uploads.save(tx, offer.id, 0))
        else:
            await session.write(call, lambda tx: uploads.ask(tx, offer.id))
    except Refusal:
        await session.write(call, lambda tx: uploads.cancel(tx, call.interaction))
        await uploads.sweep(session.db)
        raise
    if clear:
        with suppress(*UNDELIVERED):
            await ctx.send(replace(_saved(ctx, played, offer, 0), content=remark))
        await _announce(ctx, played)
    else:
        await ctx.show(lambda tx: replace(cards.question(tx, offer), content=remark))
    await uploads.sweep(session.db)


async def answer(ctx: InteractionContext, arguments: list[str]) -> None:
    """Act on the buttons and the menu of a question about an upload."""
    number, pressed = int(arguments[0]), next(iter(ctx.data.get("values", ())), arguments[1])
    session, call = ctx.session, ctx.call
    offer = await ctx.read(lambda tx: uploads.find(tx, number))
    if pressed == PAGE:
        page = int(arguments[2])
        await ctx.update(await ctx.read(lambda tx: cards.question(tx, offer, page)))
        return
    if pressed == CANCEL:
        await session.write(call, lambda tx: uploads.cancel(tx, number))
        await ctx.update(reply.notice(f"Nothing was saved as {offer.name}."))
    else:
        picked = None if pressed == ALL else int(pressed)
        played = await session.play(call, lambda tx: uploads.save(tx, number, picked))
        with suppress(*UNDELIVERED):
            await ctx.update(_saved(ctx, played, offer, picked))
        await _announce(ctx, played)
    await uploads.sweep(session.db)


def _saved(ctx: InteractionContext, played: Played, offer: Offer, picked: int | None) -> Reply:
    note = "" if picked is None else cards.rows(offer.choices[picked])
    return ctx.card(played.story, private=True, note=note)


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
