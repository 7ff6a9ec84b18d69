"""The lists of fate points and of aspects, and the chances of a check."""

from bot import text
from bot.engine.paged_list import PagedList, row
from bot.engine.reply import Embed, Reply
from bot.engine.stories import Transaction
from bot.errors import Refusal
from bot.rules import actions, ladder
from bot.rules.actions import Outcome
from bot.systems.fate import aspects, ledger, skills
from bot.systems.fate.records import STARTING_POINTS
from bot.systems.fate.sheet import FateSheet
from bot.text import escape


def _points(tx: Transaction) -> list[str]:
    rows = [f"**{each.points}** {escape(each.name)}" for each in ledger.everyone(tx)]
    return [*rows, f"Anyone else has {STARTING_POINTS}."]


def _aspects(tx: Transaction) -> list[str]:
    rows = [
        row(aspect.name, aspects.describe(aspect))
        for aspect in aspects.in_play(tx, tx.channel_audience)
    ]
    return rows or ["None. Create an advantage, or use /aspect add."]


POINTS = PagedList("points", "Fate points", _points)
ASPECTS = PagedList("aspects", "Aspects in play", _aspects)


def check_odds(tx: Transaction, skill: str | None, diff: str | None) -> Reply:
    """Draw the chances of a Fate check."""
    if not skill:
        raise Refusal(
            "Give a skill too, such as skill:Good, or a V20 pool, such as pool:5."
            " On its own, /odds shows the chart."
        )
    rated = skills.rate(tx, tx.person, skill)
    rating = rated.rating + rated.modifier
    difficulty = ladder.parse(diff, "difficulty") if diff else 0
    chances = actions.chances(rating, difficulty)
    wins = float(chances[Outcome.SUCCESS] + chances[Outcome.STYLE])
    rows = [f"`{float(p):6.1%}` {outcome}, {p * 81} in 81" for outcome, p in chances.items()]
    against = f"{ladder.show(rating)} against {ladder.show(difficulty)}"
    body = "\n".join([against, *rows, text.escape(rated.note)]).strip()
    sheet = tx.find(FateSheet, rated.character)
    made = Embed(f"{wins:.1%} to succeed", body)
    return Reply("", made, private=bool(sheet and sheet.hidden))
