"""Merging a change into a record that has changed since. Voids, Undo and forms all use this.

Records are compared part by part: a record by field, a dict by key, and a tuple by item.
"""

from collections import Counter
from collections.abc import Collection, Hashable, Iterator
from typing import Any, NamedTuple, TypeAlias, TypeVar

from msgspec.structs import replace

from bot.store.values import Person, Record, Ref
from bot.text import fold

R = TypeVar("R", bound=Record)
# A record, or any value inside one.
Part: TypeAlias = Any
Items: TypeAlias = tuple[Part, ...]
# The fields, keys and items that lead to a part. The empty path is the whole record.
Path = tuple[Hashable, ...]


class PartChange(NamedTuple):
    """A part that changed. `way` is 1 where a tuple gained an item, and -1 where it lost one."""

    path: Path
    way: int = 0
    is_amount: bool = False

    def overlaps(self, other: "PartChange") -> bool:
        """Return whether one part holds the other. Two gains of an item, or two losses, don't."""
        if self.way and self == other:
            return False
        return all(mine == theirs for mine, theirs in zip(self.path, other.path, strict=False))


class Clash(Exception):
    """Parts that were edited have since been changed to something else."""

    def __init__(self, paths: list[Path]) -> None:
        self.fields = " and ".join(
            dict.fromkeys(str(path[0]) if path else "kind" for path in paths)
        )


class _Field(NamedTuple):
    """Where a part is, and what its record says about the field that holds it."""

    path: Path = ()
    is_amount: bool = False
    is_repeated: bool = False
    missing: object = None

    def enter(self, record: Record, name: str) -> "_Field":
        is_amount = name in record.amounts
        missing = 0 if is_amount else record.missing_values.get(name)
        return _Field((*self.path, name), is_amount, name in record.repeated, missing)

    def at(self, key: Hashable) -> "_Field":
        return self._replace(path=(*self.path, fold(key) if isinstance(key, str) else key))


def merge(opened: R, edited: R, now: R, *, as_totals: bool = False) -> R:
    """Return `now` with the changes that turned `opened` into `edited`, or raise `Clash`.

    An amount moves by as much as it was edited. With `as_totals` it is what someone typed, so two
    people who type the same number agree.
    """
    theirs, differing = list(changes(opened, now)), list(changes(edited, now))
    clashes, agreed = [], []
    for mine in changes(opened, edited):
        if mine.is_amount and not as_totals:
            continue
        if not any(map(mine.overlaps, differing)):
            agreed.append(mine.path)
        elif any(map(mine.overlaps, theirs)):
            clashes.append(mine.path)
    if clashes:
        raise Clash(clashes)
    merged: R = _apply(opened, edited, now, agreed, _Field())
    return merged


def undo(before: Part, after: Part, now: Part, keep: Collection[Path] = ()) -> Part:
    """Return `now` less a change. The parts in `keep` stay, as does one that has moved on."""
    return _apply(after, before, now, keep, _Field())


def changes(before: Part, after: Part) -> Iterator[PartChange]:
    """Yield each smallest part that differs."""
    return _changes(before, after, _Field())


def _changes(before: Part, after: Part, field: _Field) -> Iterator[PartChange]:
    if _same(before, after):
        return
    if _are_records(before, after):
        for name in before.__struct_fields__:
            yield from _changes(
                getattr(before, name), getattr(after, name), field.enter(before, name)
            )
    elif isinstance(before, dict) and isinstance(after, dict):
        for key in before | after:
            was, became = before.get(key, field.missing), after.get(key, field.missing)
            yield from _changes(was, became, field.at(key))
    elif isinstance(before, tuple) and isinstance(after, tuple):
        gained, lost = ({*map(_label, items)} for items in _difference(before, after))
        for label in gained | lost:
            yield PartChange(field.at(label).path, (label in gained) - (label in lost))
        if not gained | lost:
            yield PartChange(field.path)
    else:
        yield PartChange(field.path, is_amount=field.is_amount)


def _apply(old: Part, new: Part, now: Part, keep: Collection[Path], field: _Field) -> Part:
    """Return `now` with the change from `old` to `new`, but for the parts in `keep`."""
    if _same(old, new) or field.path in keep:
        return now
    if _are_records(old, new, now):
        parts = {}
        for name in now.__struct_fields__:
            was, wanted, present = (getattr(record, name) for record in (old, new, now))
            parts[name] = _apply(was, wanted, present, keep, field.enter(now, name))
        return replace(now, **parts)
    if field.is_amount and isinstance(now, int):
        return now + new - old
    if _same(now, old) and not any(path[: len(field.path)] == field.path for path in keep):
        return new
    if all(isinstance(part, dict) for part in (old, new, now)):
        merged = dict(now)
        for key in old | new:
            was, wanted, present = (part.get(key, field.missing) for part in (old, new, now))
            merged[key] = _apply(was, wanted, present, keep, field.at(key))
        gone = 0 if field.is_amount else None
        return {key: value for key, value in merged.items() if value != gone}
    if all(isinstance(part, tuple) for part in (old, new, now)):
        return _apply_to_items(old, new, now, keep, field)
    # What an entry made goes, even if a file left out the entries that changed it afterwards.
    return None if new is None and not field.path else now


def _apply_to_items(
    old: Items, new: Items, now: Items, keep: Collection[Path], field: _Field
) -> Items:
    gained, lost = _difference(old, new)
    items = list(now)
    for gone in lost:
        found = [index for index, item in enumerate(items) if _same(item, gone)]
        if found and field.at(_label(gone)).path not in keep:
            del items[found[-1]]
    for added in gained:
        is_held = _label(added) in map(_label, items)
        if (field.is_repeated or not is_held) and field.at(_label(added)).path not in keep:
            items.insert(new.index(added), added)
    return tuple(sorted(items) if all(isinstance(item, int) for item in items) else items)


def _difference(before: Items, after: Items) -> tuple[list[Part], list[Part]]:
    """Return the items gained, and the items lost."""

    def extra(these: Items, those: Items) -> Iterator[Part]:
        left = Counter(map(_value, those))
        for item in these:
            left[_value(item)] -= 1
            if left[_value(item)] < 0:
                yield item

    return list(extra(after, before)), list(extra(before, after))


def _are_records(first: Part, *others: Part) -> bool:
    is_record = isinstance(first, Record) and not isinstance(first, Person | Ref)
    return is_record and all(type(other) is type(first) for other in others)


def _same(one: Part, other: Part) -> bool:
    return bool(_value(one) == _value(other))


def _value(item: Part) -> Part:
    """Return what an item is compared by. Someone with a new nickname is the same person."""
    return item.id if isinstance(item, Person) else item


def _label(item: Part) -> Hashable:
    """Return what makes two versions of an item, such as a stunt, the same item."""
    label: Hashable = (
        getattr(_value(item), "name", _value(item)) if isinstance(item, Record) else item
    )
    return fold(label) if isinstance(label, str) else label
