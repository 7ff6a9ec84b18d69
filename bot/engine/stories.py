"""Stories, the moves that they offer, and the transaction that writes them.

These types are defined in terms of each other, so they share a module: a transaction finds a
story, the story's kind offers moves, and a move's verb acts on the story through the transaction.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from sqlite3 import Connection
from typing import Any, TypeVar

import msgspec

from bot import text
from bot.engine.context import Call
from bot.engine.forms import Answers, Form, Option
from bot.engine.piece_kinds import PieceKind
from bot.engine.records import Excused
from bot.engine.reply import CardBody
from bot.engine.writer import CurrentScene, EntryWriter
from bot.errors import Refusal
from bot.rules.dice import Roller
from bot.store import links, log, mentions, neighbours, newest_cards, wait_index
from bot.store.entry import Audience, Category, Entry, Place
from bot.store.record_types import RECORD_TYPES
from bot.store.records import BaseFact, BasePiece, NamedPiece
from bot.store.values import Person, Ref

T = TypeVar("T")
# Where the answers hold a move's `choice`, or what was picked from its `options`.
CHOICE = "choice"

# In one player's entries.
_LATELY = 50


@dataclass(frozen=True)
class Verb:
    """What a button does. Its `id` is in buttons that have been posted, so it never changes."""

    id: str
    act: Callable[[Transaction, Story, Answers], Story]
    # What to ask before acting.
    form: Callable[[Transaction, Story, Answers], Form] | None = None
    # Act at once, and ask only if that raises NeedsForm.
    form_if_needed: bool = False
    # Wording is worth keeping even if the story moved on while it was typed.
    any_revision: bool = False
    # Closes its prompt unanswered, for whoever clears their /pending in one go.
    dismiss: Callable[[Transaction, Story], Story] | None = None
    # Ends its wait when its scene ends, and leaves its buttons working.
    lapse: Callable[[Transaction, Story], Story] | None = None
    # Acts on the prose of a reply to the card, and on each edit of that reply.
    reply: Callable[[Transaction, Story, str], Story] | None = None


@dataclass(frozen=True)
class Move:
    """A button that applies now, for its owners. GMs may always press it."""

    verb: Verb
    label: str
    owners: tuple[Person, ...] = ()
    # What the story waits for, as in "Waiting for Rogue to ...". With no owners, it waits on GMs.
    waits: str = ""
    # The likely next step.
    primary: bool = False
    # If narrators may press it too: what they would be doing, as in "Only a GM can ...".
    narrators: str = ""
    # Tells apart the buttons that share a verb. Short, and with no colon.
    choice: str = ""
    # Makes it a menu.
    options: Sequence[Option] = ()
    # Lets several of them be picked at once. The choice is then their values, joined by commas.
    several: bool = False
    # Not drawn. It answers the buttons of messages that were posted with it.
    hidden: bool = False
    # The ids of the owners who may still press it, but whom nobody waits for.
    excused: frozenset[str] = frozenset()
    # Whether a new reply to the card makes this move. It never replaces words that are settled.
    takes_reply: bool = False

    @property
    def awaited(self) -> list[Person]:
        """Return the owners who must act."""
        return [owner for owner in self.owners if self.waits and owner.id not in self.excused]

    @property
    def waits_on(self) -> set[str]:
        """Return the ids of the users who must act, or what stands for them in `wait_index`."""
        if not self.waits:
            return set()
        anyone = wait_index.NARRATORS if self.narrators else wait_index.GMS
        return {owner.id for owner in self.awaited} if self.owners else {anyone}


class NeedsForm(Exception):
    """A verb can't act until its form has been filled in. Its message, if any, says why."""


