"""Dice expressions such as 2d6+3: parsed, bounded and rolled. Wording results is for others."""

from bot.rules.expressions.parser import parse
from bot.rules.expressions.roller import Result, judge, roll, roll_all
from bot.rules.expressions.terms import Expression, totals

__all__ = ["Expression", "Result", "judge", "parse", "roll", "roll_all", "totals"]
