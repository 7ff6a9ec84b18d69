"""Each system keeps to its own sheets, and a sheet can move from one to another."""

import pytest


@pytest.mark.parametrize(
    ("command", "options"),
    [
        ("character stress", {"shifts": 1}),
        ("character consequence", {"text": "Singed"}),
        ("points concede", {}),
    ],
)
async def test_fates_commands_name_a_vampires_equivalent(sim, gm, rogue, coterie, command, options):
    await gm("conflict start")
    before = sim.lines()
    refusal = (await rogue(command, **options)).refusal
    assert "Health" in refusal and "/conflict remove" in refusal
    assert sim.lines() == before and sim.points(rogue) == 3


async def test_a_vampire_is_not_asked_to_defend_with_fate_dice(gm, coterie):
    assert "/v20" in (await gm("roll4df", skill="2", target="Mara")).refusal


async def test_a_request_suggests_what_the_games_system_takes(gm, rogue, coterie):
    pools = [value for _, value in await gm.choices("request", "skill", "Dexterity + st")]
    difficulties = [value for _, value in await gm.choices("request", "diff")]
    assert "Dexterity + Stealth" in pools and difficulties == [str(n) for n in range(2, 11)]
    assert (await gm("request", player=rogue, skill=pools[0], diff=difficulties[0])).buttons


async def test_convert_moves_a_sheet_to_the_games_system_and_loses_nothing(gm, rogue, sheet):
    await rogue("character set", name="Ivy", skills="Dexterity +3, Stealth +2", aspects="Pale")
    await rogue("character consequence", text="Singed")
    await gm("game set", system="V20")
    assert "convert:True" in (await rogue("v20", pool="dex+stealth")).refusal
    converted = await rogue("character set", name="Ivy", convert=True)
    assert "Pool: 5" in (await rogue("v20", pool="dex+stealth", dice="1 2 3 4 5")).text
    assert "Pale" in await sheet("Ivy") and "Singed" in await sheet("Ivy")
    await rogue.press(converted, "Undo")
    assert "Mild: Singed" in await sheet("Ivy")


async def test_a_void_gives_back_an_amount_and_keeps_a_later_one(gm, rogue, coterie, sheet):
    first, _ = [await rogue("v20", pool="1", willpower=True, dice="7") for _ in range(2)]
    assert "Willpower 4 → 5" in (await gm("entry void", number=first.number, reason="No")).text
    page = await gm("character show", name="Mara")
    wound = await gm.fill(page, "Health", LETHAL="1")
    await gm.fill(page, "Health", LETHAL="3")
    await gm("entry void", number=wound.number, reason="No")
    assert "2 lethal" in await sheet("Mara") and "Willpower 5" in await sheet("Mara")


async def test_converting_and_undoing_keeps_counters_and_points(gm, rogue, cast, sheet):
    await rogue("character set", name="Kit", skills="Will +1", notes="Blood 3/10")
    await rogue("counter", name="Blood", value="9/10", character="Kit")
    await rogue("points spend", character="Kit")
    await gm("game set", system="V20")
    converted = await rogue("character set", name="Kit", convert=True)
    assert "Blood 9/10" in await sheet("Kit") and "Blood 3/10" in await sheet("Kit")
    await rogue.press(converted, "Undo")
    assert "2 fate points" in await sheet("Kit")


async def test_a_v20_request_takes_no_fate_action(gm, rogue, coterie):
    asked = await gm("request", player=rogue, skill="Dexterity + Brawl", action="Attack")
    assert "no action" in asked.refusal


async def test_a_vampires_traits_become_skills(gm, rogue, sheet):
    await gm("game set", system="V20")
    await rogue("character set", name="Ivy", skills="Strength 3, Occult 4", notes="Hello")
    await gm("game set", system="Fate")
    await rogue("character set", name="Ivy", convert=True)
    assert "Good (+3): Strength" in await sheet("Ivy") and "Hello" in await sheet("Ivy")
