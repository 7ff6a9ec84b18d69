"""What a paste held: the parts of a sheet, and the lines that have no place on one."""

from dataclasses import dataclass, field
from typing import NamedTuple

from bot import limits, text
from bot.errors import Refusal
from bot.rules.harm import Slot, Track

_QUOTED = 200


class ParsedStunt(NamedTuple):
    """A stunt, with what it adds to a roll that names it."""

    name: str
    bonus: int = 0
    text: str = ""


class Boxes(NamedTuple):
    """One stress track. Boxes are counted from 1."""

    boxes: int
    marked: tuple[int, ...] = ()


@dataclass
class ParsedSheet:
    """A part that the paste did not mention is empty, or None."""

    title: str = ""
    aspects: list[str] = field(default_factory=list)
    skills: dict[str, int] = field(default_factory=dict)
    stunts: list[ParsedStunt] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    refresh: int | None = None
    # A track that is called neither physical nor mental is under None.
    stress: dict[Track | None, Boxes] = field(default_factory=dict)
    # Whether each box is worth one shift, where the boxes show their worth.
    one_point: bool | None = None
    slots: list[Slot] | None = None
    consequences: list[tuple[Slot, str]] = field(default_factory=list)
    mook: bool | None = None
    mob: int | None = None
    # Each counter's value and most. Either may have been left unsaid.
    counters: dict[str, tuple[int | None, int | None]] = field(default_factory=dict)
    # Each line that has no place, with the reason if there is more to say. They go to the notes.
    unplaced: dict[str, str] = field(default_factory=dict)
    # The aspects that were labelled as the "concept" and the "trouble".
    labelled: dict[str, str] = field(default_factory=dict, compare=False)

    def leave(self, typed: str, why: str = "") -> None:
        """Keep a line that has no place on the sheet."""
        if typed := text.one_line(typed):
            self.unplaced[typed] = why

    def within_limits(self) -> "ParsedSheet":
        """The reading, unless it is more than a sheet holds."""
        refuse_excess("skills", len(self.skills), limits.SKILLS)
        refuse_excess("aspects", len(self.aspects), limits.CHARACTER_ASPECTS)
        refuse_excess("stunts", len(self.stunts), limits.STUNTS)
        return self


def refuse_excess(what: str, count: int, limit: int) -> None:
    """Refuse more of something than a sheet holds."""
    if count > limit:
        raise Refusal(f"That is {count} {what}. A character has up to {limit} {what}.")


def quote(typed: str) -> str:
    """Typed text as a message repeats it."""
    return f"“{text.clip(typed, _QUOTED)}”"
