"""/roll: any dice, written as an expression."""

from bot.engine.stories import Feature
from bot.features.dice import cards, rolls

FEATURE = Feature(stories={rolls.KIND: cards.draw})
