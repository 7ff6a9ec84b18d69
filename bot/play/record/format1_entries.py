"""The bookkeeping that format 1 stored as a sentence. Nothing writes it now."""

from bot.play.engine.stories import StoryKind, any_order, no_moves
from bot.store.facts.record import Edit

KIND = StoryKind(
    roots=(Edit,),
    steps=(),
    headline=lambda story: story.first(Edit).headline,
    moves=no_moves,
    is_valid=any_order,
)
