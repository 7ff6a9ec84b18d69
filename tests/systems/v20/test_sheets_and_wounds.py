"""A V20 table's sheets, pools, wounds and turns."""

import pytest

from bot.features.characters.reader import read_traits
from bot.rules import health
from bot.rules.health import Damage
from tests.support.archives import erase, export, load, unmarked

SHEET = """Lucia
Clan: Brujah
Generation: 8
Physical: Strength 3, Dexterity 4
Stamina: 2
Wits ●●●○○
Brawl (claws, teeth) 4
Self-Control 3
discipline1_name: Potence
discipline1_value: 2
Willpower 6
Blood 9/12"""


def test_traits_counters_and_notes_are_told_apart():
    read = read_traits(SHEET)
    assert (read.title, read.notes) == ("Lucia", ["Clan: Brujah", "Generation: 8"])
    assert read.counters == {"Willpower": (None, 6), "Blood": (9, 12)}
    assert read.skills == {
        **{"Strength": 3, "Dexterity": 4, "Stamina": 2, "Wits": 3},
        **{"Brawl (claws, teeth)": 4, "Self-Control": 3, "Potence": 2},
    }


def test_one_odd_item_does_not_lose_a_lines_traits():
    read = read_traits(
        "Strength 3/5, Brawl 2/5, Generation 12\nMental: Wits 2, Perception 3, sharp eyes\n"
        "Willpower 6\nCurrent Willpower 3\nOwes Mara 3, hates dogs"
    )
    assert read.skills == {"Strength": 3, "Brawl": 2, "Wits": 2, "Perception": 3}
    assert read.notes == ["Generation 12", "Mental: sharp eyes"]
    assert list(read.unplaced) == ["Owes Mara 3, hates dogs"]
    assert read.counters == {"Willpower": (3, 6)}


async def test_counters_can_be_rolled_and_traits_not_subtracted(gm, rogue):
    await gm("game set", system="V20")
    sheet = await rogue.submit(await rogue("character edit"), sheet="Jo\nHumanity 7/10\nBlood 5/0")
    assert "Blood 5\n" in sheet.text
    assert "Humanity 7" in (await rogue("v20", pool="Humanity")).text
    assert "sum of traits" in (await rogue("v20", pool="Humanity - Blood")).refusal
    assert "Initiative" not in (await gm("conflict start", kind="Contest")).text


@pytest.mark.parametrize(
    ("had", "kind", "levels", "now"),
    [
        ({}, Damage.BASHING, 1, "Bruised: 1 bashing"),
        ({Damage.BASHING: 2}, Damage.LETHAL, 2, "Wounded (−2): 2 lethal, 2 bashing"),
        ({Damage.BASHING: 7}, Damage.AGGRAVATED, 2, "Incapacitated: 2 aggravated, 5 bashing"),
        ({Damage.BASHING: 6}, Damage.BASHING, 3, "Incapacitated: 2 lethal, 5 bashing"),
        ({Damage.LETHAL: 1}, Damage.LETHAL, -3, "Unhurt"),
    ],
)
def test_health(had, kind, levels, now):
    assert health.describe(health.changed(had, kind, levels)) == now


async def test_a_pasted_sheet_has_no_fate_in_it_and_survives_the_form(gm, rogue):
    await gm("game set", system="V20")
    card = await rogue.submit(await rogue("character edit"), sheet=SHEET)
    assert "Willpower 6/6\nBlood 9/12" in card.text and "Clan: Brujah" in card.text
    await rogue("counter", name="Willpower", value="-1")
    assert "changes nothing" in (await rogue.submit(await rogue("character edit"))).text
    scene = await gm("scene start", title="The hunt")
    for shown in (card, scene, await gm("status"), await rogue("character show")):
        assert "fate point" not in shown.text.lower() and "stress" not in shown.text.lower()
    assert "/v20 pool:" in (await rogue("help")).text


