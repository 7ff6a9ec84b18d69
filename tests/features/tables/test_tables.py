"""Uploads through the real cogs: the question, the dice, and where the rows are kept."""

import json
from collections import Counter
from itertools import product

from bot.features.tables import table_offers, uploads
from tests.release.released import V0_1

MOOD = ("mood.md", b"| 2d6 | Mood |\n|-|-|\n| 6 or less | Foe |\n| 7-9 | Wary |\n| 10+ | Friend |")
WORDS = ("words.md", b"## Verbs\n- Run\n- Hide\n\n## Nouns\n- Fog\n- Hail\n- Snow")


def stored(sim):
    """Every row on disk, but for those that Undo would bring back."""
    for_undo = "SELECT game, id FROM row_sets WHERE piece GLOB 'previous/*'"
    rows = sim.sql(f"SELECT text FROM table_rows WHERE (game, row_set) NOT IN ({for_undo})")
    return sorted(text for (text,) in rows)


async def test_an_upload_is_private_but_for_one_line_with_no_rows(sim, gm):
    shown = await gm("table upload", name="Mood", file=MOOD)
    preview, line = shown.messages
    assert preview.ephemeral and "2-6: Foe" in preview.embeds[0].description
    assert not line.ephemeral and not line.embeds and not line.attachments
    assert line.content == "GM · #1 · Added Mood: 2d6, 3 rows."
    assert "Foe" not in (await gm("history")).text
    assert "Mood** · 2d6, 3 rows" in (await gm("table list")).text
    assert len((await sim.dm()("table upload", name="Mood", file=MOOD)).messages) == 1


async def test_a_2d6_table_has_the_odds_of_2d6(sim, gm):
    await gm("table upload", name="Mood", file=MOOD)
    seen = Counter()
    for faces in product(range(1, 7), repeat=2):
        sim.dice.next(*faces)
        seen[(await gm("table roll", name="Mood")).title] += 1
    assert seen == {"Foe": 15, "Wary": 15, "Friend": 6}
    assert sim.lines()[-1] == "Table: Mood. Friend (2d6: 6, 6 → 12)."


async def test_fate_dice_d66_and_a_die_from_zero(sim, gm):
    for data, faces, line in (
        (b"-4 to -1: Foe\n0: Calm\n1 to 4: Friend", ["--+0"], "Foe (4dF: [-][-][+][ ] → -1)"),
        (b"d66,Sky\n11-36,Sun\n41-66,Rain", [4, 1], "Rain (d66: 41)"),
        (b"0 Sun\n1-9 Rain", [1], "Sun (d10: 0)"),
    ):
        await gm("table upload", name="T", file=("t.txt", data))
        sim.dice.next(*faces)
        await gm("table roll", name="T")
        assert sim.lines()[-1] == f"Table: T. {line}."
    assert stored(sim) == ["Rain", "Sun"]


async def test_the_question_outlives_a_restart_and_saves_once(sim, gm):
    asked = await gm("table upload", name="Words", file=WORDS)
    assert asked.private and len(asked.messages) == 1 and asked.title == "Table 1 of 2: Verbs"
    assert asked.buttons == ["Save", "Save all 2", "First line is a header", "Cancel"]
    assert "1: Run" in asked.text and sim.lines() == []
    assert "None" in (await gm("table list")).text
    await sim.restart(days=30)
    again = asked.button_id("Save")
    await gm.pick(asked, "2 · Nouns")
    saved = await gm.press(asked, "Save")
    assert asked.title == "Added Words: d3, 3 rows" and not saved.followups[0].ephemeral
    assert "no longer waiting" in (await gm.press_id(asked, again)).refusal
    assert stored(sim) == ["Fog", "Hail", "Snow"] and len(sim.lines()) == 1


async def test_all_of_several_tables(sim, gm):
    for warned in (False, True):
        asked = await gm("table upload", name="Words", file=WORDS)
        assert ("replaces any of the same name" in asked.text) is warned
        await gm.press(asked, "Save all 2")
    assert asked.title == "Saved 2 tables" and len(stored(sim)) == 5
    assert await gm.suggestions("table roll", "name") == ["Words: Nouns", "Words: Verbs"]


async def test_a_hundred_long_choices_page_and_all_is_refused_past_the_limit(sim, gm):
    table = "## " + "_x" * 50 + "\n" + ("1. " + "_x" * 50 + "\n") * 3
    asked = await gm("table upload", name="*" * 100, file=("many.md", table.encode() * 100))
    assert "up to 50 tables" in (await gm.press(asked, "Save all 100")).refusal
    await gm.pick(asked, "Later tables…")
    assert asked.title.startswith("Table 24 of 100")
    await gm.press(asked, "Save")
    assert asked.title.endswith("d3, 3 rows") and len(stored(sim)) == 3