@dataclass(frozen=True, eq=False, kw_only=True)
class StoryKind:
    """One kind of story: a check, a question, a compel."""

    # The facts that begin it, and those that may follow.
    roots: tuple[type[BaseFact], ...]
    steps: tuple[type[BaseFact], ...] = ()
    # How it stands now, in a few words of plain text.
    headline: Callable[[Story], str]
    # What can be done now. It rests on the story alone, as whom it waits on is stored.
    moves: Callable[[Story], list[Move]] = lambda story: []
    # Whether imported steps could have been played in this order.
    is_valid: Callable[[Story], bool] = lambda story: True
    # What it was and how it ended, in one plain line for history, recaps and the journal.
    summary: Callable[[Story], str] | None = None
    # The facts at which the journal tells it. With none, the journal leaves it out.
    journal: tuple[type[BaseFact], ...] = ()
    # What can still be done once it is void.
    void_moves: Callable[[Story], list[Move]] = lambda story: []
    # Fits the moves to the game as it is now, just before they are shown or pressed.
    resolve_moves: Callable[[Transaction, Story], list[Move]] | None = None
    # What the game now knows that its card should show, as plain text for the story's audience.
    background: Callable[[Transaction, Story], str] = lambda tx, story: ""
    # Each side's player and character, if a new player of that character takes the side over.
    sides: Callable[[Story], Sequence[tuple[Person, Ref]]] = lambda story: ()
    # Whom it asks for a roll, if it is a request.
    asked: Callable[[Story], Sequence[Person]] = lambda story: ()
    # Whether history gives its summary in place of its first line and its steps.
    is_summed_up: Callable[[Story], bool] = lambda story: False
    # Refuses someone who owned a move once, and no longer may make it.
    check_presser: Callable[[Transaction, Story], None] = lambda tx, story: None
    # Whether a step changed what this person saw before they pressed a button.
    outdates: Callable[[Entry, Person], bool] = lambda step, presser: True
    # The steps that a void takes along with this one, itself included, oldest first.
    voided_together: Callable[[Story, Entry], list[Entry]] = lambda story, step: [step]
    # Other stories' entries that need this one, though they changed nothing that it did.
    dependants: Callable[[Transaction, Story], Iterable[Entry]] = lambda tx, story: ()

    def takes(self, fact: BaseFact) -> bool:
        """Return whether a fact may be one of its steps."""
        return fact.anywhere or type(fact) in self.steps


@dataclass(frozen=True, kw_only=True)
class Feature:
    """All that one feature or game system adds to the bot. bot/app.py lists them."""

    # Each kind of story, with what draws its card.
    stories: Mapping[StoryKind, Callable[[Story], CardBody]] = field(default_factory=dict)
    # The facts that may be a step of any story, and begin none.
    steps: Sequence[type[BaseFact]] = ()
    pieces: Sequence[PieceKind[Any]] = ()
    # The GameSystem, if it is one.
    system: object = None
    # Gives the scene that is running, for the one feature that has scenes.
    current_scene: CurrentScene | None = None
    # Called just before a character is removed, and just after one has a new player or name.
    character_leaves: Callable[[Transaction, Ref], None] = lambda tx, character: None
    character_changed: Callable[[Transaction, Ref], None] = lambda tx, character: None


