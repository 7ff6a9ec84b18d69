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
        # For each version, whether each of its tokens is the person's.
        self._theirs: dict[tuple[Hashable, str], list[bool]] = {}

    @property
    def found_any(self) -> bool:
        """Return whether any version holds words of theirs."""
        return any(map(any, self._theirs.values()))

    def follow(
        self, place: Hashable, text: str, earlier: tuple[Hashable, str], *, by_them: bool
    ) -> None:
        """Note a version, and the place and text that it was edited from.

        A version that is known already, as after an Undo, keeps its authors.
        """
        if (place, text) in self._theirs:
            return
        old, new = _stripped_tokens(earlier[1]), _stripped_tokens(text)
        was_theirs = self._theirs.get(earlier) or [False] * len(old)
        theirs = [by_them] * len(new)
        if by_them or any(was_theirs):
            runs = SequenceMatcher(None, old, new).get_matching_blocks()
            is_edit = 2 * sum(run.size for run in runs) > min(len(old), len(new))
            for start, to, size in runs:
                if is_edit or size >= _SHORTEST_QUOTE:
                    theirs[to : to + size] = was_theirs[start : start + size]
        self._theirs[place, text] = theirs

    def without_theirs(self, place: Hashable, text: str) -> str:
        """Return a version without the person's words."""
        theirs = self._theirs.get((place, text), [])
        if not any(theirs):
            return text
        tokens = zip(_TOKEN.findall(text), theirs, strict=True)
        left = "".join(token for token, is_theirs in tokens if not is_theirs)
        return left.lstrip(" \n.,;:") if any(map(str.isalnum, left)) else ""


def _stripped_tokens(text: str) -> list[str]:
    return [token.strip() for token in _TOKEN.findall(text)]
