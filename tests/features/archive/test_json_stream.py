import itertools
import json
import tracemalloc

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.features.archive.importing import json_stream

TEXT = st.text('"\\[]{},: \né😀a', max_size=8)
JSON = st.recursive(
    st.none() | st.booleans() | st.integers(-(2**62), 2**62) | TEXT,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(TEXT, inner, max_size=3),
    max_leaves=8,
)


def rebuilt(data, size=7):
    found = {}
    for field, index, value in json_stream.values(
        data[at : at + size] for at in range(0, len(data), size)
    ):
        if index:
            found[field].append(value)
        else:
            found[field] = value
    return found


@given(
    st.dictionaries(TEXT, JSON, max_size=3),
    st.sampled_from([None, 0, "\t"]),
    st.booleans(),
    st.integers(1, 40),
)
def test_any_object_comes_through_however_it_is_written_and_cut(whole, indent, escapes, size):
    data = json.dumps(whole, indent=indent, ensure_ascii=escapes).encode()
    assert rebuilt(data, size) == whole


def test_lines_of_one_item_two_items_and_half_an_item():
    data = b'{"a": [\n{"b":1},\r\n{"b":2},{"b":3},\n{"b":{"c":4}\n},\n{"b":"}"}\n]}\n'
    assert rebuilt(data, 2**20) == json.loads(data)


def test_a_file_cut_anywhere_is_cut_short():
    data = b'{"a": 12, "b": [{"c": "\\"]"}, 3], "d": "e"}'
    for end in range(len(data)):
        with pytest.raises(json_stream.BadJson, match="cut short"):
            rebuilt(data[:end])


@pytest.mark.parametrize(
    "data", [b'{"a" 1}', b'{"a":1,}', b'{"a":[1,]}', b'{"a":[1 2]}', b"{a:1}", b'{"a":1}{}']
)
def test_damage_is_named(data):
    with pytest.raises(json_stream.BadJson, match=r"damaged.* \(.*error"):
        rebuilt(data)


@pytest.mark.parametrize(
    ("start", "unit", "limit"),
    [
        (b'{"a":"', b"x", "over 1 MiB"),
        (b'{"a":"', b"\\\\", "over 1 MiB"),
        (b'{"a":', b"1", "over 1 MiB"),
        (b'{"a":[[', b'"",', "10,000 parts"),
        (b'{"a":[[', b"[],", "10,000 parts"),
        (b'{"a":', b"[", "32 levels"),
    ],
)
def test_an_endless_item_meets_a_named_limit_in_little_memory(monkeypatch, start, unit, limit):
    monkeypatch.setattr(json_stream, "MOST_TOKENS", 10_000)
    tracemalloc.start()
    try:
        with pytest.raises(json_stream.BadJson, match=limit):
            list(json_stream.values(itertools.chain([start], itertools.repeat(unit * 2**15))))
        assert tracemalloc.get_traced_memory()[1] < 5 * 2**20
    finally:
        tracemalloc.stop()
