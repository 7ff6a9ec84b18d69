"""The small values that records are made of. Their bounds also vet imported files."""

from typing import Annotated

from msgspec import Meta, Struct

from bot import limits
from bot.text import MARK_END, MARK_START

LINE = 3_000
_ONE_LINE = r"\A[^\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]*\Z"
_LINES = r"\A[^\x00-\x09\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]*\Z"

# Discord's ids are too large for the numbers of many JSON readers.
Id = Annotated[str, Meta(pattern=r"\A[0-9]{1,20}\Z")]
Name = Annotated[str, Meta(max_length=limits.NAME, pattern=_ONE_LINE)]
# A question may gain its question mark.
Text = Annotated[str, Meta(max_length=limits.TEXT + 1, pattern=_ONE_LINE)]
# What the entry's author typed themselves. It goes when they ask to be forgotten.
Words = Annotated[Text, Meta(extra={"words": True})]
Prose = Annotated[str, Meta(max_length=limits.PROSE, pattern=_LINES, extra={"words": True})]
Line = Annotated[str, Meta(min_length=1, max_length=LINE, pattern=_ONE_LINE)]
Number = Annotated[int, Meta(ge=1, le=10**9)]
Count = Annotated[int, Meta(ge=0, le=10**9)]
# Milliseconds since 1970, UTC.
Time = Annotated[int, Meta(ge=0, le=10**13)]
Rating = Annotated[int, Meta(ge=-limits.RATING, le=limits.RATING)]
ChaosFactor = Annotated[int, Meta(ge=1, le=9)]
D10 = Annotated[int, Meta(ge=1, le=10)]
D100 = Annotated[int, Meta(ge=1, le=100)]
Face = Annotated[int, Meta(ge=0, le=limits.TABLE_DIE)]
FateDice = Annotated[
    tuple[Annotated[int, Meta(ge=-1, le=1)], ...], Meta(min_length=4, max_length=4)
]
SideIndex = Annotated[int, Meta(ge=0, le=1)]


class Record(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """Field names and defaults are part of the stored formats: changing one needs a migration."""


class Person(Record, frozen=True):
    """A Discord user, with the name that they had at the time."""

    id: Id
    name: Name

    @property
    def marked(self) -> str:
        """Return the name as it must be written in an entry's line, so that its place is noted."""
        return f"{MARK_START}{self.id}:{self.name}{MARK_END}"


class Mention(Person, frozen=True):
    """A person's name at offset `start` of an entry's line, or with none, typed there as @Name."""

    start: Count | None = None
