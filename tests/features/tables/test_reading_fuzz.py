"""Whatever is uploaded gives whole tables or a refusal, for work in step with its size."""

import sys
from contextlib import suppress
from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.errors import Refusal
from bot.features.tables.reader import read
from bot.rules import expressions
from tests.support.worst_tables import WORST

BITS = st.sampled_from(
    [
        *'0123-–+,,;\t||"\n\n\n\n\r  .:#*[]{}<>`',
        *("00", "96-00", "1-5", "5-Jan", "2-12", "-4 to 4", "6+", " or less", "\n1,", "\n2,"),
        *("d6", "2d6", "d66", "d0", "4dF", "Weight", "min,max", "Rain", "é", "---", "\n|-|-|\n"),
        *("\n1. ", "\n2. ", "\n- ", "\n  - ", "\n## ", "```", '{"entries":["', '"]}', "\n\n"),
    ]
)
FILES = st.binary(max_size=60) | st.lists(BITS, max_size=40).map(lambda s: "".join(s).encode())


def check(data):
    try:
        upload = read(data)
    except Refusal as refusal:
        assert str(refusal).endswith(".")
        return
    for table in filter(None, (found.table for found in upload.found)):
        assert all(row.text and row.low <= row.high for row in table.rows)
        assert all(a.high < b.low for a, b in pairwise(table.rows))
        if table.dice:
            totals = expressions.totals(expressions.parse(table.dice), 10_000)
            assert all(any(row.low <= at <= row.high for row in table.rows) for at in totals)
        else:
            assert table.rows[0].low in (0, 1)
            assert all(a.high + 1 == b.low for a, b in pairwise(table.rows))


@settings(max_examples=600, derandomize=True, deadline=None)
@given(FILES)
def test_anything_gives_whole_tables_or_a_refusal(data):
    check(data)


def calls(source):
    """Counted, not timed, so that a busy machine gives the same answer."""
    count = 0

    def note(*_):
        nonlocal count
        count += 1

    sys.setprofile(note)
    try:
        with suppress(Refusal):
            read(source.encode())
    finally:
        sys.setprofile(None)
    return count


@pytest.mark.parametrize("make", WORST.values(), ids=WORST)
def test_work_grows_no_faster_than_the_file(make):
    small, large = make(600), make(2_400)
    # The first reading may import a library.
    calls(small)
    assert calls(large) / len(large or " ") <= 1.5 * calls(small) / len(small or " ") + 1
