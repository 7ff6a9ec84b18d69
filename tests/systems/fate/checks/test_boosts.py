"""The boost for overcoming with style comes with the roll, and follows its result."""

from bot import limits

STYLE = {"skill": "3", "diff": "0", "dice": "0000"}


async def test_it_is_in_play_with_no_press_and_can_be_used_on_the_next_roll(sim, rogue):
    shown = await rogue("roll4df", **STYLE)
    assert "Rogue gets a boost." in shown.text and shown.buttons == ["Invoke", "Change difficulty"]
    assert sim.lines()[0].endswith("Success with style.")
    later = await rogue("roll4df", skill="0", diff="1", dice="0000")
    await rogue.fill(later, "Invoke", aspect="Boost from overcoming with style (#1)")
    assert "Boost used up" in sim.lines()[-1] and sim.points(rogue) == 3


async def test_it_comes_and_goes_with_invokes_and_voids(gm, rogue):
    shown = await rogue("roll4df", skill="1", diff="0", dice="0000")
    await rogue.fill(shown, "Invoke", text="Quick")
    assert "Boost for Rogue" in (await rogue("aspect list")).text
    await gm.fill(shown, "Invoke", text="Slippery")
    assert "Boost" not in (await rogue("aspect list")).text
    await gm("entry void", number=(await rogue("roll4df", **STYLE)).number, reason="A slip")
    assert "Boost" not in (await rogue("aspect list")).text


async def test_a_requested_roll_earns_it_and_a_secret_roll_keeps_it_secret(gm, rogue, sim):
    await rogue("roll4df", secret=True, **STYLE)
    assert "Boost" not in (await rogue("aspect list")).text
    sim.dice.next("0000")
    await rogue.press(await gm("request", player=rogue, skill="3", diff="0"), "Roll")
    assert "Boost for Rogue" in (await rogue("aspect list")).text


async def test_unused_boosts_never_stop_a_roll(rogue, monkeypatch):
    monkeypatch.setattr(limits, "ASPECTS_IN_PLAY", 2)
    for _ in range(3):
        assert (await rogue("roll4df", **STYLE)).title.startswith("Success with style")
    listed = (await rogue("aspect list")).text
    assert "(#3)" in listed and "(#2)" in listed and "(#1)" not in listed
