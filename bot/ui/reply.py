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

_NOBODY = discord.AllowedMentions.none()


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
    embed: discord.Embed | None = None
    buttons: Sequence[Button] = ()
    private: bool = False
    pings: Sequence[str] = ()
    file: Path | None = None

    def to_send(self) -> dict[str, Any]:
        fields = self._common() | {"ephemeral": self.private}
        if self.embed:
            fields["embed"] = self.embed
        if self.buttons:
            fields["view"] = self._view()
        if self.file:
            fields["file"] = discord.File(self.file)
        return fields

    def to_edit(self) -> dict[str, Any]:
        view = self._view() if self.buttons else None
        fields = self._common() | {"embed": self.embed, "view": view}
        if self.file:
            fields["attachments"] = [discord.File(self.file)]
        return fields

    def _common(self) -> dict[str, Any]:
        if not self.pings:
            return {
                "content": text.clip(self.content, CONTENT) or None,
                "allowed_mentions": _NOBODY,
            }
        users = [discord.Object(int(user)) for user in self.pings]
        content = " ".join([*(f"<@{user}>" for user in self.pings), self.content])
        mentions = discord.AllowedMentions(everyone=False, roles=False, users=users)
        return {"content": text.clip(content.strip(), CONTENT), "allowed_mentions": mentions}

    def _view(self) -> discord.ui.View:
        view = discord.ui.View(timeout=None)
        for each in self.buttons:
            view.add_item(
                discord.ui.Button(
                    label=each.label, custom_id=each.id, style=each.style, disabled=each.disabled
                )
            )
        # discord.py keeps every live view in memory. Clicks are routed by id instead.
        view.stop()
        return view


def embed(title: str, body: str, colour: int = NEUTRAL, footer: str = "") -> discord.Embed:
    """`body` is Markdown. The title and the footer are plain text."""
    made = discord.Embed(
        title=text.clip(text.escape(title), TITLE),
        description=text.clip(body, DESCRIPTION),
        colour=colour,
    )
    return made.set_footer(text=footer) if footer else made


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
