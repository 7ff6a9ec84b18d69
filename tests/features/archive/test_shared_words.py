"""Forget me takes a person's own words out of a text that others have written in too."""

import json

import pytest

from tests.support.archives import export, forget

BACKSTORY = "Born in the salt marsh, she lost the family ferry at cards."
SECRET = "A zebra follows her everywhere."


@pytest.fixture
async def cogm(gm, rogue):
    await gm("gm add", who=rogue)
    return rogue


async def write_in_turn(first, second, opening, added):
    await first("character set", name="Mira", notes=opening)
    await second.submit(await second("character edit", name="Mira"), notes=f"{opening}\n{added}")
    await first("list add", kind="Threads", name="The heir", note=opening)
    await second("list add", kind="Threads", name="The heir", note=f"{opening} {added}")
    question = await first("oracle")
    await first.fill(question, "Narrate it", text=opening)
    await second.fill(question, "Edit narration", text=f"{opening} {added}")
    await first("character set", name="Mira", rename="Mira Voss")
    return question


@pytest.mark.parametrize("cogm_began", [False, True])
async def test_only_their_own_part_goes(gm, cogm, cogm_began):
    turns = (cogm, gm, SECRET, BACKSTORY) if cogm_began else (gm, cogm, BACKSTORY, SECRET)
    question = await write_in_turn(*turns)
    await forget(cogm)
    assert b"zebra" not in await export(gm, secrets=True)
    assert BACKSTORY in (await gm("character show", name="Mira Voss")).text
    assert BACKSTORY in (await gm.pick(await gm("list show"), "The heir")).text
    assert BACKSTORY in (await gm("entry show", number=question.number)).text


async def test_anothers_equal_note_and_a_rewrite_stay_whole(gm, cogm):
    await cogm("list add", kind="Threads", name="One", note="Unknown")
    await gm("list add", kind="Threads", name="Two", note="Unknown")
    await cogm("character set", name="Mira", notes="She is the zebra of the old north road.")
    await gm("character set", name="Mira", notes=BACKSTORY)
    await forget(cogm)
    state = json.loads(await export(gm, secrets=True))["state"]
    names = {each["id"]: each["name"] for each in state if each["type"] == "item"}
    notes = {names[each["item"]]: each["text"] for each in state if "text" in each}
    assert notes == {"One": "", "Two": "Unknown"}
    assert BACKSTORY in (await gm("character show", name="Mira")).text


async def test_their_id_leaves_other_peoples_held_commands(sim, gm, scholar):
    await gm("character set", name="Shade")
    asked = await gm("character set", name="Shaed", owner=scholar)
    assert str(scholar.id) in str(sim.sql("SELECT * FROM held_commands"))
    await forget(scholar)
    assert not sim.sql("SELECT * FROM held_commands")
    assert "no longer open" in (await gm.press(asked, "Make a new character")).refusal


async def test_a_correction_is_taken_back_and_short_words_are_nobodys(gm, cogm):
    await gm("character set", name="Tam", notes="Tam owes 300 crowns and lives in Eastmarch.")
    await cogm("character set", name="Tam", notes="Tam owes 400 crowns and lives in Westmarch.")
    await cogm("character set", name="Vex", notes="The duke is not a traitor.")
    await gm("character set", name="Vex", notes="The guard is a coward.")
    await forget(cogm)
    assert "300 crowns and lives in Eastmarch." in (await gm("character show", name="Tam")).text
    assert "The guard is a coward." in (await gm("character show", name="Vex")).text
