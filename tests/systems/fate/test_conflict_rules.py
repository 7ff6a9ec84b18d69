import pytest

from bot.rules import contests

pytestmark = pytest.mark.usefixtures("cast")
FAILURE = {"skill": "0", "diff": "1", "dice": "0000"}


async def test_an_allys_free_invoke_is_shared_until_they_keep_it(sim, gm, rogue, scholar):
    made = await scholar("roll4df", skill="Lore", diff="0", dice="0000", aspect="Fog")
    await scholar.press(made, "Accept")
    for player in (gm, rogue):
        await player.fill(await player("roll4df", skill="0"), "Invoke", aspect="Fog")
    assert (sim.points(gm), sim.points(rogue)) == (2, 3) and "from an ally" in sim.lines()[-1]
    against = await rogue("roll4df", skill="Fight", target="Owl")
    await rogue.fill(against, "Invoke", aspect="Fog")
    await scholar.press(made, "Keep my invokes to myself")
    await rogue.fill(await rogue("roll4df", skill="0"), "Invoke", aspect="Fog")
    assert sim.points(rogue) == 1 and made.buttons == ["Share my invokes"]


async def test_a_gms_invoke_raises_the_difficulty_from_the_gms_points(sim, gm, rogue):
    await gm("aspect add", name="Fog")
    shown = await rogue("roll4df", skill="Fight", diff="Good", dice="0000")
    assert "no dice" in (await gm.fill(shown, "Invoke", aspect="Fog", effect="Reroll")).refusal
    await gm.fill(shown, "Invoke", aspect="Fog")
    assert shown.title == "Failure (-1 shift)" and "vs Superb (+5)" in shown.text
    assert (sim.points(gm), sim.points(rogue), sim.pings()) == (2, 3, [rogue.id])
    await gm.fill(shown, "Invoke", aspect="Fog", side="0")
    assert shown.title == "Success (+1 shift)" and sim.points(rogue) == 2
    # With no scene or conflict to wait for, the point changes hands at once.
    await gm.fill(shown, "Invoke", aspect="In debt to the ferryman")
    assert (sim.points(gm), sim.points(rogue)) == (1, 3)


@pytest.mark.parametrize(
    ("typed", "recorded", "note"),
    [
        ("Stealth", "Skill: Stealth, Mediocre (+0).", "Stealth is not on Fox's sheet"),
        ("Fight+2", "Skill: Fight, Great (+4). Modifier: +2.", "read as a modifier"),
        ("fight − 1", "Skill: Fight, Great (+4). Modifier: -1.", "read as a modifier"),
        ("Notice (+2), Fox", "Skill: Notice, Fair (+2).", ""),
        ("Flight (+0)", "Skill: Flight, Mediocre (+0).", ""),
    ],
)
async def test_skills_as_they_are_typed(sim, rogue, typed, recorded, note):
    shown = await rogue("roll4df", skill=typed)
    assert f"Character: Fox. {recorded}" in sim.lines()[-1] and note in shown.text


async def test_a_skill_that_may_be_a_slip_asks_first(sim, rogue):
    assert "Did you mean Fight?" in (await rogue("roll4df", skill="Flight")).refusal
    assert "at +4, not +1" in (await rogue("roll4df", skill="Fight (+1)")).refusal
    assert "is the GMs'" in (await rogue("roll4df", skill="Fight (+3), Warden")).refusal
    assert "/character edit" in (await sim.join("New")("roll4df", skill="Stealth")).refusal
    assert sim.dice.rolled == 0


async def test_picking_a_skill_picks_its_character(sim, gm):
    for label, value in await gm.choices("roll4df", "skill", "Fight"):
        for typed in (label, value):
            await gm("roll4df", skill=typed)
            assert f"Character: {label.split(', ')[1]}." in sim.lines()[-1]


async def test_a_stunt_adds_its_bonus_and_its_name(gm, scholar):
    shown = await scholar("roll4df", skill="Shoot", stunt="dead eye", dice="0000")
    assert shown.title == "Great (+4)" and "Stunt: Dead eye (+2)." in shown.text
    assert "Did you mean Dead eye" in (await scholar("roll4df", skill="1", stunt="Dead")).refusal
    attack = await gm("roll4df", skill="0", target="Owl")
    await scholar.fill(attack, "Defend another way", text="Athletics", stunt="Dead eye")
    assert "Athletics +2\n↳ Dead eye +2" in attack.text


