"""Read and write a sheet of rated traits, such as V20's."""

import re

from bot import limits, text
from bot.features.characters.reader import lines
from bot.features.characters.reader.parsed_sheet import ParsedSheet, refuse_excess
from bot.rules.traits import ATTRIBUTES, BLOOD, WILLPOWER

_NAME = r"[^\W\d_](?:[^\W\d]|[ '’/-](?=[^\W\d])){0,50}+(?: ?\([^()]{1,40}\))?"
_RATED = re.compile(
    rf"(?P<name>{_NAME})[ \t:=]*+(?:(?P<value>[0-9]{{1,4}})(?: ?/ ?(?P<most>[0-9]{{1,4}}))?"
    r"|(?P<dots>[●•○◦] ?(?:[●•○◦] ?){0,9}))(?: ?(?P<specialty>\([^()]{1,40}\)))?"
)
_GROUP = re.compile(r"[^:,]{1,30}: ?")
_ITEM = re.compile(r"(?:[^,;(]|\([^()]*+\)?)++")
# Some templates give a trait's name on one line, and its rating on the next.
_HALF = re.compile(r"(?P<key>\w{1,30}?)(?:_(?P<half>name|value))?: (?P<words>.+)")
# Columns of dots have only spaces between them.
_AFTER_DOTS = re.compile(r"(?<=[●•○◦])[ \t]++(?=[^\W\d])")
_ROUND = str.maketrans("[]", "()")
_SHORT = {each[:3]: each.capitalize() for each in ATTRIBUTES}
_TITLE = re.compile(r"(?:character )?name: (.+)", re.IGNORECASE)
_COUNTERS = {
    "blood": BLOOD,
    "blood pool": BLOOD,
    "blood pool/turn": BLOOD,
    "experience": "Experience",
    "xp": "Experience",
}
# These have numbers, but nobody rolls them.
_NO_TRAITS = {"generation", "age", "apparent age", "bashing", "lethal", "aggravated"}


def read_traits(typed: str) -> ParsedSheet:
    """Read the rated names as traits or counters, and keep every other line as a note."""
    reading, has_name, out_of_five = ParsedSheet(), False, False
    for at, words in enumerate(_paired([part.text for part in lines.split(typed)])):
        rated, rest = _rated(words)
        if not rated or ":" in "".join(rest[:1]):
            rated, rest = _rated(_GROUP.sub("", words, count=1))
        named = _TITLE.fullmatch(words)
        if rated:
            # Beside “Strength 3/5”, “Brawl 2/5” is a trait too.
            fives = [each for each in rated if each["most"] == "5"]
            out_of_five |= any(text.fold(each["name"]) in ATTRIBUTES for each in fives)
            for each in rated:
                _take(reading, each, out_of_five and each in fives)
            reading.notes += map(text.one_line, rest)
        elif named and not has_name:
            # What was taken for the name was only a heading.
            reading.notes[:0] = [reading.title] if reading.title not in ("", named[1]) else []
            reading.title, has_name = text.clip(text.one_line(named[1]), limits.NAME), True
        elif not at and ":" not in words and words[0].isalpha() and len(words) <= limits.NAME:
            reading.title = text.one_line(words)
        else:
            reading.notes.append(text.one_line(words))
    refuse_excess("traits", len(reading.skills), limits.TRAITS)
    return reading


def write_traits(traits: dict[str, int]) -> str:
    """Write traits as `read_traits` reads them."""
    return "\n".join(f"{name} {rating}" for name, rating in traits.items())


def _paired(pasted: list[str]) -> list[str]:
    """Join each `x_name` or `x` line to the `x_value` line after it."""
    found: list[str] = []
    for words in pasted:
        value, name = _HALF.fullmatch(words), _HALF.fullmatch(found[-1]) if found else None
        if (
            value
            and name
            and value["key"].lower() == name["key"].lower()
            and value["half"] == "value"
        ):
            found[-1] = f"{name['words']} {value['words']}"
        else:
            found.append(words)
    return found


def _rated(words: str) -> tuple[list[re.Match[str]], list[str]]:
    """Return a line's traits and counters, and its other items. Most must be rated names."""
    words = _AFTER_DOTS.sub(", ", words.translate(_ROUND))
    items = [each.strip(" \t'\".") for each in _ITEM.findall(words)]
    found = list(filter(None, map(_RATED.fullmatch, items)))
    placed = list(filter(_has_place, found)) if 2 * len(found) > len(items) else []
    taken = {each[0] for each in placed}
    return placed, [item for item in items if item and item not in taken]


def _has_place(rated: re.Match[str]) -> bool:
    name = text.fold(rated["name"])
    is_counter = rated["most"] or name in _COUNTERS
    return name not in _NO_TRAITS and bool(is_counter or int(rated["value"] or 0) <= limits.RATING)


def _take(reading: ParsedSheet, rated: re.Match[str], is_out_of_five: bool) -> None:
    name = rated["name"].replace("_", " ").removesuffix(" value")
    name = _SHORT.get(name.lower(), text.one_line(name[0].upper() + name[1:]))
    folded, most = text.fold(name), int(rated["most"] or 0)
    value = int(rated["value"]) if rated["value"] else sum(map(rated["dots"].count, "●•"))
    is_counter = folded in _COUNTERS or "willpower" in folded.split()
    if not is_counter and (is_out_of_five or folded in ATTRIBUTES or not most):
        has_specialty = rated["specialty"] and "(" not in name
        reading.skills[f"{name} {rated['specialty']}" if has_specialty else name] = value
        return
    # In “Blood Pool 10/1”, the 1 is what can be spent in a turn.
    if rated["specialty"] or 0 < most < value:
        reading.notes.append(rated[0])
    if most or folded in _COUNTERS:
        reading.counters[_COUNTERS.get(folded, name)] = (
            value,
            most if most and value <= most else None,
        )
    else:
        current, permanent = reading.counters.get(WILLPOWER, (None, None))
        is_current = "current" in folded or "temp" in folded
        reading.counters[WILLPOWER] = (value, permanent) if is_current else (current, value)
