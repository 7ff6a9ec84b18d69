"""The types that stored facts and pieces are read as. The features hand them over at start."""

from collections.abc import Collection
from functools import reduce
from operator import or_
from typing import Any

import msgspec
from msgspec.structs import asdict

from bot.store.entry import Change, Entry
from bot.store.records import BaseFact, BasePiece


class RecordTypes:
    """Turns JSON into facts, pieces and entries, checking every field."""

    def use(self, facts: Collection[type[BaseFact]], pieces: Collection[type[BasePiece]]) -> None:
        """Take the types that there are."""
        fact: Any = reduce(or_, facts)
        piece: Any = reduce(or_, pieces)
        # These are Change and Entry again, with the real types in place of the base classes.
        versions = [("before", piece | None), ("after", piece | None)]
        changes: Any = tuple[msgspec.defstruct("Change", versions, bases=(Change,)), ...]  # type: ignore[misc]
        fields: Any = [("fact", fact), ("changes", changes, ())]
        self._entry, self._piece = msgspec.defstruct("Entry", fields, bases=(Entry,)), piece
        self._changes = msgspec.json.Decoder(changes)
        self.decode_fact = msgspec.json.Decoder[BaseFact](fact).decode
        self.decode_piece = msgspec.json.Decoder[BasePiece](piece).decode
        self.single_keys = [kind.key_for() for kind in pieces if kind.is_single()]

    def decode_changes(self, stored: str) -> tuple[Change, ...]:
        """Read an entry's changes from their JSON."""
        return tuple(Change(each.before, each.after) for each in self._changes.decode(stored))

    def convert_piece(self, plain: object) -> BasePiece:
        """Make a piece of JSON that has been parsed."""
        piece: BasePiece = msgspec.convert(plain, self._piece)
        return piece

    def convert_entry(self, plain: object) -> Entry:
        """Make an entry of JSON that has been parsed."""
        fields = asdict(msgspec.convert(plain, self._entry))
        fields["changes"] = tuple(Change(field.before, field.after) for field in fields["changes"])
        return Entry(**fields)


RECORD_TYPES = RecordTypes()
