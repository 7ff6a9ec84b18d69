"""What the entries about other entries record, and format 1's bookkeeping."""

from typing import ClassVar

from bot.store.facts.base import BaseFact
from bot.store.values import Number, Person, Text, Words


class Void(BaseFact, frozen=True):
    """An earlier entry no longer counts."""

    anywhere: ClassVar[bool] = True
    voidable: ClassVar[bool] = False

    number: Number
    reason: Words


class Reveal(BaseFact, frozen=True):
    """A hidden entry is shown to the table."""

    anywhere: ClassVar[bool] = True
    voidable: ClassVar[bool] = False


class Excused(BaseFact, frozen=True):
    """A story stops waiting for a player, who is away or whose character has gone."""

    anywhere: ClassVar[bool] = True

    player: Person


class Edit(BaseFact, frozen=True):
    """Bookkeeping as format 1 stored it. It is shown and can be voided, but decides nothing."""

    anywhere: ClassVar[bool] = True

    headline: Text


RecordFact = Void | Reveal | Excused | Edit
