"""Erase, export and import never lose a game, or show it to more people."""

import json
import resource
import sqlite3
from contextlib import closing, contextmanager

import pytest

from bot import app, limits
from bot.errors import Refusal
from bot.features.archive import zips
from bot.features.archive.importing import parse, validate
from bot.store import bulk
from tests.support.archives import erase, export, load, on_disk, zipped


@pytest.mark.parametrize("erasures", [1, 2])
async def test_a_private_threads_game_comes_back_in_the_thread(sim, gm, rogue, erasures):
    inside = gm.at(sim.thread(gm, private=True))
    await inside("game split")
    await inside("oracle", question="A zebra")
    data = await export(inside, secrets=True)
    for _ in range(erasures):
        await erase(inside)
    assert f"<#{inside.channel.id}>" in (await load(inside, data)).text
    assert "zebra" in (await inside("history")).text
    assert "zebra" not in (await rogue("history")).text


async def test_whoever_split_a_thread_off_can_erase_and_import_it(sim, gm, rogue):
    await gm("oracle", question="The campaign")
    inside = rogue.at(sim.thread(rogue, private=True))
    await inside("game split")
    data = await export(inside, secrets=True)
    assert "stays a game of its own and the GMs stay" in (await inside("game erase")).text
    await erase(inside)
    assert "Imported" in (await load(inside, data)).text
    assert "The campaign" in (await gm("history")).text


async def test_a_thread_is_never_told_to_erase_its_parents_game(sim, gm):
    await gm("oracle")
    inside = gm.at(sim.thread(gm))
    refusal = (await load(inside, await export(gm))).refusal
    assert "/game split" in refusal and "erase" not in refusal
    assert "not played here alone" in (await inside("game erase")).text


async def test_an_import_in_a_linked_private_thread_leaves_the_campaign_alone(sim, gm):
    await gm("oracle", question="The campaign")
    data, inside = await export(gm), gm.at(sim.thread(gm, private=True))
    await inside("game split")
    await inside.press(await inside("game link", channel=gm.channel), "Link this channel")
    before = sim.lines()
    assert "/game unlink" in (await load(inside, data)).refusal
    assert sim.lines() == before
    await inside("game unlink")
    assert "Imported" in (await load(inside, data)).text
    assert "The campaign" in (await gm("history")).text


async def test_a_gm_who_is_only_named_can_erase_and_then_import(sim, gm, rogue, scholar):
    await gm("gm add", who=rogue)
    await rogue("oracle")
    data = await export(rogue, secrets=True)
    await erase(rogue)
    assert sim.lines() == [] and "Only a GM" in (await load(scholar, data)).refusal
    assert "Imported" in (await load(rogue, data)).text
    await erase(rogue)
    await erase(rogue)
    assert sim.sql("SELECT * FROM games") == sim.sql("SELECT * FROM pieces") == []


async def test_import_answers_privately_and_tells_the_table_without_the_file(sim, gm):
    await gm("oracle")
    answer, public = (await load(gm.at(sim.new_channel()), await export(gm))).messages
    assert answer.ephemeral and not public.ephemeral and not public.attachments
    assert public.content.startswith("GM imported a game of 1 entry")


async def test_import_keeps_the_settings_chosen_just_before_it(sim, gm):
    await gm("game set", coop=True)
    there = gm.at(sim.new_channel())
    await there("game set", own_dice=False)
    await load(there, await export(gm))
    state = json.loads(await export(there))["state"]
    assert {"type": "settings", "coop": True, "own_dice": False} in state
    assert "keeps the settings chosen here" in sim.lines()[-1]


async def test_an_export_without_the_entry_that_made_an_aspect_is_refused(sim, gm):
    await gm("oracle")
    await gm("aspect add", name="On fire")
    game = json.loads(await export(gm))
    game["entries"].pop()
    refusal = (await load(gm.at(sim.new_channel()), json.dumps(game).encode())).refusal
    assert "comes from entry 2, which is missing" in refusal


async def test_a_game_that_an_old_void_took_past_a_limit_imports(sim, gm):
    await gm("character set", name="Warden")
    game, there = json.loads(await export(gm)), gm.at(sim.new_channel())
    sheet = next(each for each in game["state"] if each["type"] == "fatesheet")
    game["state"] += [sheet | {"id": n + 1, "name": f"Guard {n}"} for n in range(limits.CHARACTERS)]
    await load(there, json.dumps(game).encode())
    assert (await export(there)).count(b'\n{"type":"fatesheet"') == 201


