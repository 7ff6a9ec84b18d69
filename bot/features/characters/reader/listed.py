"""Gather a block's aspects and stunts, line by line."""

import re
from dataclasses import dataclass

from bot import limits
from bot.errors import Refusal
from bot.features.characters.reader import stunts
from bot.features.characters.reader.aspects import SEPARATORS, by_commas
from bot.features.characters.reader.labels import Part, Stretch
from bot.features.characters.reader.lines import Exact, Line
from bot.features.characters.reader.parsed_sheet import ParsedSheet

_NUMBERS = re.compile(r"(?<!\w)[-+][0-9]")
_ROLE = re.compile(r" [(\[](?:high concept|(?P<trouble>trouble))[)\]]$", re.IGNORECASE)
# A line that is indented further than this under an aspect describes it.
_DEEP = 4


@dataclass
class _Entry:
    """One aspect, one stunt, or a line's worth of them."""

    part: Part
    lines: list[str]
    # The line that it began on.
    line: Line
    # Written after a label, on that line.
    inline: bool

    def holds(self, line: Line) -> bool:
        """Whether a line is a point under this one."""
        under = line.bullet and line.indent > self.line.indent + 1
        return under and self.line.bullet and not self.inline

    @property
    def words(self) -> str:
        return " ".join(self.lines)


class Aspects:
    """The high concept comes first and the trouble next, wherever they were written."""

    def __init__(self, reading: ParsedSheet, exact: Exact) -> None:
        self._reading, self._exact = reading, exact
        self._entries: list[_Entry] = []
        # Whether a heading has opened a list, so that a bare line is an aspect.
        self._listing = False
        self._awaited: Part | None = None
        self._tight = False

    def add(self, stretch: Stretch) -> bool:
        """Take a labelled stretch, or a bare one if it belongs here."""
        line, words = stretch.line, stretch.words
        last = self._entries[-1] if self._entries else None
        if stretch.part:
            opens = stretch.part is Part.ASPECTS and not words
            self._listing = opens or self._listing
            self._awaited = None if words or opens else stretch.part
            self._tight = False
            if words:
                self._entries.append(_Entry(stretch.part, [words], line, inline=True))
            return True
        if line.heading or (_NUMBERS.search(words) and not line.bullet):
            return False
        if last and (last.holds(line) or line.indent > last.line.indent + _DEEP):
            return False
        if self._awaited and "\t" not in words and (self._listing or not stretch.line.bullet):
            self._entries.append(_Entry(self._awaited, [words], line, inline=False))
        elif last and _is_wrapped(last, line):
            last.lines.append(words)
        elif line.bullet or (self._listing and not (self._tight and line.after_gap)):
            self._tight = bool(last) and not line.after_gap
            self._entries.append(_Entry(Part.ASPECTS, [words], line, inline=False))
        else:
            return False
        self._awaited = None
        return True

    def close(self) -> None:
        """Another part of the block has begun."""
        self._listing, self._awaited = False, None

    def add_unlabelled(self, words: str) -> None:
        """Take the line that stands, with no label, between a mook's name and skills."""
        self._entries.append(_Entry(Part.ASPECTS, [words], Line(0, words), inline=True))

    def finish(self) -> None:
        """Put them on the sheet."""
        order = {Part.CONCEPT: 0, Part.TROUBLE: 1}
        found = []
        for entry in self._entries:
            if role := _ROLE.search(entry.lines[-1]):
                entry.lines[-1] = entry.lines[-1][: role.start()]
                if not SEPARATORS.search(entry.words):
                    entry.part = Part.TROUBLE if role["trouble"] else Part.CONCEPT
        for entry in sorted(self._entries, key=lambda each: order.get(each.part, 2)):
            for aspect in map(self._exact.restore, self._divide(entry)):
                if len(aspect) > limits.NAME:
                    self._reading.leave(aspect, f"An aspect has up to {limits.NAME} characters.")
                elif aspect:
                    found.append(aspect)
        self._reading.aspects = list(dict.fromkeys(found))

    def _divide(self, entry: _Entry) -> list[str]:
        words = entry.words
        if words.lower() == "none":
            return []
        if entry.part is not Part.ASPECTS or (entry.line.bullet and not entry.inline):
            return [words]
        pieces = SEPARATORS.split(words)
        if len(pieces) == 1 and entry.inline and not entry.line.italic:
            pieces = by_commas(words)
        # A table's cell that ends in a colon labels the next.
        return [piece.rstrip(", ") for piece in pieces if not piece.endswith(":") or not pieces[1:]]


def _is_wrapped(entry: _Entry, line: Line) -> bool:
    """Return whether a line goes on with a list whose aspects have marks between them."""
    if line.bullet or line.after_gap or ":" in line.text or entry.line.bullet:
        return False
    first = entry.lines[0]
    return entry.part is Part.ASPECTS and (";" in first or (entry.inline and "," in first))


class Stunts:
    """A stunt begins at a bullet or a name, and runs on to the next."""

    def __init__(self, reading: ParsedSheet, exact: Exact) -> None:
        self._reading, self._exact = reading, exact
        self._entries: list[_Entry] = []
        self._last: _Entry | None = None

    def add(self, stretch: Stretch) -> bool:
        """Take a labelled stretch, or a bare one if it belongs here."""
        line, words = stretch.line, stretch.words
        last = None if stretch.part else self._last
        if last and last.holds(line):
            last.lines[0] += "" if stunts.has_name(last.lines[0]) else ":"
            last.lines.append(words)
            return True
        if last and not line.bullet and not line.heading:
            if self._goes_on(last, words, line):
                last.lines.append(words)
                return True
            is_listed = stunts.is_name(words) and not line.after_gap
            if last.line.bullet or not (stunts.has_name(words) or is_listed):
                return False
        self._last = None
        if words:
            self._last = _Entry(Part.STUNTS, [words], line, bool(stretch.part))
            self._entries.append(self._last)
        return True

    def _goes_on(self, last: _Entry, words: str, line: Line) -> bool:
        end = last.lines[-1]
        if len(last.lines) == 1 and stunts.is_name(end) and not stunts.has_name(end):
            # A name on a line of its own, with the wording under it.
            if (
                last.line.heading
                or end.endswith(":")
                or not (stunts.is_name(words) or (stunts.has_name(words) and ":" in words))
            ):
                last.lines[0] = end.rstrip(":.") + ":"
                return True
            return False
        if line.after_gap or not (stunts.has_name(last.lines[0]) or last.lines[0].endswith(":")):
            return False
        if stunts.has_name(words):
            # Its full stop may only end the sentence that the line above left open.
            return not end.endswith((".", "!", "?", ")")) and ":" not in words
        return words.startswith("(") or not stunts.is_name(words) or words.endswith(".")

    def finish(self) -> None:
        """Put them on the sheet."""
        for entry in self._entries:
            each = [entry.words]
            if entry.inline and not entry.line.bullet:
                each = stunts.on_one_line(entry.words)
            for words in each:
                try:
                    stunts.add(words, self._reading, self._exact)
                except Refusal as fault:
                    self._reading.leave(self._exact.restore(words), str(fault))
