"""The record of play: history, what is pending, recaps, notes, voids and reminders."""

from bot.engine.records import Excused, Replied, Reveal, Void
from bot.engine.stories import Feature
from bot.features.record import cards, notes

FEATURE = Feature(stories={notes.KIND: cards.draw}, steps=[Void, Reveal, Excused, Replied])
