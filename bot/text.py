"""What people type: tidied on the way in, and kept as mere text on the way out."""

import difflib
import re
import unicodedata
from collections.abc import Iterable

from bot import limits
from bot.errors import Refusal

# Controls, lone surrogates, and the direction overrides that could reverse the rest of a line.
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u200b\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufeff]")
# Accents, and the letters whose stroke or ligature Unicode does not split off.
_ACCENTS = re.compile("[\u0300-\u036f]")
_PLAIN_LETTERS = str.maketrans(
    {"ø": "o", "ł": "l", "đ": "d", "ı": "i", "æ": "ae", "œ": "oe", "’": "'"}
)
# Fate dice are matched first, so that the recorded line keeps its brackets as they are.
_MARKUP = re.compile(
    r"(?P<dice>(?:\[[-+ ]\]){4} )|[\\*_~|`<\[\]]|:(?=//)|@(?=everyone|here)"
    r"|^[-+](?=[ #])|^[#>]|&(?=#?\w+;)"
)
_LIST_NUMBER = re.compile(r"^(\d+)([.)] )")


def one_line(text: str) -> str:
    """Collapse line breaks, runs of spaces and unprintable characters."""
    return " ".join(_UNPRINTABLE.sub(" ", text).split())


def optional(text: str | None, what: str, limit: int = limits.TEXT) -> str:
    """Tidy typed text that may be empty."""
    tidy = one_line(text) if text else ""
    if len(tidy) > limit:
        raise Refusal(f"The {what} is {len(tidy)} characters long. Shorten it to {limit}.")
    return tidy


def required(text: str | None, what: str, limit: int = limits.TEXT) -> str:
    """Tidy typed text that must say something."""
    if tidy := optional(text, what, limit):
        return tidy
    raise Refusal(f"The {what} is empty. Type it and try again.")


def name(text: str | None, what: str = "name") -> str:
    return required(text, what, limits.NAME)


def fold(text: str) -> str:
    """The form in which names and searches are compared: no case, no accents."""
    if text.isascii():
        return text.lower()
    bare = _ACCENTS.sub("", unicodedata.normalize("NFKD", text).casefold())
    return bare.translate(_PLAIN_LETTERS)


def nearest(typed: str, names: Iterable[str], cutoff: float = 0.5) -> str | None:
    by_fold = {fold(each): each for each in names}
    close = difflib.get_close_matches(fold(typed), by_fold, n=1, cutoff=cutoff)
    return by_fold[close[0]] if close else None


def unknown(what: str, typed: str, names: Iterable[str], way_out: str) -> Refusal:
    """Refuse a name that matches nothing, offering the closest one."""
    close = nearest(typed, names)
    hint = f" Did you mean {close}?" if close else ""
    return Refusal(f"There is no {what} called “{clip(typed, limits.NAME)}”.{hint} {way_out}")


def sentence(text: str) -> str:
    return text if not text or text.endswith((".", "!", "?", "…")) else f"{text}."


def question(text: str) -> str:
    """End in exactly one question mark, whatever was typed."""
    return required(one_line(text).rstrip("?？!. "), "question") + "?"


def count(number: int, noun: str, plural: str = "") -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def clip(text: str, limit: int) -> str:
    return text if len(text) <= limit else text[: limit - 1] + "…"


def escape(text: str) -> str:
    """Make one line show as typed in Markdown: no styles, links, mentions or HTML."""
    escaped = _MARKUP.sub(lambda found: found["dice"] or "\\" + found[0], text)
    return _LIST_NUMBER.sub(r"\1\\\2", escaped)
