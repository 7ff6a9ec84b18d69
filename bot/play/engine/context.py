"""Who is acting, in which game, and what they may do and see there."""

from collections.abc import Callable
from dataclasses import dataclass
from sqlite3 import Connection
from typing import Any, TypeVar

from bot.errors import Refusal
from bot.store import games
from bot.store.entry import GMS_ONLY, Audience, Place
from bot.store.pieces import Piece
from bot.store.pieces.base import BasePiece
from bot.store.pieces.game import Gms, Settings
from bot.store.values import Person

P = TypeVar("P", bound=BasePiece)
GM_ROLE_NAMES = ("gm", "game master", "storyteller")


def _cannot_tell(channel: str) -> None:
    return None


@dataclass(frozen=True)
class Call:
    """What Discord tells us about a command or click."""

    interaction: int
    person: Person
    at: int
    place: Place
    parent: str | None = None
    in_private_thread: bool = False
    # A DM between two or more people, where one of them has installed the bot.
    in_group_dm: bool = False
    started_thread: bool = False
    manages_channel: bool = False
    roles: tuple[str, ...] = ()
    has_gm_role: bool = False
    # Whether they have Manage Channels in another channel, or None if the bot can't tell.
    manages_other: Callable[[str], bool | None] = _cannot_tell
    # A later transaction for the same command or press, which is in the log but is no replay.
    continued: bool = False
    # Whom they @mentioned in what they typed.
    mentioned: tuple[Person, ...] = ()

    @property
    def is_alone(self) -> bool:
        """Return whether this is the person's own DM with the bot."""
        return self.place.guild is None and not self.in_group_dm


class Replayed(Exception):
    """Discord sent an interaction that is already in the log."""


class GameContext:
    """The half of a transaction that only looks."""

    def __init__(self, db: Connection, call: Call) -> None:
        self.db, self.call, self.person = db, call, call.person
        self.enter(call.place.channel, call.parent)

    def enter(self, channel: str, parent: str | None = None) -> None:
        """Play in the channel's game, or else in its parent's."""
        found = games.find(self.db, channel, parent, self.call.interaction)
        if found and found.replayed and not self.call.continued:
            raise Replayed
        # A game gets its row with its first entry. Until then, 0 matches nothing.
        found = found or games.Found(0, parent or channel, 0, False, [])
        self.game, self.channel, self.last_number = found.id, found.channel, found.last_number
        self._single: dict[type, Piece] = {type(piece): piece for piece in found.pieces}
        # What `get_all` has read. Reading every sheet is slow, and one command may ask often.
        self._all: dict[type, list[Any]] = {}

    @property
    def next_number(self) -> int:
        """Return the number that the next entry will have."""
        return self.last_number + 1

    # Who may do and see what.

    @property
    def manages_game(self) -> bool:
        """Return whether they have Manage Channels in the game's home.

        A linked channel's won't do.
        """
        call = self.call
        if self.channel in (call.place.channel, call.parent):
            return call.manages_channel
        return bool(call.manages_other(self.channel))

    @property
    def is_gm(self) -> bool:
        """Return whether this person is a GM of this game."""
        call = self.call
        if call.place.guild is None:
            return True
        if named := self.get_single(Gms).named:
            return any(gm.id in call.roles if gm.role else gm.id == self.person.id for gm in named)
        return call.has_gm_role or self.manages_game

    @property
    def reads_secrets(self) -> bool:
        """Return whether this person may see others' secrets. In a group DM, nobody may."""
        return self.is_gm and not self.call.in_group_dm

    @property
    def is_narrator(self) -> bool:
        """Return whether this person is a GM, or the game is co-op."""
        return self.get_single(Settings).coop or self.is_gm

    def require_gm(self, to: str) -> None:
        """Refuse unless this person is a GM. `to` completes "Only a GM can ..."."""
        if not self.is_gm:
            raise Refusal(f"Only a GM can {to}. /gm list shows who that is here.")

    def require_narrator(self, to: str) -> None:
        """Refuse unless this person is a GM, or the game is co-op."""
        if not self.is_narrator:
            raise Refusal(f"Only a GM can {to}, unless they turn on /game set coop:True.")

    def require_own_dice(self) -> None:
        """Refuse unless this person may enter dice by hand."""
        if not self.get_single(Settings).own_dice and not self.is_gm:
            raise Refusal("Only GMs enter dice by hand here. Leave the dice out and I'll roll.")

    @property
    def channel_audience(self) -> Audience:
        """Return the audience of a message that is posted in this channel or thread."""
        call = self.call
        private = call.in_private_thread and call.place.channel != self.channel
        return Audience(call.place.channel if private else None)

    @property
    def user_audience(self) -> Audience:
        """Return the audience of a message that only this person sees."""
        return Audience(self.channel_audience.thread, self.person.id, self.reads_secrets)

    def audience(self, secret: bool) -> Audience:
        """Return the audience of a story that began now."""
        return Audience(self.channel_audience.thread, self.person.id if secret else None)

    @property
    def gms_audience(self) -> Audience:
        """Return the audience of a secret that belongs to whoever the GMs are, and to no person."""
        reader = GMS_ONLY if self.call.place.guild else self.person.id
        return Audience(self.channel_audience.thread, reader)

    # Pieces.

    def get_single(self, kind: type[P]) -> P:
        """Return the piece of a type that each game has one of."""
        piece = self._single.get(kind)
        return piece if isinstance(piece, kind) else kind()

    def get(self, kind: type[P], name: str) -> P | None:
        """Return the piece of a type that has this identity."""
        piece = games.get(self.db, self.game, kind.key_for(name))
        return piece if isinstance(piece, kind) else None

    def get_all(self, kind: type[P]) -> list[P]:
        """Return all of the game's pieces of one type, in order of key."""
        if kind not in self._all:
            self._all[kind] = games.get_all(self.db, self.game, kind)
        return list(self._all[kind])
