"""Slash command options: fixed choices, and autocomplete."""

import asyncio
import logging
from collections.abc import Callable, Coroutine, Iterable, Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from itertools import islice
from typing import Any, TypeVar
from weakref import WeakKeyDictionary, WeakValueDictionary

import discord
from discord import app_commands

from bot import limits, text
from bot.errors import Refusal
from bot.play.engine.context import Replayed
from bot.play.engine.stories import Transaction
from bot.ui.discord import reply
from bot.ui.discord.context import context_of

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
_Choices = list[app_commands.Choice[str]]
_Complete = Callable[[discord.Interaction, str], Coroutine[Any, Any, _Choices]]
_logger = logging.getLogger(__name__)
_PATIENCE_SECONDS = 2
_suggesters: "WeakKeyDictionary[object, Suggester]" = WeakKeyDictionary()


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


@dataclass(frozen=True)
class Suggester:
    """What one option offers."""

    suggest: Callable[[Transaction, app_commands.Namespace], Suggestions]

    async def choices(self, interaction: discord.Interaction, typed: str) -> _Choices:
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

    async def value_for(self, interaction: discord.Interaction, typed: str) -> str:
        """Return the value of the one choice that is shown as `typed`, or else `typed` itself."""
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
            found = self.suggest(tx, interaction.namespace)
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


def _plain(words: str) -> str:
    """Drop the spaces round a plus sign, which people type either way."""
    return "+".join(each.strip() for each in words.split("+"))


def complete(suggest: Callable[[Transaction], Suggestions]) -> _Complete:
    """Make an option's autocomplete. Its labels then work as input too."""
    return complete_given(lambda tx, _: suggest(tx))


def complete_given(
    suggest: Callable[[Transaction, app_commands.Namespace], Suggestions],
) -> _Complete:
    """Make an autocomplete whose suggestions depend on the command's other options."""
    suggester = Suggester(suggest)

    # discord.py takes only a plain function here.
    async def callback(interaction: discord.Interaction, typed: str) -> _Choices:
        return await suggester.choices(interaction, typed)

    _suggesters[callback] = suggester
    return callback


def suggester_of(callback: object) -> Suggester | None:
    """Return what is behind a callback that `complete` made."""
    return _suggesters.get(callback)
