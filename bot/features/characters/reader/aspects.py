"""Read a character's aspects."""

import re

from bot import limits, text
from bot.features.characters.reader.labels import ASPECT_LABELS
from bot.features.characters.reader.parsed_sheet import ParsedSheet

# Not commas, which aspects often hold, nor the two bars of a spoiler.
SEPARATORS = re.compile(r"[;\n\t•●▪]|(?<!\|)\|(?!\|)| · ")
_COMMA = re.compile(r"(?:,| /) (?=[^\Wa-z]|[“\"])(?![^“”]{0,100}”)")
_LABEL = re.compile(
    r"(?<![\w*])\*{0,2}(?:(?P<concept>(?:high |^)concept(?: aspect)?)|(?P<trouble>trouble"
    r"(?: aspect)?)|(?P<several>(?:other |additional )?aspects|others?)"
    rf"|{ASPECT_LABELS}|background)"
    r"(?: ?\([^()]{1,20}\))?\*{0,2} ?:\*{0,2}",
    re.IGNORECASE,
)
_HEADING = re.compile(r"^[#* ]{0,8}(?:ASPECTS|Aspects\*{0,2}(?= (?![Oo]f )[^a-z].*[;•:]| •))\**")
_OTHER_PART = re.compile(
    r"\b(?:SKILLS|APPROACHES|STUNTS|(?:Skills|Approaches|Stunts|Refresh)(?=\*{0,2}:)"
    r"|(?:Skills|Approaches)(?= \w{4,9}:? (?:\w{4,9} )?\(?\+[0-9]))"
)


def by_commas(words: str) -> list[str]:
    """Divide a list that has only commas or slashes, where a capital follows one."""
    return _COMMA.split(words)


def read_aspects(typed: str) -> ParsedSheet:
    """The aspects in an option's text, without such labels as “High Concept:”."""
    reading = ParsedSheet()
    typed = _HEADING.sub("", typed).strip()
    if (other := _OTHER_PART.search(typed)) and _LABEL.search(typed, 0, other.start()):
        reading.leave(typed[other.start() :])
        typed = typed[: other.start()].rstrip("#* ")
    pieces = [text.one_line(part) for part in SEPARATORS.split(typed)]
    found: dict[str | None, list[str]] = {"concept": [], "trouble": [], None: []}
    for label, words in _labelled(pieces):
        each = by_commas(words) if label == "several" and len(pieces) == 1 else [words]
        if label in ("concept", "trouble") and words.strip("_ "):
            reading.labelled[label] = text.optional(words, "aspect", limits.NAME)
        # What stands before a trouble with no label of its own is the high concept.
        if label == "trouble" and not found["concept"]:
            found["concept"], found[None] = found[None][:1], found[None][1:]
        found.get(label, found[None]).extend(one for one in each if one.strip("_ "))
    aspects = (text.optional(one, "aspect", limits.NAME) for each in found.values() for one in each)
    reading.aspects = list(dict.fromkeys(filter(None, aspects)))
    return reading.within_limits()


def _labelled(pieces: list[str]) -> list[tuple[str | None, str]]:
    found: list[tuple[str | None, str]] = []
    labelled = False
    for piece in pieces:
        start, kind = 0, None
        for label in _LABEL.finditer(piece):
            # Only beside other labels is the end of “Double Trouble: Twins” one too.
            labelled = labelled or label.start() == 0 or bool(label["concept"])
            if labelled:
                found.append((kind, piece[start : label.start()].rstrip(" ,-").strip()))
                start, kind = label.end(), label.lastgroup
        found.append((kind, piece[start:].strip()))
    return found
