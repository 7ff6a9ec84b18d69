"""Read a JSON export as a stream of typed records."""

import codecs
import re
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import chain
from pathlib import Path
from typing import Any

import msgspec

from bot import limits, text
from bot.errors import Refusal
from bot.features.archive import zips
from bot.features.archive.export import JSON_FORMAT, JSON_VERSION
from bot.features.archive.importing import json_stream
from bot.store import upgrades
from bot.store.entry import Entry
from bot.store.record_types import RECORD_TYPES
from bot.store.records import BasePiece
from bot.text import encodings

_WAY_OUT = "Nothing was imported. Export it again with /game export format:JSON."
_NOT_OURS = "is not a fatebot JSON export"
_PATTERN = re.compile("Expected `str` matching regex '.*'")
_LISTS = ("entries", "state")
_MIB = 2**20
_RUN = 250


@dataclass(frozen=True)
class Limits:
    """How large a game may be. They keep a stranger's file from burdening other games."""

    unpacked: int = limits.IMPORT_BYTES
    entries: int = limits.IMPORT_ENTRIES
    pieces: int = 3_000
    entry_bytes: int = _MIB
    # For what one command may read at once: a roll's steps, or the entries near one.
    run_bytes: int = 11 * _MIB
    # Room for the most characters with the fullest sheets, and all else that a game can hold.
    state_letters: int = 6_250_000
    steps: int = 1_000
    stored: int = 2_048 * _MIB


FOR_PLAYERS = Limits()


class File:
    """A JSON export. It is refused at its first fault, however much of it follows."""

    def __init__(self, paths: Sequence[Path], encoding: str, most: Limits) -> None:
        self._paths, self._encoding, self._most = paths, encoding, most
        self.version = 0
        # An editor that sorts the fields puts the version last.
        for _ in self._items():
            if self.version:
                break

    def records(self, upgrader: upgrades.Upgrader) -> Iterator[BasePiece | Entry]:
        """Yield the entries and then the state, upgraded, while they keep to the limits."""
        most, state_letters, run_bytes = self._most, 0, 0
        run = deque([0] * _RUN)
        for item, value in self._list("entries"):
            with _reading(f"Log item {item}"):
                entry = RECORD_TYPES.convert_entry(upgrader.entry(value))
            # As we would write it, however the file spelt it.
            run.append(len(msgspec.json.encode(entry)))
            run_bytes += run[-1] - run.popleft()
            if run[-1] > most.entry_bytes:
                raise too_large(f"an entry of over {most.entry_bytes // _MIB} MiB")
            if run_bytes > most.run_bytes:
                raise too_large(f"over {most.run_bytes // _MIB} MiB in {_RUN} entries running")
            yield entry
        # An older format's state takes its ids from the entries.
        for item, value in self._list("state"):
            with _reading(f"State item {item}"):
                piece = RECORD_TYPES.convert_piece(upgrader.piece(value))
            state_letters += 0 if piece.bulky else len(msgspec.json.encode(piece).decode())
            if state_letters > most.state_letters:
                raise too_large(f"over {most.state_letters:,} letters of sheets and lists")
            yield piece

    def _list(self, wanted: str) -> Iterator[tuple[int, Any]]:
        has_begun = False
        for field, item, value in self._items():
            if field == wanted:
                has_begun = True
                yield item, value
            elif has_begun and wanted == "state":
                # The pass for the entries has checked the rest of the file.
                return

    def _items(self) -> Iterator[json_stream.Value]:
        """Yield the items of both lists, checking the file's own fields on the way."""
        seen: set[str] = set()
        for field, item, value in self._values():
            if not item:
                self._check_field(field, value, seen)
                seen.add(field)
            elif field == "state" and item > self._most.pieces:
                raise too_large(f"over {self._most.pieces:,} items of state")
            elif field == "entries" and item > self._most.entries:
                raise too_large(f"over {self._most.entries:,} entries")
            else:
                yield json_stream.Value(field, item, value)
        if not seen >= {"format", "version"}:
            raise _refusal("That file", _NOT_OURS)
        if missing := set(_LISTS) - seen:
            raise _refusal("That file", f"has no list called {min(missing)}")

    def _check_field(self, field: str, value: object, seen: set[str]) -> None:
        if field in seen:
            raise _refusal("That file", _NOT_OURS)
        if field == "version" and type(value) is int and value > 0:
            if value > JSON_VERSION:
                raise Refusal(
                    f"That export is format {value}, newer than this bot's {JSON_VERSION}. "
                    "Ask whoever hosts the bot to upgrade it."
                )
            self.version = value
        elif field in _LISTS:
            if value != []:
                raise _refusal("That file", f"has no list called {field}")
        elif "format" in seen and field != "version":
            raise _refusal("That file", f"has an unknown field, {_shown(field)}")
        elif (field, value) != ("format", JSON_FORMAT):
            raise _refusal("That file", _NOT_OURS)

    def _values(self) -> Iterator[json_stream.Value]:
        chunks = zips.unpack(self._paths, self._most.unpacked)
        decoded = _decoded(chunks, self._encoding)
        try:
            start = next(filter(str.strip, decoded), "")
            if not start.lstrip().startswith("{"):
                guess = encodings.describe_guess(self._encoding)
                raise Refusal(f"That file {_NOT_OURS}. {guess or _WAY_OUT}")
            yield from json_stream.values(map(str.encode, chain([start], decoded)))
        except json_stream.BadJson as bad:
            raise _refusal("That file", _shown(str(bad))) from None
        except UnicodeError:
            raise _refusal("That file", "is cut short, or in an encoding I can't read") from None


def too_large(what: str) -> Refusal:
    """Name a limit that a file has passed."""
    return Refusal(
        f"That game is too large: it has {what}, the limit. Nothing was imported. "
        "Whoever hosts the bot can load it with fatebot import."
    )


def impossible(fault: str) -> Refusal:
    """Refuse a game that nobody could have played."""
    return _refusal("That game", f"is impossible: {fault}")


def _decoded(chunks: Iterable[bytes], encoding: str) -> Iterator[str]:
    for index, chunk in enumerate(codecs.iterdecode(chunks, encoding)):
        # Old Windows tools end a file with Ctrl-Z.
        yield (chunk if index else chunk.lstrip("\ufeff")).rstrip("\x1a")


@contextmanager
def _reading(what: str) -> Iterator[None]:
    try:
        yield
    except msgspec.ValidationError as error:
        cause = _PATTERN.sub("Expected an id, or one line of text", str(error)[:500])
        raise _refusal(what, f"is not valid: {_shown(cause)}") from None
    except (LookupError, TypeError, ValueError, AttributeError):
        # Migrations work on plain JSON, and take its shape on trust.
        raise _refusal(what, "is not valid: a part of it is missing or of the wrong type") from None


def _shown(words: str) -> str:
    return text.clip(text.one_line(words.replace("`", "")), 200)


def _refusal(what: str, fault: str) -> Refusal:
    return Refusal(f"{what} {fault}. {_WAY_OUT}")
