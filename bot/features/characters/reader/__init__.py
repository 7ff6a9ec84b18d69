"""Read character sheets as people paste them, and write them for editing."""

from bot.features.characters.reader.aspects import read_aspects
from bot.features.characters.reader.block import read_block
from bot.features.characters.reader.parsed_sheet import (
    Boxes,
    ParsedSheet,
    ParsedStunt,
    refuse_excess,
)
from bot.features.characters.reader.skills import read_skills
from bot.features.characters.reader.stunts import read_stunts
from bot.features.characters.reader.traits import read_traits, write_traits
from bot.features.characters.reader.writing import write_block

__all__ = [
    "Boxes",
    "ParsedSheet",
    "ParsedStunt",
    "read_aspects",
    "read_block",
    "read_skills",
    "read_stunts",
    "read_traits",
    "refuse_excess",
    "write_block",
    "write_traits",
]