async def test_a_second_character_spends_their_own_points(sim, gm, rogue):
    await rogue("character set", name="Kit", skills="Stealth +1", refresh=1)
    shown = await rogue("roll4df", skill="Stealth")
    await rogue.fill(shown, "Invoke", text="Small")
    assert "Kit has 0 fate points" in (await rogue.fill(shown, "Invoke", text="Quick")).refusal
    await rogue.press(
        await gm("points compel", player=rogue, text="Lost", character="Kit"), "Accept"
    )
    await gm("points give", player=rogue, character="Kit")
    assert (await rogue("points spend", character="Kit")).title == "Kit spends 1: 2 → 1"
    assert "**1** Kit" in (await rogue("points show")).text and sim.points(rogue) == 3


async def test_a_player_proposes_a_compel(sim, gm, rogue, scholar):
    own = await rogue("points compel", player=rogue, text="In debt")
    assert "Only a GM" in (await rogue.press(own, "Approve")).refusal
    assert "approve it" in (await gm("pending")).text and sim.pings() == [gm.id]
    await gm.press(own, "Approve")
    assert own.title == "Rogue accepts the compel: 3 → 4"
    other, declined = [await rogue("points compel", player=scholar, text="Curious") for _ in "12"]
    await gm.press(declined, "Decline")
    await gm.press(other, "Approve")
    await scholar.press(other, "Accept")
    assert (sim.points(rogue), sim.points(scholar), declined.buttons) == (3, 4, [])


async def test_a_gm_accepts_for_their_own_side_only(gm, rogue):
    shown = await gm("roll4df", skill="2", dice="0000", action="Attack", vs=rogue)
    await rogue.fill(shown, "Defend", text="1", dice="0000")
    await gm.press(shown, "Accept")
    assert "Settle (GM)" in (await gm.press(shown, "Accept")).refusal
    assert "Waiting for Rogue to invoke or accept" in shown.text


async def test_a_tie_is_for_nobody(sim, gm, rogue):
    shown = await gm("roll4df", skill="1", dice="0000", vs=rogue)
    await rogue.fill(shown, "Defend", text="1", dice="0000")
    assert shown.title == "Tie, so far" and sim.lines()[-1].endswith(" Tie.")


async def test_a_gm_sets_the_difficulty_afterwards(gm, rogue):
    shown = await rogue("roll4df", skill="Fair", dice="0000", aspect="Fog")
    assert "set the difficulty" in (await gm("pending")).text
    assert "Only a GM" in (await rogue.press(shown, "Set difficulty (GM)")).refusal
    await gm.fill(shown, "Set difficulty (GM)", text="Average")
    assert shown.title == "Success (+1 shift)" and "Accept" in shown.buttons


async def test_a_roll_that_needs_no_difficulty_can_be_dismissed(gm, rogue):
    shown = await rogue("roll4df", skill="Fair", dice="0000", action="Attack")
    page = await gm("pending")
    await gm.press(page, "Dismiss…")
    await gm.press(page, "Dismiss 1: set the difficulty")
    assert (shown.title, shown.buttons) == ("Fair (+2)", []) and "stands alone" in shown.text
    assert "Nothing is waiting" in (await gm("pending")).text


async def test_a_cost_waits_on_the_gm_who_has_the_last_word(sim, gm, rogue):
    shown = await rogue("roll4df", **FAILURE)
    await rogue.press(shown, "Succeed at a serious cost")
    assert "to name the cost" in (await gm("pending")).text
    assert "Only a GM" in (await rogue.press(shown, "Leave as story")).refusal
    await rogue.fill(shown, "Name the cost", text="A scratch")
    assert "Apply the cost" not in shown.buttons
    await gm.fill(shown, "Change the cost", text="x" * 101)
    assert "Only a GM" in (await rogue.press(shown, "Change the cost")).refusal
    form = await rogue.press(shown, "Apply the cost")
    assert not form.fields["text"].get("value") and "shorter name" in str(form.result.modal)
    assert "lighten" in (await rogue.submit(form, harm="Mental stress", shifts="1")).refusal
    await rogue.fill(shown, "Apply the cost", harm="Mental stress", shifts="5")
    assert "3 shifts of the cost did not fit" in shown.text
    assert "Nothing is waiting" in (await gm("pending")).text


