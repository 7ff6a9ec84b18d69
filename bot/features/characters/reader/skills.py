"""Read skills and their ratings.

A slash command's text box turns line breaks into spaces, so one line may hold a whole pyramid.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from bot import limits, text
from bot.errors import Refusal
from bot.features.characters.reader import labels, lines, skill_names
from bot.features.characters.reader.labels import Part
from bot.features.characters.reader.lines import Exact
from bot.features.characters.reader.parsed_sheet import ParsedSheet, quote
from bot.features.characters.reader.ratings import Item, Token
from bot.rules import ladder

_WORD = ladder.WORDS
_ASIDE = re.compile(
    r"\[(?= ?[^\W\d])[^\[\]]*+\]?|\((?:note|see)\b[^()]*+\)?"
    r"|\b(?:(?:most|all|any) )?other skills (?:default|are)\b[^.]*+\.?",
    re.IGNORECASE,
)
_QUOTES = re.compile(r"[#\"“”]|\b4d[Ff](?= ?[-+][0-9])")
_GLUED_PLUS = re.compile(r"(?<=[^\W\d])(?=\+[0-9]|[(\[][-+−–]?[0-9])")
_ENCLOSED = re.compile(rf"\(([-+−]?[0-9]),? ({_WORD})\)", re.IGNORECASE)
_SLASHED = re.compile(rf"\b({_WORD}) ?[/\t] ?([-+]?[0-9])\b", re.IGNORECASE)
# Brackets that hold words belong to a name, as in “Lore (History, Great Houses)”.
_SPECIALITY = re.compile(rf"\((?! ?(?:{_WORD})? ?[-+−–0-9 ]*+\))[^()]*+\)", re.IGNORECASE)
_ITEM = re.compile(r"[^,;|/•·\t]+")
_ODD = re.compile(r"[0-9:]|^[()\[\]]|[(\[\]]$")
_TITLE = re.compile(r"[^,;:()]{1,100}\((?:Average|Fair|Good)\)")
_NAME_WORDS = 8
_NOTHING = {"none", "n/a", ""}


@dataclass
class Found:
    """What one line holds. None of it counts unless the whole line can be read."""

    # The rating that bare names fall under.
    heading: Token | None = None
    # Whether that rating has no skill yet.
    open: bool = False
    # Whether a name reads like a sentence.
    prose: bool = False
    skills: list[tuple[str, int]] = field(default_factory=list)
    ratings: list[Token] = field(default_factory=list)
    # Remarks in brackets, which are no skills.
    asides: list[str] = field(default_factory=list)


class Skills:
    """Gathers skills into a reading, line by line."""

    def __init__(self, reading: ParsedSheet, exact: Exact) -> None:
        self._reading, self._exact = reading, exact
        self._by_fold: dict[str, int] = {}
        self.heading: Token | None = None

    def examine(self, line: str) -> Found:
        """What a line holds, or a refusal that names its fault."""
        found = Found(self.heading)
        line = _ASIDE.sub(lambda aside: self._set_aside(aside[0], found), line)
        line = _SLASHED.sub(_unslash, _GLUED_PLUS.sub(" ", _QUOTES.sub("", line)))
        line = _ENCLOSED.sub(r"(\2 \1)", line)
        masked = _SPECIALITY.sub(lambda inner: f"({'x' * (len(inner[0]) - 2)})", line)
        items = [Item(line[slice(*at.span())], at[0]) for at in _ITEM.finditer(masked)]
        items = [item for item in items if item.tokens]
        # The cells of a table's row, as in “Notice | +2”.
        if all(len(item.tokens) == 1 for item in items) and (
            _is_pairs([item.tokens[0] for item in items])
        ):
            for name, rating in zip(items[::2], items[1::2], strict=True):
                self._note(found, name.name(name.tokens[0]), rating.tokens[0], listed=False)
            found.heading = None
        else:
            for item in items:
                self._read_item(item, found)
        self._refuse_clash(found)
        return found

    def take(self, found: Found) -> None:
        """Put a line's skills on the sheet."""
        self.heading = found.heading
        for name, rating in found.skills:
            if text.fold(name) not in self._by_fold:
                self._by_fold[text.fold(name)] = self._reading.skills[name] = rating
        if any(rating.knack for rating in found.ratings):
            self._reading.mook = True
        for aside in found.asides:
            self._reading.leave(aside)

    def _set_aside(self, aside: str, found: Found) -> str:
        found.asides.append(self._exact.restore(aside))
        return ","

    def _read_item(self, item: Item, found: Found) -> None:
        item.settle(found.heading)
        for run in _runs(item.tokens):
            if _is_pairs(run):
                for name, rating in zip(run[::2], run[1::2], strict=True):
                    self._note(found, item.name(name), rating, listed=False)
                found.heading = None
            elif len(run) > 1 and not run[-1].is_name and _is_second_rating(run):
                raise Refusal("One skill there has two ratings.")
            else:
                for token in run:
                    if token.is_name:
                        self._note(found, item.name(token), found.heading, listed=True)
                    else:
                        found.heading, found.open = token, True
                        found.ratings.append(token)

    def _note(self, found: Found, typed: str, rating: Token | None, listed: bool) -> None:
        typed = skill_names.trim(typed)
        if typed.lower() in _NOTHING:
            return
        whole = self._exact.restore(typed)
        if rating is None or rating.value is None:
            raise Refusal(f"{text.clip(whole, limits.NAME)} has no rating.")
        plain = _SPECIALITY.sub("", typed)
        if _ODD.search(plain) or plain.endswith(")") or re.search("[0-9]", typed):
            raise Refusal(f"I can't tell the skill from its rating in {quote(whole)}.")
        # What a mook is good at is a phrase, and only commas divide those.
        names = [typed] if rating.knack else skill_names.divide(typed, listed)
        names = [text.name(self._exact.restore(name), "skill's name") for name in names]
        found.skills += [(name, rating.value) for name in names]
        found.ratings.append(rating)
        found.open = False
        found.prose |= ". " in typed or len(typed.split()) > _NAME_WORDS * len(names)

    def _refuse_clash(self, found: Found) -> None:
        new: dict[str, int] = {}
        for name, rating in found.skills:
            key = text.fold(name)
            known = self._by_fold[key] if key in self._by_fold else new.setdefault(key, rating)
            if known != rating:
                raise Refusal(f"{name} is given both {known:+} and {rating:+}.")


