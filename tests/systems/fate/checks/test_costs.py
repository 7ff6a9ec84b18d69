"""A player proposes a cost, and the GM has the last word."""

import pytest

FAILURE = {"skill": "0", "diff": "8", "dice": "0000"}


@pytest.fixture
async def proposed(rogue):
    shown = await rogue("roll4df", **FAILURE)
    assert "A serious cost makes things worse" in shown.text
    await rogue.press(shown, "Succeed at a serious cost")
    form = await rogue.press(shown, "Name the cost")
    assert "A serious cost makes things worse" in str(form.result.modal)
    await rogue.submit(form, text="I scuff my boot")
    return shown


async def test_a_proposal_waits_until_the_gm_accepts_it(sim, gm, rogue, proposed):
    assert "Proposed cost: I scuff my boot." in (await gm("pending")).text
    assert "Only a GM" in (await rogue.press(proposed, "Accept the cost")).refusal
    await sim.restart(days=3)
    await gm.press(proposed, "Accept the cost")
    assert "\nCost: I scuff my boot." in proposed.text and "Waiting" not in proposed.text
    assert "Nothing is waiting" in (await gm("pending")).text
    assert "Only a GM" in (await rogue.press(proposed, "Change the cost")).refusal
    await gm("entry void", number=len(sim.lines()), reason="Too cheap")
    assert "Proposed cost" in (await gm("pending")).text


async def test_the_gm_never_accepts_words_that_they_have_not_seen(gm, rogue, proposed):
    old = proposed.button_id("Accept the cost")
    await rogue.fill(proposed, "Change the cost", text="Nothing at all")
    assert "moved on" in (await gm.press_id(proposed, old)).text
    assert "Proposed cost: Nothing at all." in proposed.text


async def test_leaving_it_as_story_drops_the_proposal(gm, proposed):
    await gm.press(proposed, "Leave as story")
    assert "boot" not in proposed.text + (await gm("history")).text
    assert "Nothing is waiting" in (await gm("pending")).text


async def test_a_proposal_outlives_its_scene(gm, rogue):
    await gm("scene start", title="The wall")
    shown = await rogue("roll4df", **FAILURE)
    await rogue.press(shown, "Succeed at a serious cost")
    await rogue.fill(shown, "Name the cost", text="I scuff my boot")
    await gm("scene end", control="Mixed")
    assert "accept or change the cost" in (await gm("pending")).text


async def test_it_stands_at_once_in_a_dm_or_a_coop_game(sim, gm, rogue):
    await gm("game set", coop=True)
    for player in (rogue, sim.dm()):
        shown = await player("roll4df", skill="0", diff="0", dice="0000")
        assert "A minor cost doesn't stop you" in shown.text
        await player.press(shown, "Succeed at a minor cost")
        await player.fill(shown, "Name the cost", text="Lost time")
        assert "\nCost: Lost time." in shown.text
        assert "Nothing is waiting" in (await player("pending")).text


async def test_the_cards_line_gives_the_present_result_and_the_log_the_first(sim, proposed):
    line = proposed.embed.footer.text
    assert "Shifts: -8. Success at a serious cost." in line and "Failure" not in line
    assert sim.lines()[0].endswith("Shifts: -8. Failure.")
