"""A message, before it is sent."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import IntEnum
from pathlib import Path
from typing import Literal

from bot import text
from bot.engine.forms import Option
from bot.store.entry import Entry

# Discord's limits.
CONTENT, TITLE, DESCRIPTION, BUTTON, LABEL, OPTIONS = 2000, 256, 4096, 80, 100, 25
FIELD, FOOTER, FORM_LABEL = 1024, 2048, 45

# Colour only ever repeats what the title says.
GOOD, BAD, MIXED, NEUTRAL = 0x3BA55D, 0xED4245, 0xF0B232, 0x5865F2


class ButtonStyle(IntEnum):
    """How a button looks. The numbers are Discord's."""

    PRIMARY = 1
    PLAIN = 2
    DANGER = 4


@dataclass(frozen=True)
class Button:
    """A button. Its id holds all that a click needs, so it works after any restart."""

    label: str
    id: str
    style: ButtonStyle = ButtonStyle.PLAIN
    disabled: bool = False


@dataclass(frozen=True)
class Menu:
    """A drop-down list, routed by its id as a button is."""

    label: str
    id: str
    options: Sequence[Option]
    several: bool = False
    # Has Discord list the server's people and roles, or its channels, in place of `options`.
    lists: Literal["people", "channels", None] = None


@dataclass(frozen=True)
class Embed:
    """The boxed part of a message. `body` and the fields are Markdown, and the rest plain text."""

    title: str
    body: str
    colour: int = NEUTRAL
    footer: str = ""
    # A small line above the title.
    subject: str = ""
    # Each has a heading and a text.
    fields: Sequence[tuple[str, str]] = ()
    # A time to show beside the footer, in milliseconds.
    at: int | None = None


@dataclass(frozen=True)
class Reply:
    """A message. Only the users in `pings` can be notified, whatever the text says."""

    content: str = ""
    embed: Embed | None = None
    buttons: Sequence[Button | Menu] = ()
    private: bool = False
    pings: Sequence[str] = ()
    file: Path | None = None
    more_embeds: Sequence[Embed] = ()


@dataclass(frozen=True)
class CardBody:
    """What a kind of story puts on its card.

    From the top: `subject`, the headline, `top`, `prompt`, whom the story waits for, and `record`.
    """

    colour: int = NEUTRAL
    # Markdown, as is `prompt`.
    top: str = ""
    prompt: str = ""
    # What was asked or tried, as plain text.
    subject: str = ""
    # The entries to quote in small print, which may be none. With None, all are shown full size.
    record: Sequence[Entry] | None = None
    # Buttons that are no moves of the story, since they write nothing to it.
    buttons: Sequence[Button] = ()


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


def in_rows(names: Sequence[str], room: int = 1_900) -> list[str]:
    """Join names with commas, in as many rows as it takes for each to fit."""
    rows = []
    while names:
        row = fitting(names, 2, room)
        rows.append(", ".join(row))
        names = names[len(row) :]
    return rows


def ago(at: int) -> str:
    """Write a time that Discord shows as "3 days ago"."""
    return f"<t:{at // 1000}:R>"
