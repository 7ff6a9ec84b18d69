import pytest

pytestmark = pytest.mark.usefixtures("cast")
SLOTS = ["Mild (2)", "Moderate (4)", "Severe (6)"]


async def test_an_attack_is_one_hand_off_and_two_presses(sim, gm, rogue, scholar, sheet):
    sim.dice.next("+000", "0000")
    shown = await gm("roll4df", skill="Fight", character="Warden", target="owl")
    assert shown.title == "Warden attacks Owl"
    assert shown.buttons == ["Defend with Athletics (+2)", "Defend another way", "Invoke"]
    assert "is for Scholar" in (await rogue.press(shown, shown.buttons[0])).refusal
    await sim.restart(days=1)
    await scholar.press(shown, "Defend with Athletics (+2)")
    assert shown.buttons == ["Physical stress: box 2", *SLOTS, "Taken out", "Invoke"]
    await scholar.press(shown, "Physical stress: box 2")
    assert (shown.title, shown.buttons) == ("Warden hits Owl for 2", [])
    assert sim.pings() == [scholar.id] and "`1[ ]` `2[x]`" in await sheet("Owl")
    assert "Nothing is waiting" in (await gm("pending")).text
    assert shown.text.count("Check: ") == 1 and "Defence:" not in shown.text


async def test_the_player_picks_the_slot_and_the_attacker_gets_an_invoke(sim, gm, scholar, hit):
    shown = await hit(4)
    assert shown.buttons[0] == "Physical stress: box 2 (2 left)"
    form = await scholar.press(shown, "Moderate (4)")
    assert list(form.fields) == ["text"]
    await sim.restart()
    await scholar.submit(form, text="Broken wing")
    assert shown.buttons == [] and "moderate consequence: Broken wing" in shown.text
    await gm.fill(await gm("roll4df", skill="0"), "Invoke", aspect="Broken wing")
    assert "Free invoke" in sim.lines()[-1] and sim.points(gm) == 3
    assert "Broken wing" not in (await gm("aspect list")).text


async def test_only_what_can_absorb_the_hit_is_offered(scholar, hit, sheet):
    assert (await hit(14)).buttons[:4] == ["Physical stress: box 2 (12 left)", *SLOTS]
    extreme = await hit(15)
    assert "Extreme (8)" in extreme.buttons
    await scholar.fill(extreme, "Extreme (8)", text="One eye")
    assert "7 shifts to absorb" in extreme.text and "One eye" in await sheet("Owl")
    hopeless = await hit(15)
    assert hopeless.buttons == ["Taken out", "Invoke", "Trade a shift for a boost"]
    await scholar.press(hopeless, "Taken out")
    assert (hopeless.title, hopeless.buttons) == ("Warden takes out Owl", [])


async def test_a_mental_attack_meets_will_and_marks_the_mental_track(scholar, hit, sheet):
    shown = await hit(5, "Provoke")
    assert "Will +3" in shown.text and shown.buttons[0] == "Mental stress: box 3"
    await scholar.press(shown, "Mental stress: box 3")
    assert "Mental: `1[ ]` `2[ ]` `3[x]`" in await sheet("Owl")


async def test_an_unknown_kind_of_harm_offers_both_tracks(gm, scholar):
    shown = await gm("roll4df", skill="3", dice="0000", character="Warden", target="Owl")
    await scholar.fill(shown, "Defend another way", text="Lore", modifier="-2", dice="0000")
    assert shown.buttons[:2] == ["Physical stress: box 1", "Mental stress: box 1"]


async def test_condensed_marks_a_box_for_each_shift(sim, gm, sheet):
    await gm("game set", fate="Condensed")
    player = sim.join("Bard")
    await player("character set", name="Lark", skills="Athletics +0")
    sim.dice.next("-000", "0000")
    shown = await gm("roll4df", skill="Fight", character="Warden", target="Lark")
    await player.press(shown, "Defend with Athletics (+0)")
    await player.press(shown, "Physical stress: 2 boxes")
    assert shown.buttons == [] and (await sheet("Lark")).count("[x]") == 2


