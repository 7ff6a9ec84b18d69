"""What is stored about a roll of any dice."""

from typing import Annotated

from msgspec import Meta

from bot.rules.expressions import bounds
from bot.store.records import BaseFact
from bot.store.values import NOBODY, Ref, Text, Words


class Roll(BaseFact, frozen=True):
    """A dice expression in its canonical text, with the faces of each group of its dice."""

    expression: Annotated[str, Meta(max_length=bounds.LENGTH)]
    faces: tuple[tuple[int, ...], ...]
    total: int
    note: Words = ""
    # Whose sheet was read, and what it gave, such as "Sword, Might 3". A hidden sheet says nothing.
    character: Ref = NOBODY
    working: Text = ""
