"""What a journal is made of, whichever format it is written in."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime


@dataclass(frozen=True, slots=True)
class Source:
    """The entry behind a part of the journal. `marks` are its cautions, such as `secret`."""

    number: int
    link: str
    author: str
    at: int
    marks: Sequence[str] = ()


@dataclass(frozen=True, slots=True)
class Passage:
    """Someone's prose. `voice` is the character who speaks, or what sort of passage it is."""

    source: Source
    prose: str
    voice: str = ""


@dataclass(frozen=True, slots=True)
class Aside:
    """A roll or another story, as one line with its ending."""

    source: Source
    line: str


Part = Passage | Aside


@dataclass(frozen=True, slots=True)
class Heading:
    """Where a chapter begins: at entry `number`. Play before any scene has no `scene`."""

    number: int
    at: int
    title: str
    scene: int | None = None


@dataclass(frozen=True, slots=True)
class Chapter:
    """A scene. Its parts are read from the database as they are asked for, and only once."""

    heading: Heading
    parts: Iterable[Part]


@dataclass(frozen=True, slots=True)
class Role:
    """A character. Nobody plays one that belongs to the GM."""

    name: str
    player: str = ""
    aspects: Sequence[str] = ()


@dataclass(frozen=True, slots=True)
class Book:
    """A whole journal, ready to be written.

    `chaos` is each value that the Chaos Factor took, with the entry at which it did.
    """

    title: str
    began: int
    ended: int
    entries: range
    with_secrets: bool
    # The last entry that came from a file, or 0.
    imported: int
    players: Sequence[str]
    cast: Sequence[Role]
    chaos: Sequence[tuple[int, int]]
    contents: Sequence[Heading]
    chapters: Iterable[Chapter]

    @property
    def dates(self) -> str:
        """Return the span from the first day of play to the last."""
        if not self.ended:
            return "Nothing has been played yet"
        return " to ".join(dict.fromkeys([day(self.began), day(self.ended)]))

    @property
    def small_print(self) -> str:
        """Return what the journal leaves out, and how far it can be trusted."""
        imported = f" Entries up to #{self.imported} were imported from a file."
        return (
            "Times are UTC. Bookkeeping and void entries are left out: the CSV export has them."
            + (imported if self.imported else "")
        )


def day(at: int) -> str:
    """Format a time in milliseconds as its date in UTC: `3 March 2026`."""
    moment = datetime.fromtimestamp(at // 1000, UTC)
    return f"{moment.day} {moment:%B %Y}"


def minute(at: int) -> str:
    """Format a time in milliseconds as `3 Mar 2026, 18:05`, in UTC."""
    moment = datetime.fromtimestamp(at // 1000, UTC)
    return f"{moment.day} {moment:%b %Y, %H:%M}"