class Registry:
    """All that the features tell the engine."""

    def __init__(self, features: Sequence[Feature], made_by: Callable[[], Registry]) -> None:
        self.features, self._made_by = features, made_by
        self.cards = {kind: draw for feature in features for kind, draw in feature.stories.items()}
        self.pieces = {kind.type: kind for feature in features for kind in feature.pieces}
        (self.current_scene,) = filter(None, (feature.current_scene for feature in features))
        kinds = self.cards.keys()
        self._in_journal = {(fact, fact in kind.roots) for kind in kinds for fact in kind.journal}
        self._by_root = {root: kind for kind in kinds for root in kind.roots}
        if len(self._by_root) < sum(len(kind.roots) for kind in kinds):
            raise TypeError("a fact may begin only one kind of story")
        steps = [fact for kind in kinds for fact in kind.steps]
        steps += [fact for feature in features for fact in feature.steps]
        RECORD_TYPES.use({*self._by_root, *steps}, self.pieces)

    def __reduce__(self) -> tuple[Callable[[], Registry], tuple[()]]:
        """Have a child process make its own, since functions such as these can't be pickled."""
        return self._made_by, ()

    def draw(self, story: Story) -> CardBody:
        """Draw the body of a story's card, as its kind does."""
        return CardBody() if story.root.void else self.cards[story.kind](story)

    def begins(self, fact: BaseFact) -> bool:
        """Return whether a story can begin with this fact."""
        return type(fact) in self._by_root

    def is_valid(self, piece: BasePiece) -> bool:
        """Return whether a merged piece could be stored and read again, and makes sense."""
        try:
            msgspec.json.decode(msgspec.json.encode(piece), type=type(piece))
        except msgspec.ValidationError:
            return False
        return self.pieces[type(piece)].is_valid(piece)

    def is_in_journal(self, entry: Entry) -> bool:
        """Return whether an entry's kind of story asks to be told at that entry."""
        return (type(entry.fact), entry.root == entry.number) in self._in_journal

    def story(self, entries: list[Entry]) -> Story:
        """Make a story of the root's kind from a root and its steps."""
        return Story(self._by_root[type(entries[0].fact)], entries)

    def load(self, db: Connection, game: int, root: Entry) -> Story:
        """Load a root's story with all its steps, hidden ones too."""
        return self.story([root, *log.steps(db, game, root.number)])


