"""What is stored about a roll of any dice."""

from typing import Annotated

from msgspec import Meta

from bot.rules.expressions import bounds
from bot.store.records import BaseFact
from bot.store.values import Words


class Roll(BaseFact, frozen=True):
    """A dice expression in its canonical text, with the faces of each group of its dice."""

    expression: Annotated[str, Meta(max_length=bounds.LENGTH)]
    faces: tuple[tuple[int, ...], ...]
    total: int
    note: Words = ""
