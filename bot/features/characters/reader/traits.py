"""Read and write a sheet of rated traits, such as V20's. A trait is a name and then a rating."""

import re
from typing import NamedTuple

from bot import limits, text
from bot.features.characters.reader import lines
from bot.features.characters.reader.parsed_sheet import ParsedSheet, refuse_excess
from bot.rules.traits import ABILITIES, ATTRIBUTES, BLOOD, WILLPOWER, key

_FULL, _EMPTY = "●•⬤◉⚫■☒", "○◦◯⚪□☐"
_DOTS = rf"[{_FULL}{_EMPTY}](?: ?[{_FULL}{_EMPTY}]){{0,99}}+"
_ASIDE = r"[(\[][^\W\d][^()\[\]]{0,40}[)\]]"
_RATED = re.compile(
    r"(?<![^\W\d])(?P<name>[^\W\d_](?:[^\W\d]|[ '’/-](?=[^\W\d])){0,50}+)"
    rf"(?: ?(?P<before>{_ASIDE}))?+(?:[ \t:=._…]|[-–—](?![0-9])|(?<=[^\W\d])-)*+"
    r"(?:[(\[]?(?P<value>[0-9]{1,4})(?: ?(?:/|of) ?(?P<most>[0-9]{1,4}))?+"
    r"(?![\w%]|[.,'][0-9]| ?\+ ?[0-9]+ ?=)[)\]]?"
    rf"(?: ?{_DOTS})?|(?P<dots>{_DOTS})(?: ?\(?[0-9]{{1,2}}\)?)?)"
    r"(?: ?(?P<after>[(\[][^()\[\]]{1,40}[)\]]))?"
)
_RATING_FIRST = re.compile(rf"[0-9]{{1,2}}(?:$|[,;\t]| [A-Z])|[{_FULL}{_EMPTY}]")
_BACKWARDS = re.compile(rf":?(?:[0-9]{{1,2}}|{_DOTS}) [A-Z].*[^\W\d]")
_HALF_FULL = re.compile(rf"[{_FULL}][Oo]++\b|[ \t:.=][Xx]++[Oo0]*+(?![\w'’-])")
_NAME_AND_NUMBER = re.compile(r"([^\W\d]++)\W*+x?[0-9]")
_STYLED = re.compile(r"(?<![\w*])(\*{1,3})(?=[^\s*])([^*\n]{1,200}+)(?<=\S)\1")
_STARS = re.compile(r"(?<=[^\s*])([ \t]*+)(\*(?: ?\*){0,19}+)(?![^\W\d_oO])")
_LETTERS = re.compile(r"(?<=[ \t:.=])(?:[Xx@]{1,20}+[Oo0]*+|[Oo]{1,20}+)(?![\w'’-])")
_BOX = re.compile(r"[\[(]([ xX/])[\])]")
# Some templates give a trait's name on one line, and its rating on the next.
_HALF = re.compile(r"(?P<key>\w{1,30}?)(?:_(?P<half>name|value))?: (?P<words>.+)")
_TITLE = re.compile(r"(?:character )?name: (.+)", re.IGNORECASE)
_LABEL = re.compile(r"[^:,]{1,30}:")
# Under these, a number is a cost or a bonus.
_NOT_ROLLED = re.compile(r"\W*(?:merit|flaw|weapon|gear|equipment|ritual)", re.IGNORECASE)
_DAMAGE = ("bashing", "lethal", "aggravated")
_LEVELS = ("bruised", "hurt", "injured", "wounded", "mauled", "crippled", "incapacitated")
_MARKED_DAMAGE = re.compile(
    rf"\b(?:health|{'|'.join(_DAMAGE + _LEVELS)})\b[^\w{_FULL}/]*+(?:[0-9]\W+)?[{_FULL}/]"
    rf"|\b(?:{'|'.join(_DAMAGE)})\W++[1-9]|[1-9] (?:{'|'.join(_DAMAGE)})"
    rf"|health\W++(?:{'|'.join(_LEVELS)})\W*$",
    re.IGNORECASE,
)
_COUNTERS = {
    **dict.fromkeys(("blood", "bloodpool", "bloodpoints", "bloodpoolturn", "vitae", "bp"), BLOOD),
    "bloodpoolmaxperturn": BLOOD,
    **dict.fromkeys(("experience", "experiencepoints", "xp"), "Experience"),
    **dict.fromkeys(("willpower", "willpowerpoints", "wp"), WILLPOWER),
}
_MOST, _CURRENT = {"max", "maximum", "permanent", "perm", "main"}, {"current", "temporary", "temp"}
# These have numbers, but nobody rolls them.
_NO_TRAITS = {
    "generation",
    "gen",
    "age",
    "apparentage",
    "height",
    "weight",
    "bloodperturn",
    "health",
    *_DAMAGE,
    *_LEVELS,
}
_VIRTUES = {"conscience", "conviction", "selfcontrol", "instinct", "courage", "humanity"}
_KNOWN = {*ATTRIBUTES, *ABILITIES, *_VIRTUES, *_COUNTERS, *_NO_TRAITS}
_GROUPS = {
    "attributes",
    "physical",
    "social",
    "mental",
    "talents",
    "skills",
    "knowledges",
    "virtues",
}
_SHORT = {attribute[:3]: attribute for attribute in ATTRIBUTES}


