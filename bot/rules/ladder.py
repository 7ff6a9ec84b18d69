"""The ladder that names skills, difficulties, totals and shifts."""

import re

from bot import limits, text
from bot.errors import Refusal

NAMES = {
    -2: "Terrible",
    -1: "Poor",
    0: "Mediocre",
    1: "Average",
    2: "Fair",
    3: "Good",
    4: "Great",
    5: "Superb",
    6: "Fantastic",
    7: "Epic",
    8: "Legendary",
}
_BY_NAME = {name.lower(): rating for rating, name in NAMES.items()}
WORDS = "|".join(NAMES.values())
_NAME = r"\(? ?(?P<name>[a-z]+) ?\)?"
_NUMBER = r"[(\[]? ?=? ?(?P<number>[-+]? ?[0-9]{1,9}) ?[)\]]?"
_ORDERS = (
    re.compile(rf"(?:{_NAME})? ?[/:]? ?(?:{_NUMBER})?"),
    re.compile(rf"{_NUMBER} ?[/:=]? ?{_NAME}"),
)
_WORD = f"(?:{WORDS})"
_BOTH = rf"{_WORD} ?\(?[-+−]?[0-9]\)?|\(?[-+−]?[0-9]\)? ?\(?{_WORD}\)?"
_BESIDE_A_SKILL = (
    re.compile(rf"(?P<rating>{_BOTH}):? (?P<skill>[^\W\d].*)", re.IGNORECASE),
    re.compile(rf"(?P<skill>[^\W\d].*?):? \(?(?P<rating>{_BOTH})\)?", re.IGNORECASE),
)
_SIGNS = str.maketrans("−–—‐‑＋", "-----+")


def show(rating: int) -> str:
    """Write a rating with its name, as in `Good (+3)`."""
    return f"{NAMES[rating]} ({rating:+})" if rating in NAMES else f"{rating:+}"


def show_shifts(shifts: int) -> str:
    """Write a number of shifts for a recorded line."""
    return f"{shifts:+} ({NAMES[shifts]})" if shifts in NAMES else f"{shifts:+}"


def read(typed: str) -> int | None:
    """Read a rating typed as a name, a number or both, or return None if it is no rating."""
    plain = text.one_line(typed).translate(_SIGNS).lower()
    found = _ORDERS[0].fullmatch(plain) or _ORDERS[1].fullmatch(plain)
    if not found or (found["name"] and found["name"] not in _BY_NAME):
        return None
    named = _BY_NAME.get(found["name"])
    if not found["number"]:
        return named
    number = int(found["number"].replace(" ", ""))
    if named is not None and named != number:
        raise Refusal(f"{NAMES[named]} is {named:+}, not {number:+}. Give the name or the number.")
    return within_limit(number, "rating")


def beside_skill(typed: str) -> tuple[str, str] | None:
    """Split “Good (+3) Fight” or “Fight +3 Good” into the skill and the rating."""
    found = _BESIDE_A_SKILL[0].fullmatch(typed) or _BESIDE_A_SKILL[1].fullmatch(typed)
    return (found["skill"], found["rating"]) if found else None


def parse(typed: str, what: str) -> int:
    """Read a rating, or refuse it by the name of `what` it is for."""
    rating = read(typed)
    if rating is None:
        way_out = "Use a ladder name such as Good, or a number such as +3."
        raise text.unknown(what, text.one_line(typed), NAMES.values(), way_out)
    return rating


def within_limit(number: int, what: str) -> int:
    """Return a rating, or refuse it if it is past the limit."""
    if abs(number) > limits.RATING:
        raise Refusal(f"A {what} runs from -{limits.RATING} to +{limits.RATING}, not {number:+}.")
    return number
