"""Several lines of a player's writing, in which Discord's marks work, but not its links.

It is stored as typed. To show it, it is read into runs of styled text and written out afresh, so
no mark that we did not write ourselves reaches a reader.
"""

import re
from collections.abc import Iterator
from enum import Enum, IntFlag
from functools import partial
from itertools import groupby
from typing import NamedTuple

from bot import limits, text
from bot.text import spoilers

_BLANK_LINES = re.compile(r"\n{3,}")
# Whichever begins first wins, as in Discord: an escape, code, or a spoiler.
_GUARDED_BARS = re.compile(r"\\\|\||\\.|```[^`]+```|`[^`]*`|\|\|.+?\|\|", re.DOTALL)
_TOKEN = re.compile(r"(\\[!-/:-@\[-`{-~]|\n?```[^`]+```\n?|``[^`\n]+``|`[^`\n]+`|\*+|_+|~+|\n)")
_CODE_BLOCK = re.compile(r"(```[^`]+```)")
_NOT_IN_CODE = re.compile(r"\|\||\\$")
_LANGUAGE = re.compile(r"\A[\w+#-]{1,20}\n")
_TAG = re.compile(r"\A(?!https?:|ooc)[^\s:;>]{1,20}[:;>]\s*", re.IGNORECASE)
_QUOTE, _QUOTE_THE_REST = "> ", ">>> "
# A code point that Unicode keeps for a program's own use.
_KEPT_SPACE = "\ufdd2"
# The most that writing can add to one character: an escape, a quote's mark and every style's.
_SMALLEST_PAGE = 30


class Style(IntFlag):
    """What the marks around a run of text mean."""

    PLAIN = 0
    ITALIC = 1
    BOLD = 2
    UNDERLINE = 4
    STRUCK = 8
    CODE = 16
    # A whole line of a code block.
    BLOCK = 32


class Size(Enum):
    """How large a line is, by the mark that begins it."""

    LARGEST = "# "
    LARGER = "## "
    LARGE = "### "
    SMALL = "-# "
    USUAL = ""


_STYLES = {
    "*": Style.ITALIC,
    "_": Style.ITALIC,
    "**": Style.BOLD,
    "__": Style.UNDERLINE,
    "~~": Style.STRUCK,
}
_WRITTEN = (("*", Style.ITALIC), ("**", Style.BOLD), ("__", Style.UNDERLINE), ("~~", Style.STRUCK))
# Real headings are for a card's or a recap's own parts, so prose has these instead.
_STAND_INS = {Size.USUAL: Style.PLAIN, Size.SMALL: Style.ITALIC}


class Run(NamedTuple):
    """Words that all look the same, without their marks."""

    words: str
    style: Style = Style.PLAIN
    spoiler: bool = False


class Line(NamedTuple):
    """One line. An empty one parts two paragraphs."""

    runs: list[Run]
    quoted: bool = False
    size: Size = Size.USUAL

    @property
    def is_code(self) -> bool:
        """Return whether it is a line of a code block."""
        return any(Style.BLOCK in run.style for run in self.runs)


def tidy(typed: str | None) -> str:
    """Keep the lines and paragraphs, and drop unprintable characters and spare space."""
    parts = _CODE_BLOCK.split(typed or "")
    # The spaces in a code block may be a map or a table, so they are set aside and put back.
    parts[1::2] = [part.expandtabs(4).replace(" ", _KEPT_SPACE) for part in parts[1::2]]
    lines = "\n".join(map(text.one_line, "".join(parts).splitlines()))
    kept = _BLANK_LINES.sub("\n\n", lines.replace(_KEPT_SPACE, " ")).strip()
    return spoilers.settle(_GUARDED_BARS.sub(_guard, kept)) if spoilers.BARS in kept else kept


optional = partial(text.optional, limit=limits.PROSE, tidy=tidy)
required = partial(text.required, limit=limits.PROSE, tidy=tidy)


