import pytest

from tests.support.duel import play


async def attack(attacker, defender, skill, defence, **options):
    options.setdefault("action", "Attack")
    shown = await attacker("roll4df", skill=str(skill), dice="0000", vs=defender, **options)
    await defender.fill(shown, "Defend", text=str(defence), dice="0000")
    return shown


async def test_a_whole_conflict_with_a_restart_between_moves(sim, gm, rogue, scholar):
    steps = [name async for name, _, _ in play(sim)]
    assert len(steps) == 7
    assert (sim.points(rogue), sim.points(scholar), sim.points(gm)) == (2, 2, 3)
    sheet = (await gm("character show", name="Warden")).text
    assert "Physical: `1[ ]` `2[x]`" in sheet and "Mild: Cracked visor" in sheet
    assert "Nothing is waiting" in (await gm("pending")).text


async def test_a_next_day_defence_and_the_defenders_invoke(sim, gm, rogue, scholar):
    shown = await rogue("roll4df", skill="Great", dice="0000", action="Attack", vs=scholar)
    assert (shown.buttons, sim.pings()) == (["Defend", "Invoke"], [scholar.id])
    assert "is for Scholar" in (await rogue.press(shown, "Defend")).refusal
    await sim.restart(days=1)
    await scholar.fill(shown, "Defend", text="Good", dice="0000")
    assert shown.title == "Success (+1 shift) for Rogue, so far"
    await rogue.press(shown, "Accept")
    assert "is for Scholar" in (await rogue.press(shown, "Accept")).refusal
    await scholar.fill(shown, "Invoke", text="Wary")
    assert shown.title == "Failure (-1 shift) for Rogue, so far"
    assert "Waiting for Rogue and Scholar" in shown.text
    await scholar.press(shown, "Accept")
    await rogue.press(shown, "Accept")
    assert sim.lines()[-1] == "Result: No harm." and shown.buttons == []
    assert sim.pings() == [scholar.id, rogue.id, rogue.id]


async def test_both_accepting_at_once_settles_it(sim, rogue, scholar):
    shown = await attack(rogue, scholar, 1, 2)
    async with sim.at_once():
        await rogue.press(shown, "Accept")
        await scholar.press(shown, "Accept")
    assert sim.lines()[-1] == "Result: No harm."


async def test_a_gms_double_click_accepts_only_their_own_side(gm, rogue):
    shown = await attack(gm, rogue, 2, 1)
    button = shown.button_id("Accept")
    for _ in range(2):
        await gm.press_id(shown, button)
    assert "Waiting for Rogue to invoke or accept" in shown.text


async def test_a_gm_defends_and_settles_for_an_absent_player(sim, gm, rogue, scholar):
    shown = await rogue("roll4df", skill="2", dice="0000", action="Attack", vs=scholar)
    await gm.fill(shown, "Defend", text="2", dice="0000")
    assert "Only a GM" in (await rogue.press(shown, "Settle (GM)")).refusal
    await gm.press(shown, "Settle (GM)")
    assert (await gm("aspect list")).embed.description.count("Boost for") == 1
    assert "Boost for Rogue" in (await gm("aspect list")).text


async def test_an_opposed_overcome_ends_in_its_choice(sim, gm, rogue, scholar):
    shown = await attack(rogue, scholar, 0, 3, action="Overcome")
    await gm.press(shown, "Settle (GM)")
    assert shown.buttons == ["Fail", "Succeed at a serious cost"]
    await rogue.press(shown, "Fail")
    assert "boost for Scholar" in sim.lines()[-1]


async def test_a_solo_player_plays_both_sides(sim):
    solo = sim.dm()
    shown = await attack(solo, solo, 2, 1)
    await solo.fill(shown, "Invoke", text="Armour", side="1")
    await solo.press(shown, "Accept")
    assert sim.lines()[-1] == "Result: No harm."


async def test_impossible_oppositions_are_refused(sim, rogue, scholar):
    for options, cause in (
        ({"vs": scholar, "diff": "0"}, "not both"),
        ({"vs": scholar, "secret": True}, "secret"),
        ({"vs": scholar, "action": "Defend"}, "press Defend"),
        ({"vs": rogue}, "yourself"),
        ({"vs": sim.join("Dicebot", bot=True)}, "is a bot"),
    ):
        assert cause in (await rogue("roll4df", skill="1", **options)).refusal
    assert sim.lines() == []


ADVANTAGE = "Create an advantage"


