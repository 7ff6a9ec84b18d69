import json

import pytest


async def test_a_pool_is_recorded_and_its_card_marks_what_counted(sim, rogue):
    sim.dice.next(10, 7, 6, 4, 1)
    shown = await rogue("v20", pool="5", note="Pick the lock")
    assert sim.lines() == [
        "V20: Pick the lock. Pool: 5. Difficulty: 6. d10: 10, 7, 6, 4, 1. Successes: 2."
        " Moderate success."
    ]
    assert shown.title == "Moderate success (2)" and sim.lines()[0] in shown.text
    assert "`10✓` `7✓` `6✓` `4` `1✗`\n3 ✓ − 1 ✗ = **2 successes**" in shown.text


@pytest.mark.parametrize(
    ("options", "ending", "on_card"),
    [
        ({"dice": "5 1"}, "6. d10: 5, 1. Successes: 0. Botch.", "No die reached 6, and a 1"),
        ({"dice": "1 9"}, "6. d10: 1, 9. Successes: 0. Failure.", "1 ✓ − 1 ✗ = **0 successes**"),
        ({"dice": "8 1", "diff": 9, "damage": True}, "Successes: 0. Failure.", "`8` `1`\nNo die"),
        ({"dice": "1 1", "willpower": True}, "1. Marginal success.", "1 Willpower = **1 success**"),
        (
            {"dice": "0 1", "specialty": True, "willpower": True, "damage": True},
            "6. Specialty. Willpower. Damage. d10: 10, 1. Successes: 3. Complete success.",
            "`10✓✓` `1`\n2 ✓ + 1 Willpower = **3 successes**",
        ),
    ],
)
async def test_flags_failures_and_botches(sim, rogue, options, ending, on_card):
    shown = await rogue("v20", pool="2", **options)
    assert sim.lines()[0].startswith("V20: Pool: 2. ") and sim.lines()[0].endswith(ending)
    assert on_card in shown.text and "entered by hand" in shown.text and not sim.dice.rolled


async def test_bad_pools_are_refused_unrolled(sim, gm, rogue):
    assert "1 to 50 dice, not 51" in (await rogue("v20", pool="51")).refusal
    assert "2 to 10, not 1" in (await rogue("v20", pool="5", diff=1)).refusal
    assert "2 dice, but the pool is 3" in (await rogue("v20", pool="3", dice="4 5")).refusal
    assert not sim.lines() and not sim.dice.rolled
    await gm("game set", own_dice=False)
    assert "Only GMs" in (await rogue("v20", pool="1", dice="10")).refusal
    assert (await gm("v20", pool="1", dice="10")).title == "Marginal success (1)"


async def test_the_largest_pool_fits_its_card(sim, rogue):
    sim.dice.next(*[10] * 50)
    shown = await rogue("v20", pool="50", specialty=True, willpower=True, note="*" * 500)
    assert shown.title == "Phenomenal success (101)"
    assert shown.text.count("`10✓✓`") == 50 and sim.lines()[0] in shown.text


async def test_an_import_refuses_successes_that_the_dice_did_not_give(sim, gm):
    await gm("v20", pool="2", dice="7 3")
    ((name, data),) = await (await gm("game export", format="JSON")).files()
    game = json.loads(data)
    game["entries"][0]["fact"]["successes"] = 2
    refused = await sim.dm()("game import", file=(name, json.dumps(game).encode()))
    assert "impossible" in refused.refusal
