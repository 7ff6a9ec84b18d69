"""A message, before it is sent."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import discord

from bot import text

# Discord's limits.
CONTENT, TITLE, DESCRIPTION, LABEL, OPTIONS = 2000, 256, 4096, 100, 25

# Colour only ever repeats what the title says.
GOOD, BAD, MIXED, NEUTRAL = 0x3BA55D, 0xED4245, 0xF0B232, 0x5865F2

_ROW, _BUTTON = discord.ComponentType.action_row.value, discord.ComponentType.button.value
_ROW_WIDTH = 5
_EPHEMERAL = discord.MessageFlags.ephemeral.flag

Embed = dict[str, Any]


@dataclass(frozen=True)
class Button:
    """Its id holds all that a click needs, so it works after any restart."""

    label: str
    id: str
    style: discord.ButtonStyle = discord.ButtonStyle.secondary
    disabled: bool = False


@dataclass(frozen=True)
class Reply:
    """Only the users in `pings` can be notified, whatever the text says."""

    content: str = ""
    embed: Embed | None = None
    buttons: Sequence[Button] = ()
    private: bool = False
    pings: Sequence[str] = ()
    file: Path | None = None

    def payload(self, *, new: bool) -> dict[str, Any]:
        """Every field is given, so that an edit leaves nothing of the old message."""
        content = " ".join([*(f"<@{user}>" for user in self.pings), self.content])
        buttons = [
            {
                "type": _BUTTON,
                "style": each.style.value,
                "label": each.label,
                "custom_id": each.id,
                "disabled": each.disabled,
            }
            for each in self.buttons
        ]
        rows = (buttons[start : start + _ROW_WIDTH] for start in range(0, len(buttons), _ROW_WIDTH))
        fields: dict[str, Any] = {
            "content": text.clip(content.strip(), CONTENT),
            "embeds": [self.embed] if self.embed else [],
            "components": [{"type": _ROW, "components": row} for row in rows],
            "allowed_mentions": {"parse": [], "users": list(self.pings)},
        }
        if self.file:
            fields["attachments"] = [{"id": 0, "filename": self.file.name}]
        if new and self.private:
            fields["flags"] = _EPHEMERAL
        return fields


def embed(title: str, body: str, colour: int = NEUTRAL, footer: str = "") -> Embed:
    """`body` is Markdown. The title and the footer are plain text."""
    made: Embed = {
        "title": text.clip(text.escape(title), TITLE),
        "description": text.clip(body, DESCRIPTION),
        "color": colour,
    }
    return made | {"footer": {"text": footer}} if footer else made


def notice(plain: str) -> Reply:
    return Reply(text.escape(plain), private=True)


def fitting(blocks: Iterable[str], gap: int, room: int = DESCRIPTION) -> list[str]:
    """As many blocks as fit, from the first. Never none, unless there are none."""
    taken: list[str] = []
    for block in blocks:
        room -= len(block) + gap
        if room < 0 and taken:
            break
        taken.append(block)
    return taken


def ago(at: int) -> str:
    return f"<t:{at // 1000}:R>"