async def test_a_hidden_sheet_is_in_no_part_of_a_players_export(gm, rogue):
    await gm("character set", name="Warden", skills="Zebracraft +3")
    await gm("character set", name="Warden", hidden=True)
    assert b"Zebracraft" not in await export(rogue)
    assert b"Zebracraft" in await export(gm, secrets=True)


async def test_erased_text_leaves_the_log_once_its_reader_has_gone(sim, gm):
    await gm("oracle", question="A zebra")
    with closing(sqlite3.connect(sim.path, isolation_level=None)) as reader:
        reader.execute("BEGIN")
        reader.execute("SELECT * FROM entries").fetchall()
        await erase(gm)
        await sim.wait(10)
        assert b"zebra" in on_disk(sim)
    await sim.wait(60)
    assert b"zebra" not in on_disk(sim)


async def test_an_erase_that_the_disk_cuts_short_says_so_and_finishes_later(sim, gm, monkeypatch):
    def full(game, db):
        error = sqlite3.OperationalError("database or disk is full")
        error.sqlite_errorcode = sqlite3.SQLITE_FULL
        raise error

    await gm("oracle", question="A zebra")
    with monkeypatch.context() as patch:
        patch.setattr(bulk, "delete_game", full)
        said = (await erase(gm)).text
        assert "The game is erased" in said and "keep trying" in said
        await sim.restart()
        assert "zebra" not in (await gm("history")).text and sim.lines()
    await sim.wait(60)
    assert b"zebra" not in on_disk(sim)


@contextmanager
def files_of_at_most(size):
    before = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, before[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, before)


@pytest.mark.parametrize("form", ["JSON", "Markdown"])
async def test_an_export_on_a_full_disk_says_so_and_leaves_nothing(sim, gm, form, caplog):
    await gm("oracle")
    await export(gm)
    before = set(sim.path.parent.iterdir())
    with files_of_at_most(10):
        refusal = (await gm("game export", format=form)).refusal
    assert "disk is full" in refusal and set(sim.path.parent.iterdir()) == before
    caplog.clear()


async def test_a_start_clears_the_files_that_a_crash_left(sim):
    left = sim.path.with_name(".fatebot.db-work-abc")
    left.mkdir()
    (left / "secrets.json").touch()
    await sim.restart()
    assert not left.exists()


@pytest.mark.parametrize(
    ("limit", "named"),
    [
        ({"entries": 2}, "over 2 entries, the limit"),
        ({"pieces": 0}, "over 0 items of state, the limit"),
        ({"unpacked": 9}, "unpacks to over 0 MiB, the limit"),
        ({"entry_bytes": 9}, "an entry of over 0 MiB, the limit"),
        ({"run_bytes": 9}, "over 0 MiB in 250 entries running, the limit"),
        ({"state_letters": 9}, "over 9 letters of sheets and lists, the limit"),
        ({"steps": 0}, "over 0 steps on entry 2, the limit"),
        ({"stored": 9}, "over 0 MiB to store, the limit"),
    ],
)
async def test_each_limit_of_an_import_is_named(gm, tmp_path, limit, named):
    await gm("chaos up")
    await gm("oracle", question="x" * 400)
    await gm("entry void", number=2, reason="x" * 400)
    (tmp_path / "game.zip").write_bytes(zipped(await export(gm)))
    with pytest.raises(Refusal, match=named):
        validate.build(
            app.registry(),
            [tmp_path / "game.zip"],
            "utf-8",
            tmp_path / "built",
            parse.Limits(**limit),
        )


async def test_erase_and_export_name_every_linked_channel_and_import_keeps_the_link(sim, gm):
    await gm("oracle", question="A zebra")
    data, side = await export(gm), gm.at(sim.new_channel("dice"))
    home = gm.at(sim.new_channel("story"))
    await home("game set", coop=True)
    asked = await side("game link", channel=home.channel)
    await side.press(asked, next(label for label in asked.buttons if label.startswith("Link")))
    await load(side, data)
    for said in (await side("game export", format="CSV"), await side("game erase")):
        assert f"<#{home.channel.id}>" in said.text and f"<#{side.channel.id}>" in said.text
    assert "zebra" in (await home("history")).text and "zebra" in (await side("history")).text


def test_a_zip_that_begins_in_ascii_is_read_as_utf_8(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "UPLOAD_BYTES", 2**18)
    (tmp_path / "game.zip").write_bytes(zipped(b'{"line": "Yes"},' * 2**15 + "é".encode()))
    assert zips.encoding_of([tmp_path / "game.zip"], 2**30) == "utf-8"
