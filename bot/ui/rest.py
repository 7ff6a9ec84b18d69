"""Sends a Reply as JSON, through the layer of discord.py that retries and waits out rate limits.

Its public calls build a View for every reply, keep it in memory, and parse Discord's echo into a
Message. Only the message's id is wanted, and skipping the rest makes each roll much cheaper. This
is the one module that uses that layer, and the reason why discord.py's minor version is pinned.
"""

import io
import json
from typing import Any

import discord
from discord.http import MultipartParameters
from discord.webhook.async_ import async_context

from bot.ui.reply import Reply

_NEW_MESSAGE = discord.InteractionResponseType.channel_message.value
_UPDATE = discord.InteractionResponseType.message_update.value


async def respond(interaction: discord.Interaction, reply: Reply, *, update: bool) -> int | None:
    """The first response: a new message, or an update of the one that was clicked."""
    body = {"type": _UPDATE if update else _NEW_MESSAGE, "data": reply.payload(new=not update)}
    answer = await async_context.get().create_interaction_response(
        interaction.id, interaction.token, session=interaction._session, params=_parts(body, reply)
    )
    message = answer["interaction"].get("response_message_id")
    return int(message) if message else None


async def edit_response(interaction: discord.Interaction, reply: Reply) -> int:
    message = await async_context.get().edit_original_interaction_response(
        interaction.application_id,
        interaction.token,
        session=interaction._session,
        **_parts(reply.payload(new=False), reply)._asdict(),
    )
    return int(message["id"])


async def follow_up(interaction: discord.Interaction, reply: Reply) -> int:
    message = await async_context.get().execute_webhook(
        interaction.application_id,
        interaction.token,
        session=interaction._session,
        wait=True,
        with_components=True,
        **_parts(reply.payload(new=True), reply)._asdict(),
    )
    assert message
    return int(message["id"])


async def edit_message(client: discord.Client, channel: str, message: str, reply: Reply) -> None:
    await client.http.edit_message(channel, message, params=_parts(reply.payload(new=False), reply))


def _parts(body: dict[str, Any], reply: Reply) -> MultipartParameters:
    if reply.file is None:
        return MultipartParameters(body, None, None)
    file = discord.File(io.BytesIO(reply.file.read_bytes()), reply.file.name)
    upload = {
        "value": file.fp,
        "filename": file.filename,
        "content_type": "application/octet-stream",
    }
    form: list[dict[str, Any]] = [
        {"name": "payload_json", "value": json.dumps(body)},
        {"name": "files[0]", **upload},
    ]
    return MultipartParameters(None, form, [file])
