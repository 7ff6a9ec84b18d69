"""What people type: tidied on the way in, and kept as mere text on the way out."""

import difflib
import heapq
import re
import unicodedata
from collections.abc import Callable, Iterable
from zlib import crc32

from bot import limits
from bot.errors import Refusal
from bot.text import spoilers

# They enclose a person's name while a line is put together. Nobody can type them.
MARK_START, MARK_END = "\ufdd0", "\ufdd1"
# Controls, lone surrogates, and the direction overrides that could reverse the rest of a line.
_UNPRINTABLE = re.compile(
    "[\x00-\x1f\x7f-\x9f\u200b\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufdd0\ufdd1\ufeff]"
)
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
# What may follow the mark that ends a sentence: a quote's end, a bracket's or a spoiler's.
_CLOSERS = "\"'”“’»«)]」』）|*_ " + MARK_END
_QUESTION_MARKS = ("?", "？", "؟", "‽", "⁇", "፧")
_FULL_STOPS = (".", "!", "…", "。", "！", *_QUESTION_MARKS)
_PLURAL_VERBS = {"is": "are", "has": "have", "tries": "try", "misses": "miss"}
# What people type to empty something.
NOTHING = ("none", "-")
_COMPARED, _LIKELIEST = 40, 10
# Longer than any name, whose folded form is a stored key.
_STRETCH = 200

Tidy = Callable[[str | None], str]


def one_line(text: str) -> str:
    """Collapse line breaks, runs of spaces and unprintable characters."""
    return " ".join(_UNPRINTABLE.sub(" ", text).split())


def tidy_line(typed: str | None) -> str:
    """Make typed text one line whose spoilers all close."""
    return spoilers.settle(one_line(typed)) if typed else ""


def optional(typed: str | None, what: str, limit: int = limits.TEXT, tidy: Tidy = tidy_line) -> str:
    """Tidy typed text that may be empty, and refuse it if it is over the limit."""
    kept = tidy(typed)
    if len(kept) > limit:
        raise Refusal(f"The {what} is {len(kept):,} characters long. Shorten it to {limit:,}.")
    return kept


def required(typed: str | None, what: str, limit: int = limits.TEXT, tidy: Tidy = tidy_line) -> str:
    """Tidy typed text, and refuse it if it is empty or over the limit."""
    if kept := optional(typed, what, limit, tidy):
        return kept
    raise Refusal(f"The {what} is empty. Type it and try again.")


def name(text: str | None, what: str = "name") -> str:
    """Tidy a typed name."""
    return required(text, what, limits.NAME)


def nickname(text: str) -> str:
    """Tidy a name that Discord gives us, in which bars are never a spoiler. It may be empty."""
    return spoilers.disarm(one_line(text))[: limits.NAME]


def fold(text: str) -> str:
    """Return the form in which names and searches are compared: no case, no accents."""
    if text.isascii():
        return text.lower()
    # Normalizing sorts each run of accents in quadratic time, so it takes a stretch at a time.
    starts = range(0, len(text), _STRETCH)
    split = "".join(unicodedata.normalize("NFKD", text[at : at + _STRETCH]) for at in starts)
    bare = _ACCENTS.sub("", split.casefold())
    return bare.translate(_PLAIN_LETTERS)


def searchable(text: str) -> str:
    """Return the form of a text to search in.

    Spoilers are left out, as a match would give them away.
    """
    return fold(spoilers.hide(text, " "))


def nearest(typed: str, names: Iterable[str], cutoff: float = 0.5) -> str | None:
    """Return the name most like the typed one, if any is like it."""
    # Comparing is cubic at worst, so it takes only beginnings, and only the likeliest in full.
    wanted = fold(typed[:_COMPARED])[:_COMPARED]
    by_fold = {fold(name[:_COMPARED])[:_COMPARED]: name for name in names}
    likely = heapq.nlargest(
        _LIKELIEST, by_fold, lambda each: difflib.SequenceMatcher(None, each, wanted).quick_ratio()
    )
    close = difflib.get_close_matches(wanted, likely, n=1, cutoff=cutoff)
    return by_fold[close[0]] if close else None


def tag(words: str) -> str:
    """Return a short code that stands for some words in the id of a button or a form."""
    return f"{crc32(words.encode()):x}"


def unknown(what: str, typed: str, names: Iterable[str], way_out: str) -> Refusal:
    """Refuse a name that matches nothing, offering the closest one."""
    close = nearest(typed, names)
    hint = f" Did you mean {close}?" if close else ""
    return Refusal(f"There is no {what} called “{clip(typed, limits.NAME)}”.{hint} {way_out}")


def sentence(text: str) -> str:
    """End in a full stop, unless it has an ending or is empty."""
    text = spoilers.settle(text)
    return text if not text or text.rstrip(_CLOSERS).endswith(_FULL_STOPS) else f"{text}."


def question(text: str) -> str:
    """End in exactly one question mark, whatever was typed."""
    typed = one_line(text)
    bare = typed.rstrip("".join(_QUESTION_MARKS) + "!. ")
    asked = required(bare, "question")
    if asked.rstrip(_CLOSERS).endswith(_QUESTION_MARKS):
        return asked
    return asked + next((mark for mark in typed[len(bare) :] if mark in _QUESTION_MARKS), "?")


def count(number: int, noun: str, plural: str = "") -> str:
    """Return a number with its noun: `1 entry`, `1,200 entries`."""
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def pluralise_verb(sentence: str, subject: str, is_plural: bool) -> str:
    """Make the verb plural in a sentence that begins with a group's name: "Thugs hit Fox"."""
    if not is_plural or not sentence.startswith(f"{subject} "):
        return sentence
    verb, space, rest = sentence.removeprefix(f"{subject} ").partition(" ")
    return f"{subject} {_PLURAL_VERBS.get(verb, verb.removesuffix('s'))}{space}{rest}"


def shorten(words: str, limit: int = 50) -> str:
    """Return typed words as Markdown of a bounded length."""
    return escape(clip(words, limit))


def clip(text: str, limit: int) -> str:
    """Shorten typed or escaped text to `limit`, without ever cutting a spoiler open."""
    return text if len(text) <= limit else spoilers.cut(text, limit)


def label(text: str, limit: int) -> str:
    """Shorten text for where Markdown doesn't work: buttons, menus, footers and forms."""
    return clip(spoilers.hide(text), limit)


def title(text: str, limit: int) -> str:
    """Shorten text for an embed's title, which takes Markdown but may not cover a spoiler."""
    return clip(escape(spoilers.hide(text)), limit)


def escape(text: str) -> str:
    """Make one line show as typed in Discord: spoilers work, but no styles, links or mentions."""
    if "|" not in text:
        return literal(text)
    parts = spoilers.split(text)
    return "".join(f"||{literal(part)}||" if hidden else literal(part) for part, hidden in parts)


def literal(text: str) -> str:
    """Escape every mark, bars too. That bares a spoiler, so `escape` is nearly always wanted."""
    escaped = _MARKUP.sub(lambda found: found["dice"] or "\\" + found[0], text)
    return _LIST_NUMBER.sub(r"\1\\\2", escaped) if text[:1].isdigit() else escaped
