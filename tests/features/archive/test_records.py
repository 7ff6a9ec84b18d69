import asyncio
import csv
import io
import json
import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.engine.stories import Story
from bot.errors import Refusal
from bot.features.archive import zips
from bot.features.archive.importing import parse
from bot.store import upgrades
from tests.support import campaign
from tests.support.archives import export, unmarked, zipped
from tests.support.sim import running


@pytest.mark.parametrize("form", ["Markdown", "HTML"])
async def test_the_journal_has_the_channels_name_and_no_secrets_unless_asked(sim, gm, form):
    await gm.at(there := sim.new_channel("sunken-vault"))("oracle", question="Open")
    await gm.at(there)("oracle", question="A zebra", secret=True)
    inside = gm.at(sim.thread(gm, private=True, parent=there))
    journal = await export(inside, form)
    assert b"sunken" in journal.lower() and b"Open" in journal and b"zebra" not in journal
    assert b"zebra" in await export(inside, form, secrets=True)


async def test_the_sheet_has_accents_and_no_formulas(sim, gm):
    for name in ("=1+1", "+cmd", "-2", "@SUM(A1)"):
        await sim.join(name)("oracle", question='Café;=2+2, "quoted"')
    data = await export(gm, "CSV")
    assert data.startswith(b"\xef\xbb\xbf")
    rows = list(csv.DictReader(io.StringIO(data.decode("utf-8-sig"))))
    assert rows[0]["Player"] == "'=1+1" and rows[0]["Line"].startswith(
        'Oracle: Café;\'=2+2, "quoted"?'
    )
    for delimiter in ",;":
        cells = csv.reader(io.StringIO(data.decode("utf-8-sig")), delimiter=delimiter)
        assert not [cell for row in cells for cell in row if cell.startswith(tuple("=+-@"))]


async def test_secrets_are_a_gms_and_come_privately(gm, rogue):
    assert "nothing to export" in (await gm("game export", format="CSV")).refusal
    await gm("oracle")
    assert "Only a GM" in (await rogue("game export", format="CSV", secrets=True)).refusal
    assert (await gm("game export", format="CSV", secrets=True)).private
    assert not (await rogue("game export", format="CSV")).private


async def test_an_imported_game_is_marked_and_plays_on(sim, gm, rogue, scholar):
    await campaign.play(sim)
    data, there = await export(gm, secrets=True), sim.new_channel()
    file = ("game.json", data)
    assert "empty game" in (await gm("game import", file=file)).refusal
    assert "Only a GM" in (await rogue.at(there)("game import", file=file)).refusal
    assert "Imported" in (await gm.at(there)("game import", file=file)).title
    again = await export(gm.at(there), secrets=True)
    assert unmarked(again) == unmarked(data)
    assert all(entry["imported"] for entry in json.loads(again)["entries"])
    assert "zebra" not in (await scholar.at(there)("history", private=True)).text
    page = await rogue.at(there)("pending")
    assert page.numbers == (await rogue("pending")).numbers
    opened = await rogue.press(page, f"Open #{page.numbers[0]}")
    await rogue.press(opened, "Fail")
    assert "imported" in opened.text and opened.title == "Failed"
    assert "imported roll" in (await gm.at(there)("stats")).text


async def test_a_public_export_imports_and_its_importer_stays_a_gm(sim, gm):
    await campaign.play(sim)
    other = sim.join("New GM", roles=[sim.role("GM")]).at(sim.new_channel())
    await other("game set", own_dice=False)
    await other("game import", file=("game.json", await export(gm)))
    assert "New GM, GM" in (await other("setup")).text


MOVES = st.lists(
    st.tuples(st.integers(0, 7), st.text(min_size=1, max_size=20), st.booleans()), max_size=12
)


@settings(max_examples=20)
@given(moves=MOVES)
def test_export_import_export_gives_the_same_game(tmp_path_factory, moves):
    async def check():
        async with running(tmp_path_factory.mktemp("game") / "fatebot.db") as sim:
            gm, last = sim.gm, await sim.gm("roll4df", skill="0", diff="2")
            for kind, words, flag in moves:
                if kind >= 6 and last.buttons:
                    form = await gm.press(last, last.buttons[-flag])
                    if form.result.modal and "harm" not in form.fields:
                        await gm.submit(form, text=words)
                    continue
                command, options = [
                    ("fate", {"question": words, "secret": flag}),
                    ("roll4df", {"skill": "3", "diff": "1", "aspect": words, "secret": flag}),
                    ("roll4df", {"skill": "1", "vs": sim.rogue, "note": words}),
                    ("character set", {"name": words, "aspects": words}),
                    ("scene start", {"title": words}),
                    ("entry void", {"number": len(words), "reason": words}),
                ][kind % 6]
                last = await gm(command, **options)
            first, there = await export(gm, secrets=True), gm.at(sim.new_channel())
            await there("game import", file=("game.json", first))
            assert unmarked(await export(there, secrets=True)) == unmarked(first)
            assert (await there("pending")).buttons == (await gm("pending")).buttons

    asyncio.run(check())


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
async def test_a_file_saved_again_by_an_editor_loads(sim, gm, encoding):
    await gm("oracle", question="Café")
    data = await export(gm)
    saved = json.dumps(json.loads(data), indent="\t", sort_keys=True, ensure_ascii=False)
    file = ("game.json", saved.replace("\n", "\r\n").replace("…", "\\u2026").encode(encoding))
    there = gm.at(sim.new_channel())
    await there("game import", file=file)
    assert unmarked(await export(there)) == unmarked(data)


