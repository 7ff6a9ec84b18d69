"""The Health button on a V20 sheet, and its form."""

from bot.discord_io import forms
from bot.discord_io.context import InteractionContext
from bot.engine import ids
from bot.systems.v20 import wounds


async def open_form(ctx: InteractionContext, arguments: list[str]) -> None:
    """Open the form, when Health is pressed."""
    form, now = await ctx.read(lambda tx: (wounds.form(tx, arguments[0]), tx.last_number))
    await ctx.open_form(form, ids.make("wounds_save", arguments[0], now))


async def submit(ctx: InteractionContext, arguments: list[str]) -> None:
    """Mark or heal what the form changed."""
    (character_id, opened_at), answers = arguments, forms.submitted(ctx.data)
    await ctx.play(lambda tx: wounds.submit(tx, character_id, int(opened_at), answers))
