"""The oracle: questions, chaos, events, scenes and lists."""

from bot.engine.stories import Feature
from bot.features.oracle import cards, chaos, events, lists, questions, scene_ends, scenes
from bot.features.oracle.records import Upkeep

FEATURE = Feature(
    stories={
        questions.KIND: cards.question,
        chaos.KIND: cards.chaos,
        events.KIND: cards.event,
        scenes.KIND: cards.scene_start,
        scene_ends.KIND: cards.scene_end,
        lists.KIND: cards.list_change,
    },
    steps=[Upkeep],
    pieces=[chaos.CHAOS, scenes.SCENE, lists.ITEM, lists.ITEM_NOTE],
    current_scene=scenes.current,
)
