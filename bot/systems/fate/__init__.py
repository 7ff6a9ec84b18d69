"""Fate: its sheet, checks and costs, harm, points and aspects."""

from bot.engine.cards import draw_plain
from bot.engine.stories import Feature
from bot.features.characters import sheet_changes
from bot.systems.fate import aspects, compels, injury_entries, ledger, points
from bot.systems.fate.checks import cards, moves, requests
from bot.systems.fate.sheet import FateSheet
from bot.systems.fate.system import Fate

FEATURE = Feature(
    system=Fate(),
    stories={
        moves.KIND: cards.draw,
        requests.PARTY: cards.draw_request,
        injury_entries.KIND: draw_plain,
        aspects.KIND: draw_plain,
        compels.KIND: draw_plain,
        ledger.KIND: draw_plain,
    },
    pieces=[sheet_changes.piece_kind(FateSheet), aspects.PIECE_KIND, *points.PIECE_KINDS],
)
