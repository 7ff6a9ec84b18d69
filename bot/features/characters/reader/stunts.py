"""Read stunts: a name, what it adds to a roll, and when."""

import re

from bot import limits, text
from bot.errors import Refusal
from bot.features.characters.reader.aspects import SEPARATORS, by_commas
from bot.features.characters.reader.lines import Exact
from bot.features.characters.reader.parsed_sheet import (
    ParsedSheet,
    ParsedStunt,
    quote,
    refuse_excess,
)
from bot.rules import ladder
from bot.text import spoilers

_SIGNED = r"[-+−][0-9]{1,9}"
# A minus joined to a word, as in “Catch-22”, is a hyphen.
_HEAD = re.compile(rf"(?P<name>.*?[^ (]) ?\(?(?<![\w+−-](?=[-−]))(?P<bonus>{_SIGNED})\)?")
_BONUS_FIRST = re.compile(rf"(?P<bonus>{_SIGNED}) (?P<name>[^\Wa-z].*)")
_NAME_THEN_BONUS = re.compile(r"(?P<name>[^+]+?) (?P<text>\+[0-9]{1,9} .+)")
_COLON = re.compile(r":(?![0-9])|\t| [-–—] |—")
_FULL_STOP = re.compile(r"(?<!\bDr)(?<!\bMr)(?<!\bSt)(?<!\bMs)(?<!\bMrs)\. |(?<=[!?]) (?=[A-Z+])")
# A rating, as in “a Fair (+2) obstacle”, is no bonus.
_BONUS = re.compile(rf"(?P<rating>(?:{ladder.WORDS}) \(?)?(?<![\w+])\+(?P<bonus>[0-9]{{1,2}})\b")
# Where stunts run on in a line, the next begins as the first did.
_NEXT_COLON = re.compile(r"(?<=[.!?)]) (?=[A-Z](?:[^.:;!?,]|,(?= (?:and )?[A-Z])){1,40}[!?]?: )")
_NEXT_STOP = re.compile(
    r"(?<=[.!?)]) (?=(?:[A-Z][\w’'-]{1,20},? (?:[a-z]{1,5} ){0,2}){0,4}"
    r"[A-Z]\w{2,20}[.:!?]{1,2} [A-Z+])"
)
_HEADING = re.compile(
    r"(?:(?i:stunts?:)|STUNTS|Stunts(?= [^+a-z].*[:.•]))(?P<aside> [(\[][^()\[\]]{1,20}[)\]])?"
)
_SENTENCE = re.compile(r"(?:because|when(?:ever)?|once per|if|you|can|use|gains?|gets?)\b|\+", re.I)
# A list's numbers or dashes, where it has lost its line breaks.
_LIST_MARK = re.compile(r"(?:^|(?<=[^\W\d]|[.!?)]) )(?:[0-9]{1,2}[.)]|[-*]) (?=[^a-z])")
_BRACKETED = re.compile(r"\([^()]*+\)")
_NO_STUNT = re.compile(
    r"[-.(\[_]*+(?:none(?: [a-z]+){0,2}|n/a|open|empty|tbd)?[.)\]_]*+", re.IGNORECASE
)
# What a stunt costs in refresh, in the games that price them.
_COST = re.compile(r" ?[(\[](?:[-−–][0-9]|[-−–+]?0)[)\]]$")
_NAME_WORDS = 8
_SHORT = 4


def has_name(typed: str) -> bool:
    """Whether the text opens as a stunt does, with a name before its wording."""
    return bool(_divide(typed)[1])


def name_of(typed: str) -> str:
    """The name before the wording, or else all of it."""
    return _divide(typed)[0]


def is_name(typed: str) -> bool:
    """Whether the text could be a stunt's name and no more."""
    short = len(typed) <= limits.NAME + 6 and len(typed.split()) <= _NAME_WORDS
    return short and not (_SENTENCE.match(typed) and len(typed.split()) > _SHORT)


def _divide(typed: str) -> tuple[str, str]:
    """The name and the wording, or else all of it and nothing."""
    # A mark inside brackets, as in “(p. 12)”, belongs to the name.
    masked = _BRACKETED.sub(lambda inner: "_" * len(inner[0]), typed[: 2 * limits.NAME])
    for mark in (_COLON, _FULL_STOP):
        found = mark.search(masked, 0, limits.NAME + 10)
        if found and (head := typed[: found.start()].strip()) and is_name(head):
            return head, typed[found.end() :].strip()
    return typed, ""