async def test_a_pool_of_traits_shows_its_sum_and_asks_about_a_near_miss(sim, rogue, coterie):
    shown = await rogue("v20", pool="dex+stealth+1")
    assert "Mara · 8 dice" in shown.text and "Dexterity 4 + Stealth 3 + 1" in shown.text
    assert "Larceny 0 (not on the sheet)" in (await rogue("v20", pool="Dex + Larceny")).text
    rolled = sim.dice.rolled
    asked = await rogue("v20", pool="Dexterity + Stelth")
    assert asked.buttons == ["Use Stealth", "Count it as 0", "Cancel"] and sim.dice.rolled == rolled
    assert "7 dice" in (await rogue.press(asked, "Use Stealth")).text
    assert await rogue.suggestions("v20", "pool", "dex+ste") == ["dex + Stealth"]


async def test_willpower_is_spent_refused_at_zero_and_given_back_by_a_void(gm, rogue, coterie):
    await rogue("counter", name="Willpower", value="1")
    shown = await rogue("v20", pool="Willpower", willpower=True)
    assert "6 dice" in shown.text and "Willpower 0/6" in shown.text
    assert "no Willpower left" in (await rogue("v20", pool="3", willpower=True)).refusal
    await gm("entry void", number=shown.number, reason="Oops")
    assert (await rogue("counter", name="Willpower")).title == "Mara's Willpower 1/6"


async def test_wounds_come_off_traits_but_not_willpower_or_damage(rogue, scholar, coterie):
    sheet = await rogue("character show")
    assert "is Rogue's" in (await scholar.press(sheet, "Health")).refusal
    early = await rogue.press(sheet, "Health")
    await rogue.fill(sheet, "Health", LETHAL="2")
    hurt = await rogue.submit(early, BASHING="2")
    assert hurt.title == "Mara is Wounded (−2): 2 lethal, 2 bashing"
    assert "Dexterity 4 − 2 for wounds" in (await rogue("v20", pool="dex")).text
    for options in ({"pool": "Willpower"}, {"pool": "Strength", "damage": True}, {"pool": "5"}):
        assert "wounds" not in (await rogue("v20", **options)).text


@pytest.mark.parametrize(
    ("faces", "title"),
    [((7, 7), "Done: 3 of 3 in 2 rolls"), ((1, 2), "Botch: 1 of 3 are lost")],
)
async def test_an_extended_action_adds_up_on_one_card(sim, rogue, scholar, coterie, faces, title):
    sim.dice.next(7, 2, *faces)
    shown = await rogue("v20", pool="Perception", need=3)
    assert shown.title == "1 of 3 after 1 roll" and (await rogue("pending")).numbers
    await sim.restart(days=5)
    assert "is for Rogue" in (await scholar.press(shown, "Roll again")).refusal
    await rogue.press(shown, "Roll again")
    assert (shown.title, shown.buttons) == (title, ["Change difficulty"])


async def test_a_resisted_roll_gives_the_net(sim, rogue, scholar, coterie):
    shown = await rogue("v20", pool="3", dice="7 7 7", vs=scholar, character="Mara")
    assert sim.pings()[-1] == scholar.id
    await scholar.fill(shown, "Resist", text="Wits", dice="8 2")
    assert (shown.title, shown.buttons) == ("Mara wins by 2", ["Change difficulty"])


@pytest.mark.parametrize(("harm", "marked"), [("Lethal", 4), ("Bashing", 2)])
async def test_soak_marks_what_is_left_and_voids_as_one(sim, gm, rogue, coterie, harm, marked):
    shown = await gm("v20", pool="5", dice="7 7 7 7 7", target="Mara", harm=harm)
    sim.dice.next(8, 1, 2)
    await rogue.press(shown, "Soak")
    assert shown.title == f"Mara takes {marked} {harm.lower()} damage"
    assert f"{marked} {harm.lower()}" in (await gm("status")).text
    await gm("entry void", number=len(sim.lines()), reason="Armour")
    assert "Soak" in shown.buttons and "Unhurt" in (await rogue("character show")).text


async def test_a_request_is_one_press_for_each_of_the_party(gm, rogue, scholar, coterie):
    asked = await gm("request", skill="Perception + Alertness", diff="7")
    await rogue.press(asked, "Roll")
    await scholar.press(asked, "Roll")
    assert asked.title == "Everyone has rolled Perception + Alertness"
    assert "Character: Edmund. Pool: 4" in (await gm("history", character="Edmund")).text


