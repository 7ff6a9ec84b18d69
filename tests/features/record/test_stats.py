from bot.features.record import tallies


async def test_every_die_that_the_bot_rolls_is_counted(sim, gm, monkeypatch):
    monkeypatch.setattr(tallies, "_BATCH", 2)
    await gm("table upload", name="Odd", file=("odd.txt", "\n".join("abcdefg").encode()))
    await gm("table roll", name="Odd")
    await gm("event")
    await gm("v20", pool="5")
    await gm("roll", dice="2d6+d66+4dF+2dF+3d1")
    await gm("entry void", number=4, reason="Too soon")
    rolled = sim.dice.rolled
    await gm("v20", pool="2", dice="10 10")
    await gm("roll", dice="d20", secret=True)
    shown = await gm("stats")
    assert f"over 1 throw of 4dF and {rolled - 1} dice" in shown.text and "d20" not in shown.text
    for kind in ("d7, 1 die.", "d100, 3", "d10, 5", "d6, 4", "*4dF, 1", "*dF, 2", "d1, 3"):
        assert kind in shown.text
    assert "Left out: secret rolls" in shown.text and "entered by hand" in shown.text


async def test_it_says_whether_the_dice_ran_high_or_low(sim, gm, rogue, scholar):
    for player, faces in ((rogue, [5, 6]), (scholar, [1, 2]), (gm, [1, 2, 3, 4, 5, 6])):
        sim.dice.next(*faces * (30 // len(faces)))
        await player("roll", dice="30d6")
    high, low, even = [await gm("stats", player=each) for each in (rogue, scholar, gm)]
    assert "dice ran high" in high.text and "5.5 against a fair 3.5" in high.text
    assert "dice ran low" in low.text and low.title == "An unusual run (Scholar)"
    assert "dice ran about average" in even.text and even.title == "No sign of a curse (GM)"


async def test_dice_belong_to_whom_they_were_rolled_for(sim, gm, rogue, scholar):
    asked = await gm("request", player=rogue, skill="Good", diff="Fair")
    await gm.press(asked, "Roll")
    assert "4dF, 1 throw." in (await gm("stats", player=rogue)).text
    assert (await gm("stats", player=gm)).title == "No rolls yet (GM)"
    await scholar("roll4df", skill="1", vs=rogue)
    assert "4dF, 1 throw." in (await gm("stats", player=rogue)).text


async def test_a_private_threads_dice_count_only_there(sim, gm):
    inside = gm.at(sim.thread(gm, private=True))
    await inside("roll", dice="d8")
    assert "d8, 1 die." in (await inside("stats")).text
    assert (await gm("stats")).title == "No rolls yet"


async def test_many_sizes_of_dice_fit_and_all_are_counted(sim, gm):
    for first in range(9_000, 9_040, 2):
        await gm("roll", dice=f"30d{first}+30d{first + 1}")
    shown = await gm("stats")
    assert "over 1,200 dice" in shown.text and "27 other sizes, 810 dice" in shown.text
    assert "Chaos" in shown.text
    assert max(map(len, shown.embed.description.split("```")[1].splitlines())) <= 23
