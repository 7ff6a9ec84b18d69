"""Files as people keep them: read at once, asked about, or refused, and never misread."""

import json
from contextlib import suppress

import pytest

from bot.errors import Refusal
from bot.features.tables.reader import picks, read


def brief(table):
    rows = "; ".join(f"{row.faces} {row.text}" for row in table.rows)
    return f"{table.dice or f'd{table.die}'}: {rows}"


def foundry(formula, *results):
    return json.dumps({"name": "Sky", "formula": formula, "results": results}, indent=2)


SKY = "d2: 1 Sun; 2 Rain"
PROSE = "".join(f"Line {n} tells of the hills, and of those who live there.\n" for n in range(10))
PAGE = f"---\ntitle: Sky\ntags:\n  - a\n  - b\n---\n# Hills\n\n{PROSE}\n"
TABLE = "| dice: 1d2 | Sky |\n|---|---|\n| 1 | Sun[^1] |\n| 2 | Rain |\n"
D66 = "".join(f"{tens}1-{tens}6 Row {tens}\n" for tens in range(1, 7))
FATE = "".join(f"{n},R{n}\n" for n in range(-4, 5))

CLEAR = [
    ("d100,Beast\n01-50,Wolf\n51-99,Elk\n0,Owl", "d100: 1-50 Wolf; 51-99 Elk; 100 Owl"),
    (json.dumps({"name": "Sky", "entries": ["Sun", "Rain"]}, indent=2), (SKY)),
    ('{"name": "Sky", "entries": [\n"Sun",\n"Rain",\n],}', (SKY)),
    (
        foundry("1d6", {"range": [1, 5], "text": "Sun"}, {"range": [6, 6], "text": "<b>Rain</b>"}),
        ("d6: 1-5 Sun; 6 Rain"),
    ),
    (
        foundry(
            "2d6",
            {"range": [8, 12], "name": "", "description": "<p>[[/r 1d4]] @UUID[A.b]{wolves}</p>"},
            {"range": [2, 7], "name": "Sun", "description": "<p>Hot &amp; dry</p>"},
        ),
        ("2d6: 2-7 Sun: Hot & dry; 8-12 1d4 wolves"),
    ),
    (PAGE + TABLE + "^sky\n", (SKY)),
    (PAGE + TABLE + "\n[^1]: Or so they say.\n", (SKY)),
    ("> [!note] Sky\n> | d2 | Sky |\n> |--|--|\n> |1|[[Star|Sun]]|\n> |2|[Rain](a.md)|", (SKY)),
    ("2d6,Mood\n2-6,Foe\n7-12,Friend", ("2d6: 2-6 Foe; 7-12 Friend")),
    ("2-6 Foe\n7-12 Friend", ("2d6: 2-6 Foe; 7-12 Friend")),
    ("3-10: Foe\n11-18: Friend", ("3d6: 3-10 Foe; 11-18 Friend")),
    (D66, ("d66: " + "; ".join(D66.splitlines()))),
    ("d66\tSky\n11-36\tSun\n41-66\tRain", ("d66: 11-36 Sun; 41-66 Rain")),
    ("d66,Sky\n1-30,Sun\n31-66,Rain", ("d66: 1-30 Sun; 31-66 Rain")),
    ("2d6,Move\n3 or less,Bad\n4-9,So-so\n10+,Good", ("2d6: 2-3 Bad; 4-9 So-so; 10-12 Good")),
    ("Move (2d6)\n6- Miss\n7-9 Weak\n10+ Hit", ("2d6: 2-6 Miss; 7-9 Weak; 10-12 Hit")),
    ("d8+d12,Sky\n2-10,Sun\n11-20,Rain", ("1d8+1d12: 2-10 Sun; 11-20 Rain")),
    ("01-95 Sun\n96+ Snow", ("d100: 1-95 Sun; 96-100 Snow")),
    (FATE, ("4dF: " + "; ".join(f"{n} R{n}" for n in range(-4, 5)))),
    (FATE.replace(",", " "), ("4dF: " + "; ".join(f"{n} R{n}" for n in range(-4, 5)))),
    ("−4 to −1: Foe\n0: Calm\n+1 to +4: Friend", ("4dF: -4 to -1 Foe; 0 Calm; 1-4 Friend")),
    ('"1,2",Sun\n"3,4",Rain\n"5,6",Snow', ("d6: 1-2 Sun; 3-4 Rain; 5-6 Snow")),
    ("|d6|Sky|\n|-|-|\n|1,2|Sun|\n|3, 4|Rain|\n|5,6|Snow|", ("d6: 1-2 Sun; 3-4 Rain; 5-6 Snow")),
    ("1,2 Sun\n3,4 Rain\n5,6 Snow", ("d6: 1-2 Sun; 3-4 Rain; 5-6 Snow")),
    ("1,3\tOdd\n2,4\tEven", ("d4: 1 Odd; 2 Even; 3 Odd; 4 Even")),
    ("Dagger (d4)\nSword (d8)\nAxe (d12)", ("d3: 1 Dagger (d4); 2 Sword (d8); 3 Axe (d12)")),
    ("**Sun**\n**Rain**\n**Snow**", ("d3: 1 Sun; 2 Rain; 3 Snow")),
    ("Weight,Result\n3,Sun\n1,Snow", ("d4: 1-3 Sun; 4 Snow")),
    ("Sky;Chance\nSun;87,5%\nSnow;12,5%", ("d200: 1-175 Sun; 176-200 Snow")),
    ("| Sky |\n|---|\n| Sun |\n| Rain |", (SKY)),
    ("|d2|Event|\n|-|-|\n|1|**Ambush.** Bandits|\n|2|2*3*4|", ("d2: 1 Ambush. Bandits; 2 2*3*4")),
    ("1,**Ambush.** Bandits\n2,<villain> waits", ("d2: 1 Ambush. Bandits; 2 <villain> waits")),
    ("1,Sun\n2," + "x" * 2000, ("d2: 1 Sun; 2 " + "x" * 2000)),
    ('1\t"Help!" she cries\n2\tRain', ('d2: 1 "Help!" she cries; 2 Rain')),
    ('1,"Sun\n- hot\n# dry"\n2,Rain', ("d2: 1 Sun - hot # dry; 2 Rain")),
    ("|d4|Sky|d4|Sky|\n|-|-|-|-|\n|1|A|3|C|\n|2|B|4|D|", ("d4: 1 A; 2 B; 3 C; 4 D")),
    ("1,A,3,C\n2,B,4,D", ("d4: 1 A; 2 B; 3 C; 4 D")),
    ("| 1 | Sun |\n|---|---|\n| 2 | Rain |", (SKY)),
    ("1. Sun,\n   and hot\n2. Rain", ("d2: 1 Sun, and hot; 2 Rain")),
    ("1. Sun\n1. Rain", (SKY)),
    ("- **1-5:** Sun\n- **6:** Rain", ("d6: 1-5 Sun; 6 Rain")),
    ("- 1 wolf\n- 2 bears", ("d2: 1 1 wolf; 2 2 bears")),
    ("Sky\n===\nSun\nRain", (SKY)),
    ("```\n1 Sun\n2 Rain\n```", (SKY)),
    ("┌───┬──┐\n│ 1 │ Sun │\n│ 2 │ Rain │\n└───┴──┘", (SKY)),
    ("-4--1,Foe\n0-4,Friend", ("4dF: -4 to -1 Foe; 0-4 Friend")),
    ("1d3 - 2,Mood\n-1,Foe\n0,Calm\n1,Friend", ("1d3-2: -1 Foe; 0 Calm; 1 Friend")),
    ("Sun: hot\nRain: wet", ("d2: 1 Sun: hot; 2 Rain: wet")),
]


