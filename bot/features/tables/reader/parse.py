"""From bytes to options: pick the reader, join tables that run on, and check each one."""

import re
from collections import Counter
from dataclasses import replace

from bot import limits, text
from bot.errors import Refusal
from bot.features.tables.reader import (
    cells,
    delimited,
    exports,
    faces,
    formats,
    headers,
    hidden,
    pages,
)
from bot.features.tables.reader.drafts import Block, Draft, Line
from bot.features.tables.reader.fitting import fit
from bot.features.tables.reader.results import Option, Upload
from bot.rules.table import LONGEST_ROW, Row, Table
from bot.text import encodings

_BREAKS = re.compile("\r\n|[\r\x0b\x0c\x85\u2028\u2029]")
_HEADING = re.compile(r"^(?:#{1,6} |```)", re.MULTILINE)
_LONE_HEADER = re.compile(r"[^,;|\t]{1,50}(?=[,;|\t])")
_MOST_TABLES = 100
# Other ways to take a table are offered only while the whole stays quick to check and to keep.
_MOST_ROWS = 4 * limits.TABLE_ROWS
_MOST_BYTES = limits.UPLOAD_BYTES + 2**20


def read(data: bytes, name: str, filename: str) -> Upload:
    """The package's `read`."""
    source, remark = encodings.decode(data)
    blocks = _blocks(source, name, filename)
    if not blocks:
        raise Refusal("That file has no rows. Put one entry on each line.")
    if len(blocks) > _MOST_TABLES:
        raise Refusal(f"That file has over {_MOST_TABLES} tables or lists, the limit. Split it.")
    wholes: list[Block] = []
    if len(blocks) == 1 and blocks[0].pieces:
        wholes, blocks = blocks, blocks[0].pieces[:_MOST_TABLES]
    # Tables with dice come before a page's other lists.
    blocks = sorted(blocks, key=lambda block: not (block.first.numbered or block.first.dice))
    checker, faults = _Checker(), []
    options: list[Option] = []
    for whole, block in [*((True, b) for b in wholes), *((False, b) for b in blocks)]:
        _add_hidden(block)
        try:
            first, *others = checker.options(block)
        except Refusal as fault:
            title = _title(block) if len(blocks) > 1 else ""
            faults.append(f"{title}: {fault}" if title else str(fault))
        else:
            first = replace(first, title="All together") if whole else first
            options += [replace(first, one_of_all=not whole and len(blocks) > 1), *others]
    if not options:
        raise Refusal(faults[0])
    return Upload(_told_apart(options), tuple(faults), remark)


def _told_apart(options: list[Option]) -> tuple[Option, ...]:
    """Give each of several options a title of its own, from what it assumes or else by number."""
    shared, seen, found = Counter(option.title for option in options), Counter[str](), []
    for option in options:
        title = option.title
        if shared[title] > 1 and not option.one_of_all:
            title = text.clip(": ".join(filter(None, [title, option.doubt])), limits.NAME - 5)
        seen[title] += 1
        count = seen[title]
        found.append(replace(option, title=f"{title} {count}" if title and count > 1 else title))
    return tuple(found)


def _blocks(source: str, name: str, filename: str) -> list[Block]:
    if formats.is_json(source) or formats.ending(filename) == "json":
        return exports.read(source)
    source = _BREAKS.sub("\n", source).replace("│", "|")
    formats.check_size(source)
    formats.check_marks(source)
    dice, source = formats.front_matter(source)
    formats.refuse_foreign(source, filename)
    blocks = _joined(_in_text(source, name, filename))
    if len(blocks) == 1:
        blocks[0].first.dice = blocks[0].first.dice or dice
    return blocks


def _in_text(source: str, name: str, filename: str) -> list[Block]:
    bare = source.strip()
    if "\n" not in bare and (cell := _LONE_HEADER.match(bare)) and _heads_numbers(cell[0]):
        return []
    spreadsheet = formats.ending(filename) in ("csv", "tsv")
    # A quoted cell may hold lines that look like Markdown, so columns are tried on the whole first.
    if not formats.has_pipe_table(source) and (spreadsheet or len(_HEADING.findall(source)) < 2):
        if blocks := delimited.numbered(source):
            return blocks
        if not _HEADING.search(source) and (block := delimited.without_faces(source, spreadsheet)):
            return [block]
    stem = re.sub("[-_]", " ", filename.rpartition(".")[0])
    return pages.read(source, [headers.word(each) for each in (name, stem) if each], spreadsheet)


