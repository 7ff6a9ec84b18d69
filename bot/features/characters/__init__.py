"""Characters, whatever their system: names, owners, hiding, notes and counters."""

from bot.engine.stories import Feature
from bot.features.characters import cards, counters, sheet_changes

FEATURE = Feature(
    stories={sheet_changes.KIND: cards.draw_change, counters.KIND: cards.draw_counter},
    pieces=[counters.PIECE_KIND],
)
