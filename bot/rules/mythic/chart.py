"""Fate Questions: odds and Chaos Factor against a d100."""

from dataclasses import dataclass
from enum import StrEnum
from functools import cache

from bot.rules.mythic import read_data

LOWEST_CF, STARTING_CF, HIGHEST_CF = 1, 5, 9


class Ruleset(StrEnum):
    """Which chart and focus table a game uses."""

    HOUSE = "House"
    MYTHIC_2E = "Mythic 2e"


class Odds(StrEnum):
    """From most to least likely."""

    CERTAIN = "Certain"
    NEARLY_CERTAIN = "Nearly Certain"
    VERY_LIKELY = "Very Likely"
    LIKELY = "Likely"
    EVEN = "50/50"
    UNLIKELY = "Unlikely"
    VERY_UNLIKELY = "Very Unlikely"
    NEARLY_IMPOSSIBLE = "Nearly Impossible"
    IMPOSSIBLE = "Impossible"


class Mode(StrEnum):
    """Whether a question settles the story or a game rule."""

    STORY = "Story"
    RULE = "Rule"
    DEGREES = "Rule with degrees"


class Answer(StrEnum):
    """From best to worst."""

    EXCEPTIONAL_YES = "Exceptional Yes"
    YES = "Yes"
    NO = "No"
    EXCEPTIONAL_NO = "Exceptional No"

    @property
    def yes(self) -> bool:
        """Return whether the answer is a yes of either strength."""
        return self in (Answer.EXCEPTIONAL_YES, Answer.YES)

    @property
    def exceptional(self) -> bool:
        """Return whether the answer is Exceptional."""
        return self in (Answer.EXCEPTIONAL_YES, Answer.EXCEPTIONAL_NO)


@dataclass(frozen=True)
class Bounds:
    """One cell of a chart. A result that can't occur has its bound off the die."""

    exceptional_yes: int
    yes: int
    exceptional_no: int


@dataclass(frozen=True)
class Verdict:
    """An answer, with the Chaos Factor and threshold that gave it."""

    cf: int
    threshold: int
    answer: Answer
    event: bool


@cache
def bounds(ruleset: Ruleset, odds: Odds, cf: int) -> Bounds:
    """Return the chart's cell for these odds at this Chaos Factor."""
    if ruleset is Ruleset.HOUSE:
        row = next(row for row in read_data("house_chart.csv") if row["odds"] == odds)
        yes = int(row[f"cf{cf}"])
        return Bounds(yes // 5, yes, 100 - (100 - yes) // 5)
    step = list(Odds).index(Odds.EVEN) - list(Odds).index(odds) + cf - STARTING_CF
    row = min(read_data("mythic2e_steps.csv"), key=lambda row: abs(int(row["step"]) - step))
    return Bounds(int(row["exc_yes_max"] or 0), int(row["yes_max"]), int(row["exc_no_min"] or 101))


def ask(ruleset: Ruleset, odds: Odds, game_cf: int, d100: int, mode: Mode = Mode.STORY) -> Verdict:
    """Read a d100 against the chart."""
    cf = game_cf if mode is Mode.STORY else STARTING_CF
    cell = bounds(ruleset, odds, cf)
    degrees = mode is not Mode.RULE
    if d100 <= cell.yes:
        answer = Answer.EXCEPTIONAL_YES if degrees and d100 <= cell.exceptional_yes else Answer.YES
    else:
        answer = Answer.EXCEPTIONAL_NO if degrees and d100 >= cell.exceptional_no else Answer.NO
    return Verdict(cf, cell.yes, answer, event=d100 % 11 == 0 and d100 // 11 <= cf)