async def test_only_the_defenders_invoke_brings_the_attacker_back(sim, gm, scholar, hit, sheet):
    shown = await hit(3)
    await scholar.fill(shown, "Invoke", aspect="Always wary")
    assert shown.title == "Warden hits Owl for 1, so far" and sim.pings()[-1] == gm.id
    await scholar.press(shown, "Physical stress: box 1")
    await gm.fill(shown, "Invoke", aspect="Sworn to the door")
    assert shown.title == "Warden hits Owl for 3" and sim.pings()[-1] == scholar.id
    await scholar.press(shown, "Physical stress: box 2 (1 left)")
    assert "Physical: `1[ ]` `2[x]`" in await sheet("Owl")
    assert not any(label.startswith("Stress") for label in shown.buttons)


async def test_the_attacker_can_let_an_invoke_stand(gm, scholar, hit):
    shown = await hit(1)
    await scholar.fill(shown, "Invoke", aspect="Always wary")
    assert "Waiting for GM to invoke or accept" in shown.text
    await gm.press(shown, "Accept")
    assert (shown.title, shown.buttons) == ("Warden misses Owl", ["Invoke"])


async def test_a_miss_waits_on_nobody_and_its_boost_follows_an_invoke(sim, gm, scholar, hit):
    shown = await hit(0)
    assert shown.buttons == ["Invoke"] and "Nothing is waiting" in (await gm("pending")).text
    boost = f"Boost from attacking Owl (#{len(sim.lines()) - 1})"
    assert boost in (await gm("aspect list")).text
    assert "another roll" in (await gm.fill(shown, "Invoke", text=boost)).refusal
    await gm.fill(shown, "Invoke", aspect="Sworn to the door")
    assert shown.title == "Warden hits Owl for 2" and "None." in (await gm("aspect list")).text
    assert "take the hit" in (await scholar("pending")).text


async def test_a_boost_that_was_spent_fixes_the_result(sim, gm, scholar, hit):
    shown = await hit(-3)
    boost = f"Boost from holding off Warden (#{len(sim.lines()) - 1})"
    await scholar.fill(await scholar("roll4df", skill="0"), "Invoke", aspect=boost)
    assert "that result stands" in (await gm.fill(shown, "Invoke", text="Rage")).refusal
    assert sim.points(gm) == 3


async def test_a_mob_defends_and_falls_at_once_and_the_gm_can_void_it(sim, gm, rogue):
    sim.dice.next("+000", "0000")
    shown = await rogue("roll4df", skill="Fight", target="Thugs")
    assert "teamwork +3" in shown.text and "Thugs: 1 falls" in shown.text and sim.pings() == []
    await rogue.fill(shown, "Invoke", aspect="Quick blade")
    assert shown.title == "Fox hits Thugs for 3" and sim.lines()[-1] == "Applied: Thugs: 2 fall."
    await gm("entry void", number=len(sim.lines()), reason="They brace")
    assert shown.buttons[0] == "Take the hit" and "Waiting for GM" in shown.text
    await gm("entry void", number=5, reason="Wrong target")
    sim.dice.next("0000")
    assert "Teamwork: +3" in (await gm("roll4df", skill="Fight", character="Thugs")).text


async def test_a_mook_takes_stress_and_then_falls(sim, gm, rogue):
    await gm("character set", name="Guard", skills="Fight +2", mook="Fair")
    sim.dice.next("-000", "0000", "-000", "0000")
    first, second = [await rogue("roll4df", skill="Fight", target="Guard") for _ in "12"]
    assert "Guard marks physical stress box 1" in first.text
    assert second.title == "Fox takes out Guard"
    assert "already been taken out" in (await rogue("roll4df", skill="1", target="Guard")).refusal


async def test_style_can_be_traded_for_a_boost_in_advance(sim, rogue):
    sim.dice.next("+++0", "0000")
    shown = await rogue("roll4df", skill="Fight", target="Thugs", boost=True)
    assert shown.title == "Fox hits Thugs for 2" and "Fox gets a boost" in shown.text