@pytest.mark.parametrize(
    ("action", "existing", "shifts", "button", "result", "in_play"),
    [
        (ADVANTAGE, False, -1, "Accept", "No aspect", "None."),
        (
            ADVANTAGE,
            False,
            -1,
            "Create it for the opponent",
            "",
            "1 free invoke for the opposition",
        ),
        (ADVANTAGE, False, 0, "Accept", "", "**Fog** · Boost for Rogue"),
        (ADVANTAGE, False, 2, "Accept", "", "**Fog** · 1 free invoke for Rogue"),
        (ADVANTAGE, False, 3, "Accept", "", "**Fog** · 2 free invokes for Rogue"),
        (ADVANTAGE, True, -1, "Accept", "", "**Fog** · 1 free invoke for the opposition"),
        (ADVANTAGE, True, 0, "Accept", "", "**Fog** · 1 free invoke for Rogue"),
        ("Attack", False, 0, "Accept", "No harm, but a boost", "Boost for Rogue"),
        ("Attack", False, 3, "Accept", "A hit of 3 shifts", "None."),
        ("Attack", False, 3, "Trade a shift for a boost", "2-shift hit", "Boost for Rogue"),
        ("Defend", False, -1, "Accept", "gets through", "None."),
        ("Defend", False, 0, "Accept", "", "Boost for the opposition"),
        ("Defend", False, 3, "Accept", "avoided", "Boost for Rogue"),
    ],
)
async def test_what_each_action_earns(
    sim, rogue, action, existing, shifts, button, result, in_play
):
    if existing:
        await rogue("aspect add", name="Fog")
    aspect = {"aspect": "Fog"} if action == ADVANTAGE else {}
    shown = await rogue(
        "roll4df", skill=str(shifts), diff="0", dice="0000", action=action, **aspect
    )
    assert "Fail" not in shown.buttons and "for " not in (await rogue("aspect list")).text
    await rogue.press(shown, button)
    assert result in sim.lines()[-1] and "Invoke" not in shown.buttons
    assert in_play in (await rogue("aspect list")).text


@pytest.mark.parametrize(
    ("harm", "command", "expected"),
    [
        ("Physical stress", "character show", "Physical: `1[ ]` `2[x]`"),
        ("Mental stress", "character show", "Mental: `1[ ]` `2[x]`"),
        ("A consequence", "character show", "Moderate: Burnt hand"),
        ("A negative aspect", "aspect list", "**Burnt hand** · No free invokes"),
        ("A boost for the opposition", "aspect list", "Boost for the opposition"),
        ("A free invoke for the opposition", "aspect list", "1 free invoke for the opposition"),
    ],
)
async def test_applying_a_named_cost(gm, rogue, harm, command, expected):
    await rogue("character set", name="Fox")
    await rogue("character consequence", text="Winded")
    shown = await rogue("roll4df", skill="0", diff="1", dice="0000")
    await rogue.press(shown, "Succeed at a serious cost")
    await gm.fill(shown, "Name the cost", text="Burnt hand")
    await rogue.fill(shown, "Apply the cost", harm=harm)
    assert expected in (await rogue(command)).text and "Apply the cost" not in shown.buttons


async def test_the_oppositions_boost_is_the_gms_to_use(sim, gm, rogue):
    await rogue.press(
        await rogue("roll4df", skill="0", diff="0", dice="0000", action="Defend"), "Accept"
    )
    own, boost = await rogue("roll4df", skill="0"), "Boost from a strong defence (#1)"
    assert "only its holder" in (await rogue.fill(own, "Invoke", text=boost)).refusal
    await gm.fill(await gm("roll4df", skill="0"), "Invoke", aspect=boost)
    assert "Boost used up" in sim.lines()[-1] and sim.points(gm) == 3


async def test_a_hit_marks_one_box_and_the_rest_can_be_left_as_story(sim, gm, rogue, scholar):
    shown = await attack(rogue, scholar, 5, 0)
    await gm.press(shown, "Settle (GM)")
    assert "Waiting for Scholar to take the hit" in (await scholar("pending")).text
    stress = {"harm": "Physical stress"}
    assert "Name the character" in (await scholar.fill(shown, "Apply the hit", **stress)).refusal
    await scholar("character set", name="Owl")
    await scholar.fill(shown, "Apply the hit", **stress)
    assert sim.lines()[-1] == "Applied: Owl marks physical stress box 2. 3 shifts left."
    assert "one stress box" in (await scholar.fill(shown, "Apply the hit", **stress)).refusal
    await scholar.press(shown, "Leave as story")
    assert shown.buttons == [] and "Nothing is waiting" in (await scholar("pending")).text
