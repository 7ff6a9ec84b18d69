"""A game's settings and GMs."""

from typing import Annotated

from msgspec import Meta

from bot import limits
from bot.rules.harm import Edition
from bot.rules.mythic.chart import Ruleset
from bot.rules.systems import System
from bot.store.pieces.base import BasePiece
from bot.store.values import Id, Name, Number, Person, Record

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
    system: System = System.FATE


class Gm(Record, frozen=True):
    """A named GM: a user or a role."""

    id: Id
    name: Name
    role: bool = False


class Gms(BasePiece, frozen=True):
    """The GMs that the game has named."""

    named: Annotated[tuple[Gm, ...], Meta(max_length=limits.GMS + 1)] = ()


class Away(BasePiece, frozen=True):
    """A player who was marked away by entry `since`. It holds until they write a later entry."""

    player: Person
    since: Number

    @property
    def identity(self) -> str:
        """Return the player's id."""
        return self.player.id


GamePiece = Settings | Gms | Away
