"""Read character sheets as people paste them, and write them for editing."""

from bot.readers.sheets.aspects import read_aspects
from bot.readers.sheets.block import read_block
from bot.readers.sheets.parsed_sheet import Boxes, Reading, Stunt, refuse_excess
from bot.readers.sheets.skills import read_skills
from bot.readers.sheets.stunts import read_stunts
from bot.readers.sheets.traits import read_traits, write_traits
from bot.readers.sheets.writing import write_block

__all__ = [
    "Boxes",
    "Reading",
    "Stunt",
    "read_aspects",
    "read_block",
    "read_skills",
    "read_stunts",
    "read_traits",
    "refuse_excess",
    "write_block",
    "write_traits",
]