class _Rated(NamedTuple):
    """A name with its rating, and where the two stand in their line."""

    start: int
    end: int
    name: str
    value: int
    most: int
    specialty: str
    is_drawn: bool

    @property
    def counter(self) -> str:
        if self.name.lower() in ("permanent", "temporary"):
            return WILLPOWER
        words = (word for word in self.name.lower().split() if word not in _MOST | _CURRENT)
        return _COUNTERS.get(key("".join(words)), "")

    @property
    def is_known(self) -> bool:
        return bool(self.counter) or key(self.name.partition("/")[0]) in _KNOWN


def read_traits(typed: str) -> ParsedSheet:
    """Read the rated names as traits or counters, and keep all else as notes."""
    sheet, pasted, is_rolled = ParsedSheet(), _lines(typed), True
    ratings = (words for words in pasted if not _MARKED_DAMAGE.search(_with_dots(words, True)))
    has_crosses = any(map(_HALF_FULL.search, ratings))
    drawn = [_with_dots(words, has_crosses) for words in pasted]
    every = [_ratings_in(words) for words in drawn]
    # Beside “Strength 3/5”, “Willpower 6/10” is a rating too, and not what is left of one.
    has_scales = any(one.most and key(one.name) in ATTRIBUTES for found in every for one in found)
    for at, (words, dotted, found) in enumerate(zip(pasted, drawn, every, strict=True)):
        if _BACKWARDS.fullmatch(words):
            sheet.leave(words.lstrip(":"), "Put each rating after its name.")
            continue
        if not found or _LABEL.match(words) or found[0].is_known:
            is_rolled = not _NOT_ROLLED.match(words) and (
                is_rolled or bool(found) or len(words) < 30
            )
        rest = _without(dotted, found)
        is_prose = sum(word.islower() for word in rest.split()) > 1
        is_list = is_rolled and not any(map(str.isalpha, _LABEL.sub("", rest, count=1)))
        known = [one for one in found if one.is_known]
        wanted = found if is_list else known if known[1:] or not is_prose else []
        taken = [one for one in wanted if _take(sheet, one, has_scales)]
        left = text.one_line(_without(dotted, taken) if taken else words)
        if _MARKED_DAMAGE.search(dotted):
            sheet.leave(left, "Mark damage with Health, on the sheet.")
        elif any(one not in taken and _is_a_rating(one) for one in found) or _looks_rated(left):
            sheet.leave(left)
        elif named := _TITLE.fullmatch(left):
            # What was taken for the name was only a heading.
            sheet.notes[:0] = [sheet.title] if sheet.title not in ("", named[1]) else []
            sheet.title = text.clip(named[1], limits.NAME)
        elif not (at or found or ":" in words) and words[0].isalpha() and len(words) <= limits.NAME:
            sheet.title = left
        elif not taken or any(map(str.isalnum, _LABEL.sub("", left, count=1))):
            sheet.notes.append(left)
    refuse_excess("traits", len(sheet.skills), limits.TRAITS)
    return sheet


def write_traits(traits: dict[str, int]) -> str:
    """Write traits as `read_traits` reads them."""
    return "\n".join(f"{name} {rating}" for name, rating in traits.items())


def _lines(typed: str) -> list[str]:
    """Return the lines, each joined to the next if its rating is there."""
    starred = _STARS.sub(
        lambda found: found[1] + "●" * found[2].count("*"), _STYLED.sub(r"\2", typed)
    )
    # The colon keeps a rating's first dot from being taken for a bullet.
    starred = re.sub("(?m)^(?=[●•](?:[●•○◦]| *$))", "\t:", starred)
    joined: list[str] = []
    for words in (line.text for line in lines.split(starred)):
        last, cells = joined[-1] if joined else ".", re.split("[\t,]", words)
        value, name = _HALF.fullmatch(words), _HALF.fullmatch(last)
        if (
            value
            and name
            and (value["key"].lower(), value["half"]) == (name["key"].lower(), "value")
        ):
            joined[-1] = f"{name['words']} {value['words']}"
        elif len(cells) > 1 and all(cell.strip().isdigit() for cell in cells):
            names = re.split("[\t,]", last)
            is_under = len(names) == len(cells) and not any(map(str.isdigit, last))
            pairs = map(" ".join, zip(names, cells, strict=False))
            joined[-1:] = [", ".join(pairs)] if is_under else [*joined[-1:], words]
        elif _BACKWARDS.fullmatch(words):
            joined.append(words)
        elif _RATING_FIRST.match(words.lstrip(":")) and (last[-1].isalpha() or last[-1] in ":)"):
            joined[-1] += f" {words}"
        else:
            joined.append(words)
    return joined


