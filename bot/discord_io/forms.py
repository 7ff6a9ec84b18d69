"""Forms as Discord's modals, and what comes back from them."""

from collections.abc import Iterable, Mapping
from typing import Any

import discord

from bot import limits, text
from bot.discord_io import messages
from bot.engine import reply
from bot.engine.forms import Field, Form


def modal(form: Form, custom_id: str) -> discord.ui.Modal:
    """Build a form. Its submission is routed by id, so that a form left open outlives a restart."""
    made = discord.ui.Modal(title=text.label(form.title, reply.FORM_LABEL), custom_id=custom_id)
    for field in form.fields:
        label = text.label(field.label, reply.FORM_LABEL)
        hint = text.label(field.hint, reply.LABEL) or None
        made.add_item(discord.ui.Label(text=label, description=hint, component=_input(field)))
    made.stop()
    return made


def submitted(data: Mapping[str, Any]) -> dict[str, str]:
    """Return each field's text or chosen option."""
    parts = [label["component"] for label in data["components"] if "component" in label]
    return {p["custom_id"]: p.get("value") or ",".join(p.get("values") or ()) for p in parts}


def hand_back(typed: Iterable[str]) -> str:
    """Quote what was typed, to follow a refusal. A form closes when it is sent."""
    wrote = " / ".join(filter(None, map(text.one_line, typed)))
    return wrote and f" You wrote: {wrote}"


def _input(field: Field) -> discord.ui.Item[Any]:
    if field.checkboxes:
        ticked = field.default.split(",")
        boxes = [
            discord.CheckboxGroupOption(
                value=value, label=label, description=about, default=value in ticked
            )
            for value, label, about in field.options
        ]
        return discord.ui.CheckboxGroup(
            custom_id=field.id, options=boxes, required=False, min_values=0, max_values=len(boxes)
        )
    if field.options:
        options = messages.select_options(field.options, field.default)
        # An optional menu can be left empty only if its minimum is 0.
        return discord.ui.Select(
            custom_id=field.id,
            options=options,
            required=field.required,
            min_values=int(field.required),
        )
    long = field.limit > limits.NAME
    return discord.ui.TextInput(
        custom_id=field.id,
        default=text.clip(field.default, field.limit) or None,
        required=field.required,
        max_length=field.limit,
        style=discord.TextStyle.paragraph if long else discord.TextStyle.short,
    )