async def test_in_a_coop_game_a_player_settles_their_own_cost(gm, rogue):
    await gm("game set", coop=True)
    shown = await rogue("roll4df", **FAILURE)
    await rogue.press(shown, "Succeed at a serious cost")
    await rogue.press(shown, "Leave as story")
    assert "Nothing is waiting" in (await rogue("pending")).text


async def test_an_unopposed_hit_waits_on_the_gm(gm, rogue):
    await rogue.press(
        await rogue("roll4df", skill="2", diff="0", dice="0000", action="Attack"), "Accept"
    )
    assert "to apply the hit" in (await gm("pending")).text


async def test_a_secret_costs_wording_is_not_put_on_a_sheet_unwarned(gm, sheet):
    shown = await gm("roll4df", character="Warden", secret=True, **FAILURE)
    await gm.press(shown, "Succeed at a serious cost")
    await gm.fill(shown, "Name the cost", text="zebra")
    form = await gm.press(shown, "Apply the cost")
    assert "public sheet" in str(form.result.modal)
    assert "empty" in (await gm.submit(form, harm="A consequence")).refusal
    await gm.fill(shown, "Apply the cost", harm="A negative aspect")
    assert "zebra" not in await sheet("Warden") + (await gm("aspect list")).text
    assert await gm.suggestions("aspect remove", "name") == ["zebra"]


async def test_a_typed_aspect_that_is_hidden_or_a_near_miss_asks_first(sim, rogue, scholar):
    made = await rogue("roll4df", skill="9", diff="0", aspect="zebra", secret=True)
    await rogue.press(made, "Accept")
    shown = await rogue("roll4df", skill="0")
    assert "Reveal it first" in (await rogue.fill(shown, "Invoke", text="Zebra")).refusal
    assert "mean Quick blade?" in (await rogue.fill(shown, "Invoke", text="Quick blad")).refusal
    assert sim.points(rogue) == 3
    await rogue.fill(shown, "Invoke", text="“Quick blad”")
    await scholar.fill(await scholar("roll4df", skill="0"), "Invoke", text="zebra")
    assert (sim.points(rogue), sim.points(scholar)) == (2, 2)


async def test_an_aspect_is_its_makers_and_the_gms_to_change(gm, rogue, scholar):
    await rogue("aspect add", name="Fog")
    assert "Only a GM" in (await scholar("aspect add", name="Fog", free_invokes=1)).refusal
    assert "Only a GM" in (await scholar("aspect remove", name="Fog")).refusal
    await gm("aspect add", name="Fog", free_invokes=1)
    assert (await rogue("aspect remove", name="Fog")).title == "Removed Fog"


async def test_a_request_has_an_action_and_a_second_button(gm, scholar):
    asked = await gm("request", player=scholar, skill="Shoot", diff="1", action="Attack")
    await scholar.fill(asked, "Roll with a stunt or my dice", stunt="Dead eye", dice="1 1 1 0")
    assert "Action: Attack. Skill: Shoot, Fair (+2). Stunt: Dead eye" in asked.text
    assert "Read as" in asked.text and "entered by hand" in asked.text


async def test_the_whole_party_is_asked_at_once(sim, gm, rogue, scholar):
    asked = await gm("request", skill="Notice", diff="9")
    assert sorted(sim.pings()) == [rogue.id, scholar.id]
    button = asked.button_id("Roll")
    await sim.restart(days=1)
    own = await rogue.press(asked, "Roll")
    assert "Character: Fox. Skill: Notice, Fair (+2)" in own.text and not own.private
    assert "is for Scholar" in (await rogue.press_id(asked, button)).refusal
    await gm.fill(asked, "Roll", player=str(scholar.id))
    assert (asked.title, asked.buttons) == ("Everyone has rolled Notice", [])
    assert "Waiting for Scholar to choose" in (await scholar("pending")).text


@pytest.mark.parametrize(
    ("efforts", "marked"),
    [
        ({"A": (3, None), "B": (1, None)}, ("A", 1)),
        ({"A": (4, None), "B": (1, None)}, ("A", 2)),
        ({"A": (2, None), "B": (2, None), "C": (0, None)}, None),
        ({"A": (5, 2), "B": (4, 2)}, ("A", 2)),
        ({"A": (6, 2), "B": (5, 2)}, ("A", 1)),
        ({"A": (3, 3), "B": (2, 0)}, ("B", 1)),
    ],
)
async def test_who_marks_a_contests_victories(efforts, marked):
    assert contests.victor(efforts) == marked