def read(prose: str) -> list[Line]:
    """Parse prose into the lines of styled runs that its marks stand for."""
    lines: list[list[Run]] = [[]]
    for run in _runs(prose):
        if run.words == "\n":
            lines.append([])
        else:
            lines[-1].append(run)
    found, is_quoted = [], False
    for runs in lines:
        rest = None if is_quoted else _after(_QUOTE_THE_REST, _merged(runs))
        is_quoted = is_quoted or rest is not None
        found.append(_line(runs if rest is None else rest, is_quoted))
    return found


def excerpt(prose: str, limit: int = limits.TEXT) -> str:
    """Return the start of prose, as one line with no styles.

    Like any typed line, it still needs `text.escape`.
    """
    runs = (run for line in read(prose) for run in (*line.runs, Run(" ")))
    parts = []
    for spoiler, group in groupby(runs, lambda run: run.spoiler):
        words = spoilers.disarm("".join(run.words for run in group))
        # The spaces keep a bar among the words from joining the spoiler's own.
        words = f" {words}" if words.startswith("|") else words
        words = f"{words} " if words.endswith("|") else words
        parts.append(f"||{words}||" if spoiler else words)
    return text.clip(text.one_line("".join(parts)), limit)


def without_tag(prose: str) -> str:
    """Return a post without a first word such as "fox:", which may be there for a proxy bot."""
    return _TAG.sub("", prose, count=1)


def render(prose: str, room: int) -> str:
    """Write prose as Discord's Markdown in at most `room` characters, ending in `…` if cut."""
    lines = read(prose)
    whole = "\n".join(map(_write, lines)).strip("\n")
    if len(whole) <= room:
        return whole
    return (next(_pages(lines, room - 1), "") if room > _SMALLEST_PAGE else "") + "…"


def pages(prose: str, room: int) -> list[str]:
    """Write all of the prose as Discord's Markdown, in parts of at most `room` characters."""
    return list(_pages(read(prose), max(room, _SMALLEST_PAGE))) or [""]


def _guard(found: re.Match[str]) -> str:
    if found[0] == "\\||":
        return spoilers.disarm(spoilers.BARS)
    if found[0].startswith("```"):
        return spoilers.disarm(found[0])
    return spoilers.settle(found[0]) if found[0].startswith("`") else found[0]


def _runs(prose: str) -> Iterator[Run]:
    tokens = [
        (token, spoiler)
        for part, spoiler in spoilers.split(prose)
        for each in filter(None, _TOKEN.split(part))
        for token in ((each[:2], each[2]) if each in ("***", "___") else (each,))
    ]
    paired = _pair([token for token, _ in tokens])
    active: set[str] = set()
    style = Style.PLAIN
    for index, (token, spoiler) in enumerate(tokens):
        if index in paired:
            active ^= {token}
            style = Style(sum({_STYLES[mark] for mark in active}))
        elif token.lstrip("\n")[:1] == "`" and _TOKEN.fullmatch(token):
            yield from (Run(words, look, spoiler) for words, look in _code(token))
        else:
            escaped = token[0] == "\\" and _TOKEN.fullmatch(token)
            yield Run(token[1] if escaped else token, style, spoiler)


def _code(token: str) -> Iterator[tuple[str, Style]]:
    """Yield code without its marks. A block has lines of its own."""
    if "```" not in token:
        yield token.strip("`"), Style.CODE
        return
    for line in _LANGUAGE.sub("", token.strip("\n").strip("`")).strip("\n").split("\n"):
        yield from (("\n", Style.PLAIN), (line or " ", Style.CODE | Style.BLOCK))
    yield "\n", Style.PLAIN


