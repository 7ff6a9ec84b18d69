"""Read one large JSON object as its fields, and its lists as their items, in bounded memory."""

from collections.abc import Iterable, Iterator
from itertools import chain, takewhile
from typing import NamedTuple

# ijson reads an unfinished text again for each chunk, which takes quadratic time.
LONGEST_TOKEN = 2**20
MOST_TOKENS, DEEPEST = 1_000_000, 32
_DEPTH_CHANGES = {"start_map": 1, "start_array": 1, "end_map": -1, "end_array": -1}
_Event = tuple[str, object]


class BadJson(Exception):
    """Says what is wrong, in words that follow "That file"."""


class Value(NamedTuple):
    """A field's value. A list comes first as `[]`, and then item by item, numbered from 1."""

    field: str
    item: int
    value: object


def values(chunks: Iterable[bytes]) -> Iterator[Value]:
    """Yield every value of the object that the chunks of UTF-8 spell."""
    # It takes most of a megabyte, which a bot that imports nothing need not spend.
    import ijson

    where = ""
    try:
        for value in _fields(_events(chunks)):
            where = f" after item {value.item:,} of {value.field}" if value.item else where
            yield value
    except ijson.JSONError as error:
        cause = str(error).partition("\n")[0]
        raise BadJson(f"is cut short or damaged{where} ({cause})") from None


def _events(chunks: Iterable[bytes]) -> Iterator[_Event]:
    import ijson

    token_bytes = 0

    def counted() -> Iterator[bytes]:
        nonlocal token_bytes
        for chunk in chunks:
            if token_bytes > LONGEST_TOKEN:
                raise BadJson(
                    f"has a text or a gap of over {LONGEST_TOKEN // 2**20} MiB, the limit"
                )
            token_bytes += len(chunk)
            yield chunk

    # ijson.items would name each event's whole path, which takes gigabytes for deep nesting.
    for event in ijson.basic_parse(ijson.from_iter(counted()), use_float=True):
        token_bytes = 0
        yield event


def _fields(events: Iterator[_Event]) -> Iterator[Value]:
    for event, field in events:
        if event != "map_key":
            continue
        first = next(events)
        if first[0] != "start_array":
            yield Value(str(field), 0, _build(first, events))
            continue
        yield Value(str(field), 0, [])
        starts = takewhile(lambda each: each[0] != "end_array", events)
        for number, start in enumerate(starts, start=1):
            yield Value(str(field), number, _build(start, events))


def _build(first: _Event, events: Iterator[_Event]) -> object:
    import ijson

    builder, depth = ijson.ObjectBuilder(), 0
    for count, (event, value) in enumerate(chain([first], events)):
        builder.event(event, value)
        depth += _DEPTH_CHANGES.get(event, 0)
        if not depth:
            break
        if depth > DEEPEST:
            raise BadJson(f"is nested too deeply: the limit is {DEEPEST} levels")
        if count > MOST_TOKENS:
            raise BadJson(f"has an item of over {MOST_TOKENS:,} parts, the limit")
    return builder.value
