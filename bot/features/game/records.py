"""What is stored about how a game is run."""

from typing import ClassVar

from bot.engine.records import Gm, Hours
from bot.rules.harm import Edition
from bot.rules.mythic.chart import Ruleset
from bot.store.records import BaseFact, BasePiece
from bot.store.values import Id, Name, Number, Person


class GmChange(BaseFact, frozen=True):
    """A GM is named, or no longer is."""

    gm: Gm
    added: bool
    # Whoever named the first GM, if they would otherwise have stopped being one.
    also: Gm | None = None


class SettingsChange(BaseFact, frozen=True):
    """The settings that were given a new value."""

    ruleset: Ruleset | None = None
    coop: bool | None = None
    own_dice: bool | None = None
    fate: Edition | None = None
    remind: Hours | None = None
    oracle: bool | None = None
    system: Name | None = None
    post_rolls: bool | None = None


class PostsKept(BaseFact, frozen=True):
    """The posts of the entry's channel are kept from now on, or no longer are."""

    voidable: ClassVar[bool] = False
    kept: bool


class MarkedAway(BaseFact, frozen=True):
    """A player is away until they next act."""

    player: Person


class Split(BaseFact, frozen=True):
    """A thread becomes a game of its own."""

    voidable: ClassVar[bool] = False


class Link(BaseFact, frozen=True):
    """A channel begins to play in this game, or stops."""

    voidable: ClassVar[bool] = False

    channel: Id
    name: Name
    linked: bool


class GmsKept(BaseFact, frozen=True):
    """An import left the channel with the people who run it, and not with the file's GMs."""

    voidable: ClassVar[bool] = False


GameFact = GmChange | SettingsChange | PostsKept | Split | Link | GmsKept


class Away(BasePiece, frozen=True):
    """A player who was marked away by entry `since`. It holds until they write a later entry."""

    player: Person
    since: Number

    @property
    def identity(self) -> str:
        """Return the player's id."""
        return self.player.id
