"""One command or click: who is acting, in which game, and the entries that it writes."""

from dataclasses import dataclass
from sqlite3 import Connection
from typing import TypeVar

from bot import text
from bot.errors import Refusal
from bot.play.story import Story
from bot.rules.dice import Roller
from bot.store import facts, games, log, pieces, values
from bot.store.entry import Audience, Change, Entry, Kind, Place
from bot.store.pieces import BasePiece, Piece
from bot.store.values import Person

P = TypeVar("P", bound=BasePiece)
GM_ROLE_NAMES = ("gm", "game master", "storyteller")


@dataclass(frozen=True)
class Call:
    """What Discord tells us about a command or click."""

    interaction: int
    person: Person
    at: int
    place: Place
    parent: str | None = None
    in_private_thread: bool = False
    started_thread: bool = False
    manages_channel: bool = False
    roles: tuple[str, ...] = ()
    has_gm_role: bool = False


class Replayed(Exception):
    """Discord sent an interaction that is already in the log."""


class Turn:
    """Lives inside one transaction. Changes to pieces go on the next entry that is written."""

    def __init__(self, db: Connection, call: Call, roll: Roller) -> None:
        self.db, self.call, self.roll, self.person = db, call, roll, call.person
        self.written: list[Entry] = []
        self.note = ""
        self._changes: list[Change] = []
        self.enter(call.place.channel, call.parent)

    def enter(self, channel: str, parent: str | None = None) -> None:
        """Play in the channel's game, or else in its parent's."""
        found = games.find(self.db, channel, parent, self.call.interaction)
        if found and found.replayed:
            raise Replayed
        # A game gets its row with its first entry. Until then, 0 matches nothing.
        found = found or games.Found(0, parent or channel, 0, False, [])
        self.game, self.channel, self.last_number = found.id, found.channel, found.last_number
        self._single: dict[type, Piece] = {type(piece): piece for piece in found.pieces}
        self._scene_at_start = self._open_scene()

    # Who may do and see what.

    @property
    def is_gm(self) -> bool:
        call = self.call
        if call.place.guild is None:
            return True
        if named := self.the(pieces.Gms).named:
            return any(gm.id in call.roles if gm.role else gm.id == self.person.id for gm in named)
        return call.manages_channel or call.has_gm_role

    def need_gm(self, to: str) -> None:
        if not self.is_gm:
            raise Refusal(f"Only a GM can {to}. /gm list shows who that is here.")

    def need_narrator(self, to: str) -> None:
        if not self.the(pieces.Settings).coop and not self.is_gm:
            raise Refusal(f"Only a GM can {to}, unless they turn on /game set coop:True.")

    def need_own_dice(self) -> None:
        if not self.the(pieces.Settings).own_dice and not self.is_gm:
            raise Refusal("Only GMs enter dice by hand here. Leave the dice out and I'll roll.")

    def die(self, sides: int, typed: int | None) -> int:
        if typed is None:
            return self.roll(sides)
        self.need_own_dice()
        if not 1 <= typed <= sides:
            raise Refusal(f"A d{sides} shows 1 to {sides}, not {typed}. Type {sides} for a zero.")
        return typed

    @property
    def here(self) -> Audience:
        """What may be posted where this turn is taken."""
        call = self.call
        private = call.in_private_thread and call.place.channel != self.channel
        return Audience(call.place.channel if private else None)

    @property
    def privately(self) -> Audience:
        """What may be shown to this person alone."""
        return Audience(self.here.thread, self.person.id, self.is_gm)

    def audience(self, secret: bool) -> Audience:
        """Who a story that began now would be for."""
        return Audience(self.here.thread, self.person.id if secret else None)

    # Pieces.

    def the(self, kind: type[P]) -> P:
        """A piece that each game has one of."""
        piece = self._single.get(kind)
        return piece if isinstance(piece, kind) else kind()

    def get(self, kind: type[P], name: str) -> P | None:
        piece = games.get(self.db, self.game, kind.key_for(name))
        return piece if isinstance(piece, kind) else None

    def every(self, kind: type[P]) -> list[P]:
        return games.every(self.db, self.game, kind)

    def change(self, before: Piece | None, after: Piece | None, *, record: bool = True) -> None:
        change = Change(before, after)
        self._create_game()
        if after is None:
            games.remove(self.db, self.game, change.key)
        else:
            games.put(self.db, self.game, after)
            if not after.identity:
                self._single[type(after)] = after
        if record:
            self._changes.append(change)

    # The log.

    def story(self, number: int) -> Story:
        """The story that an entry is part of. A hidden one looks just like a missing one."""
        entry = log.get(self.db, self.game, number) if 0 < number <= self.last_number else None
        root = log.get(self.db, self.game, entry.root) if entry and entry.root != number else entry
        if root is None or not self.privately.sees(root):
            raise Refusal(f"There is no entry #{number} for you here. /history lists them.")
        return Story([root, *log.steps(self.db, self.game, root.number)])

    @property
    def next_number(self) -> int:
        return self.last_number + 1

    def begin(
        self,
        kind: Kind,
        fact: facts.Fact,
        line: str,
        *,
        secret: bool = False,
        by_hand: bool = False,
    ) -> Story:
        audience = self.audience(secret)
        return Story([self._write(self.next_number, audience, kind, fact, line, by_hand)])

    def add(
        self, story: Story, kind: Kind, fact: facts.Fact, line: str, *, by_hand: bool = False
    ) -> Story:
        """A step is exactly as secret as its story."""
        entry = self._write(story.root.number, story.audience, kind, fact, line, by_hand)
        story.entries.append(entry)
        return story

    def edit(self, kind: Kind, headline: str, detail: str = "", on: Story | None = None) -> Story:
        """Log bookkeeping."""
        line = f"{kind}: {text.sentence(headline)} {text.sentence(detail)}".rstrip()
        fact = facts.Edit(headline)
        return self.add(on, kind, fact, line) if on else self.begin(kind, fact, line)

    def _write(
        self, root: int, audience: Audience, kind: Kind, fact: facts.Fact, line: str, by_hand: bool
    ) -> Entry:
        self._create_game()
        self.last_number += 1
        entry = Entry(
            self.last_number,
            root,
            kind,
            self.person,
            self.call.at,
            self.call.place,
            text.clip(line, values.LINE),
            fact,
            tuple(self._changes),
            self._open_scene() or self._scene_at_start,
            secret_to=audience.user,
            private_thread=audience.thread,
            by_hand=by_hand,
        )
        log.append(self.db, self.game, entry, None if self.written else self.call.interaction)
        self._changes.clear()
        self.written.append(entry)
        return entry

    def _open_scene(self) -> int | None:
        scene = self.the(pieces.Scene)
        return scene.number if scene.open else None

    def _create_game(self) -> None:
        self.game = self.game or games.create(self.db, self.channel)
