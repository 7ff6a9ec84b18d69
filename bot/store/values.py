"""The small values that records are made of. Their bounds also vet imported files."""

from collections.abc import Collection, Mapping
from datetime import UTC, datetime
from typing import Annotated, ClassVar

from msgspec import Meta, Struct

from bot import limits
from bot.text import MARK_END, MARK_START, fold

LINE = 3_000
_ONE_LINE = r"\A[^\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]*\Z"
LINES = r"\A[^\x00-\x09\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]*\Z"

# Discord's ids are too large for the numbers of many JSON readers.
Id = Annotated[str, Meta(pattern=r"\A[0-9]{1,20}\Z")]
Name = Annotated[str, Meta(max_length=limits.NAME, pattern=_ONE_LINE)]
# A question may gain its question mark.
Text = Annotated[str, Meta(max_length=limits.TEXT + 1, pattern=_ONE_LINE)]
# What the entry's author typed themselves. It goes when they ask to be forgotten.
Words = Annotated[Text, Meta(extra={"words": True})]
Prose = Annotated[str, Meta(max_length=limits.PROSE, pattern=LINES, extra={"words": True})]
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
# Tells a character or a list's item from all others, whatever it is called. 0 is none.
PieceId = Annotated[int, Meta(ge=0, le=10**17)]
SideIndex = Annotated[int, Meta(ge=0, le=1)]
# The ids that stand for forgotten people. They are too short to be anyone's real id.
ALIASES = range(10**11, 10**12)


class Record(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """Field names and defaults are part of the stored formats: changing one needs a migration."""

    # These say how changes to a record are merged, by field name.
    # Numbers, or dicts of them, that move by an amount, whatever else has moved them since.
    amounts: ClassVar[Collection[str]] = ()
    # Tuples that may hold the same item more than once.
    repeated: ClassVar[Collection[str]] = ()
    # For a dict: the value that a missing key stands for.
    missing_values: ClassVar[Mapping[str, object]] = {}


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


class Ref(Record, frozen=True):
    """A character or a list's item, with the name that it had at the time.

    One with no id is a mere name, such as a voice in a note. One with no name is nobody.
    """

    id: PieceId = 0
    name: Name = ""

    def __bool__(self) -> bool:
        """Return whether it refers to anyone."""
        return bool(self.name)

    def __str__(self) -> str:
        """Return the name."""
        return self.name

    def is_same(self, other: "Ref") -> bool:
        """Return whether both refer to one character, whatever each calls them."""
        if self.id and other.id:
            return self.id == other.id
        return bool(self) and fold(self.name) == fold(other.name)


NOBODY = Ref()


def can_be_pinged(user: str) -> bool:
    """Return whether this is a real user's id, and not a group or a forgotten person's alias."""
    # A file may hold an id so large that Discord would refuse the whole message.
    return user.isdigit() and int(user) not in ALIASES and int(user) < 2**63


def utc_time(at: int) -> datetime:
    """Convert a stored time to UTC."""
    return datetime.fromtimestamp(at // 1000, UTC)
