"""The options that name a character, the buttons on sheets and counters, and the sheet's form."""

from typing import Annotated

from bot.discord_io import forms
from bot.discord_io.context import InteractionContext
from bot.discord_io.options import Suggest
from bot.engine import ids, reply
from bot.engine.forms import Form
from bot.engine.reply import Embed, Reply
from bot.engine.stories import Story, Transaction
from bot.errors import Refusal
from bot.features.characters import cards, counters, edit_form, lookup
from bot.features.characters.records import Character

OwnCharacter = Annotated[str, Suggest(lookup.controlled_names)]
AnyCharacter = Annotated[str, Suggest(lookup.character_names)]
_HANDED_BACK = 4_000


async def edit(ctx: InteractionContext, name: str | None) -> None:
    """Open the form, for /character edit."""
    await _open(ctx, *await ctx.read(lambda tx: edit_form.form_for(tx, name)))


async def press_edit(ctx: InteractionContext, arguments: list[str]) -> None:
    """Open the form, when a sheet's Edit button is pressed."""

    def look(tx: Transaction) -> tuple[Form, list[int]]:
        sheet = lookup.by_id(tx, arguments[0], Character)
        return edit_form.form_of(tx, lookup.require_control(tx, sheet))

    await _open(ctx, *await ctx.read(look))


async def _open(ctx: InteractionContext, form: Form, arguments: list[int]) -> None:
    await ctx.open_form(form, ids.make("character_save", *arguments))


async def submit(ctx: InteractionContext, arguments: list[str]) -> None:
    """Save the form. A form closes when it is sent, so a refusal hands back all that was in it."""
    answers = forms.submitted(ctx.data)

    def save(tx: Transaction) -> Story:
        if not arguments:
            return edit_form.create(tx, answers)
        return edit_form.change(tx, int(arguments[0]), int(arguments[1]), answers)

    try:
        await ctx.play(save)
    except Refusal as refusal:
        await ctx.send(reply.notice(str(refusal)))
        typed = {"sheet": edit_form.typed_in(answers), "notes": answers.get("notes", "")}
        for part, words in typed.items():
            words = words.replace("```", "`\u200b`\u200b`")
            for start in range(0, len(words), _HANDED_BACK):
                body = f"```\n{words[start : start + _HANDED_BACK]}\n```"
                await ctx.send(Reply("", Embed(f"Your {part}", body), private=True))


async def turn_page(ctx: InteractionContext, arguments: list[str]) -> None:
    """Show another page of a sheet, which may have been hidden since its message was posted."""
    clicked = ctx.interaction.message
    private = bool(clicked and clicked.flags.ephemeral)

    def look(tx: Transaction) -> Reply:
        sheet = lookup.by_id(tx, arguments[0], Character)
        return cards.sheet_page(tx, sheet, int(arguments[1]), private=private)

    await ctx.update(await ctx.read(look))


async def count(ctx: InteractionContext, arguments: list[str]) -> None:
    """Count up or down, and show the result on the same message if its readers may see it."""
    played = await ctx.session.play(ctx.call, lambda tx: counters.step(tx, *arguments))
    clicked = ctx.interaction.message
    assert clicked
    if not played.public and not clicked.flags.ephemeral:
        await ctx.send(ctx.card(played.story, private=True))
        return
    await ctx.update(ctx.card(played.story))
    if not clicked.flags.ephemeral:
        ctx.session.save_message_id(played, clicked.id)
