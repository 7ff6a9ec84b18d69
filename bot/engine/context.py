"""Who is acting, in which game, and what they may do and see there."""

from collections.abc import Callable
from dataclasses import dataclass
from sqlite3 import Connection
from typing import TypeVar

from bot.engine.records import Gms, Settings
from bot.errors import Refusal
from bot.store import games, known_gms, log
from bot.store.entry import GMS_ONLY, Audience, Place
from bot.store.records import BasePiece, NamedPiece
from bot.store.values import Person, Ref
from bot.text import fold

P = TypeVar("P", bound=BasePiece)
N = TypeVar("N", bound=NamedPiece)
# A form that is older than this many changes is no longer compared with them.
_MOST_LOOKED_BACK = 1_000
GM_ROLE_NAMES = ("gm", "game master", "storyteller")


VIEW_CHANNEL = "View Channel"


def _cannot_tell(channel: str) -> None:
    return None


@dataclass(frozen=True)
class Call:
    """What Discord tells us about a command, a click or a post. `interaction` is its id."""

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
    # Whether a role gives them Manage Channels in the whole server, which a channel may overrule.
    manages_server: bool = False
    # Whether they have Manage Channels in another channel, or None if the bot can't tell.
    manages_other: Callable[[str], bool | None] = _cannot_tell
    # Turns off the check for a replay: for a later transaction of one command, or for a post.
    continued: bool = False
    # Whom they @mentioned in what they typed.
    mentioned: tuple[Person, ...] = ()
    # False where the bot is no member, and so can do nothing but answer.
    can_post: bool = True
    # Whether Discord sends the bot the words of a server's posts.
    reads_posts: bool = True
    # The permissions that the bot needs here and hasn't got, as Discord names them.
    missing_permissions: tuple[str, ...] = ()

    @property
    def is_shut_out(self) -> bool:
        """Return whether the bot is in this server, but may not view this channel."""
        return VIEW_CHANNEL in self.missing_permissions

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
        # Whether this call has done something that players can't.
        self.has_run_game = False
        self.enter(call.place.channel, call.parent)

    def enter(self, channel: str, parent: str | None = None) -> None:
        """Play in the channel's game, or else in its parent's."""
        found = games.find(self.db, channel, parent, self.call.interaction)
        if found and found.replayed and not self.call.continued:
            raise Replayed
        # A game gets its row with its first entry. Until then, 0 matches nothing.
        found = found or games.Found(0, parent or channel, 0, False, [])
        self.game, self.channel, self.last_number = found.id, found.channel, found.last_number
        self._single: dict[type, BasePiece] = {type(piece): piece for piece in found.pieces}
        # What `get_all` has read. Reading every sheet is slow, and one command may ask often.
        self._all: dict[str, dict[str, BasePiece]] = {}

    @property
    def next_number(self) -> int:
        """Return the number that the next entry will have."""
        return self.last_number + 1

    # Who may do and see what.

    @property
    def manages_home(self) -> bool | None:
        """Return whether they have Manage Channels in the game's home, or None if it is unknown."""
        call = self.call
        if self.channel in (call.place.channel, call.parent):
            return call.manages_channel
        return call.manages_other(self.channel)

    @property
    def is_presumed_gm(self) -> bool:
        """Return whether they are a GM only because they probably manage a home that is unseen.

        They manage this linked channel, and either the whole server or, when last seen, the home.
        That is enough to run the game, but not to read its secrets or erase it.
        """
        call = self.call
        if self.get_single(Gms).named or call.has_gm_role or self.manages_home is not None:
            return False
        return call.manages_channel and (
            call.manages_server or known_gms.managed_home(self.db, self.game, self.person.id)
        )

    @property
    def is_gm(self) -> bool:
        """Return whether this person is a GM of this game."""
        call = self.call
        if call.place.guild is None:
            return True
        if named := self.get_single(Gms).named:
            return any(gm.id in call.roles if gm.role else gm.id == self.person.id for gm in named)
        return call.has_gm_role or bool(self.manages_home) or self.is_presumed_gm

    @property
    def reads_secrets(self) -> bool:
        """Return whether this person may see others' secrets. In a group DM, nobody may."""
        return self.is_gm and not (self.call.in_group_dm or self.is_presumed_gm)

    @property
    def is_narrator(self) -> bool:
        """Return whether this person is a GM, or the game is co-op."""
        return self.get_single(Settings).coop or self.is_gm

    def require_gm(self, to: str) -> None:
        """Refuse unless this person is a GM, and note that they have acted as one.

        `to` completes "Only a GM can ...".
        """
        if not self.is_gm:
            raise Refusal(f"Only a GM can {to}. /setup shows who that is here.")
        self.has_run_game = True

    def require_known_gm(self, to: str) -> None:
        """Refuse unless this person is certainly a GM."""
        if self.is_presumed_gm:
            raise Refusal(f"I can't see this game's home, <#{self.channel}>, so {to} from there.")
        self.require_gm(to)

    def require_narrator(self, to: str) -> None:
        """Refuse unless this person is a GM, or the game is co-op."""
        if not self.is_narrator:
            raise Refusal(f"Only a GM can {to}, unless they turn on /game set coop:True.")
        self.has_run_game = True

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

    def get(self, kind: type[P], identity: str | int) -> P | None:
        """Return the piece of a type that has this identity."""
        key, known = kind.key_for(identity), self._all.get(kind.key_for())
        piece = games.get(self.db, self.game, key) if known is None else known.get(key)
        return piece if isinstance(piece, kind) else None

    def get_all(self, kind: type[P]) -> list[P]:
        """Return all of the game's pieces of one type, in the order that they are listed."""
        if (prefix := kind.key_for()) not in self._all:
            stored = games.with_prefix(self.db, self.game, prefix)
            self._all[prefix] = {piece.key: piece for piece in stored}
        return [piece for piece in self._all[prefix].values() if isinstance(piece, kind)]

    def get_all_as_of(self, kind: type[P], number: int) -> list[P]:
        """Return the pieces of one type as they were just after an entry, when a form opened."""
        pieces: dict[str, BasePiece | None] = {piece.key: piece for piece in self.get_all(kind)}
        for count, entry in enumerate(log.changes_since(self.db, self.game, number)):
            if count == _MOST_LOOKED_BACK:
                raise Refusal("Too much has changed since that form was opened. Open it again.")
            pieces |= {change.key: change.before for change in reversed(entry.changes)}
        return [piece for piece in pieces.values() if isinstance(piece, kind)]

    def get_as_of(self, piece: N, number: int) -> N:
        """Return one piece as `get_all_as_of` has it, or as it is now if it was made later."""
        earlier = self.get_all_as_of(type(piece), number)
        return next((version for version in earlier if version.id == piece.id), piece)

    def named(self, kind: type[N], name: str) -> N | None:
        """Return the piece of a type that has this name now."""
        wanted = fold(name)
        return next((piece for piece in self.get_all(kind) if piece.sort_key == wanted), None)

    def find(self, kind: type[N], ref: Ref) -> N | None:
        """Return the piece of a type that is referred to, whatever it is called now."""
        if not ref:
            return None
        return self.get(kind, ref.id) if ref.id else self.named(kind, ref.name)
