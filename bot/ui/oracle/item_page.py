"""One thread or character of the lists, and the buttons and forms that change it."""

from collections.abc import Callable

from bot.errors import Refusal
from bot.play.engine.forms import Answers
from bot.play.engine.stories import Story, Transaction
from bot.play.oracle import item_forms, item_notes, lists
from bot.store.entry import Audience
from bot.store.pieces.oracle import Item
from bot.text import escape
from bot.ui.discord import forms, ids, reply
from bot.ui.discord.context import InteractionContext
from bot.ui.discord.reply import Button, Reply


def page(tx: Transaction, item: Item, *, private: bool) -> Reply:
    """Draw an item. It is private anyway if it has a note that not everyone here may read."""
    notes, lines = item_notes.visible(tx, item, tx.user_audience), []
    for note, readers in notes.items():
        mark = "**Secret:** " if readers.user else "**Private thread:** " * bool(readers.thread)
        lines.append(f"{mark}{escape(note.text)}")
    private = private or any(
        each not in (Audience(), tx.channel_audience) for each in notes.values()
    )
    tag, body = lists.button_tag(item, tx.last_number), "\n\n".join(lines) or "*No notes yet.*"
    buttons = [
        Button("Edit", ids.make("item_edit", tag)),
        Button("Resolve", ids.make("item_end", tag)),
    ]
    made = reply.embed(item.name, body, footer=f"{item.list} · Weight {item.weight}")
    return Reply("", made, buttons if tx.is_narrator else [], private)


def button(item: Item, at: int) -> Button:
    """Return a button that opens whichever item had this one's name at entry `at`."""
    return Button("Notes", ids.make("item", lists.button_tag(item, at)))


async def open_item(ctx: InteractionContext, arguments: list[str]) -> None:
    """Show an item privately, when it is picked from a list or opened from an event."""
    (tag,) = arguments or ctx.data["values"]
    await ctx.show(lambda tx: page(tx, lists.require(tx, tag), private=True))


async def press_edit(ctx: InteractionContext, arguments: list[str]) -> None:
    """Open the form that edits an item."""
    form, opened = await ctx.read(lambda tx: item_forms.edit_form(tx, arguments[0]))
    await ctx.open_form(form, ids.make("item_save", arguments[0], *opened))


async def save(ctx: InteractionContext, arguments: list[str]) -> None:
    """Save the form that edits an item."""
    tag, *opened = arguments
    await _submit(ctx, lambda tx, answers: item_forms.save(tx, tag, opened, answers))


async def press_resolve(ctx: InteractionContext, arguments: list[str]) -> None:
    """Ask how an item ended."""
    form = await ctx.read(lambda tx: item_forms.ending_form(tx, arguments[0]))
    await ctx.open_form(form, ids.make("item_ended", arguments[0]))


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