def add(typed: str, reading: ParsedSheet, exact: Exact) -> None:
    """Put one stunt on the sheet, or refuse it."""
    if _NO_STUNT.fullmatch(typed):
        return
    name, wording = _divide(typed)
    bonus = None
    if cost := _COST.search(name, 1):
        name = name[: cost.start()]
    if is_name(name) and (head := _HEAD.fullmatch(name) or _BONUS_FIRST.fullmatch(name)):
        name, bonus = head["name"], ladder.parse(head["bonus"], "bonus")
        # Before wording that gives a bonus, a minus is the stunt's price.
        bonus = None if bonus < 0 and _BONUS.search(wording) else bonus
    elif not wording:
        name, wording = _name_it(name, exact)
    if bonus is None:
        bonuses = {int(match["bonus"]) for match in _BONUS.finditer(wording) if not match["rating"]}
        bonus = ladder.within_limit(bonuses.pop(), "bonus") if len(bonuses) == 1 else 0
    if name.count(spoilers.BARS) % 2:
        # The name ends inside a spoiler, which must cover both parts.
        name += spoilers.BARS
        wording = spoilers.BARS * (wording.count(spoilers.BARS) % 2) + wording
    stunt = ParsedStunt(
        text.name(exact.restore(name), "stunt's name"),
        bonus,
        text.optional(exact.restore(wording), "stunt's wording"),
    )
    key = text.fold(stunt.name)
    same = [stunt for stunt in reading.stunts[: limits.STUNTS] if text.fold(stunt.name) == key]
    if same and same != [stunt]:
        raise Refusal(f"Two stunts are called {quote(stunt.name)}. Rename one.")
    if not same:
        reading.stunts.append(stunt)


def _name_it(typed: str, exact: Exact) -> tuple[str, str]:
    """A name for a stunt that has no colon to mark one."""
    found = _NAME_THEN_BONUS.fullmatch(typed[: limits.TEXT])
    if found and len(found["name"].split()) <= _SHORT and not _SENTENCE.match(typed):
        return found["name"], typed[found.start("text") :]
    if is_name(typed) and not typed.startswith("+"):
        return typed.removesuffix("."), ""
    name = text.clip(exact.restore(" ".join(typed.split()[:_NAME_WORDS])), limits.NAME - 1)
    name = name.rstrip(",.…") + ("…" if len(typed.split()) > _NAME_WORDS else "")
    return name, typed


def on_one_line(typed: str) -> list[str]:
    """The stunts in a line, whether marks divide them or only their names do."""
    stunts: list[list[str]] = []
    if _LIST_MARK.match(typed):
        typed = _LIST_MARK.sub("•", typed)
    for piece in filter(None, map(str.strip, SEPARATORS.split(typed))):
        # A semicolon may also stand inside a stunt's wording.
        long = piece[0].islower() and len(piece.split()) > _SHORT
        clause = (long or (piece.endswith(".") and not piece.istitle())) and not has_name(piece)
        if clause and stunts and has_name(stunts[-1][0]):
            stunts[-1].append(piece)
        elif len(names := by_commas(piece)) > 1 and all(map(_is_bare_name, names)):
            stunts += [[name] for name in names]
        else:
            between = _NEXT_STOP if piece.startswith(".", len(name_of(piece))) else _NEXT_COLON
            stunts += [[part] for part in between.split(piece)]
    return ["; ".join(clauses) for clauses in stunts]


def _is_bare_name(typed: str) -> bool:
    return is_name(typed) and not has_name(typed) and not _SENTENCE.match(typed)


def read_stunts(typed: str) -> ParsedSheet:
    """The stunts in an option's text, such as “Dead eye +2: from cover; Quiet step”."""
    reading, exact = ParsedSheet(), Exact()
    typed = typed.replace("**", "")
    if heading := _HEADING.match(typed):
        reading.leave(heading["aside"] or "")
        typed = typed[heading.end() :]
    listed = on_one_line(typed)
    refuse_excess("stunts", len(listed), limits.STUNTS)
    for each in listed:
        add(text.one_line(each), reading, exact)
    return reading
