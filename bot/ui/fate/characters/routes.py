"""The buttons on a sheet, and the form that edits one."""

from bot.errors import Refusal
from bot.play.engine.forms import Form
from bot.play.engine.stories import Transaction
from bot.play.fate.characters import edit_form, injuries, lookup
from bot.ui.discord import forms, ids, reply
from bot.ui.discord.context import InteractionContext
from bot.ui.discord.reply import Reply
from bot.ui.fate.characters import sheet_pages

_HANDED_BACK = 4_000


async def edit(ctx: InteractionContext, name: str | None) -> None:
    """Open the form, for /character edit."""
    await _open(ctx, *await ctx.read(lambda tx: edit_form.form_for(tx, name)))


async def press_edit(ctx: InteractionContext, arguments: list[str]) -> None:
    """Open the form, when a sheet's Edit button is pressed."""

    def look(tx: Transaction) -> tuple[Form, list[str]]:
        return edit_form.form_for(tx, lookup.find_by_tag(tx, arguments[0]).name)

    await _open(ctx, *await ctx.read(look))


async def _open(ctx: InteractionContext, form: Form, arguments: list[str]) -> None:
    await ctx.open_form(form, ids.make("sheet_save", *arguments))


async def submit(ctx: InteractionContext, arguments: list[str]) -> None:
    """Save the form. A form closes when it is sent, so a refusal hands back all that was in it."""
    answers = forms.submitted(ctx.data)
    try:
        await ctx.play(lambda tx: edit_form.submit(tx, arguments, answers))
    except Refusal as refusal:
        await ctx.send(reply.notice(str(refusal)))
        typed = {"sheet": edit_form.typed_in(answers), "notes": answers.get("notes", "")}
        for part, words in typed.items():
            words = words.replace("```", "`\u200b`\u200b`")
            for start in range(0, len(words), _HANDED_BACK):
                body = f"```\n{words[start : start + _HANDED_BACK]}\n```"
                await ctx.send(Reply("", reply.embed(f"Your {part}", body), private=True))


async def turn_page(ctx: InteractionContext, arguments: list[str]) -> None:
    """Show another page of a sheet, which may have been hidden since its message was posted."""
    clicked = ctx.interaction.message
    private = bool(clicked and clicked.flags.ephemeral)

    def look(tx: Transaction) -> Reply:
        sheet = lookup.find_by_tag(tx, arguments[0])
        return sheet_pages.page(tx, sheet, int(arguments[1]), private=private)

    await ctx.update(await ctx.read(look))


async def bring_back(ctx: InteractionContext, arguments: list[str]) -> None:
    """Bring a character back, when that button on their sheet is pressed."""
    await ctx.play(lambda tx: injuries.bring_back(tx, lookup.find_by_tag(tx, arguments[0]).name))
