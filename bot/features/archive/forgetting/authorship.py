"""Which words are one person's, in a text that several people have edited in turn."""

import re
from collections.abc import Hashable
from difflib import SequenceMatcher

# A word or a mark, with the space before it.
_TOKEN = re.compile(r"\s*(?:\w+|[^\w\s])")
# In a text that was written afresh, a shorter run of the old words is there by chance.
_SHORTEST_QUOTE = 4


class Authorship:
    """Follows the versions of texts. A `place`, such as a sheet, tells equal texts apart."""

    def __init__(self) -> None:
        # For each token of each version: None if it is someone else's. If it is the person's,
        # the other people's words that it corrected, or "".
        self._undone: dict[tuple[Hashable, str], list[str | None]] = {}

    @property
    def found_any(self) -> bool:
        """Return whether any version holds words of theirs."""
        return any(token is not None for tokens in self._undone.values() for token in tokens)

    def follow(
        self, place: Hashable, text: str, earlier: tuple[Hashable, str], *, by_them: bool
    ) -> None:
        """Note a version, and the place and text that it was edited from.

        A version that is known already, as after an Undo, keeps its authors.
        """
        if (place, text) in self._undone:
            return
        old, new = _TOKEN.findall(earlier[1]), _TOKEN.findall(text)
        was = self._undone.get(earlier) or [None] * len(old)
        now = self._undone[place, text] = ["" if by_them else None] * len(new)
        if not by_them and all(token is None for token in was):
            return
        old_words, new_words = ([token.strip() for token in tokens] for tokens in (old, new))
        is_edit = _is_edit(old_words, new_words)
        for how, start, end, to, stop in SequenceMatcher(None, old_words, new_words).get_opcodes():
            if how == "equal" and (is_edit or end - start >= _SHORTEST_QUOTE):
                now[to:stop] = was[start:end]
            elif how == "replace" and is_edit and by_them:
                now[to] = _join(old[start:end], was[start:end])

    def without_theirs(self, place: Hashable, text: str) -> str:
        """Return a version without the person's words."""
        undone = self._undone.get((place, text), [])
        if all(token is None for token in undone):
            return text
        left = _join(_TOKEN.findall(text), undone)
        return left.lstrip(" \n.,;:") if any(map(str.isalnum, left)) else ""


def _is_edit(old: list[str], new: list[str]) -> bool:
    """Return whether a text builds on another. Any two texts may share short words."""
    long_old, long_new = ({word for word in words if len(word) > 3} for words in (old, new))
    shares_most = 2 * len(long_old & long_new) > min(len(long_old), len(long_new))
    return shares_most or new[: len(old)] == old


def _join(tokens: list[str], undone: list[str | None]) -> str:
    pairs = zip(tokens, undone, strict=True)
    return "".join(token if instead is None else instead for token, instead in pairs)
