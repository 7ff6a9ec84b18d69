"""A message, before it is sent."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import discord

from bot import text
from bot.play.engine.forms import Option

# Discord's limits.
CONTENT, TITLE, DESCRIPTION, BUTTON, LABEL, OPTIONS = 2000, 256, 4096, 80, 100, 25
FIELD, FOOTER, FORM_LABEL = 1024, 2048, 45

# Colour only ever repeats what the title says.
GOOD, BAD, MIXED, NEUTRAL = 0x3BA55D, 0xED4245, 0xF0B232, 0x5865F2


@dataclass(frozen=True)
class Button:
    """A button. Its id holds all that a click needs, so it works after any restart."""

    label: str
    id: str
    style: discord.ButtonStyle = discord.ButtonStyle.secondary
    disabled: bool = False


@dataclass(frozen=True)
class Menu:
    """A drop-down list, routed by its id as a button is."""

    label: str
    id: str
    options: Sequence[Option]
    several: bool = False


@dataclass(frozen=True)
class Reply:
    """A message. Only the users in `pings` can be notified, whatever the text says."""

    content: str = ""
    embed: discord.Embed | None = None
    buttons: Sequence[Button | Menu] = ()
    private: bool = False
    pings: Sequence[str] = ()
    file: Path | None = None
    # Sent along with `file`.
    more_files: Sequence[Path] = ()

    def as_new(self) -> dict[str, Any]:
        """Return the arguments of discord.py's calls that send a message."""
        parts = self._shared()
        if self.buttons:
            parts["view"] = self._view()
        return parts | {"files": self._files()} if self.file else parts

    def as_edit(self) -> dict[str, Any]:
        """Return the arguments of the calls that edit a message, leaving nothing of the old one."""
        parts = self._shared() | {"view": self._view() if self.buttons else None}
        return parts | {"attachments": self._files()} if self.file else parts

    def _files(self) -> list[discord.File]:
        return [discord.File(each) for each in (self.file, *self.more_files) if each]

    def _shared(self) -> dict[str, Any]:
        content = " ".join([*(f"<@{user}>" for user in self.pings), self.content])
        users = [discord.Object(user) for user in self.pings]
        return {
            "content": text.clip(content.strip(), CONTENT),
            "embeds": [] if self.embed is None else [self.embed],
            "allowed_mentions": discord.AllowedMentions(
                everyone=False, users=users, roles=False, replied_user=False
            ),
        }

    def _view(self) -> discord.ui.View:
        view = discord.ui.View(timeout=None)
        for each in self.buttons:
            if isinstance(each, Menu):
                options, label = select_options(each.options), text.label(each.label, LABEL)
                view.add_item(
                    discord.ui.Select(
                        custom_id=each.id,
                        placeholder=label,
                        options=options,
                        max_values=len(options) if each.several else 1,
                    )
                )
            else:
                label = text.label(each.label, BUTTON)
                view.add_item(
                    discord.ui.Button(
                        label=label, custom_id=each.id, style=each.style, disabled=each.disabled
                    )
                )
        # Clicks are routed by id. discord.py keeps a view in memory unless it has stopped.
        view.stop()
        return view


def select_options(options: Sequence[Option], chosen: str = "") -> list[discord.SelectOption]:
    """Convert as many options as Discord allows, cut to its lengths."""
    return [
        discord.SelectOption(
            value=value,
            label=text.label(label, LABEL),
            description=text.label(about, LABEL) or None,
            default=value == chosen,
        )
        for value, label, about in options[:OPTIONS]
    ]


def embed(title: str, body: str, colour: int = NEUTRAL, footer: str = "") -> discord.Embed:
    """Build an embed. `body` is Markdown. The title and the footer are plain text."""
    made = discord.Embed(
        title=text.title(title, TITLE),
        description=text.clip(body, DESCRIPTION) or None,
        colour=colour,
    )
    return made.set_footer(text=text.label(footer, FOOTER)) if footer else made


def notice(plain: str) -> Reply:
    """Make a private message of plain text."""
    return Reply(text.escape(plain), private=True)


def fitting(blocks: Iterable[str], gap: int, room: int = DESCRIPTION) -> list[str]:
    """Return as many blocks as fit, from the first, and always at least one if there are any."""
    taken: list[str] = []
    for block in blocks:
        room -= len(block) + gap
        if room < 0 and taken:
            break
        taken.append(block)
    return taken


def ago(at: int) -> str:
    """Write a time that Discord shows as "3 days ago"."""
    return f"<t:{at // 1000}:R>"