@pytest.mark.parametrize(("source", "expected"), CLEAR, ids=lambda value: value[:30])
def test_a_clear_file_gives_its_one_table(source, expected):
    for data in (source.encode(), source.replace("\n", "\r\n").encode("utf-16")):
        assert brief(read(data).plain) == expected


FOG = "d2: 1 Fog; 2 Hail"
ASKED = [
    (
        "d6,Weather,,2d6,Reaction\n1-3,Sun,,2-5,Hostile\n4-5,Rain,,6-8,Unsure\n6,Snow,,9-12,Kind",
        ["d6: 1-3 Sun; 4-5 Rain; 6 Snow", "2d6: 2-5 Hostile; 6-8 Unsure; 9-12 Kind"],
    ),
    ("Summer Winter Result\n1-4 1-2 Sun\n5 3-4 Rain\n6 5-6 Snow", ["d6: 1-4 Sun; 5 Rain; 6 Snow"]),
    (
        "Weather\nSun,3\nRain,1\n\nRoad\nMud,2\nDust,1",
        ["d4: 1-3 Sun; 4 Rain", "d3: 1-2 Mud; 3 Dust"],
    ),
    (
        "d4,Qty,Item\n1,1,Axe\n2,2,Oil\n3,3,Rope\n4,20,Arrows",
        [("d4: 1 1 · Axe; 2 2 · Oil; 3 3 · Rope; 4 20 · Arrows")],
    ),
    ("1,000 gold\n2,500 gold", [("d2: 1 1,000 gold; 2 2,500 gold")]),
    ("|d2|Sky|\n|-|-|\n|1|Sun|\n\nMore:\n\n|d2|Sky|\n|-|-|\n|2|Rain|", [(SKY)]),
    ("|d2|Sky|\n|-|-|\n|1|Sun|hot|\n|2|Rain|", [("d2: 1 Sun · hot; 2 Rain")]),
    ("Sky (d2)\nSun\nRain", [(SKY)]),
    ('{"name":"Sky","entries":["Sun","Rain"],"entries2":["Fog","Hail"]}', [(SKY), (FOG)]),
    (TABLE + "\n| d2 | More |\n|-|-|\n|1|Fog|\n|2|Hail|", [(SKY), (FOG)]),
    ("## Verb\n- Sun\n- Rain\n## Noun\n- Fog\n- Hail", [(SKY), (FOG)]),
    ("## Verb\nSun\nRain\n\n## Noun\nFog\nHail", [(SKY), (FOG)]),
    ("Verb:\n- Sun\n- Rain\nNoun:\n- Fog\n- Hail", [(SKY), (FOG)]),
    ("Verb\n1. Sun\n2. Rain\nNoun\n1. Fog\n2. Hail", [(SKY), (FOG)]),
    ("d2,Verb\n1,Sun\n2,Rain\n,\nd2,Noun\n1,Fog\n2,Hail", [(SKY), (FOG)]),
    ("d2,Verb,d2,Noun\n1,Sun,1,Fog\n2,Rain,2,Hail", [(SKY), (FOG)]),
    ("|Near|Far|Sky|\n|-|-|-|\n|1-5|1|Sun|\n|6|2-6|Rain|", [("d6: 1-5 Sun; 6 Rain")]),
    (
        'Name,Job\nBren,"Thief, retired"\nAda,Smith',
        [("d2: 1 Bren · Thief, retired; 2 Ada · Smith")],
    ),
    ("|Verb|Noun|\n|-|-|\n|Sun|Fog|\n|Rain|Hail|", [("d2: 1 Sun · Fog; 2 Rain · Hail")]),
    ("1,100 gold\n2,250 gold", [("d2: 1 1,100 gold; 2 2,250 gold")]),
    ("Item,Weight\nAxe,3\nOil,1", [("d4: 1-3 Axe; 4 Oil")]),
    ("2-10 Sun\n11-20 Rain", [("2d10: 2-10 Sun; 11-20 Rain")]),
    ("Sun (1-5)\nRain (6)", [("d6: 1-5 Sun; 6 Rain")]),
    ("75% Sun\n25% Rain", [("d100: 1-75 Sun; 76-100 Rain")]),
    ("Sun x3\nRain", [("d2: 1 Sun x3; 2 Rain")]),
    ("1. A   3. C\n2. B   4. D", [("d2: 1 A 3. C; 2 B 4. D")]),
    ("Roll 2d6 for this.\n\n1 Sun\n2 Rain", [(SKY)]),
    ("A\nB\nC\n\nBy me", [("d4: 1 A; 2 B; 3 C; 4 By me"), ("d3: 1 A; 2 B; 3 C")]),
    ("sky/day\nd*|Sky\nSun\nRain", [("d4: 1 sky/day; 2 d*|Sky; 3 Sun; 4 Rain")]),
    ("Item,Weight\nAxe,3\nOil,1\nTotal,4", [("d4: 1-3 Axe; 4 Oil")]),
    ("10 gold\n50 gold", [("d2: 1 10 gold; 2 50 gold")]),
    ("Sun, Rain, Fog", [("d3: 1 Sun; 2 Rain; 3 Fog")]),
    ("SKY\nSun\nRain\nFog", [("d3: 1 Sun; 2 Rain; 3 Fog")]),
    (TABLE + "\n| d4 | More |\n|-|-|\n|1|Fog|\n|4|Hail|", [(SKY)]),
]
# These need a pick from a menu, or another layout.
NOT_SAVED = [
    "|d2|1|2|\n|-|-|-|\n|Sky|Sun|Rain|",
    "d6,Sky\n1-3,Sun\n4-6,Rain\n7+,Snow",
    "d4 Sky\n1 A 2 B\n3 C 4 D",
    "Dagger (d4)\nRope\nOil",
]


