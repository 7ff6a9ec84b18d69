"""Words between `||` and `||`, which a reader chooses whether to see."""

import re
from collections.abc import Iterator

BARS = "||"
HIDDEN = "(spoiler)"
# Bars pair from the left, as in Discord. Only the last pair can fail to close, so this is linear.
SPOILER = re.compile(r"\|\|(.+?)\|\|", re.DOTALL)
# It has no width, so two bars look the same with it between them, but begin nothing.
_JOINER = "\u2060"
_DOUBLED = re.compile(r"\|(?=\|)")


def split(text: str) -> Iterator[tuple[str, bool]]:
    """Yield each stretch of the text as it reads, and whether it is a spoiler."""
    for index, part in enumerate(SPOILER.split(text)):
        if part:
            yield part.replace("|" + _JOINER, "|"), index % 2 == 1


def hide(text: str, instead: str = HIDDEN) -> str:
    """Replace each spoiler, for where it can't be covered: titles, labels, footers and menus."""
    return SPOILER.sub(instead, text) if BARS in text else text


def disarm(text: str) -> str:
    """Make every bar a mere character, as in the nickname `Rogue || she/her`."""
    return _DOUBLED.sub("|" + _JOINER, text) if BARS in text else text


def settle(text: str) -> str:
    """Disarm bars that have no partner, or they would pair with those of the next text."""
    if BARS not in text:
        return text
    end = max((found.end() for found in SPOILER.finditer(text)), default=0)
    return text[:end] + disarm(text[end:])


def cut(text: str, limit: int) -> str:
    """Cut a text that is over `limit`, and add `…`. A spoiler that is cut is closed again."""
    end = max(limit - 1, 0)
    for found in SPOILER.finditer(text):
        if found.start() >= end:
            break
        if found.end() > end:
            keep = end - len(BARS)
            if keep <= found.start(1):
                return text[: found.start()] + "…"
            return text[:keep] + "…" + BARS
    return text[:end] + "…"
