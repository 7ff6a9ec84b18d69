"""Kinds of file from upload to roll. What a file is called doesn't change how it is read."""

import io
import json
from datetime import date
from itertools import cycle

import openpyxl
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
        assert asked.private and "Save" in asked.buttons, source
    assert "None" in (await gm("table list")).text


@pytest.mark.parametrize(
    ("encoding", "named"), [("cp1251", "Windows-1252"), ("utf-16-be", "UTF-16 BE"), ("utf-8", "")]
)
async def test_a_guessed_encoding_is_named_with_the_way_out(gm, encoding, named):
    data = "1. Солнце и ветер\n2. Дождь и снег".encode(encoding)
    said = (await gm("table upload", name="Sky", file=("sky.txt", data))).message.content
    assert (named in said and "UTF-8" in said) if named else not said


async def upload(gm, source, filename="t.csv"):
    data = source if isinstance(source, bytes) else source.encode()
    return await gm("table upload", name="T", file=(filename, data))


async def test_the_menus_pick_the_table_the_faces_and_the_text(sim, gm):
    asked = await upload(
        gm, "d2,Sky,,Summer,Winter,Day,Night\n1,A,,1-4,1-2,Sun,Moon\n2,B,,5-6,3-6,Rain,Fog"
    )
    assert asked.title == "Table 1 of 2: Sky"
    await gm.pick(asked, "2")
    assert "1-4: Sun · Moon" in asked.text
    await gm.pick(asked, "Faces: Winter")
    await sim.restart()
    await gm.pick(asked, "Night")
    assert "1-2: Moon" in asked.text and sim.lines() == []
    await gm.press(asked, "Save")
    sim.dice.next(3)
    assert (await gm("table roll", name="T")).title == "Fog"


async def test_each_column_can_be_a_table_and_the_header_can_be_a_row(gm):
    asked = await upload(gm, "Verb,Noun\nRun,Fog\nHide,Hail\nSeek,")
    await gm.press(asked, "First line is a row")
    assert "1: Verb · Noun" in asked.text
    await gm.press(asked, "First line is a header")
    await gm.press(asked, "Save each column")
    listed = (await gm("table list")).text
    assert "T: Noun** · d2" in listed and "T: Verb** · d3" in listed


async def test_the_dice_can_be_picked_and_a_pick_that_does_not_fit_cannot_be_saved(gm):
    asked = await upload(gm, "2-10 Sun\n11-20 Rain", "t.txt")
    await gm.pick(asked, "Weights: Column 1")
    assert "Row 1 has no weight" in asked.text and "Save" not in asked.buttons
    await gm.pick(asked, "Faces: Column 1")
    await gm.pick(asked, "1d8+1d12")
    await gm.press(asked, "Save")
    assert asked.title == "Added T: 1d8+1d12, 2 rows"


def workbook(**sheets):
    book, out = openpyxl.Workbook(), io.BytesIO()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(out)
    return out.getvalue()


async def test_each_worksheet_is_a_table(sim, gm):
    beasts = [[], [None, "d100", "Beast"], [None, "01-99", "Wolf,\ngrey"], [None, 0, "Owl"]]
    await upload(gm, workbook(Beasts=beasts), "t.xlsx")
    sim.dice.next(100, 1)
    assert [(await gm("table roll", name="T")).title for _ in range(2)] == ["Owl", "Wolf, grey"]
    asked = await upload(gm, workbook(Beasts=beasts, Sky=[["Sun"], ["Rain, heavy"]], Blank=[]))
    await gm.press(asked, "Save all 2")
    assert "T: Sky** · d2" in (await gm("table list")).text


async def test_a_workbook_keeps_to_the_same_rules(gm):
    dated = workbook(A=[["d20", "Sky"], [date(2026, 1, 5), "Sun"], ["6-20", "Rain"]])
    assert "into a date" in (await upload(gm, dated)).refusal
    assert "limit" in (await upload(gm, workbook(A=[["Sun"]] * 5_001))).refusal
    assert "workbook" in (await upload(gm, dated[:-200])).refusal


@pytest.mark.parametrize("data", [b"%PDF-1.7\n\xe2\xe3", b"PK\x03\x04....word/document.xml"])
async def test_a_document_is_told_to_paste_its_table(gm, data):
    refusal = (await upload(gm, data)).refusal
    assert "Paste its table into a spreadsheet" in refusal and "application/" not in refusal


async def test_a_cell_is_read_as_the_spreadsheet_shows_it(gm):
    book, out = openpyxl.Workbook(), io.BytesIO()
    for face, (value, style) in enumerate([(0.25, "0%"), (250, '0 "gp"')], 1):
        book.active.append([face, "Loot", value])
        book.active.cell(face, 3).number_format = style
    book.save(out)
    assert "1: Loot · 25%\n> 2: Loot · 250 gp" in (await upload(gm, out.getvalue())).text


@pytest.mark.parametrize(
    "data",
    [b'Sun\n"Rain\nand hail"', workbook(A=[["Sun"], ["Rain\nand hail"]])],
    ids=["csv", "xlsx"],
)
async def test_a_line_break_in_a_lone_cell_stays_in_its_row(gm, data):
    assert "2: Rain and hail" in (await upload(gm, data, "t.csv")).text


async def test_a_title_in_json_is_tidied(gm):
    tables = [{"name": name, "entries": ["Sun"]} for name in ("Sky\ud800", "x" * 5000)]
    await gm.press(await upload(gm, json.dumps(tables)), "Save all 2")
    assert "T: Sky" in (await gm("table list")).text


async def test_save_all_takes_the_table_that_the_menus_mended(gm):
    asked = await upload(gm, "d6,Sky\n1-2,Sun\n4-6,Rain\n\nd2,Road\n1,Mud\n2,Dust")
    await gm.pick(asked, "No faces: every row is equally likely")
    await gm.press(asked, "Save all 2")
    assert "T 1** · d2" in (await gm("table list")).text
