"""Files that look like a plain list or table at first sight, and hold something more."""

import json

import pytest

from bot.errors import Refusal
from bot.features.tables.reader import read
from tests.features.tables.test_reading_kinds import (
    FOG,
    SKY,
    TABLE,
    brief,
    foundry,
    is_saved,
    offered,
)


def grid(*rows):
    header, *body = rows
    return "\n".join(f"|{row}|" for row in (header, "-" + "|-" * header.count("|"), *body))


THREE = "d3: 1 Sun; 2 Rain; 3 Fog"
SPLIT = "d6: 1-3 Sun; 4-6 Rain"
WEIGHED = "d6: 1-3 Sun; 4 Rain; 5-6 Fog"
BELL = "2d4: " + "; ".join(f"{at} {word}" for at, word in enumerate("ABCDEFG", 2))
SEVEN = "".join(f"- {word}\n" for word in "ABCDEFG")
FATE = "4dF: " + "; ".join(f"{n} R" for n in range(-4, 5))

CLEAR = [
    ("1\nSun\n2\nRain\n3\nFog", THREE),
    ("1-3\nSun\n\n4-6\nRain", SPLIT),
    ("Sun\n\nRain", SKY),
    ("Sun\n<!-- Rain\nFog", "d3: 1 Sun; 2 <!-- Rain; 3 Fog"),
    (grid("d6|Sky", "$1-3$|Sun", "$4-6$|Rain"), (SPLIT)),
    ("1 à 3 Sun\n4 à 6 Rain", (SPLIT)),
    ("1 or 2 Sun\n3 or 4 Rain", ("d4: 1-2 Sun; 3-4 Rain")),
    ("1 a 10 foot pole\n2 a rope", ("d2: 1 a 10 foot pole; 2 a rope")),
    ("\uff11\uff1aSun\n\uff12\uff1aRain", (SKY)),
    ("1-Sun\n2-Rain", (SKY)),
    ("d1. Sun\nd2. Rain", (SKY)),
    ("; a remark\nSun\nRain", (SKY)),
    ("[a] of [b]\nSun", ("d2: 1 [a] of [b]; 2 Sun")),
    ("Room 1\nRoom 2", ("d2: 1 Room 1; 2 Room 2")),
    (">> d2|Sky\n>> -|-\n>> 1|Sun\n>>2|[[Rain^id]]", (SKY)),
    ("---\ndice: 2d4\n---\n" + SEVEN, (BELL)),
    ("Roll a d2 each day.\n\n- Sun\n- Rain", (SKY)),
    ("Gewicht;Ergebnis\n3;Sun\n1;Rain\n2;Fog", (WEIGHED)),
    (
        foundry("(1d6*10)+1d6", {"range": [11, 36], "text": "A"}, {"range": [41, 66], "text": "B"}),
        ("1d6*10+1d6: 11-36 A; 41-66 B"),
    ),
    ("Axe\nOil\n1 coin\n2 gems", ("d4: 1 Axe; 2 Oil; 3 1 coin; 4 2 gems")),
]


@pytest.mark.parametrize(("source", "expected"), CLEAR, ids=lambda value: value[:30])
def test_one_fair_reading_is_saved_at_once(source, expected):
    assert brief(read(source.encode()).plain) == expected


