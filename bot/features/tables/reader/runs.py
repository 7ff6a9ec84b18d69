"""Lines that begin with faces or a bullet, gathered into runs with the lines round them."""

import re
from dataclasses import dataclass, field
from itertools import pairwise

from bot.features.tables.reader import faces, plain
from bot.features.tables.reader.cells import unquote
from bot.features.tables.reader.drafts import Line
from bot.features.tables.reader.plain import Text

_BULLET = re.compile(r"[-*+•◦▪‣]\s++(?:\[[ xX]\] )?|・\s*+")
_WIDE = str.maketrans("０１２３４５６７８９．：）～〜", "0123456789.:)~~")
_NUMBERED = re.compile(
    rf"(?P<bold>\*\*|__)?(?:[(\[#]|d(?=[0-9]++\. ))?(?P<faces>{faces.LEADING})(?P<shut>\*\*|__)?"
    r"(?:(?P<mark> ?(?:\\?\.(?![0-9])|[)\]:、]|[-–—=→|](?= )|[–—]))(?P<late>\*\*|__)?"
    r"(?: [-–—](?= ))? ?| |-(?=(?-i:[A-Z][a-z]))|$)(?P<text>.*)",
    re.IGNORECASE,
)


@dataclass
class Item:
    """A line that begins an entry, with the lines that are indented under it."""

    text: Text
    faces: str
    words: str
    marked: bool
    under: list[Text] = field(default_factory=list)
    # Lines straight after it with no indent: its wrapped end, or something else.
    after: list[Text] = field(default_factory=list)

    def line(self, wrapped: bool = True) -> Line:
        """As one row, with or without the lines after it."""
        more = [unbulleted(text) for text in self.under + self.after * wrapped]
        return Line(self.text.number, self.faces, " ".join([self.words, *more]).rstrip(",;"))


@dataclass
class Run:
    """Items that follow one another, and the other lines before and after them."""

    above: list[Text]
    items: list[Item] = field(default_factory=list)
    below: list[Text] = field(default_factory=list)


def is_item(text: Text) -> bool:
    """Whether the line begins with a bullet or faces."""
    return bool(_bulleted(text) or numbered(text))


def numbered_line(number: int, words: str) -> Line | None:
    """Words that begin with faces, as a row."""
    item = numbered(Text(number, words, words, gap=False))
    return item.line() if item and item.words else None


def unbulleted(text: Text) -> str:
    """The line's words after any bullet."""
    bullet = _BULLET.match(text.words)
    return text.words[bullet.end() :] if bullet else text.words


def _bulleted(text: Text) -> Item | None:
    return Item(text, "", unbulleted(text), True) if _BULLET.match(text.words) else None


def numbered(text: Text, words: str = "") -> Item | None:
    """The line, or these words of it, as an item that begins with faces."""
    line = " ".join(unquote(words or text.words).split())
    if (date := faces.DATE.match(line)) and not date[0].isdigit():
        return Item(text, date[0], line, marked=False)
    # Wide digits and marks are as long as plain ones, so the places still hold for the line.
    found = _NUMBERED.fullmatch(line.translate(_WIDE))
    if not found or not faces.read(found["faces"]):
        return None
    # Bold that opens before the number may close after the entry's first words.
    opened = found["bold"] if found["bold"] and not (found["shut"] or found["late"]) else ""
    marked = found["mark"] or found["shut"] or "\t" in text.words[: len(found["faces"]) + 1]
    return Item(text, found["faces"], opened + line[found.start("text") :], bool(marked))


def find(texts: list[Text]) -> list[Run]:
    """Every run in the lines."""
    runs: list[Run] = []
    loose: list[Text] = []
    for text in texts:
        item = _bulleted(text) or numbered(text)
        last = runs[-1].items[-1] if runs else None
        if last and not loose and _belongs_under(text, item, last):
            last.under.append(text)
        elif not item:
            loose.append(text)
        elif last and _continues(runs[-1], item, loose):
            last.after += loose
            runs[-1].items.append(item)
            loose = []
        else:
            runs.append(Run(_close(runs, loose, more=True), [item]))
            loose = []
    below = _close(runs, loose, more=False)
    if runs:
        runs[-1].below = below
    # A lone item is only a line of prose that happens to begin so.
    for before, after in pairwise(runs):
        if len(before.items) == 1 and len(before.above) < 20:
            after.above[:0] = [*before.above, before.items[0].text, *before.items[0].after]
    for before, after in pairwise(runs[-2:]):
        if len(after.items) == 1:
            before.below = [*after.above, after.items[0].text, *after.items[0].after, *below]
    return runs


def _belongs_under(text: Text, item: Item | None, last: Item) -> bool:
    if item and item.faces and last.faces:
        # Numbers that are aligned on the right are indented, and still count on.
        ends, before = faces.ends(item.faces), faces.ends(last.faces)
        counts_on = ends and before and ends[0] == before[1] + 1 and not last.under
        return text.indent >= last.text.indent + 2 and not counts_on
    if item and last.faces and not text.gap:
        return True
    return text.indent >= last.text.indent + 2 or (not last.words and not last.under and not item)


def _continues(run: Run, item: Item, between: list[Text]) -> bool:
    if bool(item.faces) != bool(run.items[0].faces):
        return False
    if not item.faces:
        return not between or not (between[0].gap or plain.is_caption(between[-1].words))
    ends, start = faces.ends(item.faces, True), faces.ends(run.items[0].faces, True)
    last = faces.ends(run.items[-1].faces, True)
    again = ends and start and last and 0 < ends[0] <= max(start[0], 2) and ends[0] <= last[0]
    if len(run.items) == 1 and not run.items[0].marked and ends and last and ends[0] < last[0]:
        # A title such as "20 rumours".
        return not (item.marked or item.text.gap)
    if (
        between
        and item.marked
        and run.items[-1].marked
        and ends
        and last
        and ends[0] == last[1] + 1
    ):
        return True
    if not between:
        return not (again and item.text.gap and last != start)
    return not (again and (last != start or between[0].gap)) and not between[0].gap


def _close(runs: list[Run], loose: list[Text], more: bool) -> list[Text]:
    """Give the last item the lines that follow it closely. Returns the others."""
    end = next((at for at, text in enumerate(loose) if text.gap), len(loose))
    if not runs or not end:
        return loose
    # With another list straight after, the last of them is its title.
    end -= more and end == len(loose)
    runs[-1].items[-1].after += loose[:end]
    return loose[end:]
