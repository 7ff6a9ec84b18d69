"""A character is known by their id, and a name is only a label."""

from itertools import pairwise

import pytest

from tests.support.archives import export


async def test_a_renamed_character_keeps_their_history_and_points(sim, gm, rogue, scholar, cast):
    made = await rogue("character set", name="Kit", skills="Lore +1")
    spent = await rogue("points spend", character="Kit")
    renamed = await rogue("character set", name="Kit", rename="Vixen")
    assert renamed.title == "Kit is now called Vixen"
    await scholar("character set", name="Kit")
    page = await gm("history", character="Vixen")
    assert page.numbers == [renamed.number, spent.number, made.number]
    assert "2 → 1" in (await rogue("points spend", character="Vixen")).title
    assert "already someone" in (await rogue("character set", name="Vixen", rename="owl")).refusal


async def test_a_rename_can_be_voided_and_follows_into_the_conflict(gm, rogue, cast, sheet):
    renamed = await rogue("character set", name="Fox", rename="Vixen")
    await gm("entry void", number=renamed.number, reason="Oops")
    assert "Quick blade" in await sheet("Fox")
    await gm("conflict start")
    await gm("conflict next", character="Fox")
    await rogue("character set", name="Fox", rename="Vixen")
    status = await gm("status")
    assert status.title == "Exchange 1: Vixen is up" and "Fox" not in status.text


async def test_hiding_a_renamed_sheet_hides_it_under_its_old_name(gm, rogue):
    await gm("character set", name="Spy", aspects="Zebra heart")
    await gm("character stress", name="Spy", shifts=1)
    await gm("character set", name="Spy", rename="Shade")
    await gm("character set", name="Shade", hidden=True)
    assert b"Zebra" not in await export(rogue) and "Zebra" not in (await rogue("history")).text


async def test_old_buttons_follow_a_rename(rogue, scholar, cast, sheet):
    shown = await rogue.submit(await rogue("character edit"), sheet="Skills: Notice +3")
    await rogue("character set", name="Fox", rename="Vixen")
    asked = await scholar("character set", name="Fox", skills="Lore +1")
    await scholar.press(asked, "Make a new character")
    await rogue.press(shown, "Undo")
    assert "Fight" in await sheet("Vixen") and "Fight" not in await sheet("Fox")


@pytest.fixture
async def ghoul(gm, coterie):
    await gm("character set", name="Ghoul", skills="Stamina 2, Blood 5/5")


async def replace_ghoul(gm):
    await gm("character set", name="Ghoul", rename="Anton")
    asked = await gm("character set", name="Ghoul", skills="Stamina 1, Blood 3/3")
    await gm.press(asked, "Make a new character")


async def test_a_counters_buttons_stay_with_their_own_character(gm, ghoul, sheet):
    old = await gm("counter", name="Blood", character="Ghoul")
    await replace_ghoul(gm)
    new = await gm("counter", name="Blood", character="Ghoul")
    await gm.press(new, "−1")
    assert "Blood 5/5" in await sheet("Anton") and "Blood 2/3" in await sheet("Ghoul")
    await gm.press(old, "−1")
    assert "Blood 4/5" in await sheet("Anton") and "Blood 2/3" in await sheet("Ghoul")


async def test_health_and_an_open_hit_pass_a_namesake_by(gm, rogue, ghoul, sheet):
    page = await gm("character show", name="Ghoul")
    hit = await rogue("v20", pool="2", damage=True, target="Ghoul", dice="8 8")
    await replace_ghoul(gm)
    await gm.fill(page, "Health", BASHING="1")
    await gm.press(hit, "Take it all")
    assert "2 lethal" in await sheet("Anton") and "1 bashing" in await sheet("Anton")
    assert "lethal" not in await sheet("Ghoul") and "bashing" not in await sheet("Ghoul")


async def test_a_compel_pays_the_character_that_it_was_offered_to(gm, rogue, cast, sheet):
    await rogue("character set", name="Hare", skills="Will +1")
    offer = await gm("points compel", player=rogue, character="Hare", text="Skittish")
    await rogue("character set", name="Hare", rename="Jack")
    await rogue.press(offer, offer.buttons[0])
    assert "4 fate points" in await sheet("Jack") and "3 fate points" in await sheet("Fox")


async def test_a_sheet_and_its_list_item_are_renamed_together(gm, cast):
    await gm("list add", kind="Characters", name="Warden", note="Owes us")
    await gm("character set", name="Warden", rename="Keeper")
    listed = await gm("list show", kind="Characters")
    assert "Keeper" in listed.text and "Owes us" in listed.text and "Warden" not in listed.text
    await gm.fill(await gm.pick(listed, "Keeper"), "Edit", name="Porter")
    assert (await gm("character show", name="Porter")).title == "Porter"


async def test_a_coop_player_cannot_rename_anothers_sheet_through_the_list(gm, rogue, cast):
    await gm("game set", coop=True)
    await gm("list add", kind="Characters", name="Owl")
    item = await rogue.pick(await rogue("list show"), "Owl")
    assert "Scholar's" in (await rogue.fill(item, "Edit", name="Bat")).refusal


async def test_there_is_no_limit_on_renaming(rogue, cast):
    names = ["Fox", *(f"Fox the {number}th" for number in range(4, 16))]
    for old, new in pairwise(names):
        await rogue("character set", name=old, rename=new)
    assert (await rogue("character show")).title == "Fox the 15th"


async def test_a_void_never_leaves_two_of_one_name(gm, cast):
    renamed = await gm("character set", name="Warden", rename="Keeper")
    await gm.press(await gm("character set", name="Warden"), "Make a new character")
    assert "Warden" in (await gm("entry void", number=renamed.number, reason="No")).refusal
    await gm("counter", name="Alarm", value="1")
    removed = await gm("counter", name="Alarm", value="none")
    await gm("counter", name="Alarm", value="2")
    assert "Alarm" in (await gm("entry void", number=removed.number, reason="No")).refusal


async def test_voiding_a_rename_takes_along_an_item_that_was_added_since(gm, rogue, cast, sheet):
    renamed = await gm("character set", name="Warden", rename="Keeper")
    await gm("list add", kind="Characters", name="Keeper")
    await gm("entry void", number=renamed.number, reason="No")
    assert "Warden" in (await gm("list show")).text
    await rogue.press(await rogue("character set", name="Keeper"), "Make a new character")
    assert "Sworn to the door" in await sheet("Warden")


async def test_a_void_brings_back_no_sheet_whose_name_is_now_a_listed_persons(gm, cast):
    removed = await gm("character remove", name="Warden")
    await gm("list add", kind="Characters", name="Warden")
    assert "Warden" in (await gm("entry void", number=removed.number, reason="No")).refusal


async def test_a_removed_characters_compel_pays_nobody(sim, gm, rogue, cast):
    await rogue("character set", name="Hare", skills="Will +1")
    offer = await gm("points compel", player=rogue, character="Hare", text="Skittish")
    await rogue("character remove", name="Hare")
    assert "no longer" in (await rogue.press(offer, "Accept")).refusal
    assert sim.points(rogue) == 3
