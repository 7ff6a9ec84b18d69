"""Tell where one skill's name ends and the next begins, where no comma says."""

import re

from bot.rules.skills import APPROACHES, CORE

_KNOWN = CORE | APPROACHES
_AND = re.compile(r" (?:and|&) ", re.IGNORECASE)
_LOOSE_ENDS = re.compile(r"^(?:and|&|at)(?: |$)| (?:and|&|at)$")
# A word, with any speciality in brackets after it.
_WORD = re.compile(r"[^ ]+(?: \([^()]*\))?")


def is_known(name: str) -> bool:
    """Whether it is made only of Fate's own skills or approaches."""
    words = set(_bare_words(_AND.sub(" ", trim(name))))
    return bool(words) and words <= _KNOWN


def trim(name: str) -> str:
    """Without the “and” or “at” that joined it to its neighbour."""
    return _LOOSE_ENDS.sub("", name)


def divide(name: str, listed: bool) -> list[str]:
    """Return the skills in a name.

    A `listed` name stands under a rating, where several skills may. Any other has its own.
    """
    parts = _AND.split(name)
    if len(parts) > 1 and not all(map(is_known, parts)):
        are_several = any(map(is_known, parts)) or (" " not in parts[-1] and "&" not in name)
        return parts if listed and are_several else [name]
    return [each for part in parts for each in _by_spaces(part, listed)]


def _by_spaces(name: str, listed: bool) -> list[str]:
    words, bare = _WORD.findall(name), _bare_words(name)
    if CORE.issuperset(bare) or APPROACHES.issuperset(bare):
        return words
    is_titled = all(word[0].isupper() for word in words)
    if not listed or not is_titled or sum(word in CORE for word in bare) < 2:
        return [name]
    names: list[list[str]] = []
    for at, word in enumerate(words):
        if at and bare[at] not in CORE and bare[at - 1] not in CORE:
            names[-1].append(word)
        else:
            names.append([word])
    return [" ".join(name) for name in names]


def _bare_words(name: str) -> list[str]:
    return [word.partition(" ")[0].lower() for word in _WORD.findall(name)]
