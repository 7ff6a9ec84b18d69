"""Check a finished reading against what a sheet's items look like, and name what does not fit.

However a layout fooled the reader, the mistake shows in the result: a heading inside an aspect,
half a sentence for a stunt's name. So these checks know nothing of layouts.
"""

import re
from collections.abc import Collection, Iterable
from dataclasses import dataclass, field

from bot import limits, text
from bot.readers.sheets.parsed_sheet import Reading, Stunt, quote
from bot.readers.sheets.skill_names import is_known
from bot.rules import ladder

_Checks = tuple[tuple[re.Pattern[str], str], ...]

_PARTS = "Aspects|Skills|Approaches|Stunts|Stress|Consequences|Refresh|Extras|Conditions|Countdown"
_HEADING = rf"\b(?:{_PARTS}|{_PARTS.upper()}|High Concept|Fate Points|Mild|Moderate|Severe)\b"
# What a block puts a figure to, other than a skill or a stunt.
_FIGURE = (
    r"^(?:Cost|Total|Countdown|Refresh|Trigger|Outcome)(?:$| [(0-9])|(?:Cost|Total|Difficulty)$"
)
_RATING = rf"(?<!\w)[-+−][0-9]|\b(?:{ladder.WORDS}) ?[(:]"
_DANGLING = r"(?:[,;&]| (?:an?|the|and|or|than|your|my|their))$"
_UNPAIRED = r"^[^(]*\)|\([^()]*+$|^[^“]*”|“[^“”]*+$|^[^\"]*+\"[^\"]*+$"
_TITLED = r"[A-Z][\w’'-]{0,20}+(?:,? (?:[a-z]{1,5} ){0,2}[A-Z][\w’'-]{0,20}+){0,5}"
# The start of a rule. The small letter after it tells it from part of a title.
_OPENER = (
    r"(?:(?:Because|When(?:ever)?|Once|You|Can|Gains?) (?:I )?|Uses? (?:[A-Z]\w{1,20} )?)"
    r"(?!(?:a|the|in|of|and) [A-Z])[a-z+]"
)


def _checks(*pairs: tuple[str, str]) -> _Checks:
    return tuple((re.compile(pattern), fault) for pattern, fault in pairs)


_PHRASE = _checks(
    (r"^[^“\":]*+:(?: [^a-z]|$)", "holds a label"),
    (rf"{_RATING}|[☐□▢❏❑]|\[[ 0-9]?\]| [0-9]\.$", "holds a rating or a box"),
    (r"[;•] |[.!?][”\"] [“\"A-Z]", "looks like two"),
    (rf"{_DANGLING}|{_UNPAIRED}", "looks cut short"),
    (r"^(?:\S+ ){16}|^(?=(?:\S+ ){11}).*\w\. [A-Z]", "reads like a description"),
)
# These are fair words for an aspect, unless its line ran on into other parts.
_RUN_ON = _checks((rf"{_HEADING}|. Trouble [A-Z]", "holds a heading"))
_SKILL = _checks(
    (rf"{_FIGURE}|. {_HEADING}", "looks like a heading"),
    (rf"{_DANGLING}|{_UNPAIRED}", "looks cut short"),
)
_STUNT_NAME = _checks(
    (rf"{_FIGURE}|^{_HEADING}(?:$| [(\[0-9])", "looks like a heading"),
    (rf"^[\W\d]*$|{_DANGLING}|{_UNPAIRED}", "looks cut short"),
    (
        rf" (?:instead|against)\b| {_OPENER}| Uses$"
        r"|^(?=(?:\S+ ){4}).* (?:when(?:ever)?|can|may|uses?|gets?|gains?|rolls?) ",
        "reads like part of a sentence",
    ),
)
_WORDING = _checks(
    (rf"(?:[.!?)] |^){_HEADING}|{_HEADING} ?[:\[0-9]", "holds a heading"),
    (
        rf"(?<![\w’'-]){_TITLED}(?: \([^()]{{1,20}}\))?[!?]?: (?![0-9])"
        rf"|[.!?)] {_TITLED}(?:[.!?]{{1,2}} [A-Z+]| [-–—] | \+[0-9])|\w {_OPENER}"
        r"|\+[0-9] (?:to|on|when) [^+]{1,200}(?<!\band)(?<!\bor)(?<!,) \+[0-9] (?:to|on|when) ",
        "may hold another stunt",
    ),
    (_DANGLING, "looks cut short"),
)
_NOTE = _checks(
    (
        rf"\b(?:{ladder.WORDS}) \([-+][0-9]\):|[.!?)] {_HEADING}(?::| [A-Z\[0-9])",
        "holds more of the sheet",
    )
)
_NO_TITLE = re.compile(rf"(?<!\w)[-+][0-9]|{_HEADING}|: .*[:,]")

