"""What each kind of piece must tell the code that voids, exports and imports it."""

from collections.abc import Callable, Collection, Hashable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any, Generic, NamedTuple, TypeVar, get_args

from msgspec.structs import replace

from bot.play.engine.context import GameContext
from bot.store.entry import Audience, Entry
from bot.store.pieces import Piece
from bot.store.pieces.base import BasePiece
from bot.store.values import Person

P = TypeVar("P", bound=BasePiece)


@dataclass(frozen=True, kw_only=True)
class MergeRules(Generic[P]):
    """How a void takes one change out of a piece that may have changed again since.

    With no rules, each changed field goes back, and a later change to that field blocks the void.
    The collections and mappings here are of field names.
    """

    # False for a piece that no void may touch.
    reversible: bool = True
    # Numbers that go back by the amount that they moved, whatever has moved them since.
    amounts: Collection[str] = ()
    # Tuples that may hold the same item more than once.
    repeated: Collection[str] = ()
    # For a tuple of records: what makes two versions of an item the same item.
    item_names: Mapping[str, Callable[[Any], Hashable]] = field(default_factory=dict)
    # For a dict: the value that a missing key stands for.
    missing_values: Mapping[str, object] = field(default_factory=dict)
    # If an entry changed only these, and they have changed again, its void leaves them alone.
    expiring: Collection[str] = ()
    # Whether an entry set the piece's amounts afresh, and so blocks the voids of earlier moves.
    is_reset_by: Callable[[Entry, P], bool] = lambda entry, piece: False
    # Whether an entry overrides every earlier change, even to the parts that it left alone.
    is_overridden_by: Callable[[Entry], bool] = lambda entry: False
    # Whether an entry created the piece, although it recorded this default as the value before.
    is_created_by: Callable[[Entry, P], bool] = lambda entry, before: False


class Limit(NamedTuple):
    """How many pieces like this one a game has and may have, and how a player makes room."""

    held: int
    most: int
    name: str
    command: str


@dataclass
class Mentions:
    """The people and characters that a void's entry is about, so that history finds it for them."""

    people: list[Person] = field(default_factory=list)
    characters: list[str] = field(default_factory=list)


@dataclass(frozen=True, kw_only=True)
class PieceKind(Generic[P]):
    """The rules of one kind of piece. The first five have no default, so none is forgotten."""

    type: type[P]
    merge: MergeRules[P]
    # Whether its fields agree with one another, as a void must leave them. Its type checks the
    # bounds of each, and an import asks only that, so that any stored game can come back.
    is_valid: Callable[[P], bool]
    # Sentences for a void that turns the first value into the second. Any player may read them.
    describe_void: Callable[[P | None, P | None, Mentions], Iterable[str]]
    # What players may see of it, if anything.
    for_players: Callable[[P], P | None]
    # The key of a piece that it can't exist without, or "".
    parent_key: Callable[[P], str] | None = None
    # The piece without its references to what is gone, given the entries that are being voided.
    repair: Callable[[GameContext, P, Collection[int]], P] | None = None
    # The limit that a void must keep to when it brings the piece back.
    limit: Callable[[GameContext, P, Audience], Limit] | None = None
    # The fields that play counts upwards. An import must leave them room to grow.
    growing: Collection[str] = ()
    # The keys that it had before it was renamed, each with the entry that ended its use.
    former_keys: Callable[[P], Mapping[str, int]] = lambda piece: {}


def always_valid(piece: BasePiece) -> bool:
    """Accept any piece, for a kind whose fields can't contradict one another."""
    return True


def say_nothing(before: BasePiece | None, after: BasePiece | None, mentions: Mentions) -> list[str]:
    """Give no sentences, for a kind whose changes are not worth telling."""
    return []


def show_whole(piece: P) -> P:
    """Return the piece as it is, for a kind that has no hidden parts."""
    return piece


def origin_of(piece: BasePiece | None) -> int:
    """Return the entry that a piece's `origin` field names, or 0. The piece is as secret as it."""
    return int(getattr(piece, "origin", None) or 0)


def is_hidden(piece: BasePiece | None) -> bool:
    """Return whether a piece's `hidden` field is set, for its kind's `for_players` to act on."""
    return bool(getattr(piece, "hidden", False))


def as_hidden(piece: P) -> P:
    """Return a piece of a kind that can be hidden, with its `hidden` field set."""
    return replace(piece, hidden=True)


class PieceKinds:
    """Finds a piece's kind. A type of piece that has no kind, or has two, stops the start."""

    def __init__(self, *kinds: PieceKind[Any]) -> None:
        self.all = kinds
        self._by_type = {kind.type: kind for kind in kinds}
        for each in get_args(Piece):
            if sum(kind.type is each for kind in kinds) != 1:
                raise TypeError(f"{each.__name__} needs exactly one PieceKind in bot/play/kinds.py")

    def of(self, piece: BasePiece) -> PieceKind[Any]:
        """Return the kind of a piece."""
        return self._by_type[type(piece)]
