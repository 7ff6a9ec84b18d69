"""Pasted lines, freed of their markup, and joined again where a page broke them."""

import html
import re
from dataclasses import dataclass, replace

from bot import text
from bot.errors import Refusal
from bot.features.characters.reader.skill_names import is_known
from bot.rules import ladder

# Between ⟦ and ⟧ text is taken exactly as it stands. While a block is read, each such stretch
# is one surrogate, which no pattern matches and no tidied text holds.
_EXACT = re.compile(r"⟦((?:[^⟦⟧\\\n]|\\.)*+)⟧?")
_SURROGATES = re.compile("[\ud800-\udfff]")
_FIRST_SURROGATE, _MOST_EXACT = 0xD800, 2048

_MOST_LINES = 300
_BREAK = re.compile(r"<br ?/?>", re.IGNORECASE)
_TAGS = r"(?:a|span|em|strong|b|i|u|p|li|ul|hr|div|h[1-6]|center|indent|color|size|list|url)"
_MARKUP = re.compile(
    rf"</?{_TAGS}\b[^<>]{{0,80}}>|\[/?{_TAGS}(?:=[^\[\]]{{0,200}})?\]|\[![a-z]{{1,20}}\][-+]?"
    r"|(?<![0-9])\*|\*(?![0-9])|[`\ufffc\xad]"
    r"|(?<![^\W_])_++|(?<!_)_++(?![^\W_])|\\(?=[-+.()\[\]!#])",
    re.IGNORECASE,
)
_LINK = re.compile(r"\[([^\[\]]{1,100})\]\(https?://[^()\s]{1,300}\)|\[\[([^\[\]|]{1,100})\]\]")
_SPOILER_TAG = re.compile(r"\[/?spoiler\]", re.IGNORECASE)
_ENTITY = re.compile(r"&(?:amp|nbsp|quot|apos|[lr][sd]quo|[mn]dash|#39);")
# A wiki's heading and bold type, and a frame drawn in text.
_WIKI_HEADING = re.compile(r"^(={2,6}) ?([^=]{1,100})={2,6}$")
_FRAME = re.compile("'{3}|[\u2500-\u257f]")
_LEAD = re.compile(
    r"[> ]*+(?:(?P<heading>#{1,6} )|(?P<bullet>[-*+–—] (?![0-9]\b(?! Mild| Mod| Sev))"
    r"|[•·●▪◦‣➤] ?|[0-9]{1,2}[.)] ))?(?(heading)(?:[0-9]{1,2}[.)] )?)"
)
_ITALIC = re.compile(r"(?:(?:\*[^*]++\*|_[^_]++_|<(?:em|i)>[^<]++</(?:em|i)>)[;, ]*+)++")
# The keys of an item in YAML: what it is called, and its wording, which is a point under it.
_RECORD_KEY = re.compile(r"(?:name|type|(?P<wording>description|effect)):(?: |$)")
_RULE = re.compile(r"[-=_*|:~ \t]*|`{3}\w*")
# One bar divides cells. Two open a spoiler.
_BAR = re.compile(r"(?<!\|)\|(?!\|)")
_COLOUR = re.compile(r"\x1b\[[0-9;]{0,20}m")
_INVISIBLE = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u200b\u202a-\u202e\u2066-\u2069\ufeff]")

# No page is narrower than this many letters.
_NARROWEST = 30
_LABELLED = re.compile(r"[^:.,;]{1,40}:(?![0-9])")
_LOOSE_NUMBER = re.compile(r"\(?[-+−][0-9]{1,2}\)?(?:[,.;]|$| [a-z])|\([0-9]\)")
_CELL = re.compile(rf"(?:(?:{ladder.WORDS}) ?)?\(?[-+−]?[0-9]\)?|{ladder.WORDS}")


@dataclass(frozen=True)
class Line:
    """A line's words. The cells of a table's row have tabs between them."""

    number: int
    text: str
    bullet: bool = False
    # A heading's level, or 0.
    heading: int = 0
    after_gap: bool = False
    indent: int = 0
    # All of it is in italics, as aspects often are.
    italic: bool = False


def split(typed: str) -> list[Line]:
    """The lines that say something."""
    lines, after_gap = [], False
    for number, raw in enumerate(_BREAK.sub("\n", typed).splitlines(), start=1):
        indent = len(raw) - len(raw.lstrip("> \t\xa0"))
        raw = _plain(raw)
        lead = _LEAD.match(raw)
        assert lead
        rest, bullet = raw[lead.end() :], bool(lead["bullet"])
        if (bullet or indent) and (key := _RECORD_KEY.match(rest)):
            rest = rest[key.end() :].strip('"')
            bullet = bullet or bool(key["wording"])
            if not rest:
                continue
        words = "" if _RULE.fullmatch(rest) else _squeeze(_BAR.sub("\t", _MARKUP.sub("", rest)))
        if words:
            heading, italic = (lead["heading"] or "").count("#"), bool(_ITALIC.fullmatch(rest))
            lines.append(Line(number, words, bullet, heading, after_gap, indent, italic=italic))
        after_gap = not words
        if len(lines) > _MOST_LINES:
            raise Refusal(f"A sheet has up to {_MOST_LINES} lines. Paste one character alone.")
    return lines


