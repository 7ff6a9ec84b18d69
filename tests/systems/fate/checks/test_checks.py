import pytest

FAILURE = {"skill": "Good", "diff": "Fair", "dice": "+---"}


async def test_the_recorded_line_and_the_choice(sim, rogue):
    sim.dice.next("+---")
    shown = await rogue("roll4df", skill="Good", diff="Fair", note="Pick the lock")
    line = (
        "Check: Pick the lock. Skill: Good (+3). Difficulty: Fair (+2). 4dF: [+][-][-][-] (-2). "
        "Total: Average (+1). Shifts: -1 (Poor). Failure."
    )
    assert line in shown.embed.footer.text and shown.title == "Failure (-1 shift)"
    assert shown.buttons == ["Fail", "Succeed at a serious cost", "Invoke", "Change difficulty"]
    clicked = await rogue.press(shown, "Fail")
    assert sim.lines() == [line, "Chose: Fail."]
    assert (shown.title, shown.buttons, clicked.followups) == ("Failed", ["Change difficulty"], [])


async def test_a_tie(sim, gm, rogue):
    shown = await rogue("roll4df", skill="Mediocre", diff="Mediocre", dice="+ - 0 0")
    assert shown.title == "Tie" and "Difficulty: Mediocre (+0)" in shown.text
    assert shown.buttons[:2] == ["Succeed at a minor cost", "Take a lesser result"]
    await gm.press(shown, "Take a lesser result")
    assert sim.lines()[-1] == "Chose: Take a lesser result."


async def test_a_plain_success_is_one_message_with_nothing_pending(rogue):
    shown = await rogue("roll4df", skill="Good", diff="Fair", dice="2 3 5 6")
    assert (shown.title, shown.buttons) == ("Success (+2 shifts)", ["Invoke", "Change difficulty"])
    assert len(shown.messages) == 1 and "Nothing is waiting" in (await rogue("pending")).text


async def test_no_difficulty_gives_the_total_alone(sim, rogue):
    shown = await rogue("roll4df", skill="Legendary", modifier=1, dice="0000")
    assert shown.title == "+9"
    assert sim.lines() == [
        "Check: Skill: Legendary (+8). Modifier: +1. 4dF: [ ][ ][ ][ ] (+0). Total: +9."
    ]


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"skill": "Godo"}, "Did you mean Good?"),
        ({"skill": "1", "diff": "Fiar"}, "Did you mean Fair?"),
        ({"skill": "21"}, "-20 to +20"),
        ({"skill": "1", "modifier": -21}, "-20 to +20"),
        ({"skill": "1", "dice": "+ - 0"}, "3 dice, not four"),
        ({"skill": "1", "action": "Attack", "aspect": "Fire"}, "Create an advantage"),
        ({"skill": "1", "character": "Nobody"}, "no character called"),
    ],
)
async def test_bad_input_rolls_nothing(sim, rogue, options, cause):
    assert cause in (await rogue("roll4df", **options)).refusal
    assert (sim.lines(), sim.dice.rolled) == ([], 0)


async def test_the_gm_has_the_last_word_on_a_cost(sim, gm, rogue):
    shown = await rogue("roll4df", **FAILURE)
    await rogue.press(shown, "Succeed at a serious cost")
    await rogue.fill(shown, "Name the cost", text="A bent pick")
    late = await rogue.press(shown, "Change the cost")
    await gm.fill(shown, "Change the cost", text="The alarm rings")
    assert "You wrote: A squeak" in (await rogue.submit(late, text="A squeak")).refusal
    assert sim.lines()[2:] == ["Proposed cost: A bent pick.", "Cost: The alarm rings."]
    assert "Cost: The alarm rings." in shown.text and "bent pick" not in shown.text


async def test_a_prompt_outlives_a_restart_and_a_month(sim, rogue):
    shown = await rogue("roll4df", **FAILURE)
    await sim.restart(days=30)
    clicked = await rogue.press(shown, "Succeed at a serious cost")
    (line,) = clicked.followups
    assert not line.ephemeral and "Chose: Succeed at a serious cost." in line.content
    assert f"/{sim.channel.id}/{shown.message.id}>)" in line.content
    form = await rogue.press(shown, "Name the cost")
    await sim.restart()
    await rogue.submit(form, text="Noise")
    assert "Proposed cost: Noise." in shown.text


async def test_two_clicks_at_once_count_once(sim, gm, rogue):
    shown = await rogue("roll4df", **FAILURE)
    async with sim.at_once():
        await rogue.press(shown, "Fail")
        second = await gm.press(shown, "Succeed at a serious cost")
    assert sim.lines()[1:] == ["Chose: Fail."] and shown.title == "Failed"
    assert "already moved on" in second.refusal


async def test_a_bystander_is_refused_privately(sim, rogue, scholar):
    shown = await rogue("roll4df", **FAILURE)
    for label in ("Fail", "Invoke"):
        assert "is for Rogue, or a GM" in (await scholar.press(shown, label)).refusal
    assert len(sim.lines()) == 1 and "Fail" in shown.buttons


async def test_a_refused_edit_still_saves_the_choice_once(sim, rogue):
    shown = await rogue("roll4df", **FAILURE)
    sim.refuse("POST", "/interactions/*/callback", status=400, code=50083)
    button, told = shown.button_id("Fail"), await rogue.press(shown, "Fail")
    assert not told.private and told.title == "Failed"
    assert "already moved on" in (await rogue.press_id(shown, button)).refusal
    assert sim.lines()[1:] == ["Chose: Fail."] and shown.title == "Failed"


async def test_a_request_pings_once_and_rolls_the_players_skill(sim, gm, rogue, scholar):
    await rogue("character set", name="Fox", skills="Notice +2")
    assert "Only a GM" in (await scholar("request", player=rogue, skill="Notice")).refusal
    assert "Did you mean Notice?" in (await gm("request", player=rogue, skill="Notcie")).refusal
    asked = await gm("request", player=rogue, skill="notice", diff="Good", note="Spot the wire")
    assert asked.message.content == f"<@{rogue.id}>" and asked.buttons[0] == "Roll"
    assert "is for Rogue" in (await scholar.press(asked, "Roll")).refusal
    await sim.restart()
    sim.dice.next("0000")
    await rogue.press(asked, "Roll")
    assert "Spot the wire. Character: Fox. Skill: Notice, Fair (+2)." in asked.text
    await rogue.press(asked, "Fail")
    assert sim.pings() == [rogue.id] and asked.title == "Failed"


async def test_a_request_for_an_unknown_skill_asks_for_the_rating(sim, gm, rogue):
    asked = await gm("request", player=rogue, skill="Lore", diff="Fair")
    await rogue.fill(asked, "Roll", text="Great", dice="0000")
    assert "Skill: Lore, Great (+4)" in asked.text and asked.title == "Success (+2 shifts)"


async def test_autocomplete_offers_skills_and_the_ladder(gm, rogue):
    await rogue("character set", name="Fox", skills="Notice +2")
    assert (await rogue.suggestions("roll4df", "skill"))[:2] == ["Notice", "Terrible"]
    assert await rogue.suggestions("roll4df", "diff", "goo") == ["Good"]
    assert await rogue.suggestions("roll4df", "diff", "+3") == ["Good"]
    assert await gm.suggestions("request", "skill", "not", player=rogue) == ["Notice"]
    assert await gm.suggestions("roll4df", "character") == ["Fox"]
