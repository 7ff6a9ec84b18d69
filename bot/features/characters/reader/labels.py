"""The labels that divide a stat block into its parts."""

import re
from dataclasses import dataclass
from enum import Enum, auto

from bot.features.characters.reader.lines import Line
from bot.rules import ladder


class Part(Enum):
    """What a label introduces."""

    CONCEPT = auto()
    TROUBLE = auto()
    ASPECT = auto()
    ASPECTS = auto()
    SKILLS = auto()
    STUNTS = auto()
    STRESS = auto()
    CONSEQUENCES = auto()
    SLOT = auto()
    REFRESH = auto()
    NOTES = auto()
    MOB = auto()
    MOOK = auto()
    NAME = auto()
    # Often found in stat blocks, but with no place on a sheet here.
    OTHER = auto()


SLOT_WORD = r"(?:mild|mod(?:erate)?|sev(?:ere)?|extreme)"
ASPECT_LABELS = (
    r"phase (?:one|two|three|[1-3])(?: aspect)?"
    r"|(?:other |free |phase |relationship |first |second |third |[a-z]{3,5}th )?aspect"
    r"(?: ?#?[0-9])?|relationship|motivation|free(?=:)|omega(?: aspect)?"
    r"|rising conflict|your story|guest star(?:ring)?"
)
_AND = r"(?: and | & | ?/ ?)"
_LABELS = {
    Part.ASPECTS: rf"(?:other |additional |character |free )?aspects|others?(?=:)"
    rf"|high concept{_AND}trouble",
    Part.CONCEPT: r"(?:high )?concept(?: aspect)?",
    Part.TROUBLE: r"trouble(?: aspect)?",
    # A game may have its own, such as “Crew Aspect:”.
    Part.ASPECT: rf"{ASPECT_LABELS}|^[a-z]{{1,15}} aspect(?=:)",
    Part.SKILLS: r"(?:modes and )?skills?(?: pyramid| list)?|approach(?:es)?",
    Part.STUNTS: rf"(?:powers{_AND}|mega-)?stunts?(?:{_AND}(?:extras|powers|refresh)| [0-9](?=:))?",
    Part.STRESS: r"(?:physical |mental )?stress(?: box(?:es)?| tracks?)?"
    rf"(?:{_AND}cons(?:equences)?)?|physical|mental|(?:phys|ment|mntl) st(?:ress)?|vitals",
    Part.SLOT: rf"(?:[2468] )?{SLOT_WORD}(?: consequence)?",
    Part.CONSEQUENCES: r"consequences?(?: slots?)?",
    Part.REFRESH: r"refresh(?: rate)?",
    Part.NOTES: rf"(?:notes?|extras?|gear|equipment)(?:{_AND}(?:extras|gear|notes))?"
    r"|description|background|powers|^power$",
    Part.MOB: r"mob(?: size)?",
    Part.MOOK: r"mook",
    Part.NAME: r"(?:character )?name",
    Part.OTHER: r"(?:current )?fate(?: points?)?|fp|weapon|armou?r|size|weight|scale|role|age"
    r"|player|conditions|health|hp|xp|level|countdown"
    r"|^(?!physical|mental)[a-z]{2,20} stress(?=:? ?(?:[0-9☐□\[]|o+\b))"
    r"|(?:social|hunger|wealth|magic)(?: stress|(?=:? ?(?:[☐□\[]|o+\b)))",
}
_LABEL = re.compile(
    r"\b(?=\w)(?<![\w'’/-])(?:"
    + "|".join(f"(?P<{part.name}>{words})" for part, words in _LABELS.items())
    + r")(?![\w'’]|-\w)(?P<aside> ?\([^()]{1,20}\))?(?P<mark> ?[:=]|\t| [-–—](?= ))?",
    re.IGNORECASE,
)
_COUNTED = re.compile(r" ?(?:[0-9\[☐□▢○◯❏◻⬜☒☑■]|O+\b|none\b)", re.IGNORECASE)
_FIGURE = re.compile(rf"$|{_COUNTED.pattern}| {SLOT_WORD}\b", re.IGNORECASE)
_HARM = {Part.STRESS, Part.CONSEQUENCES, Part.SLOT, Part.REFRESH}
# Only these labels are believed in the middle of running text.
_STRONG = set(Part) - {Part.NAME, Part.OTHER, Part.NOTES, Part.MOOK, Part.MOB}
_SHOUTED = {Part.ASPECTS, Part.SKILLS, Part.STUNTS, Part.STRESS, Part.CONSEQUENCES, Part.REFRESH}
_NAMING = {Part.CONCEPT, Part.TROUBLE, Part.ASPECT, Part.ASPECTS, Part.SLOT}
_HEADINGS = {Part.ASPECTS, Part.SKILLS, Part.STUNTS}
# What follows a heading that has lost its line break, and has no colon.
_LISTED = re.compile(r" (?:[•\[]|(?:4dF)?[-+(]|[A-Z]\w{1,20} ?[(:+])")
_PROSE = {Part.STUNTS, Part.NOTES}
_RATING = re.compile(rf"[ \t:=(\[]*+(?:- )?(?:[-+−][0-9]|(?:{ladder.WORDS})\b)", re.IGNORECASE)
_NO_SKILL = re.compile(
    r"(?:notes?|name|extras?|gear|equipment):|fate points|(?:weapon|armou?r):[0-9]", re.I
)
_HEADER_ROW = re.compile(
    r"(?:(?:type|level|rating|rank|skill|approach|aspect|name|bonus|value"
    r"|track|boxes|(?<!^)notes)(?:[ \t]|$)){2,12}",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Stretch:
    """Words under one label. With no part, they go on from whatever came before."""

    part: Part | None
    label: str
    words: str
    line: Line

    @property
    def whole(self) -> str:
        """The words with their label."""
        return f"{self.label} {self.words}".strip()


def divide(line: Line, under: Part | None, skills_only: bool = False) -> list[Stretch]:
    """Cut a line at its labels. Which words are taken for one depends on the part it is under."""
    if _HEADER_ROW.fullmatch(line.text):
        return []
    stretches = []
    part, label, start = None, "", 0
    for found in _LABEL.finditer(line.text):
        kind = next(each for each in Part if found[each.name])
        if _is_skill(found, kind, part or under, skills_only):
            continue
        if not _is_label(found, kind, line, (part or under) in _PROSE, part):
            continue
        words = line.text[start : found.start()].rstrip(" \t,;[(•").lstrip(" \t,;•")
        if part or words:
            stretches.append(Stretch(part, label, words, line))
        part, label, start = kind, found[0].strip(), found.end()
    return [*stretches, Stretch(part, label, line.text[start:].strip(), line)]


def holds_label(words: str) -> bool:
    """Return whether any of the words could be taken for a label."""
    return bool(_LABEL.search(words) or _HEADER_ROW.fullmatch(words))


def _is_skill(found: re.Match[str], kind: Part, under: Part | None, skills_only: bool) -> bool:
    """Some games have skills called Physical, Powers or Size."""
    word = found[kind.name].lower()
    track = word in ("physical", "mental")
    if kind in _STRONG and not track:
        return False
    if _NO_SKILL.match(found.string, found.start()):
        return False
    if skills_only:
        return True
    rated = _RATING.match(found.string, found.end(kind.name))
    return bool(rated) and (track or under is Part.SKILLS)


def _is_label(
    found: re.Match[str], kind: Part, line: Line, in_prose: bool, before: Part | None
) -> bool:
    word, mark, end = found[kind.name], found["mark"] or "", found.end()
    is_shouted, is_alone = word.isupper() and kind in _SHOUTED, end == len(line.text)
    if in_prose and line.bullet:
        # A whole sheet may be one list, with its figures straight after the stunts.
        is_figure = kind in _HARM and ":" in mark and bool(_FIGURE.match(line.text, end))
        return not found.start() and (is_figure or (kind in _SHOUTED and is_alone))
    if not found.start():
        if in_prose and kind in (Part.OTHER, Part.NAME) and len(line.text) > 30:
            return False
        is_counted = kind in (Part.STRESS, Part.REFRESH, Part.OTHER) and _COUNTED.match(
            line.text, end
        )
        is_heading = kind in _HEADINGS and _LISTED.match(line.text, end)
        return bool(mark or is_alone or is_shouted or is_counted or is_heading)
    # Further along a line, it takes a colon or capitals. An aspect may be “Double Trouble: Twins”.
    if kind is Part.TROUBLE and before is not Part.CONCEPT:
        return ":" in mark and line.text[found.start() - 2] in ".,;•"
    is_believed = kind in _STRONG or (kind is Part.OTHER and not in_prose and before not in _NAMING)
    return is_shouted or (":" in mark and is_believed and (word[0].isupper() or not in_prose))