async def test_cancel_and_removal_leave_no_rows(sim, gm):
    await gm("table upload", name="Words", file=MOOD)
    asked = await gm("table upload", name="Words", file=WORDS)
    assert "replaces **Words**" in asked.text
    await gm.press(asked, "Cancel")
    assert "Nothing was saved" in asked.text and stored(sim) == ["Foe", "Friend", "Wary"]
    await gm("table remove", name="Words")
    assert stored(sim) == [] == sim.sql("SELECT * FROM row_sets")


async def test_rows_that_a_crash_left_go_at_the_next_start(sim, gm):
    await gm("table upload", name="Mood", file=MOOD)
    sim.sql("INSERT INTO row_sets VALUES (1, 9, NULL, NULL, 4)")
    sim.sql("INSERT INTO table_rows VALUES (1, 9, 1, 1, 'Left')")
    await sim.restart()
    assert stored(sim) == ["Foe", "Friend", "Wary"]


async def test_a_released_table_rolls_as_it_did(tmp_path):
    async with V0_1.upgraded(tmp_path / "old.db") as (sim, people):
        assert "Weather** · d2, 2 rows" in (await people["gm"]("table list")).text
        sim.dice.next(2)
        assert "Rain (d2: 2)" in (await people["gm"]("table roll", name="Weather")).text


async def test_only_a_narrator_answers_and_old_questions_give_way(sim, gm, rogue):
    await gm("game set", coop=True)
    first = await rogue("table upload", name="Words", file=WORDS)
    await gm("game set", coop=False)
    assert "Only a GM" in (await rogue.press(first, "Save")).refusal
    await gm("game set", coop=True)
    for _ in range(table_offers.MOST_OPEN):
        await gm("table upload", name="Words", file=WORDS)
    assert "no longer waiting" in (await rogue.press(first, "Save")).refusal
    assert len(stored(sim)) == 5 * table_offers.MOST_OPEN


async def test_a_table_that_cannot_be_read_is_named_beside_one_that_can(gm):
    data = b"## Good\n1. Sun\n2. Rain\n## Bad\n1. Fog\n3. Hail"
    asked = await gm("table upload", name="Sky", file=("sky.md", data))
    assert "Save all 2" not in asked.buttons and "a fault: Row 6 starts at 3" in asked.text


async def test_the_longest_rows_show_whole_and_survive_export(sim, gm):
    row = "~." * 1000
    data = json.dumps({"formula": "2d6", "results": [{"range": [2, 12], "text": "é" * 2000}]})
    await gm("table upload", name="Wide", file=("wide.json", data.encode()))
    await gm("table upload", name="Long", file=("long.txt", f"1,{row}".encode()))
    shown = await gm("table roll", name="Long")
    assert shown.title == "Long" and row in shown.text
    for role in ("Event focus", "Actions", "Subjects"):
        await gm("table use", name="Wide", as_=role)
    await gm("meaning", table="Long")
    await gm("fate", question="_" * 500, d100=11)
    assert sim.lines()[-1].count("(2d6: ") == 3
    [file] = await (await gm("game export", format="JSON")).files()
    elsewhere = gm.at(sim.new_channel())
    await elsewhere("game import", file=file)
    assert "é" * 2000 + " (2d6: " in (await elsewhere("table roll", name="Wide")).text


async def test_a_games_tables_have_a_size_limit_that_shrinking_may_pass(sim, gm, monkeypatch):
    await gm("table upload", name="Big", file=("big.txt", b"x" * 100))
    monkeypatch.setattr(uploads, "MOST_BYTES", 50)
    assert "in all" in (await gm("table upload", name="More", file=MOOD)).refusal
    assert (await gm("table upload", name="Big", file=("big.txt", b"x" * 90))).title[0] == "R"
    assert stored(sim) == ["x" * 90] and sim.sql("SELECT * FROM table_offers") == []


async def test_no_step_on_the_writer_handles_much_of_a_large_table(sim, gm):
    changed, write = [], sim.bot.session.db.write

    async def counting(work):
        def counted(db):
            before, result = db.total_changes, work(db)
            changed.append(db.total_changes - before)
            return result

        return await write(counted)

    sim.bot.session.db.write = counting
    data = "".join(f"{at},{at:x>1000}\n" for at in range(1, 1001)).encode()
    await gm("table upload", name="Big", file=("big.csv", data))
    sim.dice.next(777)
    assert "x777 (d1000: 777)" in (await gm("table roll", name="Big")).text
    await gm("table remove", name="Big")
    assert max(changed) <= 50 and sum(changed) > 2000 and stored(sim) == []


async def test_erasing_a_game_takes_its_rows_and_its_open_questions(sim, gm):
    await gm("table upload", name="Mood", file=MOOD)
    asked = await gm("table upload", name="Words", file=WORDS)
    await gm.press(await gm("game erase"), "Erase this game")
    assert stored(sim) == [] == sim.sql("SELECT * FROM table_offers")
    assert "no longer waiting" in (await gm.press(asked, "Save")).refusal
