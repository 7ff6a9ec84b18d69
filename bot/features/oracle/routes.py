"""The buttons and forms that change a thread or a character of the lists."""

from collections.abc import Callable

from bot.discord_io import forms
from bot.discord_io.context import InteractionContext
from bot.engine import ids
from bot.engine.forms import Answers
from bot.engine.stories import Story, Transaction
from bot.errors import Refusal
from bot.features.oracle import item_forms, lists
from bot.features.oracle.pages import item_page


async def open_item(ctx: InteractionContext, arguments: list[str]) -> None:
    """Show an item privately, when it is picked from a list or opened from an event."""
    (item_id,) = arguments or ctx.data["values"]
    await ctx.show(lambda tx: item_page(tx, lists.require(tx, item_id), private=True))


async def press_edit(ctx: InteractionContext, arguments: list[str]) -> None:
    """Open the form that edits an item."""
    form, now = await ctx.read(lambda tx: (item_forms.edit_form(tx, arguments[0]), tx.last_number))
    await ctx.open_form(form, ids.make("list_item_save", arguments[0], now))


async def save(ctx: InteractionContext, arguments: list[str]) -> None:
    """Save the form that edits an item."""
    item_id, opened_at = arguments
    await _submit(ctx, lambda tx, answers: item_forms.save(tx, item_id, int(opened_at), answers))


async def press_resolve(ctx: InteractionContext, arguments: list[str]) -> None:
    """Ask how an item ended."""
    form = await ctx.read(lambda tx: item_forms.ending_form(tx, arguments[0]))
    await ctx.open_form(form, ids.make("list_item_ended", arguments[0]))


async def resolve(ctx: InteractionContext, arguments: list[str]) -> None:
    """Resolve an item, with the ending that was typed."""

    def act(tx: Transaction, answers: Answers) -> Story:
        return lists.resolve(tx, lists.require(tx, arguments[0]), answers["text"])

    await _submit(ctx, act)


async def _submit(ctx: InteractionContext, act: Callable[[Transaction, Answers], Story]) -> None:
    answers = forms.submitted(ctx.data)
    try:
        await ctx.play(lambda tx: act(tx, answers))
    except Refusal as refusal:
        typed = forms.hand_back(answers.get(each, "") for each in ("text", "note", "secret"))
        raise Refusal(f"{refusal}{typed}") from None
