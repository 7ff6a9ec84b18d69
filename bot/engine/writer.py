"""The part of a transaction that rolls dice, changes pieces and appends entries to the log."""

from collections.abc import Callable, Sequence
from sqlite3 import Connection

from msgspec.structs import asdict, replace

from bot import text
from bot.engine.context import Call, GameContext
from bot.errors import Refusal
from bot.rules import dice
from bot.rules.dice import Faces, Roller
from bot.store import games, links, log, mentions, values
from bot.store.entry import Audience, Category, Change, Dice, Entry
from bot.store.records import BaseFact, BasePiece, NamedPiece
from bot.store.values import Person, Ref

# Gives the number of the scene that is running in a game, if one is.
CurrentScene = Callable[[GameContext], int | None]


class RecordingRoller:
    """Rolls dice, and keeps them until the next entry takes them."""

    def __init__(self, roll: Roller) -> None:
        self._roll = roll
        self._rolled: list[tuple[int, list[int], bool]] = []

    def __call__(self, sides: int, /) -> int:
        """Roll one die, from 1 up to `sides`."""
        face = self._roll(sides)
        if self._rolled and self._rolled[-1][::2] == (sides, False):
            self._rolled[-1][1].append(face)
        else:
            self._rolled.append((sides, [face], False))
        return face

    def fate(self, count: int, /) -> Faces:
        """Roll one throw of Fate dice."""
        if count == 4:
            faces = dice.throw(self._roll)
        else:
            faces = tuple(self._roll(3) - 2 for _ in range(count))
        self._rolled.append((3, list(faces), True))
        return faces

    def take_rolled(self) -> tuple[Dice, ...]:
        """Return all that was rolled since the last call, and start afresh."""
        rolled, self._rolled = self._rolled, []
        return tuple(Dice(sides, tuple(faces), fate) for sides, faces, fate in rolled)


class EntryWriter(GameContext):
    """Writes entries. Each one records the dice and the changes made since the one before."""

    def __init__(
        self, db: Connection, call: Call, roll: Roller, current_scene: CurrentScene
    ) -> None:
        self._current_scene = current_scene
        super().__init__(db, call)
        self.roller = RecordingRoller(roll)
        self.written: list[Entry] = []
        self._changes: list[Change] = []

    def enter(self, channel: str, parent: str | None = None) -> None:
        """Switch to the channel's game, or else to its parent's."""
        super().enter(channel, parent)
        # The scene of an entry that is written while none runs, such as those that end one.
        self.default_scene = self._current_scene(self)

    def die(self, sides: int, typed: int | None) -> int:
        """Return the face that was typed, if this person may type it, or else a roll."""
        if typed is None:
            return self.roller(sides)
        self.require_own_dice()
        if not 1 <= typed <= sides:
            raise Refusal(f"A d{sides} shows 1 to {sides}, not {typed}. Type {sides} for a zero.")
        return typed

    def change(self, before: BasePiece | None, after: BasePiece | None) -> None:
        """Make, alter or remove a piece, on the record. Equal pieces say that it was relied on."""
        change = Change(before, after)
        self.create_game()
        self._all.pop(change.piece.key_for(), None)
        if after is None:
            games.remove(self.db, self.game, change.key)
        else:
            games.put(self.db, self.game, after)
            if after.is_single():
                self._single[type(after)] = after
        if (before or after or BasePiece).bulky:
            assert self._changes, "change the piece that it belongs to first"
        else:
            self._changes.append(change)

    def new_id(self) -> int:
        """Return an id for what the next entry makes.

        It holds the time, so that a button from an erased game never finds a piece of a new one.
        """
        return self.call.at * 1000 + self.next_number % 1000

    def rename(self, old: Ref, name: str) -> None:
        """Give a new name to each piece that has this id, or refers to it."""
        for piece in games.holding(self.db, self.game, old.id):
            renamed: dict[str, object] = {
                field: Ref(old.id, name)
                for field, value in asdict(piece).items()
                if isinstance(value, Ref) and value.id == old.id
            }
            if isinstance(piece, NamedPiece) and piece.id == old.id:
                renamed["name"] = name
            if (after := replace(piece, **renamed)) != piece:
                self.change(piece, after)

    def _write_entry(
        self,
        root: int | None,
        audience: Audience,
        category: Category,
        fact: BaseFact,
        line: str,
        by_hand: bool,
        about: Sequence[Person],
        characters: Sequence[Ref],
    ) -> Entry:
        self.create_game()
        self.last_number += 1
        entry = Entry(
            self.last_number,
            root or self.last_number,
            category,
            self.person,
            self.call.at,
            self.call.place,
            text.clip(line, values.LINE),
            fact,
            tuple(self._changes),
            self._current_scene(self) or self.default_scene,
            secret_to=audience.user,
            private_thread=audience.thread,
            by_hand=by_hand,
            about=tuple(dict.fromkeys(about)),
            characters=tuple(dict.fromkeys(filter(None, characters))),
            dice=self.roller.take_rolled(),
        )
        if text.MARK_START in line or self.call.mentioned:
            entry = mentions.with_line(entry, line, self.call.mentioned)
        is_first = not self.written and not self.call.continued
        log.append(self.db, self.game, entry, self.call.interaction if is_first else None)
        self._changes.clear()
        self.written.append(entry)
        return entry

    def check_recorded(self) -> None:
        """Fail, and so roll back, if a die or a change has reached no entry."""
        assert not self._changes and not self.roller.take_rolled(), "write an entry last"

    def create_game(self) -> None:
        """Give the game its row, if it has none yet. Writing an entry does this by itself."""
        if not self.game:
            self.game = games.create(self.db, self.channel)
            self.note_beginning()

    def note_beginning(self) -> None:
        """Note which server a new game is in, or in a DM, who began it."""
        if self.call.place.guild:
            links.set_server(self.db, self.game, self.call.place.guild)
        else:
            games.set_starter(self.db, self.game, self.person.id)
