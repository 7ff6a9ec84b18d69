"""What each kind of piece must tell the code that voids, exports and imports it."""

from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass, field
from typing import Generic, NamedTuple, TypeVar

from msgspec.structs import replace

from bot.engine.context import GameContext
from bot.store.entry import Audience, Entry
from bot.store.records import BasePiece
from bot.store.values import Person, Ref

P = TypeVar("P", bound=BasePiece)


@dataclass(frozen=True, kw_only=True)
class VoidRules(Generic[P]):
    """What a void may do to a piece that may have changed again since.

    With no rules, each changed part goes back, and a later change to that part blocks the void.
    """

    # False for a piece that no void may touch.
    reversible: bool = True
    # If an entry changed only these fields, and they have changed again, its void leaves them.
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
    characters: list[Ref] = field(default_factory=list)


@dataclass(frozen=True, kw_only=True)
class PieceKind(Generic[P]):
    """The rules of one kind of piece."""

    type: type[P]
    voids: VoidRules[P] = field(default_factory=VoidRules)
    # Whether its fields agree with one another, as a void must leave them. Its type checks the
    # bounds of each, and an import asks only that, so that any stored game can come back.
    is_valid: Callable[[P], bool] = lambda piece: True
    # Sentences for a void that turns the first value into the second. Any player may read them.
    describe_void: Callable[[P | None, P | None, Mentions], Iterable[str]] = lambda *_: ()
    # What the user with this id, or with None any player, may see of a piece that can be hidden.
    shown_to: Callable[[P, str | None], P] = lambda piece, user: piece
    # The key of a piece that it can't exist without, or "".
    parent_key: Callable[[P], str] | None = None
    # The piece without its references to what is gone, given the entries that are being voided.
    repair: Callable[[GameContext, P, Collection[int]], P] | None = None
    # The limit that a void must keep to when it brings the piece back.
    limit: Callable[[GameContext, P, Audience], Limit] | None = None
    # The name that another piece has too, if a void has just made two that can't be told apart.
    shared_name: Callable[[GameContext, P], str] = lambda game, piece: ""
    # The fields that play counts upwards. An import must leave them room to grow.
    growing: Collection[str] = ()


def origin_of(piece: BasePiece | None) -> int:
    """Return the entry that a piece's `origin` field names, or 0. The piece is as secret as it."""
    return int(getattr(piece, "origin", None) or 0)


def is_hidden(piece: BasePiece | None) -> bool:
    """Return whether a piece's `hidden` field is set, for its kind's `shown_to` to act on."""
    return bool(getattr(piece, "hidden", False))


def as_hidden(piece: P) -> P:
    """Return a piece of a kind that can be hidden, with its `hidden` field set."""
    return replace(piece, hidden=True)