_ASPECT_WORDS, _SKILL_WORDS, _MOOK_SKILL_WORDS = 8, 4, 9
_LADDER = range(-4, 9)
_USUAL_ASPECTS, _USUAL_STUNTS = 7, 8
_SHOWN = 40


@dataclass
class Source:
    """What the paste says about how far to trust its reading."""

    # Text that was marked as exact.
    certain: Collection[str] = ()
    # Whether several parts shared a line.
    run_on: bool = False
    # The lines either side of each break that a page may have made.
    breaks: list[tuple[str, str]] = field(default_factory=list)
    # Text that has a line to itself, with no label or bullet to say what it is.
    unmarked: set[str] = field(default_factory=set)
    bullets: int | None = None

    def cuts(self, words: str) -> bool:
        """Whether the words end or begin at such a break."""
        return any(end.endswith(words) or start.startswith(words) for end, start in self.breaks)


def review(reading: Reading, source: Source | None = None) -> None:
    """Name each item that is unlike its kind, ahead of any other remark."""
    source = source or Source()
    phrase = _PHRASE + _RUN_ON if source.run_on else _PHRASE
    faults = [
        *((each, "an aspect", _aspect_fault(each, phrase, source)) for each in reading.aspects),
        *((each, "a consequence", _fault(each, phrase)) for _, each in reading.consequences),
        *((each, "a skill", _skill_fault(each, reading)) for each in reading.skills),
        *((each.name, "a stunt", _name_fault(each, reading)) for each in reading.stunts),
        *((each, "a note", _fault(each, _NOTE)) for each in reading.notes),
    ]
    found = {}
    for words, kind, fault in faults:
        cut = kind in ("an aspect", "a skill") and not is_known(words) and source.cuts(words)
        if (fault or cut) and words not in source.certain:
            found[words, kind] = f"it {fault or 'may be cut by a line break'}"
    for stunt in reading.stunts:
        if stunt.text not in source.certain and (fault := _fault(stunt.text, _WORDING)):
            found.setdefault((stunt.name, "a stunt"), f"its wording {fault}")
    reading.choices[:0] = [
        f"{quote(text.clip(words, _SHOWN))} as {kind}, but check it: {fault}"
        for (words, kind), fault in found.items()
    ]
    if source.bullets is not None:
        _review_counts(reading, source.bullets)


def _review_counts(reading: Reading, bullets: int) -> None:
    """Name a count far above a usual sheet's, unless bullets marked that many items."""
    for kind, count, usual in (
        ("aspects", len(reading.aspects), _USUAL_ASPECTS),
        ("stunts", len(reading.stunts), _USUAL_STUNTS),
    ):
        if count > max(usual, bullets):
            reading.choices.insert(0, f"{count} {kind}, which is a lot: check that each is one")


def is_title(words: str) -> bool:
    """Whether it could be a character's name, and holds none of the sheet."""
    return len(words) <= limits.NAME and not _NO_TITLE.search(words)


def _fault(words: str, checks: Iterable[tuple[re.Pattern[str], str]]) -> str:
    return next((fault for pattern, fault in checks if pattern.search(words)), "")


def _aspect_fault(words: str, checks: _Checks, source: Source) -> str:
    sentence = words.endswith(".") and len(words.split()) > _ASPECT_WORDS
    prose = "reads like a description" if sentence and words in source.unmarked else ""
    return _fault(words, checks) or prose


def _skill_fault(name: str, reading: Reading) -> str:
    if reading.skills[name] not in _LADDER:
        return "is rated off the ladder"
    if len(name.split()) > (_MOOK_SKILL_WORDS if reading.mook else _SKILL_WORDS):
        return "reads like a sentence"
    # A mook may be bad at “handling stress”.
    return "" if reading.mook and name[1:].islower() else _fault(name, _SKILL)


def _name_fault(stunt: Stunt, reading: Reading) -> str:
    # Its name was made from its first words.
    if stunt.text.startswith(stunt.name.removesuffix("…")):
        return ""
    first, _, rest = stunt.name.partition(" ")
    capitals = any(each.name[0].isupper() and each.text for each in reading.stunts)
    if (first.islower() and capitals) or (is_known(first) and rest.islower() and " " in rest):
        return "reads like part of a sentence"
    return _fault(stunt.name, _STUNT_NAME)
