async def void(gm, number):
    return await gm("entry void", number=number, reason="Wrong roll")


async def test_a_void_leaves_a_trace_closes_buttons_and_refunds_once(sim, gm, rogue):
    await gm("aspect add", name="Fog", boost=True)
    shown = await rogue("roll4df", skill="0", diff="9", dice="0000")
    await rogue.fill(shown, "Invoke", text="Nimble")
    await rogue.fill(shown, "Invoke", aspect="Fog")
    old_button = shown.button_id("Fail")
    assert "Only a GM" in (await void(rogue, 2)).refusal
    async with sim.at_once():
        await void(gm, 2)
        again = await void(gm, 2)
    assert "already void" in again.refusal and sim.points(rogue) == 3
    back = "Rogue gets back 1 fate point: 2 → 3. Fog is back in play."
    assert sim.lines()[-1] == f"Void: #2, #3, #4. Wrong roll. {back}"
    assert (shown.title, shown.buttons) == ("Void: #2 no longer counts", [])
    assert "Fog" in (await rogue("aspect list")).text and "Nothing" in (await rogue("pending")).text
    assert "Failure.~~ *(void, entered by hand)*" in (await rogue("history")).text
    assert "already moved on" in (await rogue.press_id(shown, old_button)).refusal
    assert "can't be undone" in (await void(gm, 5)).refusal


async def test_voiding_the_last_step_reopens_the_prompt(sim, gm, rogue):
    shown = await rogue("roll4df", skill="0", diff="9", dice="0000")
    await rogue.fill(shown, "Invoke", text="Nimble")
    await rogue.press(shown, "Fail")
    assert "depend on it: #3." in (await void(gm, 2)).refusal
    await void(gm, 3)
    await void(gm, 2)
    assert shown.title == "Failure (-9 shifts)" and "Fail" in shown.buttons
    assert sim.points(rogue) == 3 and (await rogue("pending")).numbers == [1]


async def test_voiding_an_opposed_result_reopens_it(gm, rogue, scholar):
    shown = await rogue("roll4df", skill="3", dice="0000", action="Attack", vs=scholar)
    await scholar.fill(shown, "Defend", text="0", dice="0000")
    await gm.press(shown, "Settle (GM)")
    await void(gm, 4)
    assert "Accept" in shown.buttons and "Waiting for Rogue and Scholar" in shown.text
    await gm.press(shown, "Settle (GM)")
    assert "Void: #6, #7." in (await void(gm, 6)).text


async def test_an_aspect_that_was_used_later_blocks_the_void(gm, rogue):
    await rogue.press(
        await rogue("roll4df", skill="1", diff="0", dice="0000", aspect="Fog"), "Accept"
    )
    await gm.fill(await gm("roll4df", skill="0"), "Invoke", aspect="Fog")
    assert "depend on it: #4." in (await void(gm, 1)).refusal
    await void(gm, 4)
    await void(gm, 1)
    assert "None." in (await gm("aspect list")).text


async def test_points_that_were_spent_or_refreshed_block_the_void(sim, gm, rogue):
    await gm("points give", player=rogue)
    for _ in range(4):
        await rogue("points spend")
    assert "depend on it: #2, #3, #4, #5." in (await void(gm, 1)).refusal
    await gm("points refresh")
    assert "depend on it: #6." in (await void(gm, 2)).refusal
    assert sim.points(rogue) == 3


async def test_chaos_and_scenes_are_undone_newest_first(gm):
    await gm("scene start", title="One")
    await gm("oracle")
    await gm("scene end", control="Out of control")
    await gm("chaos up")
    assert "depend on it: #2, #3, #4." in (await void(gm, 1)).refusal
    assert "depend on it: #5." in (await void(gm, 3)).refusal
    await void(gm, 5)
    await void(gm, 3)
    assert (await gm("chaos show")).title == "Chaos is 5"
    assert "running" in (await gm("scene list")).text


async def test_voiding_a_requested_roll_asks_for_it_again(gm, rogue):
    asked = await gm("request", player=rogue, skill="Good", diff="9")
    await rogue.press(asked, "Roll")
    await void(gm, 2)
    assert asked.buttons[0] == "Roll" and "Waiting for Rogue to roll" in (await gm("pending")).text
