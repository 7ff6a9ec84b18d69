"""Go through any record by its types, so that a new fact or piece is covered as it is added."""

from collections.abc import Callable, Iterator
from enum import Enum
from functools import cache
from typing import Any, NamedTuple, TypeVar

from msgspec import Struct, inspect
from msgspec.structs import replace

from bot.store.values import Id, Name, Person

S = TypeVar("S", bound=Struct)


class Sort(Enum):
    """What a string in a record is."""

    ID = "a Discord id"
    NAME = "the name of something in the game, by which other records find it"
    TEXT = "other text"
    WORDS = "what someone wrote"


class Text(NamedTuple):
    """A string, the record that holds it, and the most characters that it may have."""

    value: str
    sort: Sort
    holder: Struct
    limit: int | None


def rewritten(record: S, change: Callable[[Text], str]) -> S:
    """Return the record with each of its strings put through `change`, however deep they lie."""
    changed = {
        name: new
        for name, kind in _fields(type(record))
        if (new := _value(old := getattr(record, name), kind, record, change)) != old
    }
    return replace(record, **changed) if changed else record


def people(value: object) -> Iterator[Person]:
    """Yield everyone whom a record names."""
    if isinstance(value, Person):
        yield value
    elif isinstance(value, Struct):
        for name in value.__struct_fields__:
            yield from people(getattr(value, name))
    elif isinstance(value, tuple | list | dict):
        for each in value.values() if isinstance(value, dict) else value:
            yield from people(each)


@cache
def _fields(record: type[Struct]) -> list[tuple[str, inspect.Type]]:
    info = inspect.type_info(record)
    assert isinstance(info, inspect.StructType)
    return [(field.name, field.type) for field in info.fields]


def _value(value: Any, kind: Any, holder: Struct, change: Callable[[Text], str]) -> object:  # noqa: ANN401
    if not value or isinstance(value, int | Enum):
        return value
    if isinstance(value, Struct):
        return rewritten(value, change)
    words = False
    while isinstance(kind, inspect.Metadata | inspect.UnionType):
        if isinstance(kind, inspect.Metadata):
            words, kind = words or "words" in (kind.extra or ()), kind.type
        else:
            kind = next(each for each in kind.types if _could_be(value, each))
    if isinstance(value, str):
        sort = Sort.WORDS if words else _SORTS.get((kind.pattern, kind.max_length), Sort.TEXT)
        return change(Text(value, sort, holder, kind.max_length))
    if isinstance(value, dict):
        return {
            _value(key, kind.key_type, holder, change): _value(
                each, kind.value_type, holder, change
            )
            for key, each in value.items()
        }
    if isinstance(value, tuple | list):
        kinds = getattr(kind, "item_types", None) or [kind.item_type] * len(value)
        return type(value)(_value(*pair, holder, change) for pair in zip(value, kinds, strict=True))
    return value


def _could_be(value: object, kind: inspect.Type) -> bool:
    if isinstance(kind, inspect.Metadata):
        return _could_be(value, kind.type)
    if isinstance(value, str):
        return isinstance(kind, inspect.StrType)
    if isinstance(value, dict):
        return isinstance(kind, inspect.DictType)
    return isinstance(kind, inspect.CollectionType | inspect.TupleType)


def _bounds(alias: object) -> tuple[str | None, int | None]:
    info = inspect.type_info(alias)
    assert isinstance(info, inspect.StrType)
    return info.pattern, info.max_length


_SORTS = {_bounds(Id): Sort.ID, _bounds(Name): Sort.NAME}