def _pair(tokens: list[str]) -> set[int]:
    """Return the places of the marks that have a partner. The others are mere characters."""
    paired: set[int] = set()
    opened: dict[str, int] = {}
    for index, mark in enumerate(tokens):
        if mark not in _STYLES:
            continue
        # Three stars are two marks, and both look past the other.
        before = "".join(tokens[max(index - 2, 0) : index]).rstrip(mark[0])[-1:] or "\n"
        after = "".join(tokens[index + 1 : index + 3]).lstrip(mark[0])[:1] or "\n"
        in_words = mark[0] != "_"
        may_close = before != "\n" and (mark == "**" or before != " ")
        if mark in opened and may_close and (in_words or not after.isalnum()):
            paired |= {opened.pop(mark), index}
        elif not after.isspace() and (in_words or not before.isalnum()):
            opened[mark] = index
    return paired


def _line(runs: list[Run], is_quoted: bool) -> Line:
    runs = _merged(runs)
    if not is_quoted and (rest := _after(_QUOTE, runs)) is not None:
        runs, is_quoted = rest, True
    for size in Size:
        if rest := _after(size.value, runs):
            return Line(rest, is_quoted, size)
    return Line(runs, is_quoted)


def _after(mark: str, runs: list[Run]) -> list[Run] | None:
    """Return a line's runs without the mark that begins it, or None if it doesn't begin so."""
    if not runs or Style.CODE in runs[0].style:
        return None
    words = runs[0].words + (" " if len(runs) == 1 else "")
    if not words.startswith(mark):
        return None
    first = runs[0]._replace(words=runs[0].words[len(mark) :])
    return [run for run in (first, *runs[1:]) if run.words]


def _write(line: Line) -> str:
    """Write one line as Discord's Markdown.

    Every mark closes on its line and no two overlap, so no client can read it another way.
    """
    parts = [_QUOTE] if line.quoted else []
    for spoiler, runs in groupby(line.runs, lambda run: run.spoiler):
        written: list[str] = []
        for run in runs:
            styled = _styled(run._replace(style=run.style | _STAND_INS.get(line.size, Style.BOLD)))
            # A space of no width keeps one run's marks from joining the next one's.
            if written and written[-1][-1] in "*_~" and styled[0] in "*_~":
                written.append("\u200b")
            written.append(styled)
        parts += ["||", *written, "||"] if spoiler else written
    return "".join(parts)


def _styled(run: Run) -> str:
    # Nothing can be escaped in code, so it is written as plain text if it could end a spoiler.
    if Style.CODE in run.style and run.words.strip() and not _NOT_IN_CODE.search(run.words):
        return f"`{run.words}`"
    escaped = text.literal(run.words)
    words = written = escaped.strip()
    for mark, style in _WRITTEN if words and run.style else ():
        if style in run.style:
            written = f"{mark}{written}{mark}"
    return escaped.replace(words, written, 1)


def _pages(lines: list[Line], room: int) -> Iterator[str]:
    page = ""
    for line in lines:
        for part in _parts(line, room):
            if page and len(page) + 1 + len(part) > room:
                yield page.rstrip()
                page = ""
            page = f"{page}\n{part}" if page else part
    if page:
        yield page.rstrip()


def _parts(line: Line, room: int) -> Iterator[str]:
    """Yield a line in parts that fit a page, broken between words where it has any."""
    whole = _write(line)
    if len(whole) <= room:
        yield whole
        return
    letters = [Run(each, style, hidden) for words, style, hidden in line.runs for each in words]

    def written(start: int, size: int) -> str:
        return _write(line._replace(runs=_merged(letters[start : start + size])))

    start = 0
    while start < len(letters):
        size = min(room, len(letters) - start)
        while (taken := len(written(start, size))) > room:
            size = max(1, size * room // taken)
        if start + size < len(letters):
            spaces = (n for n in range(size, size // 2, -1) if letters[start + n - 1].words == " ")
            size = next(spaces, size)
        yield written(start, size).rstrip()
        start += size


def _merged(runs: list[Run]) -> list[Run]:
    alike = groupby(runs, lambda run: (run.style, run.spoiler))
    return [Run("".join(run.words for run in group), *look) for look, group in alike]
