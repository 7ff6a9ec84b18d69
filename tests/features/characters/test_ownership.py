"""NPCs belong to the game's GMs, and a proxy's post to its character's player."""

import pytest

from tests.release.released import V0_2
from tests.support.archives import export, forget, on_disk
from tests.support.posts import add, proxy_post


@pytest.fixture
async def former(sim, gm):
    """A second GM who has made a hidden NPC and a mob."""
    second = sim.join("Second")
    await gm("gm add", who=second)
    await second("character set", name="Shade", skills="Zebracraft +3", hidden=True)
    await second("character set", name="Thugs", mob=3)
    return second


async def test_a_removed_gm_can_no_longer_read_or_change_their_npcs(sim, gm, rogue, former):
    form, sheet = (
        await former("character edit", name="Shade"),
        await former("character show", name="Shade"),
    )
    attack = await rogue("roll4df", skill="2", target="Shade")
    await gm("gm remove", who=former)
    before = sim.lines()
    assert "Waiting for GM" in attack.text and attack.number in (await gm("pending")).numbers
    for name in ("Shade", "Thugs"):
        for command in ("character remove", "character edit"):
            assert "the GMs'" in (await former(command, name=name)).refusal
    assert "the GMs'" in (await former.submit(form, notes="Mine")).text
    assert "the GMs'" in (await former.press(sheet, "Edit")).refusal
    assert "is for GM" in (await former.press(attack, attack.buttons[0])).refusal
    assert "no entry" in (await former("entry show", number=2)).refusal
    assert "no skill" in (await former("roll4df", skill="Zebracraft")).refusal
    assert "Zebra" not in (await former("character show", name="Shade")).text
    assert "Zebra" not in str(await former.choices("roll4df", "skill", character="Shade"))
    assert sim.lines() == before and "Zebracraft" in (await gm("entry show", number=2)).text
    await rogue("roll4df", skill="2", target="Shade")
    assert sim.pings()[-1] == gm.id


async def test_the_hidden_npcs_of_release_0_2_are_the_gms_too(tmp_path):
    async with V0_2.upgraded(tmp_path / "fatebot.db") as (sim, _):
        ((number,),) = sim.sql("SELECT min(number) FROM entries WHERE instr(changes, 'Zebracraft')")
        await sim.gm("gm add", who=sim.scholar)
        await sim.scholar("gm remove", who=sim.gm)
        assert "no entry" in (await sim.gm("entry show", number=number)).refusal
        assert "Zebracraft" in (await sim.scholar("entry show", number=number)).text


async def test_an_npc_handed_to_another_gm_stays_an_npc_until_they_say(gm, rogue, former):
    assert "still an NPC" in (await former("character set", name="Shade", owner=gm)).text
    assert "Run by GM" in (await gm("character show", name="Shade")).text
    await gm("character set", name="Shade", npc=False)
    assert "Played by GM" in (await gm("character show", name="Shade")).text
    await gm("character set", name="Thugs", owner=rogue)
    assert "Thugs take 1" in (await rogue("character stress", name="Thugs", shifts=1)).title
    assert "Only a GM" in (await rogue("character set", name="Fox", npc=True)).refusal
    assert "always an NPC" in (await gm("character set", name="Thugs", npc=False)).refusal


async def test_a_dm_says_who_the_hero_is_and_takes_a_correction(sim):
    solo = sim.dm()
    assert "npc:True" in (await solo("character set", name="Guard")).text
    await solo("character set", name="Guard", npc=True)
    assert "Fox is your player character" in (await solo("character set", name="Fox")).text


async def test_a_proxys_post_is_its_characters_players_whoever_adds_it(sim, gm, rogue, scholar):
    await scholar("character set", name="Owl")
    await add(rogue, await proxy_post(sim, "Owl", "I see a zebra."))
    card = await gm("entry show", number=2)
    assert "Scholar" in (await rogue.press(card, "Correct")).refusal
    await scholar.fill(card, "Correct", text="I see two zebras.")
    unknown = await add(rogue, await proxy_post(sim, "Crow", "I see a yak."))
    assert unknown.buttons == ["Remove"]
    await forget(rogue)
    assert b"two zebras" in await export(gm) and b"a yak" in await export(gm)
    await forget(scholar)
    assert b"zebra" not in on_disk(sim)


async def test_a_forgotten_players_character_plays_on_with_its_new_owner(sim, gm, rogue, scholar):
    await rogue("character set", name="Fox", skills="Athletics +2")
    await gm("points give", player=rogue, amount=4)
    await forget(rogue)
    pings = sim.pings()
    attack = await gm("roll4df", skill="5", target="Fox", dice="0000")
    assert not attack.message.content and sim.pings() == pings
    assert (
        "keeps their 7 fate points" in (await gm("character set", name="Fox", owner=scholar)).text
    )
    assert sim.pings()[-1] == scholar.id and attack.number in (await scholar("pending")).numbers
    await scholar.press(attack, "Defend with Athletics (+2)")
    await scholar.fill(attack, "Invoke", text="Slippery")
    assert "6 fate points" in (await gm("character show", name="Fox")).text


async def test_forgetting_a_former_gm_leaves_the_notes_that_another_wrote(gm, former):
    await gm("character set", name="Shade", notes="My own plot")
    await forget(former)
    assert "My own plot" in (await gm("character show", name="Shade")).text


async def test_a_player_still_reads_their_own_sheets_entries_once_it_is_hidden(gm, rogue):
    await rogue("character set", name="Fox", skills="Fight +1")
    await gm("character set", name="Fox", hidden=True)
    assert "Fight" in (await rogue("entry show", number=1)).text
