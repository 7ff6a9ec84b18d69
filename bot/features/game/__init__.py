"""How a game is run: its settings, its GMs, its channels, and who is away."""

from bot.engine.cards import draw_plain
from bot.engine.stories import Feature
from bot.features.game import away, cards, settings

FEATURE = Feature(
    stories={settings.KIND: cards.draw_change, away.KIND: draw_plain},
    pieces=[settings.SETTINGS, settings.GMS, away.AWAY],
)
