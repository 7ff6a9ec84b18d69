import pytest

from bot.errors import Refusal
from bot.features.tables.reader import read
from tests.support.archives import zipped


def parse(data):
    upload = read(data)
    assert upload.plain, upload
    return upload.found[0]


RANGED = [(1, 5, "Café"), (6, 95, "Rain, heavy"), (96, 100, "Snow")]
PLAIN = [(1, 1, "Café"), (2, 2, "Rain, heavy"), (3, 3, "Snow")]
FORMS = [
    ("Café\nRain, heavy\nSnow", PLAIN),
    ("# Weather\n\n- Café\n- Rain, heavy\n- Snow\n", PLAIN),
    ("Weather\n\nCafé\nRain, heavy\nSnow\n\n", PLAIN),
    ('Café\n"Rain, heavy"\nSnow\n', PLAIN),
    ("Weather\n1. Café\n2. Rain, heavy\n\n3. Snow", PLAIN),
    ("1) Café\n2) Rain, heavy\n3) Snow", PLAIN),
    ("1-5 Café\n6-95 Rain, heavy\n96-100 Snow", RANGED),
    ("01–05: Café\n06–95: Rain, heavy\n96–00: Snow", RANGED),
    ('Weather,\nd100,Result\n1-5,Café\n,\n6-95,"Rain, heavy"\n96-00,Snow\n', RANGED),
    ("1-5,Café\n6-95,Rain, heavy\n96-00,Snow", RANGED),
    ("Café\t1-5\nRain, heavy\t6-95\nSnow\t96-00", RANGED),
    ("Roll;Result\n1-5;Café\n6-95;Rain, heavy\n96-00;Snow", RANGED),
    ("1-5\tCafé\n6-95\tRain, heavy\n96-00\tSnow", RANGED),
    ('min,max,text\n1,5,Café\n6,95,"Rain, heavy"\n96,100,Snow', RANGED),
    (
        "## Sky\n| d100 | Sky |\n|:-:|---|\n|1-5|Café|\n| 6-95 | Rain, heavy |\n| 96-00 | Snow |",
        RANGED,
    ),
]


@pytest.mark.parametrize(("source", "rows"), FORMS)
def test_every_way_of_saving_gives_the_same_table(source, rows):
    marks = {"utf-8": "", "utf-8-sig": "", "utf-16": "", "utf-16-be": "\ufeff", "cp1252": ""}
    for encoding, mark in marks.items():
        for ending in ("\n", "\r\n", "\r"):
            data = (mark + source).replace("\n", ending).encode(encoding)
            assert list(parse(data).table.rows) == rows, (encoding, ending)


@pytest.mark.parametrize(
    "entries",
    [
        ["3 wolves", "A rat", "A bear"],
        ["Salt, pepper", "Oil, vinegar"],
        ["One"],
        ["BMW", "Audi"],
    ],
)
def test_numbers_and_commas_inside_plain_entries_stay(entries):
    assert [row.text for row in parse("\n".join(entries).encode()).table.rows] == entries


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"1-2,A\n4-6,B", "Row 2.*gap.*3"),
        (b"d6,Text\n1-3,A\n3-6,B", "Row 3.*overlaps row 2"),
        (b"d20,Text\n5-Jan,A\n10-Jun,B\n11-20,C", "Row 2.*date"),
        (b"1-5,A\n6/10/2024,B\n11-20,C", "Row 2.*date"),
        (b"1,A\n2,B\n3,C\nD", "Row 4 has no number"),
        (b"1,A\n2,\n3,C", "row 2 is empty"),
        (b"0-5,A\n6-10000,B", "Row 2 makes it a d10001"),
        (b"1,A\n5-2,B", "Row 2 runs backwards"),
        (b"A\n" + b"x" * 2001, "row 2 is 2,001"),
        (b"A\n" * 5001, "Row 5001.*limit"),
        (zipped(b"Sun"), "workbook"),
        (b"Result,Weight", "no rows"),
        (b"{\\rtf1 Sun\\par Rain}", "rich text"),
        (bytes(range(256)), "binary"),
        (b"\n\n", "no rows"),
        (b"d100,Weather\n", "no rows"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_fault_is_named_with_its_row(data, cause):
    with pytest.raises(Refusal, match=cause):
        parse(data)
