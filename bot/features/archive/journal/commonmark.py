"""Players' words as CommonMark, which marks styles more strictly than Discord does."""

import re
from collections.abc import Callable
from itertools import groupby

from bot.text import prose, spoilers
from bot.text.prose import Line, Run, Size, Style

# `$` begins a formula in many viewers, and `://` a link that would swallow our escapes.
_MARKUP = re.compile(r"[\\*_~|`<\[\]$]|:(?=//)|&(?=#?\w{1,32};)|@(?=everyone|here)")
_BLOCK = re.compile(r"\A(?:\d{1,9}(?=[.)](?: |\Z))|(?=[-+=#>]))")
# It has no width, and lets a mark stand between a letter and a full stop or another mark.
_GAP = "&#8203;"
_MARKS = (("*", Style.ITALIC | Style.UNDERLINE), ("**", Style.BOLD), ("~~", Style.STRUCK))
# The journal's own headings come first. The last is the only small text that Markdown has.
_HEADINGS = {Size.LARGEST: "###", Size.LARGER: "####", Size.LARGE: "#####", Size.SMALL: "######"}

# Given a spoiler's Markdown, returns what to write for it.
Cover = Callable[[str], str]


def line(typed: str) -> str:
    """Convert one typed line to CommonMark, without its spoilers."""
    parts = spoilers.split(typed)
    shown = "".join(spoilers.HIDDEN if hidden else _escape(part) for part, hidden in parts)
    return _BLOCK.sub(r"\g<0>\\", shown)


def passage(typed: str, cover: Cover) -> str:
    """Convert prose to paragraphs, headings, code and quotes, keeping its line breaks."""
    blocks = []
    for quoted, lines in groupby(prose.read(typed), lambda each: each.quoted):
        alike = groupby(lines, lambda each: (bool(each.runs), each.size, _is_open_code(each)))
        parts = (_block(list(group), cover) for (said, *_), group in alike if said)
        if block := "\n\n".join(filter(None, parts)):
            blocks.append("> " + block.replace("\n", "\n> ") if quoted else block)
    return "\n\n".join(blocks)


def _is_open_code(each: Line) -> bool:
    # A spoiler can cover only words within a line.
    return each.is_code and not each.runs[0].spoiler


def _block(lines: list[Line], cover: Cover) -> str:
    if _is_open_code(lines[0]):
        return "\n".join(["```", *(line.runs[0].words for line in lines), "```"])
    written = filter(None, (_line(line, cover) for line in lines))
    if mark := _HEADINGS.get(lines[0].size):
        # A heading drops the hashes that end it.
        return "\n".join(f"{mark} {entry}{_GAP * entry.endswith('#')}" for entry in written)
    return "  \n".join(written)


def _escape(words: str) -> str:
    return _MARKUP.sub(r"\\\g<0>", words)


def _line(each: Line, cover: Cover) -> str:
    parts = []
    for spoiler, runs in groupby(each.runs, lambda run: run.spoiler):
        written = _runs(list(runs))
        parts.append(cover(written) if spoiler else written)
    return _BLOCK.sub(r"\g<0>\\", "".join(parts).strip())


def _runs(runs: list[Run]) -> str:
    written = ""
    needs_gap = after_mark = False
    for run in runs:
        is_code = Style.CODE in run.style and run.words.strip()
        escaped = f"`{run.words}`" if is_code else _escape(run.words)
        words = styled = escaped.strip()
        for mark, style in _MARKS if words and run.style else ():
            if run.style & style:
                styled = f"{mark}{styled}{mark}"
        marked = styled != words
        fragile = run.style & Style.STRUCK
        touching = written[-1:].strip() and not escaped[0].isspace()
        opens_badly = marked and (after_mark or fragile or not words[0].isalnum())
        closes_badly = needs_gap and escaped[0] not in ".,;:!?)"
        clashes = (opens_badly and not written.endswith("(")) or closes_badly
        if (touching and clashes) or (is_code and written.endswith("`")):
            written += _GAP
        written += escaped.replace(words, styled, 1)
        after_mark = marked
        needs_gap = marked and bool(fragile or not words[-1].isalnum())
    return written
