import re

import pytest


async def test_the_recorded_line_with_an_event(sim, rogue):
    sim.dice.next(33, 60, 1, 1)
    shown = await rogue("fate", question="Is the door locked", odds="Likely")
    line = (
        "Fate: Is the door locked? Odds: Likely. CF: 5. Threshold: 65. d100: 33. Yes. "
        "+Random Event."
    )
    assert sim.lines()[0] == line and line in shown.text
    assert shown.title == "Yes, and a Random Event" and not shown.private
    assert "Event: PC Negative (d100: 60). Meaning: " in shown.text
    assert shown.embed.footer.text.startswith(line) and shown.text.endswith("#1 · Rogue")


@pytest.mark.parametrize("typed", ["Does she know", "Does she know?\n", " Does  she know ??? "])
async def test_a_question_ends_in_one_question_mark(sim, rogue, typed):
    await rogue("fate", question=typed, d100=90)
    assert sim.lines() == [
        "Fate: Does she know? Odds: 50/50. CF: 5. Threshold: 50. d100: 90. Exceptional No."
    ]


async def test_doubles_fire_only_up_to_the_chaos_factor(rogue):
    titles = [(await rogue("fate", question="Q", d100=face)).title for face in (55, 66, 100)]
    assert titles == ["No, and a Random Event", "No", "Exceptional No"]


async def test_impossible_at_chaos_1_is_never_yes(gm):
    await gm("chaos set", value=1)
    assert (
        "Threshold: —. d100: 1. No."
        in (await gm("fate", question="Q", odds="Impossible", d100=1)).text
    )


async def test_rule_questions_use_chaos_5_and_leave_the_game_alone(gm):
    await gm("chaos set", value=9)
    assert (
        "CF: 5. Threshold: 50. d100: 60. No."
        in (await gm("fate", question="Q", mode="Rule", d100=60)).text
    )
    assert (await gm("fate", question="Q", mode="Rule", d100=5)).title == "Yes"
    assert (await gm("fate", question="Q", mode="Rule", d100=77)).title == "No"
    assert (
        await gm("fate", question="Q", mode="Rule with degrees", d100=5)
    ).title == "Exceptional Yes"
    assert (await gm("chaos show")).title == "Chaos is 9"


async def test_canon_is_checked_by_a_gm_and_every_open_check_is_pending(sim, gm, rogue):
    first = await rogue("fate", question="One", d100=1)
    second = await rogue("fate", question="Two", d100=99)
    assert "Canon check" in first.text and first.buttons == ["Fits canon", "Narrate it"]
    assert sorted((await gm("pending")).numbers) == [1, 2]
    assert "Only a GM" in (await rogue.press(second, "Fits canon")).refusal
    await gm.press(second, "Fits canon")
    assert sim.lines()[-1] == "Canon: It fits."
    assert second.buttons == ["Narrate it"] and (await gm("pending")).numbers == [1]
    await gm.fill(first, "Narrate it", text="Still open")
    assert "Still open" in first.text and first.buttons == ["Edit narration"]
    assert "Nothing is waiting" in (await gm("pending")).text


async def test_the_oracle(sim, rogue):
    sim.dice.next(7)
    shown = await rogue("oracle", question="Is it raining", odds="Likely")
    assert sim.lines() == ["Oracle: Is it raining? Odds: Likely (+2). d10: 7. Total: 9. Yes, and…"]
    assert shown.title == "Yes, and…" and "by hand" not in shown.text
    assert "Total: 14. Yes, and…" in (await rogue("oracle", odds="Very Likely", d10=10)).text
    assert (
        "Oracle: Odds: Don't Know (+0). d10: 2. Total: 2. No."
        in (await rogue("oracle", d10=2)).text
    )


async def test_own_dice_are_marked_and_can_be_kept_to_gms(gm, rogue):
    assert "entered by hand" in (await rogue("oracle", d10=2)).text
    assert "entered by hand" in (await rogue("history")).text
    await gm("game set", own_dice=False)
    assert "Only GMs" in (await rogue("fate", question="Q", d100=2)).refusal
    assert "Only GMs" in (await rogue("roll4df", skill="1", dice="++++")).refusal
    assert (await gm("oracle", d10=2)).title == "No"


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"question": "Q", "d100": 0}, "1 to 100, not 0"),
        ({"question": "Q", "d100": 101}, "1 to 100, not 101"),
        ({"question": "x" * 501}, "Shorten it to 500"),
        ({"question": " ? "}, "empty"),
    ],
)
async def test_bad_input_is_refused_and_logs_nothing(sim, rogue, options, cause):
    assert cause in (await rogue("fate", **options)).refusal
    assert sim.lines() == [] and sim.sql("SELECT * FROM games") == []


async def test_a_question_stays_text(sim, rogue):
    question = "@everyone `code` [here](https://example.com)\n# big <@1> ||hidden|| *a* \\"
    for shown in (await rogue("fate", question=question, d100=40), await rogue("history")):
        assert question.replace("\n", " ").replace("<@1>", "@someone") + "?" in shown.text
        typed = shown.embed.description.split("Fate: ")[1].split("? Odds")[0]
        assert not re.search(r"[`\[\]<*\n]|@everyone|://", re.sub(r"\\.", "", typed))
        assert "||hidden||" in typed
    assert sim.pings() == []


async def test_the_2e_ruleset_is_named_and_leaves_the_past_alone(gm):
    await gm("fate", question="Then", d100=90)
    await gm("game set", ruleset="Mythic 2e")
    assert (await gm("fate", question="Now", d100=90)).title == "No"
    history = (await gm("history")).text
    assert "d100: 90. No. *(entered by hand, Mythic 2e)*" in history
    assert "d100: 90. Exceptional No. *(entered by hand)*" in history
    assert (await gm("odds")).title == "Chaos 5 · Mythic 2e chart"


async def test_odds(rogue):
    assert re.search(r"50/50 +10 +50 +90", (await rogue("odds")).text)
    shown = await rogue("odds", skill="Good", diff="Fair")
    assert shown.title == "61.7% to succeed" and "Tie, 16 in 81" in shown.text
    assert "Failure, 0 in 81" in (await rogue("odds", skill="8")).text
    assert "Give a skill" in (await rogue("odds", diff="Fair")).refusal
