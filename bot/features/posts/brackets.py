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
_ASIDE = re.compile(r"\(\([^()]*+\)\)")
# PluralKit's and Tupperbox's own commands, such as the one that edits a copy.
_PROXY_COMMAND = re.compile(r"pk[;!]|tul!", re.IGNORECASE)
_ESCAPE = re.compile(r"\\([^\w\s]|_)")
_WRAPPED = re.compile(r"[*_\"“]++(.*?)[*_\"”]++")


class Brackets(NamedTuple):
    """What one pair of brackets holds, and where they are in their post."""

    typed: str
    start: int
    end: int
    in_spoiler: bool


def find(words: str) -> list[Brackets]:
    """Return a post's brackets, but for those in code or a quote."""
    if OPENING not in words or _PROXY_COMMAND.match(words):
        return []
    bare = _CODE_OR_QUOTE.sub(lambda found: "\n" * len(found[0]), words)
    hidden = [range(*found.span()) for found in spoilers.SPOILER.finditer(bare)]
    return [
        Brackets(
            _unstyled(found[1]),
            *found.span(),
            in_spoiler=spoilers.BARS in found[1] or any(found.start() in span for span in hidden),
        )
        for found in _BRACKETS.finditer(bare)
    ]


def _unstyled(typed: str) -> str:
    plain = text.one_line(_ESCAPE.sub(r"\1", typed).replace("**", "").replace(spoilers.BARS, ""))
    return wrapped[1] if (wrapped := _WRAPPED.fullmatch(plain)) else plain


def is_out_of_character(words: str) -> bool:
    """Return whether a post begins with ((, // or OOC, perhaps after a proxy's tag."""
    starts = words, prose.without_tag(words)
    return bool(_PROXY_COMMAND.match(words)) or any(map(_OUT_OF_CHARACTER.match, starts))


def without(words: str, rolls: Iterable[Brackets]) -> str:
    """Return a post without its ((asides)) and these rolls, but for a roll in mid-sentence."""
    for roll in sorted(rolls, key=lambda roll: -roll.start):
        before, after = words[: roll.start], words[roll.end :]
        is_mid_sentence = before.rstrip(" ")[-1:].isalnum() and after.partition("\n")[0].strip()
        words = words if is_mid_sentence else before + after
    left = prose.tidy(_ASIDE.sub("", words))
    return left if prose.without_tag(left).strip(" \n.,;*_[]{}") else ""
