"""Slash command options: fixed choices, autocomplete and attachments."""

import asyncio
import logging
import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from itertools import islice
from typing import Any, TypeVar
from weakref import WeakValueDictionary

import discord
from discord import app_commands

from bot import limits, text
from bot.discord_io.context import context_of
from bot.discord_io.responder import UNDELIVERED
from bot.engine import reply
from bot.engine.context import Replayed
from bot.engine.stories import Transaction
from bot.errors import Refusal

SECRET = "Show it only to you. GMs can find it in private history"
DIFFICULTY = "A ladder name or a number: Fair, +2"

# With these, Discord stops a text that is too long while it can still be shortened.
Name = app_commands.Range[str, None, limits.NAME]
Sentence = app_commands.Range[str, None, limits.TEXT]
# Its question mark is not counted.
Question = app_commands.Range[str, None, limits.TEXT + 1]
Prose = app_commands.Range[str, None, limits.PROSE]

# Names, or labels with the values that they fill in. Such a label has a bracket, colon or comma.
Suggestions = Iterable[str] | Mapping[str, str]
T = TypeVar("T")
_Offered = list[tuple[str, str]]
_Choices = list[app_commands.Choice[int | float | str]]
_logger = logging.getLogger(__name__)
_PATIENCE_SECONDS = 2
# A label that differs from its value has some other mark. So most rolls need no look-up.
_NO_LABEL = re.compile(r"[\w +-]*")


@dataclass
class _Typist:
    """One person's autocomplete. It is kept only while a keystroke of theirs is being answered."""

    latest: int = 0
    turn: asyncio.Lock = field(default_factory=asyncio.Lock)


_typists: WeakValueDictionary[int, _Typist] = WeakValueDictionary()


class OneOf(app_commands.Transformer):
    """Offers an enum's values. discord.py would offer its members' names."""

    def __init__(self, kind: type[StrEnum]) -> None:
        self._kind = kind

    @property
    def choices(self) -> list[app_commands.Choice[int | float | str]]:
        """Return a choice for each of the enum's values."""
        return [app_commands.Choice(name=each.value, value=each.value) for each in self._kind]

    async def transform(self, interaction: discord.Interaction, value: str, /) -> StrEnum:
        """Turn the chosen value into the enum's member."""
        return self._kind(value)


class SuggestGiven(app_commands.Transformer):
    """A text option with autocomplete, whose suggestions depend on the command's other options."""

    def __init__(
        self,
        suggest: Callable[[Transaction, app_commands.Namespace], Suggestions],
        longest: int | None = None,
    ) -> None:
        self._suggest, self._longest = suggest, longest

    @property
    def max_value(self) -> int | None:
        """Return the most characters that Discord lets anyone type."""
        return self._longest

    async def autocomplete(self, interaction: discord.Interaction, typed: Any, /) -> _Choices:  # noqa: ANN401
        """Return the suggestions that match what has been typed so far."""
        wanted = _plain(text.fold(text.one_line(typed[: reply.LABEL])))

        def match(offered: _Offered) -> _Choices:
            matches = (each for each in offered if wanted in _plain(text.searchable(each[0])))
            return [
                app_commands.Choice(name=text.label(label, reply.LABEL), value=value)
                for label, value in islice(matches, reply.OPTIONS)
            ]

        # One person's keystrokes are looked up in turn, and only the latest that is waiting.
        typist = _typists.setdefault(interaction.user.id, _Typist())
        typist.latest = interaction.id
        async with typist.turn:
            if typist.latest != interaction.id:
                return []
            return await self._look(interaction, match) or []

    async def transform(self, interaction: discord.Interaction, typed: str, /) -> str:
        """Return what was typed, or if a client has sent a suggestion's label, its value."""
        if _NO_LABEL.fullmatch(typed):
            return typed
        shown = text.one_line(typed)

        def find(offered: _Offered) -> str:
            if any(value == typed for _, value in offered):
                return typed
            values = {value for label, value in offered if text.label(label, reply.LABEL) == shown}
            return values.pop() if len(values) == 1 else typed

        return await self._look(interaction, find) or typed

    async def _look(
        self, interaction: discord.Interaction, use: Callable[[_Offered], T]
    ) -> T | None:
        """Run `use` on what is offered, off the event loop. Return None if that fails."""

        def look(tx: Transaction) -> T:
            found = self._suggest(tx, interaction.namespace)
            pairs = found.items() if isinstance(found, Mapping) else ((n, n) for n in found)
            # One value that is too long would make Discord refuse them all.
            return use(
                [each for each in islice(pairs, limits.SUGGESTIONS) if len(each[1]) <= reply.LABEL]
            )

        try:
            async with asyncio.timeout(_PATIENCE_SECONDS):
                return await context_of(interaction).read(look)
        except (Refusal, Replayed):
            return None
        except Exception:
            _logger.exception("Autocomplete failed")
            return None


class Suggest(SuggestGiven):
    """A text option with autocomplete, whose suggestions depend on the game alone."""

    def __init__(
        self, suggest: Callable[[Transaction], Suggestions], longest: int | None = None
    ) -> None:
        super().__init__(lambda tx, _: suggest(tx), longest)


def _plain(words: str) -> str:
    """Drop the spaces round a plus sign, which people type either way."""
    return "+".join(part.strip() for part in words.split("+"))


async def download(file: discord.Attachment) -> bytes:
    """Fetch an attachment, or refuse one that is too large."""
    if file.size > limits.UPLOAD_BYTES:
        limit = limits.UPLOAD_BYTES // 2**20
        raise Refusal(f"{file.filename} is over {limit} MiB, the limit. Send a smaller file.")
    try:
        return await file.read()
    except UNDELIVERED:
        raise Refusal(f"Discord wouldn't give me {file.filename}. Attach it again.") from None