OFFERED = [
    (f"# A\nSun\nRain\nFog\n# B\n{TABLE}", [THREE, SKY]),
    ("d6,Sky\n1-3,Sun\n-,Fog\n4-6,Rain", [SPLIT]),
    (grid("d2|Name|Trade", "1|Ada|Smith", "2|Bren|Cook"), [("d2: 1 Ada · Smith; 2 Bren · Cook")]),
    (
        "Sum,Chance,Sky\n2-5,28%,A\n6-8,44%,B\n9-12,28%,C",
        [("2d6: 2-5 28% · A; 6-8 44% · B; 9-12 28% · C")],
    ),
    ("Sun: 3\nRain: 1\nFog: 2", [(WEIGHED)]),
    ("Sun (3)\nRain (1)\nFog (2)", [(WEIGHED)]),
    ("3 Sun\n1 Rain\n2 Fog", [("d3: 1 3 Sun; 2 1 Rain; 3 2 Fog")]),
    ("3,Sun\n1,Rain", [("d4: 1-3 Sun; 4 Rain")]),
    ("Roll 2d4 each day.\n\n" + SEVEN, [(BELL)]),
    ("# d20 kinds of sky\n- Sun\n- Rain", [(SKY)]),
    ("`dice: 1d20`\n\n" + grid("Roll|Sky", "1|Sun", "2|Rain"), [(SKY)]),
    ("# Sky (d20)\n## Rows\n" + grid("Roll|Sky", "1|Sun", "2|Rain"), [(SKY)]),
    ("- Sun\n- Rain\n---\n- Fog\n- Hail", [(SKY), (FOG)]),
    ("Sun\nRain\n\nFog\nHail", [(SKY), (FOG)]),
    ("DAY\nSun\nRain\nNIGHT\nFog\nHail", [(SKY), (FOG)]),
    ("#Day\nSun\nRain\n#Night\nFog\nHail", [(SKY), (FOG)]),
    ("Sun\nRain\nAt night:\nFog\nHail", [(SKY), (FOG)]),
    (TABLE + "\n## Night\n- Fog\n- Hail", [(SKY), (FOG)]),
    (TABLE + "\n## Notes\n- It is cold.\n- It is late.\n- It is far.", [(SKY)]),
    ("Weather\nSun\nRain\nFog", [(THREE)]),
]
# These need a pick from a menu, or another layout.
NOT_SAVED = [
    grid("d2|d2|Sky", "1|1|A", "|2|B", "2|1|C", "|2|D"),
    "1-5,1-3,A\n1-5,4-6,A\n6,1,B\n6,2-6,C",
    grid("4dF|-4|-3|-2|-1|0|+1|+2|+3|+4", "Sky" + "|R" * 9),
    "Sun*3\nRain\nFog*2",
    "%,Sky\n1,Sun\n2,Rain\n3,Fog",
    "Chance,Sky\n60,Sun\n100,Rain",
    "Roll 1-3: Sun\nRoll 4-6: Rain",
    "1Sun\n2Rain",
    "1-3Sun\n4-6Rain",
    "1-60% Sun\n61-100% Rain",
    "1. Sun 2. Rain 3. Fog",
    "1. Sun\n2. Rain 3. Fog",
    "x 1 2 3 4\n1 A B C D\n2 E F G H",
    grid("d2|Summer|Winter", "1|Sun|Fog", "2|Rain|Hail"),
    grid("d2|Day|Night", "1|A pedlar asks the way to town.|Wolves howl.", "2|Rain falls.|Fog."),
    'const sky = {\n"Sun",\n"Rain",\n};',
    "Sun\nRain\nFog\nSource: an almanac",
    "1. Sun\n\n2. Rain\n\nIt is wet.\n\n3. Fog",
    "## 1-3 Sun\nHot.\n## 4-6 Rain\nWet.",
]


@pytest.mark.parametrize(("source", "wanted"), OFFERED, ids=lambda value: str(value)[:30])
def test_a_doubtful_file_is_asked_about_with_the_right_reading_on_offer(source, wanted):
    assert offered(source) >= set(wanted)


@pytest.mark.parametrize(
    "source",
    [
        *NOT_SAVED,
        "Sky (d4)\nResult\nSun\nRain",
        "1 Sun   3 Fog\n2 Rain   4 Hail",
        "1/2 Sun\n3/4 Rain",
    ],
    ids=lambda v: v[:30],
)
def test_what_could_be_misread_is_never_saved_unasked(source):
    assert not is_saved(source)


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        *((grid(f"{die}|Sky", "1-6|A", "7-12|B"), "says d20") for die in ("k20", "1T20", "D 20")),
        ("---\ndice: 1d20\n---\n1. Sun\n2. Rain", "says d20"),
        ("1,A\n2,B\n3,C\n14,D\n5,E\n6,F\n7,G", "gap"),
        ("# Sky\n<table><tr><td>Sun</td></tr></table> and so on", "is HTML"),
        ("[table]\n[tr][td]Sun[/td][/tr]\n[/table]", "is BBCode"),
        (json.dumps({"entries": ["Sun", "Rain"], "weights": [3, 1]}), "JSON of another kind"),
    ],
)
def test_what_would_be_saved_wrong_is_refused(source, cause):
    with pytest.raises(Refusal, match=cause):
        read(source.encode())
