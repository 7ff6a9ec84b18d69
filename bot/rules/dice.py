"""Fate dice: rolled, typed in, written down and counted."""

import re
from collections import Counter
from collections.abc import Callable
from enum import StrEnum
from itertools import product
from typing import Protocol

from bot.errors import Refusal

# Given a number of sides, returns a face from 1 up to it.
Roller = Callable[[int], int]
Faces = tuple[int, ...]

THROWS: tuple[Faces, ...] = tuple(product((-1, 0, 1), repeat=4))
WAYS = Counter(sum(throw) for throw in THROWS)

_SYMBOLS = {"-": -1, "0": 0, "+": 1}
_DASHES = str.maketrans("−–‐‑➖➕＋", "-----++")


class Cup(Protocol):
    """A Roller that can also roll Fate dice, so that its record tells them from a d3."""

    def __call__(self, sides: int, /) -> int: ...

    def fate(self, count: int, /) -> Faces:
        """Roll one throw of Fate dice."""


class Notation(StrEnum):
    """How typed digits were taken: a 1 is a minus on a d6, but a plus as a number."""

    D6 = "d6 faces"
    NUMBERS = "numbers"

    @property
    def explained(self) -> str:
        """Return a sentence that tells a player how their dice were read."""
        if self is Notation.D6:
            return "Read as d6 faces: 1–2 is minus, 3–4 blank and 5–6 plus."
        return "Read as numbers: -1 is minus, 0 blank and 1 plus."


def throw(roll: Roller) -> Faces:
    """Roll four Fate dice, as one pick among their 81 throws."""
    return THROWS[roll(len(THROWS)) - 1]


def show(faces: Faces) -> str:
    """Write Fate dice as `[+][-][ ]`."""
    return "".join(("[ ]", "[+]", "[-]")[face] for face in faces)


def parse(typed: str) -> Faces:
    """Read four Fate dice, or the four d6 that stood in for them."""
    return _read(typed)[0]


def reading(typed: str) -> Notation | None:
    """Return how `parse` takes these dice.

    None for signs such as + - 0 0, which have one reading.
    """
    return _read(typed)[1]


def _read(typed: str) -> tuple[Faces, Notation | None]:
    text = re.sub(r"\[\s*\]", "0", typed.translate(_DASHES).replace("\ufe0f", ""))
    # Phones turn two hyphens into a long dash.
    faces, how = _faces(text.replace("—", "-"))
    if "—" in text and len(faces) != 4:
        faces, how = _faces(text.replace("—", "--"))
    if len(faces) != 4:
        cause = f"That is {len(faces)} dice, not four." if faces else "I can't read those dice."
        raise Refusal(f"{cause} Type Fate dice like + - 0 0, or d6 faces like 2 3 5 6.")
    return faces, how


def _faces(text: str) -> tuple[Faces, Notation | None]:
    words = re.findall(r"[^\s,;\[\]]+", text)
    marks = "".join(words)
    if re.fullmatch("[1-6]+", marks):
        return tuple((int(mark) - 1) // 2 - 1 for mark in marks), Notation.D6
    if all(mark in _SYMBOLS for mark in marks):
        return tuple(_SYMBOLS[mark] for mark in marks), None
    if all(word in ("-1", "0", "1", "+1") for word in words):
        return tuple(int(word) for word in words), Notation.NUMBERS
    return (), None
