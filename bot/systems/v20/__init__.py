"""V20: its sheet, pools, health and initiative."""

from bot.engine.cards import draw_plain
from bot.engine.stories import Feature
from bot.features.characters import sheet_changes
from bot.systems.v20 import cards, pool_requests, pool_rolls, wounds
from bot.systems.v20.records import V20Sheet
from bot.systems.v20.system import Vampire

FEATURE = Feature(
    system=Vampire(),
    stories={
        pool_rolls.KIND: cards.draw,
        pool_requests.KIND: cards.draw_request,
        wounds.KIND: draw_plain,
    },
    pieces=[sheet_changes.piece_kind(V20Sheet)],
)