class Story:
    """A root entry and its steps, oldest first. One message shows one story."""

    def __init__(self, kind: StoryKind, entries: list[Entry]) -> None:
        self.kind, self.entries = kind, entries
        self._worked_out: dict[object, Any] = {}
        self._resolved: list[Move] | None = None
        self.background = ""
        self.newest_card: Place | None = None
        # The other stories whose cards are in its first message.
        self.neighbours: list[Story] = []
        # Whether its card should say that a reply answers it.
        self.invites_reply = False

    def append(self, step: Entry) -> None:
        """Add a step that has just been written."""
        self.entries.append(step)
        self._worked_out, self._resolved = {}, None

    def swap(self, marked: Iterable[Entry]) -> None:
        """Take new versions of some of its entries."""
        by_number = {entry.number: entry for entry in marked}
        self.entries = [by_number.get(entry.number, entry) for entry in self.entries]
        self._worked_out, self._resolved = {}, None

    def derive(self, work: Callable[[Story], T]) -> T:
        """Return `work(self)`, working it out once for each state of the story."""
        if work not in self._worked_out:
            self._worked_out[work] = work(self)
        result: T = self._worked_out[work]
        return result

    @property
    def root(self) -> Entry:
        """Return the entry that began the story."""
        return self.entries[0]

    @property
    def revision(self) -> int:
        """Return the number of the story's latest entry."""
        return self.entries[-1].number

    @property
    def standing(self) -> list[Entry]:
        """Return the entries that have not been voided."""
        return [entry for entry in self.entries if not entry.void]

    def is_reworded(self, entry: Entry) -> bool:
        """Return whether a later step has taken the place of this one's words."""
        kind = type(entry.fact)
        return kind.replaces_earlier and any(
            type(each.fact) is kind and each.number > entry.number for each in self.standing
        )

    @property
    def audience(self) -> Audience:
        """Return who may see the story."""
        return self.root.audience

    @property
    def headline(self) -> str:
        """Return how it stands now, in a few words of plain text."""
        if self.root.void:
            return f"Void: #{self.root.number} no longer counts"
        return mentions.unmarked(self.kind.headline(self))

    @property
    def moves(self) -> list[Move]:
        """Return what can be done now, judging by the story alone."""
        return self.kind.void_moves(self) if self.root.void else self.derive(Story._find_moves)

    def _find_moves(self) -> list[Move]:
        moves = self.kind.moves(self)
        if excused := frozenset(excused.player.id for excused in self.every(Excused)):
            moves = [replace(move, excused=excused) for move in moves]
            return [move if move.waits_on else replace(move, waits="") for move in moves]
        return moves

    def resolve_moves(self, tx: Transaction) -> None:
        """Bring its moves, and all else that its message shows, up to date with the game."""
        if self.root not in tx.written:
            self.newest_card = newest_cards.find(tx.db, tx.game, self.root.number)
            numbers = neighbours.others(tx.db, tx.game, self.root.number)
            roots = filter(None, (log.get(tx.db, tx.game, number) for number in numbers))
            self.neighbours = [tx.story_of(root) for root in roots if self.audience.sees(root)]
        for story in (self, *self.neighbours):
            story.background = story.kind.background(tx, story)
            if story.kind.resolve_moves and not story.root.void:
                story._resolved = story.kind.resolve_moves(tx, story)
            is_heard = tx.call.can_post and not story.root.secret_to
            story.invites_reply = is_heard and any(move.takes_reply for move in story.moves)

    @property
    def available_moves(self) -> list[Move]:
        """Return the moves that can be pressed, as `resolve_moves` last left them."""
        return self.moves if self._resolved is None else self._resolved

    @property
    def summary(self) -> str:
        """Return what it was and how it ended, in one plain line.

        A void one keeps its first line.
        """
        return (
            self.root.line
            if self.root.void
            else mentions.unmarked((self.kind.summary or self.kind.headline)(self))
        )

    @property
    def waits_on(self) -> set[str]:
        """Return who must act, as `wait_index` names them."""
        return {user for move in self.moves for user in move.waits_on}

    @property
    def is_valid(self) -> bool:
        """Return whether an imported story could have been played."""
        steps = self.entries[1:]
        return all(self.kind.takes(step.fact) for step in steps) and self.kind.is_valid(self)

    def first(self, kind: type[T]) -> T:
        """Return the root's fact, which the caller knows to be of this type."""
        fact = self.root.fact
        assert isinstance(fact, kind)
        return fact

    def last(self, kind: type[T]) -> T | None:
        """Return the latest fact of a type that has not been voided."""
        for entry in reversed(self.entries):
            if isinstance(entry.fact, kind) and not entry.void:
                return entry.fact
        return None

    def every(self, kind: type[T]) -> list[T]:
        """Return the facts of a type that have not been voided, oldest first."""
        return [entry.fact for entry in self.standing if isinstance(entry.fact, kind)]


