"""Fetching a command's attachment."""

import discord

from bot import limits
from bot.errors import Refusal
from bot.ui.discord.responder import UNDELIVERED


async def download(file: discord.Attachment) -> bytes:
    """Fetch an attachment, or refuse one that is too large."""
    if file.size > limits.UPLOAD_BYTES:
        limit = limits.UPLOAD_BYTES // 2**20
        raise Refusal(f"{file.filename} is over {limit} MiB, the limit. Send a smaller file.")
    try:
        return await file.read()
    except UNDELIVERED:
        raise Refusal(f"Discord wouldn't give me {file.filename}. Attach it again.") from None
