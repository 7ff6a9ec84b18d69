import json
import sqlite3
from itertools import islice

import pytest

from bot.features.archive.forgetting import job, privacy, user_data
from tests.features.archive.test_formats import FIXTURES
from tests.support.archives import export, forget, load, on_disk


def test_the_page_names_the_contact_as_plain_text():
    assert "Contact gm\\_1@example.org" in privacy.page("gm_1@example.org").embed.body
    assert "whoever hosts this bot" in privacy.page("").embed.body


async def test_a_person_goes_from_every_game_and_the_dice_stay(sim, gm, rogue):
    await gm("points give", player=rogue, reason="Well played")
    await rogue("oracle", question="A zebra", d10=9)
    await rogue.at(sim.new_channel())("note", text="A **zebra** walks in.\n\nIt is late.")
    await gm("oracle", question=f"Is <@{rogue.id}> seen")
    oracle = sim.lines()[1]
    assert "gone from 2 games" in (await forget(rogue)).text
    assert sim.lines()[1] == oracle.replace("A zebra?", "(removed)")
    assert "Former player" in sim.lines()[0] and "Well played" in sim.lines()[0]
    assert not [
        each for each in ("zebra", "Rogue", "rogue", rogue.id) if f"{each}".encode() in on_disk(sim)
    ]
    assert "No game has your id" in (await forget(rogue)).text


async def test_nothing_goes_before_the_confirmation(sim, rogue):
    await rogue("oracle", question="A zebra")
    asked = await rogue.press(await rogue("help", topic="Privacy"), "Forget me")
    await rogue.press(asked, "Keep my data")
    assert "zebra" in sim.lines()[0]


@pytest.mark.parametrize("note", ["2", "+2", "Check", "a", "||a long spoiler||"])
async def test_words_that_look_like_the_roll_take_none_of_it_along(sim, rogue, note):
    await rogue("roll4df", skill="2", diff="2", dice="++00", note=note)
    await sim.scholar("roll4df", skill="2", diff="2", dice="++00", note="(removed)")
    await forget(rogue)
    assert sim.lines()[0] == sim.lines()[1]


async def test_a_gms_words_go_from_the_roll_that_quotes_them(sim, gm, rogue):
    asked = await gm("request", player=rogue, skill="2", note="Zebra")
    await rogue.press(asked, asked.buttons[0])
    await forget(gm)
    assert len(sim.lines()) > 1 and b"ebra" not in on_disk(sim)


async def test_secrets_stay_shut_even_when_the_only_gm_leaves(sim, gm, rogue, scholar):
    await gm("gm add", who=gm)
    await rogue("oracle", question="A zebra", secret=True)
    await gm("oracle", secret=True)
    usual = sim.join("Other GM", roles=[sim.role("GM")])
    await forget(gm)
    for player in (usual, scholar, gm):
        assert (await player("history", private=True)).numbers == [1]
    assert (await rogue("history", private=True)).numbers == [2, 1]


async def test_others_can_finish_and_void_what_they_shared(sim, gm, rogue, scholar):
    await gm("points give", player=rogue)
    await gm("points give", player=scholar)
    prompt = await rogue("roll4df", skill="0", diff="4", dice="0000")
    await forget(rogue)
    await forget(scholar)
    await gm.press(prompt, "Fail")
    await gm("entry void", number=1, reason="Too generous")
    state = json.loads(await export(gm))["state"]
    assert sorted(each["points"] for each in state if each["type"] == "points") == [3, 4]
    assert prompt.title == "Failed" and "Rogue" not in prompt.text


async def test_a_person_goes_from_a_game_of_format_1(sim, gm):
    data = (FIXTURES / "export-1.json").read_bytes()
    await load(gm, data)
    authors = {each["author"]["name"]: each["author"]["id"] for each in json.loads(data)["entries"]}
    await job.forget(sim.bot.session.db, authors["Rogue"])
    after = await export(gm, secrets=True)
    assert b"Rogue" not in after and b"Pick the lock" not in after and b"The alarm rings" in after
    assert "Imported" in (await load(gm.at(sim.new_channel()), after)).text


async def test_after_a_crash_the_rest_is_done_under_the_same_alias(sim, gm, rogue):
    for _ in range(6):
        await rogue("oracle", question="A zebra")

    def half(db: sqlite3.Connection):
        job.begin(str(rogue.id), user_data.games_knowing(str(rogue.id), db), db)
        list(islice(job.steps(db), 8))

    await sim.bot.session.db.write(half)
    assert len(sim.sql("SELECT DISTINCT user FROM entries")) == 2
    await sim.restart()
    assert sim.sql("SELECT DISTINCT name, length(user) FROM entries") == [("Former player", 12)]
    assert len(sim.sql("SELECT DISTINCT user FROM entries")) == 1 and b"zebra" not in on_disk(sim)


async def test_a_post_is_its_writers_whoever_added_it(sim, gm, rogue):
    for writer, words in ((rogue, "A zebra walks in, and looks round."), (sim.scholar, "I wave.")):
        await gm.actor.context_menu(
            sim.channel, "Add to journal", await writer.actor.send(sim.channel, words)
        )
    await forget(gm)
    await forget(rogue)
    assert b"zebra" not in on_disk(sim) and b"Rogue" not in on_disk(sim)
    assert sim.lines() == ["Note: Removed.", "Note: Scholar: I wave."]


async def test_notes_go_from_a_sheet_that_has_passed_to_someone_else(sim, gm, rogue, scholar):
    await rogue("character set", name="Fox", notes="A zebra")
    await gm("character set", name="Fox", owner=scholar)
    await scholar("character set", name="Fox", skills="Fight +1")
    await scholar("character set", name="Owl", notes="Wise")
    await forget(rogue)
    assert b"zebra" not in on_disk(sim) and "Wise" in (await gm("character show", name="Owl")).text