class Transaction(EntryWriter):
    """One call's work on one game's stories. All of it is saved, or none of it."""

    def __init__(self, db: Connection, call: Call, roll: Roller, kinds: Registry) -> None:
        super().__init__(db, call, roll, kinds.current_scene)
        self.kinds = kinds
        # The stories that were written to, by their roots.
        self.touched: dict[int, Story] = {}
        # Said once under the card, and not stored.
        self.note = ""
        # What was typed but is kept off the card, as a sentence for whoever typed it.
        self.withheld = ""
        self._roll = roll

    def add_note(self, sentence: str) -> None:
        """Add a line to what is said under the card."""
        self.note = f"{self.note}\n{sentence}".strip()

    def people(self) -> list[Ref]:
        """Return everyone who has a sheet, a place on the list, or one in the conflict."""
        named = (kind for kind in self.kinds.pieces if issubclass(kind, NamedPiece))
        pieces = (piece for kind in named for piece in self.get_all(kind))
        return list({piece.id: piece.ref for piece in pieces if piece.is_person}.values())

    def person_named(self, name: str) -> Ref:
        """Return whoever has this name now, or else the mere name."""
        wanted = Ref(name=name)
        return next(filter(wanted.is_same, self.people()), wanted) if name else wanted

    def elsewhere(self, channel: str, parent: str | None = None) -> Transaction:
        """Return a view of another channel's game, for this same call. Use it only to read."""
        other = Transaction(self.db, self.call, self._roll, self.kinds)
        other.enter(channel, parent)
        return other

    def earlier_games(self) -> list[Transaction]:
        """Return views of the games played here before a split or an unlink. Use them only to read.

        Their prompts can still be answered here. Nothing else of theirs is this channel's to see.
        """
        call = self.call
        homes = [call.parent, *links.former_homes(self.db, call.place.channel, call.parent)]
        found = {each.game: each for each in (self.elsewhere(home) for home in homes if home)}
        return [each for each in found.values() if each.game not in (0, self.game)]

    def enter_each_game(self) -> Iterator[None]:
        """Play in each game whose messages may be here, in turn, the present one first."""
        yield
        for earlier in self.earlier_games():
            self.enter(earlier.channel)
            yield

    def story(self, number: int) -> Story:
        """Return the story that an entry is part of. A hidden one looks just like a missing one."""
        entry = log.get(self.db, self.game, number) if 0 < number <= self.last_number else None
        if entry is None or not self.user_audience.sees(entry):
            raise Refusal(f"There is no entry #{number} for you here. /history lists them.")
        return self.story_of(entry)

    def story_of(self, entry: Entry) -> Story:
        """Return the story of an entry that is already in hand, whoever may see it."""
        if entry.root in self.touched:
            return self.touched[entry.root]
        root = entry if entry.root == entry.number else log.get(self.db, self.game, entry.root)
        assert root
        return self.kinds.load(self.db, self.game, root)

    def begin_story(
        self,
        category: Category,
        fact: BaseFact,
        line: str,
        *,
        secret: bool | Audience = False,
        by_hand: bool = False,
        about: Sequence[Person] = (),
        characters: Sequence[Ref] = (),
    ) -> Story:
        """Write a story's root. It is about its author, unless `about` says otherwise.

        `secret` is True for its author's own secret, or else just who may see it.
        """
        audience = secret if isinstance(secret, Audience) else self.audience(secret)
        subjects = about or [self.person], characters
        entry = self._write_entry(None, audience, category, fact, line, by_hand, *subjects)
        story = self.touched[entry.number] = self.kinds.story([entry])
        return story

    def add_step(
        self,
        story: Story,
        category: Category,
        fact: BaseFact,
        line: str,
        *,
        by_hand: bool = False,
        about: Sequence[Person] = (),
        characters: Sequence[Ref] = (),
    ) -> Story:
        """Write a step. It is exactly as secret as its story, and by default about the same."""
        assert story.kind.takes(fact), f"{type(fact).__name__} is not among this kind's steps"
        root = story.root
        subjects = about or root.about, characters or root.characters
        story.append(
            self._write_entry(root.number, root.audience, category, fact, line, by_hand, *subjects)
        )
        self.touched[root.number] = story
        return story

    def record(
        self,
        category: Category,
        fact: BaseFact,
        *sentences: str,
        on: Story | None = None,
        secret: bool | Audience = False,
        about: Sequence[Person] = (),
        characters: Sequence[Ref] = (),
    ) -> Story:
        """Write a line of the form "Kind: This. That.", as a root or as a step `on` a story."""
        line = " ".join(
            [f"{category}:", *(text.sentence(sentence) for sentence in sentences if sentence)]
        )
        if on:
            return self.add_step(on, category, fact, line, about=about, characters=characters)
        return self.begin_story(
            category, fact, line, secret=secret, about=about, characters=characters
        )


def may_be_outside(tx: Transaction, user: str) -> bool:
    """Return whether this is a private thread in which a user has done nothing lately."""
    if not tx.channel_audience.thread or user == tx.person.id:
        return False
    lately = log.page(tx.db, tx.game, tx.channel_audience, log.Filter(user=user, own=True), _LATELY)
    return all(entry.private_thread != tx.channel_audience.thread for entry in lately)
