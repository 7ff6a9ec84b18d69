"""The Health button on a V20 sheet, and its form."""

from bot.play.v20 import wounds
from bot.ui.discord import forms, ids
from bot.ui.discord.context import InteractionContext


async def open_form(ctx: InteractionContext, arguments: list[str]) -> None:
    """Open the form, when Health is pressed."""
    form, opened = await ctx.read(lambda tx: wounds.form(tx, arguments[0]))
    await ctx.open_form(form, ids.make("health_save", arguments[0], opened))


async def submit(ctx: InteractionContext, arguments: list[str]) -> None:
    """Mark or heal what the form changed."""
    (tag, opened), answers = arguments, forms.submitted(ctx.data)
    await ctx.play(lambda tx: wounds.submit(tx, tag, opened, answers))
