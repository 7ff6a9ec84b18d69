"""Write a game as a journal, CSV or JSON, one entry at a time."""

import csv
import re
from collections.abc import Iterable, Iterator
from contextlib import closing
from dataclasses import dataclass
from enum import StrEnum
from itertools import chain
from pathlib import Path
from sqlite3 import Connection
from typing import TextIO

import msgspec
from msgspec.structs import replace

from bot.engine.piece_kinds import as_hidden, is_hidden, origin_of
from bot.engine.stories import Registry
from bot.errors import Refusal
from bot.features.archive import zips
from bot.features.tables import table_rows
from bot.store import bulk, commits, games, log, schema
from bot.store.entry import Audience, Change, Entry
from bot.store.records import BasePiece
from bot.store.values import utc_time

JSON_FORMAT, JSON_VERSION = "fatebot", 5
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

    kinds: Registry
    game: int
    form: Format
    audience: Audience
    name: str = ""


def write_to_fit(database: Path, request: ExportRequest, path: Path, limit: int) -> Path:
    """Write it from a snapshot of its own, and zip it if it is over `limit` bytes."""
    with (
        closing(schema.connect(database, writes=False)) as db,
        commits.transaction(db, writes=False),
    ):
        if not bulk.is_played(db, request.game):
            raise Refusal("The game was erased or replaced before I could export it.")
        write(db, request, path)
    return path if path.stat().st_size <= limit else zips.pack(path)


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
            _json(db, request, out)


def _journal(db: Connection, request: ExportRequest, audience: Audience, out: TextIO) -> None:
    # Their libraries are large, and the bot's own process never needs them.
    from bot.features.archive.journal import html, markdown
    from bot.features.archive.journal.builder import book

    writer = html if request.form is Format.HTML else markdown
    writer.write(book(db, request.kinds, request.game, audience, request.name), out)


def _json(db: Connection, request: ExportRequest, out: TextIO) -> None:
    game, audience = request.game, request.audience
    state: Iterable[BasePiece] = games.all_pieces(db, game)
    entries = log.everything(db, game, audience)
    if not audience.gm:
        censor = _Censor(db, request)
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

    def __init__(self, db: Connection, request: ExportRequest) -> None:
        self._db, self._request = db, request
        # A piece that was hidden late is whole in earlier entries, even if it is gone now.
        self._hidden_until = {
            change.key: entry.number
            for entry in log.with_hidden_pieces(db, request.game)
            for change in entry.changes
            if is_hidden(change.before) or is_hidden(change.after)
        }

    def pieces(self, pieces: Iterable[BasePiece]) -> Iterator[BasePiece]:
        return filter(None, map(self._piece, pieces))

    def entry(self, entry: Entry) -> Entry:
        changes = []
        for change in entry.changes:
            hide = entry.number <= self._hidden_until.get(change.key, 0)
            before, after = self._piece(change.before, hide), self._piece(change.after, hide)
            changes += [Change(before, after)] if before or after else []
        return replace(entry, changes=tuple(changes))

    def _piece(self, piece: BasePiece | None, hide: bool = False) -> BasePiece | None:
        made, request = origin_of(piece), self._request
        if piece is None or (
            made and not log.visible(self._db, request.game, [made], request.audience)
        ):
            return None
        shown_to = request.kinds.pieces[type(piece)].shown_to
        shown: BasePiece = shown_to(as_hidden(piece) if hide else piece, request.audience.user)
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
