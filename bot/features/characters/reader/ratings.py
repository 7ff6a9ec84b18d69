"""Find the ratings in a list of skills, and tell them from names such as Good Looks."""

import re
from dataclasses import dataclass
from itertools import pairwise

from bot.features.characters.reader.skill_names import is_known
from bot.rules import ladder

_WORD = ladder.WORDS
_NUMBER = r"[-+−–]?[0-9]{1,9}"
_BRACKETED = r"[(\[] ?(?:[-+−–] ?)?[0-9]{1,9} ?[)\]]"
_KNACK = r"(?:skilled|good|bad)"
_RATING = re.compile(
    rf"(?<![\w'’+−–-])(?:"
    rf"(?P<knack>{_KNACK}(?: ?{_BRACKETED} at| at(?: ?{_BRACKETED}| {_NUMBER}|(?= ?:)))"
    rf"|(?:skilled|bad) ?(?:{_BRACKETED}|{_NUMBER})(?= ?:))"
    rf"|\(?(?:{_WORD})\b(?: ?{_BRACKETED}| ?{_NUMBER}\b(?! ?[(\[]?(?:{_WORD})\b))?\)?"
    rf"|(?:{_BRACKETED}|{_NUMBER})(?: ?\((?:{_WORD})\))?"
    rf")(?![\w'’]|[-.]\w)(?P<colon> ?:)?",
    re.IGNORECASE,
)
_DIGITS = re.compile(r"(?:[-+−–] ?)?[0-9]+")
_WORDS = re.compile(_WORD, re.IGNORECASE)
_EDGES = " :=-–—."
_KNACK_BONUS = 2


@dataclass(frozen=True)
class Token:
    """A stretch of an item: a name, or with a value, a rating."""

    start: int
    end: int
    value: int | None = None
    worded: bool = False
    numbered: bool = False
    # It rates what follows, as “Fair:” does.
    heading: bool = False
    # What a mook is skilled or bad at.
    knack: bool = False

    @property
    def is_name(self) -> bool:
        """Whether it has no value."""
        return self.value is None

    @property
    def is_bare_word(self) -> bool:
        """A ladder word alone, which could as well be part of a name."""
        return self.worded and not self.numbered and not self.heading


class Item:
    """The text between two commas, as names and ratings."""

    def __init__(self, typed: str, masked: str) -> None:
        self.typed = typed
        self.tokens: list[Token] = []
        position = 0
        for found in _RATING.finditer(masked):
            self._add_name(position, found.start())
            self.tokens.append(_rating(found))
            position = found.end()
        self._add_name(position, len(typed))

    def _add_name(self, start: int, end: int) -> None:
        if self.typed[start:end].strip(_EDGES):
            self.tokens.append(Token(start, end))

    def name(self, token: Token) -> str:
        """A token's text."""
        return self.typed[token.start : token.end].strip(_EDGES)

    def settle(self, heading: Token | None) -> None:
        """Decide whether each bare ladder word is a rating or part of a name."""
        if not self.tokens:
            return
        last = self.tokens[-1]
        # The item ends in a rating, so its ratings follow their skills.
        closed = not last.is_name and not last.heading
        settled: list[Token] = []
        in_name = False
        for token, after in pairwise([*self.tokens, None]):
            assert token
            before = settled[-1] if settled else None
            strange = after is not None and self._is_strange(after)
            if before and in_name and token.is_name:
                settled[-1], in_name = Token(before.start, token.end), False
            elif before and _is_one_rating(before, token) and not (strange and _is_number(last)):
                settled[-1] = Token(before.start, token.end, token.value, True, True, token.heading)
            elif token.is_bare_word and self._is_in_name(before, strange, heading, closed):
                first = settled.pop() if before and before.is_name else token
                settled.append(Token(first.start, token.end))
                in_name = True
            else:
                settled.append(token)
                in_name = False
                if token.heading or (token.numbered and not closed):
                    heading = token
        self.tokens = settled

    def _is_strange(self, token: Token) -> bool:
        """Whether it is a name, and not of one of Fate's own skills."""
        return token.is_name and not is_known(self.name(token))

    def _is_in_name(
        self, before: Token | None, strange: bool, heading: Token | None, closed: bool
    ) -> bool:
        if heading and heading.knack:
            return True
        if not strange or (before and before.is_name and not self._is_strange(before)):
            return False
        if closed:
            return self.tokens[-1].numbered or len(self.tokens) == 3
        return bool(heading and heading.numbered)


def _is_number(token: Token) -> bool:
    return token.numbered and not token.worded and not token.heading


def _is_one_rating(before: Token, token: Token) -> bool:
    """As in “+3 Good”."""
    return (
        _is_number(before) and token.worded and not token.numbered and token.value == before.value
    )


def _rating(found: re.Match[str]) -> Token:
    typed = found[0]
    word, number = _WORDS.search(typed), _DIGITS.search(typed)
    if not found["knack"]:
        value = ladder.parse(" ".join(part[0] for part in (word, number) if part), "rating")
        return Token(*found.span(), value, bool(word), bool(number), bool(found["colon"]))
    usual = -_KNACK_BONUS if typed.lower().startswith("bad") else _KNACK_BONUS
    value = ladder.parse(number[0], "rating") if number else usual
    return Token(*found.span(), value, True, True, True, value == usual)
