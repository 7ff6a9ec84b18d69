"""Put together the lines that a page broke, as they come from a PDF or a Markdown source."""

import re
from dataclasses import replace
from itertools import pairwise

from bot.readers.sheets.lines import Line
from bot.readers.sheets.skill_names import is_known
from bot.rules import ladder

# The lines of a page, in letters. As those differ in width, a full line may fall a little short.
_NARROWEST, _WIDEST, _FULL = 30, 78, 0.85
_LABELLED = re.compile(r"[^:.,;]{1,40}:(?![0-9])")
_DANGLING = re.compile(r" (?:an?|the|and|or|of|to|at|with|from|for|your|my|their|&)$")
_LOOSE_NUMBER = re.compile(r"\(?[-+−][0-9]{1,2}\)?(?:[,.;]|$| [a-z])")
_BEFORE_NUMBER = re.compile(rf"\b(?:{ladder.WORDS}|Mild|Moderate|Severe)$")
_OPEN_QUOTE = re.compile(r' "[^"]*+$')
_CELL = re.compile(rf"(?:(?:{ladder.WORDS}) ?)?\(?[-+−]?[0-9]\)?|{ladder.WORDS}")
_SPLIT_LABEL = re.compile(r"Other (?![Aa]spect)")


def unwrap(pasted: list[Line]) -> list[Line]:
    """Join lines where the words show a break. Mark those where only the length suggests one."""
    groups = [[line] for line in pasted[:1]]
    for last, line in pairwise(pasted):
        if _SPLIT_LABEL.match(groups[-1][0].text) and line.text.startswith("Aspects: "):
            # A label in a narrow column, itself on two lines.
            first = groups[-1][0]
            groups[-1][0] = replace(first, text=first.text.replace("Other", "Aspects:", 1))
            groups[-1].append(replace(line, text=line.text.removeprefix("Aspects: ")))
        elif len(groups[-1]) == 1 and (skills := _columns(last, line)):
            groups[-1] = [replace(last, text=skills)]
        elif _is_broken(groups[-1][0], last, line):
            groups[-1].append(line)
        else:
            groups.append([line])
    width = min(max((len(line.text) for line in pasted), default=0), _WIDEST)
    tails = [line.text for group in groups for line in group[1:]]
    # One short line with a small letter may as well be someone's next entry.
    doubt = len(tails) == 1 and tails[0].replace(" ", "").isalpha() and tails[0].count(" ") < 3
    joined = []
    for before, group in zip([None, *groups], groups, strict=False):
        line = replace(group[0], text=" ".join(each.text for each in group))
        full = before is not None and _reach(before[-1], line) > max(width * _FULL, _NARROWEST)
        joined.append(replace(line, after_full=full, overflow=full and bool(tails) and not doubt))
    return joined


def _columns(last: Line, line: Line) -> str:
    """The skills in a table that has their names in one row, and their ratings in the next."""
    names = last.text.split("\t" if "\t" in last.text else " ")
    ratings = _CELL.findall(line.text)
    if not (1 < len(names) == len(ratings) and not _CELL.sub("", line.text).strip()):
        return ""
    named = all(map(is_known, names)) or ("\t" in last.text and not _CELL.search(last.text))
    return ", ".join(map(" ".join, zip(names, ratings, strict=True))) if named else ""


def _reach(last: Line, line: Line) -> int:
    """How long a line would be with the next one's first word. 0 if no page broke it there."""
    if line.bullet or line.heading or line.after_gap or last.heading or "\t" in last.text:
        return 0
    return len(last.text) + 1 + len(line.text.partition(" ")[0])


def _is_broken(first: Line, last: Line, line: Line) -> bool:
    end, words = last.text, line.text
    if any(end.rfind(a) > end.rfind(b) and b in words for a, b in ("[]", "()", "“”")):
        return not line.bullet
    if _reach(last, line) <= _NARROWEST or end.endswith(":"):
        return False
    if words.startswith("(") and _BEFORE_NUMBER.search(end[-12:]):
        return True
    if _OPEN_QUOTE.search(end) and words.count('"') % 2:
        return True
    if _LABELLED.match(words):
        return False
    # Someone who begins no line with a capital shows nothing by a small letter.
    small = words[0].islower() and not first.text[0].islower()
    return small or bool(_LOOSE_NUMBER.match(words) or _DANGLING.search(end[-8:]))
