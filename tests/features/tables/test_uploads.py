"""Kinds of file from upload to roll. What a file is called doesn't change how it is read."""

import json
from itertools import cycle

import pytest

from tests.features.tables.test_reading_kinds import FATE, PAGE, TABLE, foundry

SKY = foundry("1d6", {"range": [1, 5], "text": "Sun"}, {"range": [6, 6], "name": "Rain"})
SAVED = [
    (json.dumps({"name": "Sky", "entries": ["Sun", "Rain"]}, indent=2), "d2, 2", [2], "Rain"),
    (SKY, "d6, 2", [6], "Rain"),
    (PAGE + TABLE + "^sky", "d2, 2", [1], "Sun"),
    ("2d6,Sky\n3 or less,Sun\n4-9,Fog\n10+,Rain", "2d6, 3", [5, 5], "Rain"),
    ("3d6,Sky\n3-10,Sun\n11-18,Rain", "3d6, 2", [6, 4, 1], "Rain"),
    ("d66,Sky\n11-36,Sun\n41-66,Rain", "d66, 2", [3, 6], "Sun"),
    ("01-95 Sun\n96+ Snow", "d100, 2", [96], "Snow"),
    (FATE, "4dF, 9", ["---0"], "R-3"),
    ("1,2\tSun\n3,4\tRain\n5,6\tSnow", "d6, 3", [4], "Rain"),
    ("Dagger (d4)\nSword (d8)\nAxe (d12)", "d3, 3", [1], "Dagger (d4)"),
    ("**Sun**\n**Rain**\n**Snow**", "d3, 3", [1], "Sun"),
    ("d4,Qty,Item\n1,1,Axe\n2,2,Oil\n3,3,Rope\n4,20,Arrows", "d4, 4", [4], "20 · Arrows"),
    ("1,000 gold\n2,500 gold", "d2, 2", [1], "1,000 gold"),
    ("Weight,Result\n3,Sun\n1,Snow", "d4, 2", [3], "Sun"),
    ("d2,Event\n1,**Ambush.** Bandits\n2,Rain", "d2, 2", [1], "Ambush. Bandits"),
    ("1,Sun\n2," + "x" * 540, "d2, 2", [2], "x" * 540),
]


async def test_a_clear_file_is_saved_listed_and_rolled(sim, gm):
    for (source, size, dice, result), ending in zip(SAVED, cycle(("txt", "md", "csv"))):
        await gm("table upload", name="T", file=(f"t.{ending}", source.encode()))
        assert f"T** · {size} rows" in (await gm("table list")).text, source
        sim.dice.next(*dice)
        assert result in (await gm("table roll", name="T")).text, source


async def test_other_files_save_nothing(sim, gm):
    async def upload(source):
        return await gm("table upload", name="T", file=("t.md", source.encode()))

    for source, cause in (
        ("name: Sky\nentries:\n  - Sun\n  - Rain", "YAML"),
        ("<table>\n<tr><td>Sun</td></tr>\n</table>", "HTML"),
        ('{"sky": ["Sun"]}', "JSON"),
        ("d20,Sky\n1-6,Sun\n7-12,Rain", "stop at 12"),
    ):
        assert cause in (await upload(source)).refusal
    for source in (
        "## Verb\nRun\nHide\n## Noun\nFog\nHail",
        TABLE + "\n" + TABLE,
        'Name,Job\nBren,"Thief, retired"\nAda,Smith',
        "|Name|Job|\n|-|-|\n|Bren|Thief|\n|Ada|Smith|",
    ):
        asked = await upload(source)
        assert asked.private and "Save 1" in asked.buttons, source
    assert "None" in (await gm("table list")).text


@pytest.mark.parametrize(
    ("encoding", "named"), [("cp1251", "Windows-1252"), ("utf-16-be", "UTF-16 BE"), ("utf-8", "")]
)
async def test_a_guessed_encoding_is_named_with_the_way_out(gm, encoding, named):
    data = "1. Солнце и ветер\n2. Дождь и снег".encode(encoding)
    said = (await gm("table upload", name="Sky", file=("sky.txt", data))).message.content
    assert (named in said and "UTF-8" in said) if named else not said
