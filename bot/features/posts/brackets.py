"""Finding the [[brackets]] in a post, and what is left of the post without them."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from bot import text
from bot.text import prose, spoilers

OPENING = "[["
# They may hold single brackets, as in [[1d8[fire]]], and be inside them, as in a proxy's tags.
_BRACKETS = re.compile(r"(?<!\\)\[\[(?!\[)((?:[^\[\]\n]|\[[^\[\]\n]*+\])++)\]\]")
_CODE_OR_QUOTE = re.compile(
    r"```.*?```|``[^`]++``|`[^`]++`|^ *+>>> .*|^ *+> [^\n]*+", re.DOTALL | re.MULTILINE
)
_OUT_OF_CHARACTER = re.compile(r"[\s*_|\[(]*?(?:\(\(|//|ooc\b)", re.IGNORECASE)
# Punctuation, or a proxy's tag such as "fox:".
_NO_PROSE = re.compile(r"(?:\w{1,20}[:>])?[\s.,;*_\[\]{}]*")
_ESCAPE = re.compile(r"\\([^\w\s]|_)")


class Brackets(NamedTuple):
    """What one pair of brackets holds, and where they are in their post."""

    typed: str
    start: int
    end: int
    in_spoiler: bool


def find(words: str) -> list[Brackets]:
    """Return a post's brackets, but for those in code or a quote."""
    if OPENING not in words:
        return []
    bare = _CODE_OR_QUOTE.sub(lambda found: "\n" * len(found[0]), words)
    hidden = [range(*found.span()) for found in spoilers.SPOILER.finditer(bare)]
    return [
        Brackets(
            text.one_line(_ESCAPE.sub(r"\1", found[1])),
            *found.span(),
            in_spoiler=any(found.start() in spoiler for spoiler in hidden),
        )
        for found in _BRACKETS.finditer(bare)
    ]


def is_out_of_character(words: str) -> bool:
    """Return whether a post begins with ((, // or OOC."""
    return bool(_OUT_OF_CHARACTER.match(words))


def without(words: str, rolls: Iterable[Brackets]) -> str:
    """Return a post's prose without these rolls. One in the middle of a sentence stays."""
    for roll in sorted(rolls, key=lambda roll: -roll.start):
        before, after = words[: roll.start], words[roll.end :]
        is_mid_sentence = before.rstrip(" ")[-1:].isalnum() and after.partition("\n")[0].strip()
        words = words if is_mid_sentence else before + after
    left = prose.tidy(words)
    return "" if _NO_PROSE.fullmatch(left) else left
