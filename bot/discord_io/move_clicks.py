"""Answers a story's buttons, menus and forms, whatever its kind."""

from contextlib import suppress

import discord

from bot.discord_io import forms
from bot.discord_io.context import InteractionContext
from bot.discord_io.responder import UNDELIVERED
from bot.engine import ids, presses, reply
from bot.engine.forms import LEAVES_THREAD, Answers, Form
from bot.engine.presses import Press, Stale
from bot.engine.stories import CHOICE, NeedsForm, Story, Transaction
from bot.errors import Refusal


class _Ask(Exception):
    """Ends a transaction that found a form to open instead."""

    def __init__(self, form: Form, custom_id: str) -> None:
        self.form, self.custom_id = form, custom_id


async def answer(ctx: InteractionContext, arguments: list[str]) -> None:
    """Act on a story's button, menu or form."""
    press = ids.to_press(arguments)
    is_form = ctx.interaction.type is discord.InteractionType.modal_submit
    answers = forms.submitted(ctx.data) if is_form else {}
    if choice := ",".join(ctx.data.get("values", ())) or press.choice:
        answers[CHOICE] = choice
    typed = forms.hand_back(words for field, words in answers.items() if field.startswith("text"))
    try:
        await ctx.play_click(lambda tx: _act(tx, press, answers, is_form), press.root)
    except _Ask as ask:
        await ctx.open_form(ask.form, ask.custom_id)
    except Stale as stale:
        if not await ctx.redraw(stale.story):
            with suppress(*UNDELIVERED):
                await ctx.send(ctx.card(stale.story, private=True))
        moved_on = f"#{press.root} had already moved on, so that changed nothing."
        await ctx.send(reply.notice(f"{moved_on} It now shows where things stand.{typed}"))
    except Refusal as refusal:
        raise Refusal(f"{refusal}{typed}") from None


def _act(tx: Transaction, press: Press, answers: Answers, is_form: bool) -> Story:
    picked = answers[CHOICE].split(",") if CHOICE in answers and not press.choice else []
    story, move = presses.claim(tx, press, picked)
    verb = move.verb
    if is_form or verb.form is None:
        return verb.act(tx, story, answers)
    why = ""
    if verb.form_if_needed:
        try:
            return verb.act(tx, story, answers)
        except NeedsForm as needed:
            why = str(needed)
    form = verb.form(tx, story, answers)
    if why:
        form = form.with_warning(why)
    if story.audience.reaches_beyond(tx.channel_audience):
        form = form.with_warning(LEAVES_THREAD)
    raise _Ask(Form(f"{form.title} (#{press.root})", form.fields), ids.for_move(story, move))