def offered(source):
    upload = read(source.encode())
    assert not upload.plain
    return {brief(found.table) for found in upload.found if found.table}


@pytest.mark.parametrize(("source", "expected"), ASKED, ids=lambda value: str(value)[:30])
def test_any_other_file_is_shown_in_its_likeliest_reading(source, expected):
    assert offered(source) >= set(expected)


def is_saved(source):
    with suppress(Refusal):
        return bool(read(source.encode()).plain)
    return False


@pytest.mark.parametrize("source", NOT_SAVED, ids=lambda value: value[:30])
def test_a_layout_that_is_not_read_is_never_saved_unasked(source):
    assert not is_saved(source)


def test_open_ends_with_no_dice_ask_which_dice():
    (found,) = read(b"3 or less: Bad\n4-9: So-so\n10+: Good").found
    dice = [brief(table).split(":")[0] for table in picks.fit(found.grid, found.pick).tables]
    assert dice == ["2d6", "d10", "d12", "d20", "3d6"]


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ("name: Sky\nentries:\n  - Sun\n  - Rain", "is YAML"),
        ("---\nsky:\n  - Sun\n  - Rain", "is YAML"),
        ("- roll: 1\n  text: Sun\n- roll: 2\n  text: Rain", "is YAML"),
        ("<table>\n<tr><td>1</td><td>Sun</td></tr>\n</table>", "is HTML"),
        ("<!DOCTYPE html>\n<p>Sun</p>", "is HTML"),
        ('<?xml version="1.0"?>\n<rows/>', "is XML"),
        ('[\n"Sun",\n"Rain"\n]', "is JSON of another kind"),
        ('{\n"sky": {"1": "Sun"}\n}', "is JSON of another kind"),
        ('{\n"entries": ["Sun",\n', "JSON.*line 2"),
        ("d20,Sky\n1-6,Sun\n7-12,Rain", "says d20, but the rows stop at 12, in row 3"),
        ("# Sky (d20)\n1-6 Sun\n7-12 Rain", "says d20, but the rows stop at 12"),
        ("d20\nSun\nRain", "says d20, which needs 20 rows"),
        ("d6,Sky\n1-6,Sun\n7-8,Rain", r"says d6.*row 3 \(7-8\)"),
        ("2d6,Sky\n1-6,Sun\n7-12,Rain", r"says 2d6.*row 2 \(1-6\)"),
        ("2-6 Sun\n8-12 Rain", "Row 2.*gap.*covers 7"),
        ("d66,Sky\n11-35,Sun\n41-66,Rain", "Row 3.*gap.*covers 36"),
        ("1 Sun\n2 Rain\n4 Snow", "Row 3.*gap"),
        ("1. Sun\n2. Rain\n2. Snow", "Row 3.*overlaps row 2"),
        ("d6,Sky\n1-3,Sun\n3+,Rain", "Row 3.*overlaps row 2"),
        (foundry("1d6", {"range": [1, 5], "text": "Sun"}), "says d6, but the rows stop at 5"),
        (foundry("1d6!", {"range": [1, 6], "text": "Sun"}), "can't roll on"),
        ('1,"Sun\n2,Rain\n3,Snow', "Row 1 opens a quotation"),
        ("Weight,Result\n3,Sun\n1,Fog\n,Snow", "Row 4 has no weight"),
    ],
)
def test_a_refusal_names_the_format_or_the_row(source, cause):
    with pytest.raises(Refusal, match=cause):
        read(source.encode())