async def test_turns_follow_initiative(sim, gm, rogue, scholar, coterie):
    sim.dice.next(9, 1, 5)
    assert "Initiative: Edmund 13, Mara 8." in (await gm("conflict start")).text
    shown = await gm("conflict add", character="Hunter")
    for player, name in ((gm, "Edmund"), (scholar, "Hunter"), (gm, "Mara"), (rogue, "Edmund")):
        await player.press(shown, f"Next: {name}")
    assert shown.title == "Exchange 2: over to Edmund"


async def test_a_hidden_sheet_keeps_its_traits_and_counters(gm, rogue, coterie):
    await gm("character set", name="Prince", skills="Zebra 5, Willpower 9", hidden=True)
    shown = await gm("v20", pool="Zebra", character="Prince", willpower=True, need=20)
    assert (await gm("counter", name="Zebra blood", value="3", character="Prince")).private
    seen = shown.card.text + (await rogue("status")).text + (await export(rogue)).decode()
    assert "zebra" not in seen.lower() and "8/9" not in seen


async def test_all_of_it_exports_and_imports(sim, gm, rogue, coterie):
    await rogue.press(await rogue("v20", pool="dex", need=30, dice="7 7 7 7"), "Give up")
    await rogue.press(
        await gm("v20", pool="1", dice="7", target="Mara", damage=True), "Take it all"
    )
    await rogue.press(await gm("request", skill="Wits", player=rogue), "Roll")
    await gm("counter", name="Alarm", value="1", max=4, secret=True)
    await gm("conflict start")
    before = await export(gm, secrets=True)
    await erase(gm)
    await load(gm, before)
    assert unmarked(await export(gm, secrets=True)) == unmarked(before)
    assert "Mara takes 1 lethal" in (await export(gm, "Markdown")).decode()


def test_the_ways_that_real_sheets_write_traits():
    read = read_traits(
        "Str ●●●○○ Charisma ●●○○○\nMelee: 4 [swords]\nSelf-Control/Instinct 3\n"
        "Path: Humanity\npath_value: 6\nBlood Pool/Turn: 15/3\nWillpower: 7 (5 current)"
    )
    assert read.skills == {
        **{"Strength": 3, "Charisma": 2, "Melee (swords)": 4},
        **{"Self-Control/Instinct": 3, "Humanity": 6},
    }
    assert read.counters == {"Blood": (15, None), "Willpower": (None, 7)}
    assert list(read.unplaced) == ["Blood Pool/Turn: 15/3", "Willpower: 7 (5 current)"]


@pytest.mark.parametrize("pool", ["dex*2", "dex + brawl 7", "dex -brawl"])
async def test_a_pool_that_is_no_sum_is_refused(coterie, rogue, pool):
    assert "sum of traits" in (await rogue("v20", pool=pool)).refusal


async def test_a_new_player_takes_over_the_open_rolls(coterie, sim, gm, scholar):
    hit = await gm("v20", pool="2", dice="7 7", target="Edmund", harm="Aggravated")
    search = await scholar("v20", pool="Wits", need=30)
    await gm("character set", name="Edmund", owner=(newcomer := sim.join("Newcomer")))
    assert "is for Newcomer" in (await scholar.press(search, "Roll again")).refusal
    await newcomer.press(hit, "Take it all")
    assert hit.title == "Edmund takes 2 aggravated damage"


async def test_a_counters_misspelt_name_is_asked_about(coterie, sim, rogue):
    await rogue.press(await rogue("counter", name="Blood Pool", value="-1"), "Use Blood")
    assert sim.lines()[-1].startswith("Counter: Mara's Blood ")


async def test_two_people_who_give_the_same_total_mark_it_once(gm, rogue):
    await gm("game set", system="V20")
    await rogue("character set", name="Ivy", skills="Wits 2")
    sheet = await rogue("character show", name="Ivy")
    forms = [await player.press(sheet, "Health") for player in (rogue, gm, gm, gm)]
    await rogue.submit(forms[0], LETHAL="2")
    assert "changes nothing" in (await gm.submit(forms[1], LETHAL="2")).refusal
    assert "became Hurt (−1): 2 lethal" in (await gm.submit(forms[2], LETHAL="3")).refusal
    assert (await gm.submit(forms[3], BASHING="1")).title.endswith("2 lethal, 1 bashing")
