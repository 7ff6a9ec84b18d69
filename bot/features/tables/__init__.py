"""A game's own tables: uploading them, and drawing from them."""

from bot.engine.cards import draw_plain
from bot.engine.stories import Feature
from bot.features.tables import cards, tables, uploads

FEATURE = Feature(
    stories={tables.KIND: cards.table, uploads.KIND: draw_plain},
    pieces=[tables.USES, tables.TABLE, tables.ROWS],
)
