"""Write a game as a journal, CSV or JSON, one entry at a time."""

import csv
import re
from collections.abc import Iterable, Iterator
from contextlib import closing
from dataclasses import dataclass
from datetime import UTC, datetime
from enum import StrEnum
from itertools import chain
from pathlib import Path
from sqlite3 import Connection
from typing import TextIO

import msgspec
from msgspec.structs import replace

from bot.archive import zip_parts
from bot.errors import Refusal
from bot.play.engine.piece_kinds import as_hidden, is_hidden, origin_of
from bot.play.kinds import KINDS
from bot.store import bulk, commits, games, log, schema, table_rows
from bot.store.entry import Audience, Change, Entry
from bot.store.pieces import Piece
from bot.store.pieces.fate import Character

JSON_FORMAT, JSON_VERSION = "fatebot", 4
# Where Excel splits on semicolons, text after one or after a line break can begin a cell too.
_FORMULA = re.compile(r"(^|;)(?=[ \t\r\"]*[=+\-@＝＋－＠])", re.MULTILINE)
_COLUMNS = "Entry", "On", "Time (UTC)", "Scene", "Kind", "Player", "Line", "Marks", "Link", "Text"


class Format(StrEnum):
    """What a game can be exported as."""

    MARKDOWN = "Markdown"
    HTML = "HTML"
    CSV = "CSV"
    JSON = "JSON"

    @property
    def suffix(self) -> str:
        """Return the ending of a file in this format."""
        return ".md" if self is Format.MARKDOWN else f".{self.lower()}"

    @property
    def is_journal(self) -> bool:
        """Return whether this format tells the story, and not the whole record."""
        return self in (Format.MARKDOWN, Format.HTML)


@dataclass(frozen=True)
class ExportRequest:
    """What to export. `name` heads a journal."""

    game: int
    form: Format
    audience: Audience
    name: str = ""


def write_parts(database: Path, request: ExportRequest, path: Path, limit: int) -> list[Path]:
    """Write it from a snapshot of its own, as files of at most `limit` bytes."""
    with (
        closing(schema.connect(database, writes=False)) as db,
        commits.transaction(db, writes=False),
    ):
        if not bulk.is_played(db, request.game):
            raise Refusal("The game was erased or replaced before I could export it.")
        write(db, request, path)
    return zip_parts.pack(path, limit)


def write(db: Connection, request: ExportRequest, path: Path) -> None:
    """Write it as one file."""
    audience = request.audience
    # Without the byte order mark, Excel guesses a legacy encoding.
    encoding = "utf-8-sig" if request.form is Format.CSV else "utf-8"
    with path.open("w", encoding=encoding, newline="") as out:
        if request.form.is_journal:
            _journal(db, request, audience, out)
        elif request.form is Format.CSV:
            _csv(out, log.everything(db, request.game, audience))
        else:
            _json(db, request.game, audience, out)


def utc_time(at: int) -> datetime:
    """Convert a stored time to UTC."""
    return datetime.fromtimestamp(at // 1000, UTC)


def _journal(db: Connection, request: ExportRequest, audience: Audience, out: TextIO) -> None:
    # Their libraries are large, and the bot's own process never needs them.
    from bot.archive.journal import html, markdown
    from bot.archive.journal.builder import book

    writer = html if request.form is Format.HTML else markdown
    writer.write(book(db, request.game, audience, request.name), out)


def _json(db: Connection, game: int, audience: Audience, out: TextIO) -> None:
    state: Iterable[Piece] = games.all_pieces(db, game)
    entries = log.everything(db, game, audience)
    if not audience.gm:
        censor = _Censor(db, game, audience)
        state, entries = censor.pieces(state), map(censor.entry, entries)
    state = chain(state, table_rows.exported(db, game))
    out.write(f'{{"format": "{JSON_FORMAT}", "version": {JSON_VERSION}')
    for name, records in (("state", state), ("entries", entries)):
        out.write(f',\n"{name}": [')
        for index, record in enumerate(records):
            out.write(",\n" if index else "\n")
            out.write(msgspec.json.encode(record).decode())
        out.write("\n]")
    out.write("}\n")


class _Censor:
    """Takes out of the state, and of each entry's changes, whatever an audience may not see."""

    def __init__(self, db: Connection, game: int, audience: Audience) -> None:
        self._db, self._game, self._audience = db, game, audience
        # A piece that was hidden late is whole in earlier entries, even if it is gone now.
        self._hidden_until: dict[str, int] = {}
        for entry in log.with_hidden_pieces(db, game):
            versions = (each for change in entry.changes for each in (change.before, change.after))
            for piece in filter(None, filter(is_hidden, versions)):
                keys = {**KINDS.pieces.of(piece).former_keys(piece), piece.key: entry.number}
                for key, until in keys.items():
                    self._hidden_until[key] = max(until, self._hidden_until.get(key, 0))

    def pieces(self, pieces: Iterable[Piece]) -> Iterator[Piece]:
        return filter(None, map(self._piece, pieces))

    def entry(self, entry: Entry) -> Entry:
        changes = []
        for each in entry.changes:
            hide = entry.number <= self._hidden_until.get(each.key, 0)
            before, after = self._piece(each.before, hide), self._piece(each.after, hide)
            changes += [Change(before, after)] if before or after else []
        return replace(entry, changes=tuple(changes))

    def _piece(self, piece: Piece | None, hide: bool = False) -> Piece | None:
        made = origin_of(piece)
        if piece is None or (
            made and not log.visible(self._db, self._game, [made], self._audience)
        ):
            return None
        if isinstance(piece, Character) and piece.owner.id == self._audience.user:
            return piece
        shown: Piece | None = KINDS.pieces.of(piece).for_players(
            as_hidden(piece) if hide else piece
        )
        return shown


def _csv(out: TextIO, entries: Iterable[Entry]) -> None:
    rows = csv.writer(out, quoting=csv.QUOTE_ALL)
    rows.writerow(_COLUMNS)
    for entry in entries:
        cells = (
            entry.number,
            "" if entry.root == entry.number else entry.root,
            f"{utc_time(entry.at):%Y-%m-%d %H:%M:%S}",
            entry.scene or "",
            entry.category,
            entry.author.name,
            entry.line,
            ", ".join(entry.marks),
            entry.place.link,
            entry.fact.prose,
        )
        rows.writerow(_FORMULA.sub(r"\1'", str(cell)) for cell in cells)
