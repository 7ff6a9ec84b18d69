"""What the entries of questions, chaos, events, scenes, lists and tables record."""

from typing import Annotated, ClassVar

from msgspec import Meta

from bot import limits
from bot.rules.meaning import Role
from bot.rules.mythic.chart import Answer, Mode, Odds, Ruleset
from bot.rules.mythic.events import HEAVIEST, Effect, ListKind
from bot.rules.mythic.scenes import Control, Opening
from bot.rules.oracle import OracleAnswer, OracleOdds
from bot.rules.table import LONGEST_ROW
from bot.store.facts.base import BaseFact
from bot.store.values import D10, D100, ChaosFactor, Count, Face, Name, Number, Prose, Record, Words

RowText = Annotated[
    str,
    Meta(max_length=LONGEST_ROW, pattern=r"\A[^\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]*\Z"),
]
DiceText = Name
Total = Annotated[int, Meta(ge=-limits.TABLE_DIE, le=limits.TABLE_DIE)]


class Draw(Record, frozen=True):
    """One roll on one table: a `face` of its one `die`, or the total of its `dice`."""

    table: Name
    die: Face
    face: Total
    text: RowText
    dice: DiceText = ""
    # What each of the `dice` showed, as it is written.
    shown: Name = ""

    def __post_init__(self) -> None:
        if not self.dice and not 0 <= self.face <= self.die:
            raise ValueError(f"a d{self.die} can't show {self.face}")


Draws = Annotated[tuple[Draw, ...], Meta(max_length=3)]


class Fate(BaseFact, frozen=True):
    """A Fate Question. `cf` is the one used."""

    question: Words
    odds: Odds
    mode: Mode
    ruleset: Ruleset
    cf: ChaosFactor
    threshold: Annotated[int, Meta(ge=0, le=100)]
    d100: D100
    answer: Answer

    @property
    def marks(self) -> list[str]:
        """Return the chart and the mode, where they are not the usual ones."""
        chart = [] if self.ruleset is Ruleset.HOUSE else [self.ruleset.value]
        return chart + ([] if self.mode is Mode.STORY else [f"{self.mode} mode"])


class Canon(BaseFact, frozen=True):
    """How an Exceptional answer happens."""

    text: Words


class CanonFits(BaseFact, frozen=True):
    """An Exceptional answer fits the story so far, just as it is."""


class CanonDismissed(BaseFact, frozen=True):
    """Nobody need check this Exceptional answer, though they still may."""


class Reading(BaseFact, frozen=True):
    """What a question, event or scene test means. A later one takes its place."""

    replaces_earlier: ClassVar[bool] = True

    text: Prose

    @property
    def prose(self) -> str:
        """Return the interpretation's words."""
        return self.text


class Oracle(BaseFact, frozen=True):
    """A quick oracle roll."""

    question: Words
    odds: OracleOdds
    d10: D10
    answer: OracleAnswer


class Chaos(BaseFact, frozen=True):
    """A move of the Chaos Factor."""

    before: ChaosFactor
    after: ChaosFactor
    reason: Words = ""


class Event(BaseFact, frozen=True):
    """A Random Event. `target` is the thread, NPC or player's character that it falls on."""

    focus: RowText
    rolled: Draw
    words: Draws
    target: Draw | None = None
    effect: Effect | None = None


class Drawn(BaseFact, frozen=True):
    """Meaning words, or a roll on a list or a table."""

    draws: Draws


class SceneStart(BaseFact, frozen=True):
    """A scene and its test."""

    scene: Number
    title: Name
    opening: Opening
    cf: ChaosFactor
    d10: D10 | None = None
    adjustments: Draws = ()


class SceneEnd(BaseFact, frozen=True):
    """How a scene ended."""

    scene: Number
    control: Control | None = None
    summary: Prose = ""

    @property
    def prose(self) -> str:
        """Return the scene's summary."""
        return self.summary


class ListChange(BaseFact, frozen=True):
    """An item's new weight, which is 0 once it is removed."""

    list: ListKind
    name: Name
    weight: Annotated[int, Meta(ge=0, le=HEAVIEST)]
    lowered: bool = False
    # It has come to its end in the story, and `ending` may say how.
    resolved: bool = False
    ending: Words = ""
    # The name that it had, if that is what changed.
    was_called: Name = ""


class ItemNoted(BaseFact, frozen=True):
    """An item has a new note, or with no words, loses one."""

    list: ListKind
    name: Name
    text: Words = ""


class ListsUpdated(BaseFact, frozen=True):
    """A scene's last card changed the lists, in these entries. Each can be voided by itself."""

    voidable: ClassVar[bool] = False

    numbers: Annotated[tuple[Number, ...], Meta(max_length=3)]


class TableSaved(BaseFact, frozen=True):
    """An upload. The rows stay out of the log, so it can't be voided."""

    voidable: ClassVar[bool] = False

    name: Name
    die: Face
    rows: Count
    replaced: bool = False
    dice: DiceText = ""


class TableRestored(BaseFact, frozen=True):
    """Undo puts back the tables that an upload replaced."""

    voidable: ClassVar[bool] = False

    names: Annotated[tuple[Name, ...], Meta(min_length=1, max_length=limits.TABLES)]


class TableRemoved(BaseFact, frozen=True):
    """A table and its rows are gone."""

    voidable: ClassVar[bool] = False

    name: Name


class TableUse(BaseFact, frozen=True):
    """One of the game's tables takes a role, or with no name, the built-in one has it again."""

    role: Role
    name: Name = ""


OracleFact = (
    Fate
    | Canon
    | CanonFits
    | CanonDismissed
    | Reading
    | Oracle
    | Chaos
    | Event
    | Drawn
    | SceneStart
    | SceneEnd
    | ListChange
    | ItemNoted
    | ListsUpdated
    | TableSaved
    | TableRestored
    | TableRemoved
    | TableUse
)
