"""The records that every feature depends on: settings, GMs, voids and reveals."""

from typing import Annotated, ClassVar

from msgspec import Meta

from bot import limits
from bot.rules.harm import Edition
from bot.rules.mythic.chart import Ruleset
from bot.store.records import BaseFact, BasePiece
from bot.store.values import Id, Name, Number, Person, Words

Hours = Annotated[int, Meta(ge=0, le=limits.REMIND_HOURS)]


class Settings(BasePiece, frozen=True):
    """What /game set changes."""

    ruleset: Ruleset = Ruleset.HOUSE
    coop: bool = False
    own_dice: bool = True
    fate: Edition = Edition.CORE
    # Hours until whoever is waited on is reminded. 0 is never.
    remind: Hours = 0
    # Whether scenes are tested against chaos, and move it.
    oracle: bool = True
    # The name of the game's system.
    system: Name = "Fate"
    # Whether [[brackets]] in a post are rolled.
    post_rolls: bool = True


class Gm(Person, frozen=True):
    """A named GM: a user or a role."""

    role: bool = False


class Gms(BasePiece, frozen=True):
    """The GMs that the game has named."""

    named: Annotated[tuple[Gm, ...], Meta(max_length=limits.GMS + 1)] = ()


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


class Replied(BaseFact, frozen=True):
    """A wait was ended by a reply whose words the bot couldn't read."""

    anywhere: ClassVar[bool] = True
    voidable: ClassVar[bool] = False
    message: Id