def _with_dots(words: str, has_crosses: bool) -> str:
    """Draw XXXOO and [x][ ] as dots. Where no X shows, an O is a full dot, unless it is small."""

    def dots(found: re.Match[str]) -> str:
        full = "Xx@" if has_crosses or found[0][0] in "Xx@" else "O" if "O" in found[0] else "o"
        return "".join("●" if letter in full else "○" for letter in found[0])

    return _LETTERS.sub(dots, _BOX.sub(lambda box: "○" if box[1] == " " else "●", words))


def _ratings_in(words: str) -> list[_Rated]:
    """Return a line's rated names. A word such as V20 is none."""
    pairs = (
        (_rated(found), found.start("value") == found.end("name"))
        for found in _RATED.finditer(words)
    )
    return [rated for rated, is_one_word in pairs if rated.is_known or not is_one_word]


def _rated(found: re.Match[str]) -> _Rated:
    words, start = found["name"].replace("_", " ").split(" "), found.start()
    is_a_value = found.string[:start].rstrip().endswith(":")
    # What stands before a known name may be a heading, a label's value, or a trait with no rating.
    for at in range(1, len(words)):
        before, name = key("".join(words[:at])), key("".join(words[at:]))
        is_apart = before in _KNOWN | _GROUPS or name in _NO_TRAITS or is_a_value
        if name in _KNOWN and is_apart and words[at - 1].lower() not in {"of", *_MOST, *_CURRENT}:
            words, start = words[at:], start + len(" ".join(words[:at])) + 1
            break
    name, dots = " ".join(words).removesuffix(" value"), (found["dots"] or "").replace(" ", "")
    name = _SHORT.get(name.lower(), name)
    value = sum(dot in _FULL for dot in dots) if dots else int(found["value"])
    aside = (found["before"] or found["after"] or "()")[1:-1]
    name, most = name[0].upper() + name[1:], int(found["most"] or len(dots))
    return _Rated(start, found.end(), text.one_line(name), value, most, aside, bool(dots))


def _without(words: str, found: list[_Rated]) -> str:
    """Return what a line holds besides these ratings."""
    starts, ends = [0, *(one.end for one in found)], [*(one.start for one in found), len(words)]
    pieces = (words[a:b].strip(" \t,;/|.'\"-–—") for a, b in zip(starts, ends, strict=True))
    return " ".join(filter(None, pieces))


def _is_a_rating(rated: _Rated) -> bool:
    return key(rated.name) not in _NO_TRAITS | _GROUPS and rated.value <= limits.RATING


def _looks_rated(words: str) -> bool:
    """Return whether a known trait has a number in a way that isn't read, such as “Brawl x3”."""
    found = _NAME_AND_NUMBER.match(words)
    return bool(found and key(found[1]) in _KNOWN - _NO_TRAITS)


def _take(sheet: ParsedSheet, rated: _Rated, has_scales: bool) -> bool:
    """Put a rating on the sheet, and return whether all of it had a place there."""
    is_scale = rated.is_drawn or rated.is_known or (has_scales and rated.most in (5, 10))
    if not rated.counter and key(rated.name) in _NO_TRAITS | _GROUPS | _MOST | _CURRENT:
        return False
    if rated.counter or (rated.most and not is_scale):
        return _take_counter(sheet, rated, has_scales)
    name = f"{rated.name} ({rated.specialty})" if rated.specialty else rated.name
    name = next((known for known in sheet.skills if text.fold(known) == text.fold(name)), name)
    return _is_a_rating(rated) and sheet.skills.setdefault(name, rated.value) == rated.value


def _take_counter(sheet: ParsedSheet, rated: _Rated, has_scales: bool) -> bool:
    name, words = rated.counter or rated.name, set(rated.name.lower().split())
    value, most = sheet.counters.get(name, (None, None))
    is_a_scale = rated.is_drawn or (has_scales and rated.most == 10)
    if words & _CURRENT:
        value = rated.value
    elif words & _MOST or (name == WILLPOWER and (is_a_scale or not rated.most)):
        # Where Willpower comes twice, the lower is the points that are left.
        value, most = (
            sorted((rated.value, most)) if most and not words & _MOST else (value, rated.value)
        )
    elif name == WILLPOWER:
        value, most = sorted((rated.value, rated.most))
    else:
        # In “Blood Pool 10/1”, the 1 is what can be spent in a turn.
        value, most = rated.value, rated.most if rated.most >= rated.value else most
    sheet.counters[name] = value, most or None
    return not rated.specialty and (name == WILLPOWER or not 0 < rated.most < rated.value)
