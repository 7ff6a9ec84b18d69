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
_NEXT_BECAUSE = re.compile(r"(?<=[.!]) (?=Because )")
# A list that opens with a number or a dash, and has lost its line breaks.
_NUMBERED = re.compile(r"(?:^ ?|(?<=[^\W\d]|[.!?)]) )[0-9]{1,2}[.)] (?=[^a-z])")
_DASHED = re.compile(r"(?:^ ?|(?<=[.!?)]) )[-*] (?=[^a-z])")
_HEADING = re.compile(
    r"(?:(?i:stunts?:)|STUNTS|Stunts(?= [^+a-z].*[:.•]))(?P<aside> [(\[][^()\[\]]{1,20}[)\]])?"
)
_SENTENCE = re.compile(r"(?:because|when(?:ever)?|once per|if|you|can|use|gains?|gets?)\b|\+", re.I)
# Where bold type was lost, only a capital shows that the wording has begun.
_CAPITAL = re.compile(
    r"(?:[A-Z]\S{0,20} (?:(?:of|to|the|a|and|in) ){0,2}){1,5}?"
    r"(?=(?:Can|Uses?|Gains?|Because|When|Whenever|Once|You|May) (?:[A-Z]\w{1,20} )?[a-z+]\S* \S)"
)
# What a stunt costs in refresh, in the games that price them.
_COST = re.compile(r" ?[(\[](?:[-−–][0-9]|[-−–+]?0)[)\]]$")
_RULE = re.compile(
    r"^(?:when|whenever|gains?|can|may|use)\b|\+[0-9]"
    r"|\b(?:once per|instead of|in place of|fate point|because I|(?:weapon|armou?r):[0-9])",
    re.IGNORECASE,
)
_NAME_WORDS = 8
_SHORT = 4


def has_name(typed: str) -> bool:
    """Whether the text opens as a stunt does, with a name before its wording."""
    return bool(_divide(typed)[1])


def name_of(typed: str) -> str:
    """The name before the wording, or else all of it."""
    return _divide(typed)[0]


def is_stunt(typed: str) -> bool:
    """Whether it reads as one with no heading to say so: a name, then a rule."""
    name, wording = _divide(typed)
    sentence = sum(word.islower() for word in wording.split()) > 1
    return name[0].isupper() and sentence and bool(_RULE.search(wording))


def is_name(typed: str) -> bool:
    """Whether the text could be a stunt's name and no more."""
    short = len(typed) <= limits.NAME + 6 and len(typed.split()) <= _NAME_WORDS
    return short and not (_SENTENCE.match(typed) and len(typed.split()) > _SHORT)


def _divide(typed: str) -> tuple[str, str]:
    """The name and the wording, or else all of it and nothing."""
    for mark in (_COLON, _FULL_STOP):
        found = mark.search(typed, 0, limits.NAME + 10)
        if found and (head := typed[: found.start()].strip()) and is_name(head):
            return head, typed[found.end() :].strip()
    if found := _CAPITAL.match(typed):
        return found[0].strip(), typed[found.end() :]
    return typed, ""


def add(typed: str, reading: ParsedSheet, exact: Exact) -> None:
    """Put one stunt on the sheet, or refuse it."""
    if typed.lower().strip(".()[]_") in ("none", "n/a", "-", "", "open", "empty", "tbd"):
        return
    name, wording = _divide(typed)
    bonus = None
    if cost := _COST.search(name, 1):
        name = name[: cost.start()]
    if is_name(name) and (head := _HEAD.fullmatch(name) or _BONUS_FIRST.fullmatch(name)):
        name, bonus = head["name"], ladder.parse(head["bonus"], "bonus")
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
    typed = _NUMBERED.sub("•", typed) if _NUMBERED.match(typed) else typed
    typed = _DASHED.sub("•", typed) if _DASHED.match(typed) else typed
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
            between = _NEXT_BECAUSE if piece.startswith("Because ") else between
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
