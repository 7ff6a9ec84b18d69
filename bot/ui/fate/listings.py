"""The lists of fate points and of aspects."""

from bot.play.engine.stories import Transaction
from bot.play.fate import aspects
from bot.play.fate.points import ledger
from bot.store.pieces.fate import STARTING_POINTS
from bot.text import escape
from bot.ui.discord.paged_list import PagedList, row


def _points(tx: Transaction) -> list[str]:
    rows = [f"**{each.points}** {escape(each.name)}" for each in ledger.everyone(tx)]
    return [*rows, f"Anyone else has {STARTING_POINTS}."]


def _aspects(tx: Transaction) -> list[str]:
    rows = [
        row(each.name, aspects.describe(each)) for each in aspects.in_play(tx, tx.channel_audience)
    ]
    return rows or ["None. Create an advantage, or use /aspect add."]


POINTS = PagedList("points", "Fate points", _points)
ASPECTS = PagedList("aspects", "Aspects in play", _aspects)
