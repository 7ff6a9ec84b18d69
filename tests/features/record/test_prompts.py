"""The daily loop of questions, checks and costs asks little of the GM."""

import discord
import pytest
from simcord.backend.errors import OptionError

FAILURE = {"skill": "Good", "diff": "Fair", "dice": "----"}


async def open_cost(player):
    shown = await player("roll4df", **FAILURE)
    await player.press(shown, "Succeed at a serious cost")
    return shown


async def test_twenty_loops_take_one_tap_for_each_cost_and_exceptional_answer(sim, gm, rogue):
    taps = []
    for loop in range(20):
        asked = await rogue("fate", question="Is it locked", d100=40 if loop % 5 else 1)
        taps += [] if loop % 5 else [(asked, "Fits canon")]
        if loop % 5 < 3:
            taps.append((await open_cost(rogue), "Leave as story"))
        else:
            await rogue("roll4df", skill="Good", diff="Fair", dice="0000")
    assert len(sim.sql("SELECT * FROM waiting")) == len(taps) == 16
    for shown, label in taps:
        await gm.press(shown, label)
    assert "Nothing is waiting" in (await gm("pending")).text


async def test_in_a_dm_an_exceptional_answer_reminds_but_waits_for_nobody(sim):
    solo = sim.dm()
    shown = await solo("fate", question="Is it locked", d100=1)
    assert "Canon check" in shown.text and "Waiting" not in shown.text
    assert "Nothing is waiting" in (await solo("pending")).text


async def test_a_scenes_end_closes_its_prompts_whose_buttons_still_work(sim, gm, rogue):
    await gm("scene start", title="The docks")
    asked, cost = await rogue("fate", question="Q", d100=1), await open_cost(rogue)
    choice = await rogue("roll4df", **FAILURE)
    ended = await gm("scene end", control="Mixed")
    assert f"#{asked.number}" in ended.text and f"#{cost.number}" in ended.text
    assert (await gm("pending")).numbers == [choice.number]
    await sim.restart(days=9)
    await gm.press(asked, "Fits canon")
    await gm.fill(cost, "Name the cost", text="The alarm rings")
    assert sim.lines()[-2:] == ["Canon: It fits.", "Cost: The alarm rings."]


async def test_without_the_oracle_scenes_are_not_tested_and_leave_chaos_alone(sim, gm):
    await gm("scene start", title="The docks")
    assert "control" in (await gm("scene end")).refusal
    await gm("game set", oracle=False)
    assert (await gm("scene end")).title == "Scene 1 ends"
    assert "The vault" in (await gm("scene start", title="The vault")).title
    assert not sim.dice.rolled and (await gm("chaos show")).title == "Chaos is 5"


async def test_pending_names_the_other_games_that_wait_for_you(sim, gm, rogue, scholar):
    thread = sim.thread(gm, rogue, scholar)
    await gm.at(thread)("game split")
    await rogue.at(thread)("roll4df", **FAILURE)
    assert f"<#{thread.id}>" in (await rogue("pending")).text
    assert f"<#{thread.id}>" not in (await scholar("pending")).text


async def test_pending_names_no_channel_that_you_cannot_view(sim, gm, rogue):
    shut, opened = (discord.PermissionOverwrite(view_channel=each) for each in (False, True))
    overwrites = {sim.guild.default_role: shut, gm.actor: opened}
    hidden = sim.guild.create_text_channel("hidden", overwrites=overwrites)
    await gm.at(hidden)("request", player=rogue, skill="Good")
    assert f"<#{hidden.id}>" not in (await rogue("pending")).text


@pytest.mark.parametrize("typed", ["1d20+5 stealth", "1d20+5 # stealth", "1d20 + 5 #stealth"])
async def test_words_after_the_dice_are_the_note(sim, rogue, typed):
    sim.dice.next(7, 7)
    await rogue("roll", dice=typed)
    await rogue("roll", dice="1d20+5", note="stealth")
    first, second = sim.lines()
    assert first == second


@pytest.mark.parametrize("typed", ["2d20 keep highest", "4d6 drop lowest"])
async def test_an_instruction_is_not_taken_for_a_note(sim, rogue, typed):
    assert "2d20kh1" in (await rogue("roll", dice=typed)).refusal and not sim.dice.rolled


async def test_a_cost_that_was_left_as_story_can_be_named_and_applied(gm, rogue):
    shown = await open_cost(rogue)
    await gm.press(shown, "Leave as story")
    await gm.fill(shown, "Name the cost", text="A cut")
    assert "Apply the cost" in shown.buttons and "Left as story" not in shown.text


async def test_discord_stops_a_long_question_before_it_is_sent(rogue):
    with pytest.raises(OptionError, match="at most 501"):
        await rogue("fate", question="x" * 502)