async def test_a_bad_file_is_refused_with_its_cause_and_imports_nothing(sim, gm, monkeypatch):
    await campaign.play(sim)
    good, there = await export(gm), gm.at(sim.new_channel())
    monkeypatch.setattr(parse, "FOR_PLAYERS", parse.Limits(unpacked=2 * len(good)))
    before = sim.sql("SELECT * FROM games"), sim.lines()
    for data, cause in (
        (good[:-40], "cut short"),
        (good.replace(b'"version": 5', b'"version": 6, "more": 1'), "newer"),
        (good.replace(b'"cf":6', b'"cf":12'), "<= 9"),
        (good.replace(b'"faces":[1,', b'"faces":[7,'), "faces"),
        (good.replace(b'"die":2,"face":', b'"die":2,"face":7'), "can't show"),
        (good.replace(b'"number":3,', b'"number":1,'), "out of order"),
        (good.replace(b'"type":"defence"', b'"type":"check"'), "don't fit"),
        (good.replace(b'[2,2,"Rain"]', b'[3,3,"Rain"]'), "don't cover"),
        (good.replace(b"means: Ajar", b"means:\\n# Ajar"), "one line of text"),
        (b'{"state":' + b"[" * 100_000, "nested too deeply"),
        (good.replace(b'"state": [', b'"state": [' + b'{"type":""},' * 2_000), "State item 1 is"),
        (b'{"format": "fatebot", "version": 1, "state": [], "entries": [7]}', "Log item 1 is"),
        (b"# Campaign journal", "not a fatebot"),
        (b'{"format": "other", "version": 1}', "not a fatebot"),
        (zipped(good * 3), "unpacks to over"),
        (zipped(good)[:-30], "cut short"),
        (b" " * (10 * 2**20 + 1), "over 10 MiB"),
    ):
        assert data != good
        assert cause in (await there("game import", file=("game.json", data))).refusal
    assert (sim.sql("SELECT * FROM games"), sim.lines()) == before


def test_a_file_is_refused_at_its_first_bad_entry_without_reading_the_rest(monkeypatch):
    start = b'{"format": "fatebot", "version": 2, "state": [], "entries": ['
    chunks, read = [start, *[b'{"number": 1},' * 100] * 1_000], []
    monkeypatch.setattr(zips, "unpack", lambda *_: (read.append(c) or c for c in chunks))
    with pytest.raises(Refusal, match="Log item 1 is not valid"):
        list(parse.File([], "utf-8", parse.FOR_PLAYERS).records(upgrades.Upgrader(None, 1, 2)))
    assert len(read) < 10


async def test_a_fault_of_our_own_in_an_import_is_logged_and_not_blamed_on_the_file(
    sim, gm, monkeypatch, caplog
):
    await gm("oracle")
    file = ("game.json", await export(gm))
    monkeypatch.setattr(Story, "summary", property(lambda story: len(None)))
    assert "on my side" in (await gm.at(sim.new_channel())("game import", file=file)).refusal
    assert "TypeError" in caplog.text and len(sim.lines()) == 1
    caplog.clear()


async def test_an_import_that_fails_half_way_leaves_nothing(sim, gm, monkeypatch, caplog):
    await gm("oracle")
    file = ("game.json", await export(gm))
    monkeypatch.setattr("bot.features.archive.importing.transfer._adopt", lambda *_: 1 / 0)
    assert "Sorry" in (await gm.at(sim.new_channel())("game import", file=file)).refusal
    assert len(sim.lines()) == len(sim.sql("SELECT * FROM games")) == 1
    caplog.clear()


async def test_a_large_export_is_one_zip_or_else_is_left_to_the_host(sim, gm):
    noise = random.Random(1)
    for _ in range(40):
        await gm("oracle", question=noise.randbytes(240).hex())
    whole = await export(gm)

    async def under(limit):
        with sim.tampering(lambda payload: payload.update(attachment_size_limit=limit)):
            return await gm("game export", format="JSON")

    ((name, data),) = await (await under(20_000)).files()
    assert name.endswith(".zip") and len(data) <= 20_000
    there = gm.at(sim.new_channel())
    await there("game import", file=(name, data))
    assert unmarked(await export(there)) == unmarked(whole)
    assert "fatebot export" in (await under(5_000)).refusal


async def test_long_work_defers_and_shows_progress(sim, gm, monkeypatch):
    for module in ("export_command", "import_command"):
        monkeypatch.setattr(f"bot.features.archive.{module}._LONG_GAME", 0)
    await gm("oracle")
    done = await gm.at(sim.new_channel())("game import", file=("game.json", await export(gm)))
    said = [(request.json or {}) for request in sim.env.http_requests]
    said = [body.get("content") for body in said if isinstance(body, dict)]
    assert "Writing the export…" in said and "Importing… 100%" in said
    assert done.deferred and done.text.startswith("Imported 1 entry")


async def test_erase_asks_first_and_leaves_nothing_on_disk(sim, gm, rogue):
    prompt = await campaign.play(sim)
    await gm.at(sim.new_channel())("oracle", question="Next door")
    assert "Only a GM" in (await rogue("game erase")).refusal
    kept, late = await gm("game erase"), await gm("game erase")
    await gm.press(kept, "Keep it")
    await rogue("oracle")
    assert "has changed" in (await gm.press(late, "Erase this game")).refusal
    asked = await gm("game erase")
    assert (
        asked.private and "GM erased this game" in (await gm.press(asked, "Erase this game")).text
    )
    assert len(sim.lines()) == 1 and sim.sql("SELECT * FROM pieces") == []
    on_disk = b"".join(path.read_bytes() for path in sim.path.parent.iterdir())
    assert b"Next door" in on_disk and b"zebra" not in on_disk and b"Warden" not in on_disk
    await sim.wait(60)
    for _ in range(60):
        await rogue("roll4df", skill="0", diff="9")
    assert "erased" in (await rogue.press(prompt, "Fail")).refusal