def _unslash(found: re.Match[str]) -> str:
    """“Good / +3” is one rating, where “Fight Good / +2 Will” has two."""
    return f"{found[1]} ({found[2]})" if ladder.read(found[1]) == int(found[2]) else found[0]


def _runs(tokens: list[Token]) -> Iterator[list[Token]]:
    first = next((at for at, token in enumerate(tokens) if token.heading), len(tokens))
    return filter(None, (tokens[:first], tokens[first:]))


def _is_pairs(tokens: list[Token]) -> bool:
    """Name, rating, name, rating…"""
    names, ratings = tokens[::2], tokens[1::2]
    return (
        len(names) == len(ratings) > 0
        and all(token.is_name for token in names)
        and not any(token.is_name or token.heading for token in ratings)
    )


def _is_second_rating(run: list[Token]) -> bool:
    """A pyramid's next step may end a line, with its skills on the next one."""
    first, last = run[0], run[-1]
    next_step = all(each.worded and each.numbered for each in (first, last))
    return not last.heading and not (next_step and (last.value or 0) < (first.value or 0))


def read_skills(typed: str) -> ParsedSheet:
    """The skills in an option's text. Other parts of a sheet are left, and a fault is refused."""
    reading = ParsedSheet()
    skills, pasted, elsewhere = Skills(reading, Exact()), lines.split(typed), False
    for line in pasted:
        stretches = labels.divide(line, None, skills_only=True)
        # Before the label there may be a name, such as “Guard (Fair)”.
        first = stretches[0].words if len(stretches) > 1 else ""
        named = bool(_TITLE.fullmatch(first)) and not skill_names.is_known(first)
        elsewhere |= named or any(stretch.part is Part.SKILLS for stretch in stretches)
        for stretch in stretches:
            if stretch.part:
                elsewhere = stretch.part is not Part.SKILLS
            if elsewhere:
                reading.leave(stretch.whole)
                # A label with its value beside it is over at the line's end.
                elsewhere = not stretch.part or not stretch.words
                continue
            try:
                skills.take(skills.examine(stretch.words))
            except Refusal as fault:
                where = f"line {line.number}, " if len(pasted) > 1 else ""
                raise Refusal(
                    f"I can't read {where}{quote(text.one_line(line.text))}: {fault} "
                    "Write skills like “Notice +2, Fight Good” or “Fair: Notice, Will”."
                ) from None
    if not reading.skills:
        raise Refusal("I found no skills there. Write them like “Notice +2, Fight Good”.")
    return reading.within_limits()