def _heads_numbers(cell: str) -> bool:
    return headers.only_dice(cell) or headers.word(cell) in headers.WEIGHTS | {"roll", "range"}


def _joined(blocks: list[Block]) -> list[Block]:
    """A long table often goes on after a heading or a repeated header."""
    joined: list[Block] = []
    for block in blocks:
        if not joined or not _runs_on(joined[-1], block):
            joined.append(block)
            continue
        draft, more = joined[-1].first, block.first
        draft.lines += more.lines
        draft.skipped += more.skipped
        draft.doubt = draft.doubt or more.doubt
        if not draft.dice and block.title != joined[-1].title:
            draft.doubt = draft.doubt or "The parts are one table, as their numbers run on"
    return joined


def _runs_on(before: Block, after: Block) -> bool:
    a, b = before.first, after.first
    if len(before.drafts) + len(after.drafts) > 2 or not (a.lines and b.lines):
        return False
    end, start = faces.ends(a.lines[-1].faces), faces.ends(b.lines[0].faces, first=True)
    return bool(end and start and start[0] > end[1] and b.dice in ("", a.dice))


def _add_hidden(block: Block) -> None:
    first = block.first
    if not first.lines or first.plain or first.fault or len(first.lines) > limits.TABLE_ROWS:
        return
    if other := (hidden.more_rows if first.numbered else hidden.odds)(first.lines):
        other.skipped, other.dice = first.skipped, first.dice
        first.doubt = first.doubt or "The numbers inside the rows are only text"
        block.drafts.append(other)
        block.fallback = other


def _title(block: Block) -> str:
    words = cells.plain(block.title[: 3 * limits.NAME]).strip("#[]:,; ")
    return text.clip(headers.without_dice(words), limits.NAME)


class _Checker:
    """Turns blocks into options, tidying each text only once."""

    def __init__(self) -> None:
        self._tidy: dict[str, str] = {}
        self._rows = self._bytes = 0

    def options(self, block: Block) -> list[Option]:
        try:
            found = self._of(block, block.first)
        except Refusal as fault:
            if not block.fallback:
                raise
            try:
                return self._of(block, block.fallback)
            except Refusal:
                raise fault from None
        for draft in block.drafts[1:]:
            try:
                found += self._of(block, draft)
            except Refusal:
                continue
        # Two ways to take a table may come to the same thing.
        distinct: dict[Table, Option] = {}
        for option in found:
            distinct.setdefault(option.table, option)
        return list(distinct.values())

    def _of(self, block: Block, draft: Draft) -> list[Option]:
        if self._rows > _MOST_ROWS or self._bytes > _MOST_BYTES:
            raise Refusal("The file is too long to offer this too. Upload it by itself.")
        fits = fit(draft)
        tidy = {line.text: self._text(line, draft.plain) for line in draft.lines}
        passed = [
            text.clip(cells.plain(each[:300]).strip("#,; "), 40) for each in draft.skipped[:20]
        ]
        options = []
        for table, doubt in fits:
            rows = tuple(Row(low, high, tidy[words]) for low, high, words in table.rows)
            self._rows += len(rows)
            size = sum(len(row.text.encode()) for row in rows)
            self._bytes += size
            doubts = text.one_line(". ".join(filter(None, (draft.doubt, doubt))))
            skipped = text.clip(" / ".join(dict.fromkeys(filter(None, passed))), 130)
            options.append(
                Option(
                    Table(rows, table.dice), size, _title(block), text.clip(doubts, 200), skipped
                )
            )
        return options

    def _text(self, line: Line, plain: bool) -> str:
        if line.text not in self._tidy:
            marked = not plain and len(line.text) <= 10 * LONGEST_ROW
            words = cells.plain(line.text) if marked else line.text
            self._tidy[line.text] = text.required(words, f"text of row {line.number}", LONGEST_ROW)
        return self._tidy[line.text]
