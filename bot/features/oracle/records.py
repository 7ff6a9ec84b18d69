"""What is stored about questions, chaos, events, scenes and lists."""

from typing import Annotated, ClassVar

from msgspec import Meta

from bot.features.tables.records import Draw, Draws, RowText
from bot.rules.mythic.chart import STARTING_CF, Answer, Mode, Odds, Ruleset
from bot.rules.mythic.events import HEAVIEST, Effect, ListKind
from bot.rules.mythic.scenes import Control, Opening
from bot.rules.oracle import OracleAnswer, OracleOdds
from bot.store.records import BaseFact, BasePiece, NamedPiece
from bot.store.values import (
    D10,
    D100,
    NOBODY,
    ChaosFactor,
    Count,
    Name,
    Number,
    Person,
    PieceId,
    Prose,
    Ref,
    Time,
    Words,
)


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

    closes_unanswered: ClassVar[bool] = True


class Narration(BaseFact, frozen=True, tag="reading"):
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


class ChaosMoved(BaseFact, frozen=True, tag="chaos"):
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
    # The list's item or the player's character that `target` names.
    falls_on: Ref = NOBODY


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


class Chaos(BasePiece, frozen=True):
    """The Chaos Factor, and who last moved it."""

    cf: ChaosFactor = STARTING_CF
    by: Person | None = None
    at: Time = 0


class Scene(BasePiece, frozen=True):
    """The latest scene."""

    number: Count = 0
    open: bool = False


class Item(NamedPiece, frozen=True):
    """A thread or character on a list."""

    list: ListKind
    weight: Annotated[int, Meta(ge=1, le=HEAVIEST)] = 1

    @property
    def is_person(self) -> bool:
        """Return whether it is on the Characters list."""
        return self.list is ListKind.CHARACTERS


class ItemNote(BasePiece, frozen=True):
    """A note on a list's item. It is as secret as `origin`, the entry that wrote it."""

    item: PieceId
    origin: Number
    text: Words

    @property
    def identity(self) -> str:
        """Return the entry that wrote it."""
        return str(self.origin)


class Upkeep(BaseFact, frozen=True):
    """What the game systems did at the start or the end of a scene: see its changes."""

    anywhere: ClassVar[bool] = True