def _plain(raw: str) -> str:
    raw = _SPOILER_TAG.sub("||", raw).replace("[*]", "- ")
    raw = _ENTITY.sub(lambda found: html.unescape(found[0]), _LINK.sub(r"\1\2", raw))
    raw = _squeeze(_INVISIBLE.sub(" ", _FRAME.sub("", _COLOUR.sub("", raw))))
    return _WIKI_HEADING.sub(lambda found: f"{'#' * len(found[1])} {found[2]}", raw)


def _squeeze(line: str) -> str:
    return "\t".join(filter(None, (" ".join(cell.split()) for cell in line.split("\t"))))


def exactly(words: str) -> str:
    """Write text so that a block's reader takes it as it stands."""
    return "⟦" + re.sub(r"[⟦⟧\\]", r"\\\g<0>", words) + "⟧"


class Exact:
    """The stretches of a block that are set aside while the rest is read."""

    def __init__(self) -> None:
        self._kept: list[str] = []

    def set_aside(self, typed: str) -> str:
        """The block, with a stand-in for each stretch."""
        return _EXACT.sub(self._stand_in, _SURROGATES.sub(" ", typed))

    def _stand_in(self, found: re.Match[str]) -> str:
        if len(self._kept) == _MOST_EXACT:
            return found[0]
        self._kept.append(re.sub(r"\\(.)", r"\1", found[1]))
        return chr(_FIRST_SURROGATE + len(self._kept) - 1)

    def restore(self, words: str) -> str:
        """Finished text: the stretches put back, on one line."""
        return text.one_line(_SURROGATES.sub(self._stretch, words))

    def _stretch(self, found: re.Match[str]) -> str:
        at = ord(found[0]) - _FIRST_SURROGATE
        return self._kept[at] if at < len(self._kept) else " "


def unwrap(pasted: list[Line]) -> list[Line]:
    """Join each line to the one above if it goes on from there, or gives its ratings."""
    joined = pasted[:1]
    ratings_follow = _ratings_follow([line.text for line in pasted])
    for line in pasted[1:]:
        last = joined[-1]
        if skills := _columns(last, line):
            joined[-1] = replace(last, text=skills)
        elif (ratings_follow and _CELL.fullmatch(line.text)) or (
            _goes_on(last.text, line) and not last.heading
        ):
            joined[-1] = replace(last, text=f"{last.text} {line.text}")
        else:
            joined.append(line)
    return joined


def _ratings_follow(texts: list[str]) -> bool:
    """Return whether a rating on a line of its own is for the skill above, and heads no others."""
    rated = [at for at, words in enumerate(texts) if _CELL.match(words)]
    if not rated or not _CELL.fullmatch(texts[rated[0]]):
        return False
    label, name = ["", "", *texts[: rated[0]]][-2:]
    ends_on_a_skill = any(map(is_known, texts[rated[-1] + 1 : rated[-1] + 2]))
    return is_known(name) or (label.lower().startswith("skills") and not ends_on_a_skill)


def _columns(last: Line, line: Line) -> str:
    """The skills in a table that has their names in one row, and their ratings in the next."""
    names = last.text.split("\t" if "\t" in last.text else " ")
    ratings = _CELL.findall(line.text)
    if not (1 < len(names) == len(ratings) and not _CELL.sub("", line.text).strip()):
        return ""
    named = all(map(is_known, names)) or ("\t" in last.text and not _CELL.search(last.text))
    return ", ".join(map(" ".join, zip(names, ratings, strict=True))) if named else ""


def _goes_on(above: str, line: Line) -> bool:
    words = line.text
    if line.bullet or line.heading or line.after_gap:
        return False
    if any(above.rfind(a) > above.rfind(b) and b in words for a, b in ("[]", "()", "“”")):
        return True
    if (
        len(above) + words.find(" ") < _NARROWEST
        or above.endswith(":")
        or (_LABELLED.match(words) and words[0] != "(")
    ):
        return False
    # Someone who begins no line with a capital shows nothing by a small letter.
    return (words[0].islower() and not above[0].islower()) or bool(_LOOSE_NUMBER.match(words))
