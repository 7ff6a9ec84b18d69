"""A GM changes a check's difficulty, and the dice stay."""


async def test_the_result_follows_and_the_record_says_so(sim, gm, rogue):
    shown = await rogue("roll4df", skill="Good", diff="Superb", dice="0000")
    assert "Only a GM" in (await rogue.press(shown, "Change difficulty")).refusal
    await rogue.press(shown, "Succeed at a serious cost")
    await gm.fill(shown, "Change difficulty", text="Great")
    assert shown.title == "Success at a serious cost"
    assert "already" in (await gm.fill(shown, "Change difficulty", text="4")).refusal
    await gm.fill(shown, "Change difficulty", text="Mediocre")
    assert "style" in shown.title and "changed from Great (+4)" in shown.text
    assert "cost" not in shown.text + (await gm("history")).text
    assert "Boost" in (await gm("aspect list")).text and not sim.sql("SELECT * FROM waiting")
    assert sim.lines()[-1].startswith("Difficulty: Mediocre (+0), changed from Great (+4).")
    await gm.fill(shown, "Change difficulty", text="Superb")
    assert "Fail" in shown.buttons and "Boost" not in (await gm("aspect list")).text


async def test_not_once_it_has_put_something_in_play(gm, rogue):
    shown = await rogue("roll4df", skill="Good", diff="Fair", dice="0000", aspect="Smoke")
    await rogue.press(shown, "Accept")
    assert "Change difficulty" not in shown.buttons