async def test_a_nameless_npc_is_the_gms_to_name_and_hurts_no_sheet(sim, gm, rogue, sheet):
    before = await sheet("Warden")
    await gm("conflict start")
    assert "no character called" in (await rogue("roll4df", skill="1", target="Rat")).refusal
    assert "Did you mean Warden?" in (await gm("roll4df", skill="1", target="Wardn")).refusal
    await gm("roll4df", skill="Fight", character="Fox", target="Rat")
    assert "Rat" in await rogue.suggestions("roll4df", "target")
    sim.dice.next("0000", "0000")
    shown = await rogue("roll4df", skill="Fight", target="rat")
    await gm.press(shown, "Defend with Fair (+2)")
    assert shown.buttons == ["Stress: 2 shifts", "Taken out", "Leave as story", "Invoke"]
    await gm.press(shown, "Taken out")
    assert shown.title == "Fox takes out Rat" and await sheet("Warden") == before


async def test_a_hit_with_vs_is_never_prefilled_onto_an_npc_or_taken_as_a_boost(gm, rogue):
    await gm("character remove", name="Thugs")
    shown = await rogue("roll4df", skill="6", dice="0000", action="Attack", vs=gm)
    assert "Rogue attacks GM" in shown.text
    await gm.fill(shown, "Defend", text="0", dice="0000")
    await gm.press(shown, "Settle (GM)")
    form = await gm.press(shown, "Apply the hit")
    assert not form.fields["character"].get("value")
    assert form.options("harm") == [
        "Physical stress",
        "Mental stress",
        "A consequence",
        "Taken out",
    ]
    await gm.submit(form, harm="A consequence", character="Warden", text="Gutted")
    assert "severe consequence: Gutted" in shown.text and shown.buttons == []


async def test_a_hidden_sheet_stays_off_the_card_and_out_of_the_menus(sim, gm, rogue):
    options = {"skills": "Zebra +3", "aspects": "Zebra heart", "stunts": "Zebra kick +2"}
    await gm("character set", name="Shade", hidden=True, **options)
    shown = await rogue("roll4df", skill="Fight", target="Shade")
    seen = [*shown.buttons, str((await rogue.press(shown, "Invoke")).fields)]
    await gm.press(shown, "Defend with their best")
    await gm("roll4df", skill="Zebra", stunt="Zebra kick", target="Fox")
    seen += await rogue.suggestions("roll4df", "skill", character="Shade")
    seen += await rogue.suggestions("roll4df", "stunt", character="Shade")
    seen += await rogue.suggestions("request", "skill", player=gm)
    seen += [(await rogue.fill(shown, "Invoke", text="Zebra hear")).text.replace("Zebra hear", "")]
    assert "Skill: Good (+3). Stunt: Hidden (+2)." in sim.lines()[-2] + sim.lines()[-3]
    assert "Zebra" not in str([seen, sim.lines()[5:8]])


async def test_against_a_target_only_the_side_behind_is_asked(sim, gm, rogue):
    sim.dice.next("0000", "0000")
    shown = await rogue("roll4df", skill="Fight", target="Warden", aspect="Off balance")
    assert "Fox tries to create an advantage against Warden" in shown.text
    await gm.press(shown, "Defend with Fight (+3)")
    await gm.press(shown, "Accept")
    assert "In play: Off balance (1 free invoke for Rogue, shared)" in shown.text


async def test_impossible_targets_are_refused(sim, gm, rogue):
    before = sim.lines()
    for options, cause in (
        ({"target": "Fox"}, "themselves"),
        ({"target": "Owl", "vs": gm}, "not both"),
        ({"target": "Owl", "diff": "1"}, "not both"),
        ({"target": "Thugs", "secret": True}, "secret"),
        ({"boost": True}, "attack"),
    ):
        assert cause in (await rogue("roll4df", skill="Fight", **options)).refusal
    assert (sim.lines(), sim.dice.rolled) == (before, 0)
