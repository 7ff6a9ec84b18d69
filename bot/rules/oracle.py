"""The quick oracle: a d10 and a modifier."""

from enum import StrEnum


class OracleOdds(StrEnum):
    """How likely a yes is."""

    SLIM = "Slim to none"
    NOT_LIKELY = "Not Likely"
    DONT_KNOW = "Don't Know"
    LIKELY = "Likely"
    VERY_LIKELY = "Very Likely"


class OracleAnswer(StrEnum):
    """From worst to best."""

    NO_AND = "No, and further bad news"
    NO = "No"
    YES_BUT = "Yes, but…"
    YES = "Yes"
    YES_AND = "Yes, and…"


MODIFIERS = dict(zip(OracleOdds, (-4, -2, 0, 2, 4), strict=True))
_HIGHEST_TOTAL = dict(zip(OracleAnswer, (0, 3, 5, 8), strict=False))


def answer(total: int) -> OracleAnswer:
    """Return the answer for a d10 plus its modifier."""
    fitting = (each for each, highest in _HIGHEST_TOTAL.items() if total <= highest)
    return next(fitting, OracleAnswer.YES_AND)
