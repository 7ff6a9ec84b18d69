"""Taking one change out of a piece that has changed since: a merge of before, after and now.

A piece is compared part by part: a record by field, a dict by key, and a tuple by item.
"""

from collections import Counter
from collections.abc import Collection, Hashable, Iterator
from typing import Any, NamedTuple, TypeAlias

from msgspec import Struct
from msgspec.structs import replace

from bot.play.engine.piece_kinds import MergeRules
from bot.store.values import Person
from bot.text import fold

# A piece, or any value inside one.
Part: TypeAlias = Any
Items: TypeAlias = tuple[Part, ...]
# The fields, keys and items that lead to a part. The empty path is the whole piece.
Path = tuple[Hashable, ...]


class PartChange(NamedTuple):
    """A part that changed. `way` is 1 where a tuple gained an item, and -1 where it lost one."""

    path: Path
    way: int = 0

    def overlaps(self, other: "PartChange") -> bool:
        """Return whether one part holds the other.

        Two gains of an item, or two losses, don't clash.
        """
        if self.way and self == other:
            return False
        return all(mine == theirs for mine, theirs in zip(self.path, other.path, strict=False))


class Merger:
    """Compares and merges the versions of one piece, by the rules of its kind."""

    def __init__(self, rules: MergeRules[Any]) -> None:
        self._rules = rules

    def edits(self, before: Part, after: Part, path: Path = ()) -> Iterator[PartChange]:
        """Yield each smallest part that differs."""
        if _same(before, after):
            return
        if _are_records(before, after):
            for field in before.__struct_fields__:
                yield from self.edits(getattr(before, field), getattr(after, field), (*path, field))
        elif isinstance(before, dict) and isinstance(after, dict):
            for key in before | after:
                was, became = self._values(path, key, before, after)
                yield from self.edits(was, became, (*path, _folded(key)))
        elif isinstance(before, tuple) and isinstance(after, tuple):
            gained, lost = (
                {self._name(path, each) for each in part} for part in _difference(before, after)
            )
            for name in gained | lost:
                yield PartChange((*path, name), (name in gained) - (name in lost))
            if not gained | lost:
                yield PartChange(path)
        else:
            yield PartChange(path)

    def undo(
        self, before: Part, after: Part, now: Part, keep: Collection[Path], path: Path = ()
    ) -> Part:
        """Return `now` less the change. The parts in `keep` stay, as does one that has moved on."""
        if _same(before, after) or path in keep:
            return now
        if _are_records(before, after, now):
            parts = {}
            for field in now.__struct_fields__:
                was, became, present = (getattr(each, field) for each in (before, after, now))
                parts[field] = self.undo(was, became, present, keep, (*path, field))
            return replace(now, **parts)
        if len(path) == 1 and path[0] in self._rules.amounts:
            return now + before - after
        if _same(now, after) and not any(each[: len(path)] == path for each in keep):
            return before
        if isinstance(before, dict) and isinstance(after, dict):
            merged = dict(now)
            for key in before | after:
                was, became, present = self._values(path, key, before, after, now)
                merged[key] = self.undo(was, became, present, keep, (*path, _folded(key)))
            return {key: value for key, value in merged.items() if value is not None}
        if isinstance(before, tuple) and isinstance(after, tuple):
            return self._undo_items(before, after, now, keep, path)
        # What it made goes, even if a file left out the entries that changed it afterwards.
        return None if before is None and not path else now

    def _undo_items(
        self, before: Items, after: Items, now: Items, keep: Collection[Path], path: Path
    ) -> Items:
        gained, lost = _difference(before, after)
        items = list(now)
        for each in gained:
            found = [index for index, item in enumerate(items) if _same(item, each)]
            if found and (*path, self._name(path, each)) not in keep:
                del items[found[-1]]
        for each in lost:
            name = self._name(path, each)
            is_held = any(self._name(path, item) == name for item in items)
            if (path[0] in self._rules.repeated or not is_held) and (*path, name) not in keep:
                items.insert(before.index(each), each)
        return tuple(sorted(items) if all(isinstance(each, int) for each in items) else items)

    def _values(self, path: Path, key: Hashable, *dicts: dict[Part, Part]) -> list[Part]:
        return [each.get(key, self._rules.missing_values.get(str(path[0]))) for each in dicts]

    def _name(self, path: Path, item: Part) -> Hashable:
        """Return what makes two versions of an item the same item."""
        return _folded(self._rules.item_names.get(str(path[0]), _value)(item))


def _difference(before: Items, after: Items) -> tuple[list[Part], list[Part]]:
    """Return the items gained, and the items lost."""

    def extra(these: Items, those: Items) -> Iterator[Part]:
        left = Counter(map(_value, those))
        for each in these:
            left[_value(each)] -= 1
            if left[_value(each)] < 0:
                yield each

    return list(extra(after, before)), list(extra(before, after))


def _are_records(*values: Part) -> bool:
    return all(isinstance(each, Struct) and not isinstance(each, Person) for each in values)


def _same(one: Part, other: Part) -> bool:
    return bool(_value(one) == _value(other))


def _value(item: Part) -> Part:
    """Return what an item is compared by. Someone with a new nickname is the same person."""
    return getattr(item, "id", item)


def _folded(name: Hashable) -> Hashable:
    return fold(name) if isinstance(name, str) else name
