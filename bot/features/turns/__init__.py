"""Conflicts and contests: who is in one, and who is up."""

from bot.engine.stories import Feature
from bot.features.turns import cards, lifecycle, roster, turns

FEATURE = Feature(
    stories={lifecycle.KIND: cards.draw},
    pieces=[roster.CONFLICT, roster.FIGHTER],
    character_leaves=turns.leave,
    character_changed=turns.announce_again,
)
