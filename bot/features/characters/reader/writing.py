"""Write a sheet as a stat block that reads back as the same sheet."""

import re

from bot.features.characters.reader.labels import holds_label
from bot.features.characters.reader.lines import exactly
from bot.features.characters.reader.parsed_sheet import ParsedSheet, ParsedStunt
from bot.features.characters.reader.skill_names import is_known
from bot.rules import ladder

_WORDS = r"[^\W\d_]++(?:(?:['’-]|{0})[^\W\d_]++)*+"
_NAME = re.compile(_WORDS.format(" "))
_ASPECT = re.compile(_WORDS.format("[,!?]? ") + "[!?]?")
# Any sentence will do for a stunt's wording, unless it holds markup.
_WORDING = re.compile(r"[^*_`<>\[\]|\\&⟦⟧\xad\ufffc\u2500-\u257f]*+")
# Words that rate a skill, join two, or say there is none.
_KEYWORD = re.compile(
    rf"\b(?:{ladder.WORDS}|skilled|bad|and|at|other|none|open|empty|tbd)\b",
    re.IGNORECASE,
)
_NO_ASPECT = re.compile(rf"\b(?:{ladder.WORDS}|skilled|bad)\b|^none$", re.IGNORECASE)
_MOST_WORDS = 4


def write_block(sheet: ParsedSheet) -> str:
    """Write all but the notes and the harm taken, which a form keeps apart.

    Anything but plain words, such as a skill called Stress, is put between ⟦ and ⟧.
    """
    figures = [f"Refresh: {sheet.refresh}"] if sheet.refresh is not None else []
    figures += [f"Mob: {sheet.mob}"] if sheet.mob else ["Mook: yes"] if sheet.mook else []
    figures += [
        f"{f'{track} stress' if track else 'Stress'}: {each.boxes}"
        for track, each in sheet.stress.items()
    ]
    if sheet.slots is not None:
        figures.append(f"Consequences: {', '.join(sheet.slots).lower() or 'none'}")
    parts = [
        ["Aspects:", *(f"- {_aspect(aspect)}" for aspect in sheet.aspects)],
        ["Skills:", *(f"- {_name(name)} {rating:+}" for name, rating in sheet.skills.items())],
        ["Stunts:", *(f"- {_stunt(stunt)}" for stunt in sheet.stunts)],
        figures,
    ]
    return "\n\n".join("\n".join(part) for part in parts if part)


def _aspect(words: str) -> str:
    is_plain = _ASPECT.fullmatch(words) and not (holds_label(words) or _NO_ASPECT.search(words))
    return words if is_plain else exactly(words)


def _name(words: str) -> str:
    """Write the name of a skill or a stunt."""
    is_plain = _NAME.fullmatch(words) and not (holds_label(words) or _KEYWORD.search(words))
    each = words.split()
    is_one = len(each) == 1 or (len(each) <= _MOST_WORDS and not all(map(is_known, each)))
    return words if is_plain and is_one else exactly(words)


def _stunt(stunt: ParsedStunt) -> str:
    # A bonus of 0 is spelled out where the wording would suggest another.
    bonus = f" {stunt.bonus:+}" if stunt.bonus or "+" in stunt.text else ""
    is_plain = _WORDING.fullmatch(stunt.text) and "'''" not in stunt.text
    is_plain = is_plain and not (stunt.bonus < 0 and "+" in stunt.text)
    wording = stunt.text if is_plain else exactly(stunt.text)
    return _name(stunt.name) + bonus + (f": {wording}" if stunt.text else "")
