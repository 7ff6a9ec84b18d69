"""Fights as people really play them: who rolls, what for, and every card telling the truth."""

import pytest

BLANK = "0000"


async def answer(player, question, label):
    """Answer a question that came before a roll, and return the roll's card."""
    assert question.private
    return (await player.press(question, label)).follow_up


@pytest.fixture
async def shade(gm):
    await gm("character set", name="Shade", skills="Fight +3, Provoke +3, Stealth +2", hidden=True)


@pytest.mark.parametrize(
    ("skill", "defence", "stress"),
    [("Fight", "Athletics (+2)", "Physical"), ("Provoke", "Will (+3)", "Mental")],
)
async def test_a_hidden_npc_attacks_as_a_visible_one_does(
    sim, gm, scholar, cast, shade, skill, defence, stress
):
    sim.dice.next("+000", BLANK)
    shown = (await gm("roll4df", skill=skill, character="Shade", target="Owl")).card
    assert shown.buttons[:2] == [f"Defend with {defence}", "Defend another way"]
    await scholar.press(shown, shown.buttons[0])
    tracks = [label.split()[0] for label in shown.buttons if "stress" in label]
    assert tracks == [stress] and skill not in shown.text


async def test_it_asks_before_someone_rolls_in_place_of_whoever_is_up(sim, gm, fight, shade):
    await gm("conflict add", character="Guard")
    await gm("conflict next", character="Guard")
    asked = await gm("roll4df", skill="Stealth", target="Fox")
    assert asked.buttons == [
        *("Guard at Average (+1)", "Guard at Fair (+2)", "Guard at Good (+3)"),
        *("Shade, joining in", "Cancel"),
    ]
    assert not sim.dice.rolled
    again = asked.message.components[0]["components"][0]["custom_id"]
    await sim.restart(days=3)
    card = await answer(gm, asked, "Guard at Fair (+2)")
    assert card.title == "Guard attacks Fox" and not card.private
    assert "no longer open" in (await gm.press_id(asked, again)).refusal
    assert "Shade" not in "".join(sim.lines()[-3:])


async def test_it_asks_which_of_several_has_the_skill(gm, cast):
    asked = await gm("roll4df", skill="Fight", target="Fox")
    assert asked.buttons == ["Thugs", "Warden", "Cancel"]
    assert (await answer(gm, asked, "Warden")).title == "Warden attacks Fox"


async def test_whoever_is_out_cannot_attack(sim, gm, fight):
    await gm("character stress", name="Thugs", shifts=9)
    refused = await gm("roll4df", skill="Fight", character="Thugs", target="Fox")
    assert "Thugs have already been taken out" in refused.refusal and not sim.dice.rolled


async def test_only_an_action_takes_a_turn_out_of_order(gm, rogue, scholar, fight):
    await gm("conflict next", character="Fox")
    assert "takes no turn" in (await scholar("roll4df", skill="Lore", diff="Fair")).text
    assert "Owl (Scholar) · still to act" in (await gm("status")).text
    assert "takes the turn of Owl" in (await scholar("roll4df", skill="Lore", aspect="Fog")).text
    assert "Owl (Scholar) · acted" in (await gm("status")).text


async def test_a_defenders_command_is_offered_as_the_defence(sim, gm, scholar, fight):
    await gm("conflict next", character="Warden")
    sim.dice.next(BLANK, BLANK)
    attack = await gm("roll4df", skill="Fight", target="Owl")
    asked = await scholar("roll4df", skill="Athletics")
    defend = f"Defend against Warden (#{attack.number})"
    assert asked.buttons == [defend, "Roll it on its own", "Cancel"]
    late = await scholar("roll4df", skill="Athletics")
    card = await answer(scholar, asked, defend)
    assert card.title == attack.title == "Warden hits Owl for 1"
    assert "no longer waits" in (await scholar.press(late, defend)).refusal
    assert "Owl (Scholar) · still to act" in (await gm("status")).text


async def test_an_older_conflict_card_shows_the_present_and_passes_no_turn(sim, gm, fight):
    old = await gm("conflict next")
    menu = old.message.components[0]["components"][0]["custom_id"]
    await gm("conflict next", character="Fox")
    before = sim.lines()
    await gm.pick_id(old, menu, old.menu["Owl"])
    assert sim.lines() == before and old.title == "Exchange 1: over to Fox"


async def test_a_mob_that_grows_keeps_its_fallen(gm, cast, sheet):
    await gm("character stress", name="Thugs", shifts=2)
    await gm("character set", name="Thugs", mob=6)
    assert "4 of 6 standing" in (await gm("status")).text


async def test_a_hit_that_has_landed_has_no_reroll_and_ends_with_its_scene(sim, gm, rogue, cast):
    await gm("scene start", title="The door")
    sim.dice.next("00+0", BLANK)
    shown = await rogue("roll4df", skill="Fight", target="Thugs")
    form = await rogue.press(shown, "Invoke")
    assert [each["label"] for each in form.fields["effect"]["options"]] == ["+2"]
    await gm("scene end", control="Mixed")
    before = sim.lines()
    await rogue.submit(form, aspect="Quick blade")
    assert sim.lines() == before and shown.buttons == []


async def test_a_nameless_npc_takes_stress_and_concedes(sim, gm, rogue, fight):
    await gm("conflict add", character="Guard; Cook")
    assert "Only a GM" in (await rogue("character stress", name="Guard", shifts=1)).refusal
    assert (await gm("character stress", name="Guard", shifts=1)).title == "Guard takes 1 shift"
    sim.dice.next(BLANK, BLANK)
    shown = await rogue("roll4df", skill="Fight", target="Guard")
    await gm.press(shown, "Defend with Good (+3)")
    await gm.press(shown, "Stress: 1 shift")
    assert "2 shifts taken" in (await gm("status")).text
    assert "Taken out" in (await gm("character stress", name="Guard", shifts=1)).text
    assert (await gm("points concede", character="Cook")).title.startswith("Cook concedes")
    assert "Cook · conceded" in (await gm("status")).text


async def test_a_mobs_concession_is_named_and_pays_the_gm_next_scene(sim, gm, rogue, cast):
    await gm("scene start", title="The door")
    await gm("conflict start")
    await gm("conflict add", character="Thugs")
    assert (await gm("points concede", character="Thugs")).title == "Thugs concede"
    assert "Thugs · conceded" in (await gm("status")).text
    assert "conceded" in (await rogue("roll4df", skill="Fight", target="Thugs")).refusal
    await gm("points refresh")
    assert sim.points(gm) == 2
    await gm("scene end", control="Mixed")
    await gm("scene start", title="The vault", test=False)
    assert sim.points(gm) == 3


async def test_a_second_characters_aspect_is_paid_from_their_points(sim, rogue, cast):
    await rogue("character set", name="Kit", aspects="Small hands")
    shown = await rogue("roll4df", skill="Good", diff="Fair")
    await rogue.fill(shown, "Invoke", aspect="Small hands")
    assert "Kit has 2 left" in sim.lines()[-1] and sim.points(rogue) == 3


@pytest.mark.parametrize(("edition", "given"), [("Core", True), ("Accelerated", False)])
async def test_failing_on_a_known_aspect_follows_the_edition(gm, rogue, edition, given):
    await gm("game set", fate=edition, coop=True)
    await gm("aspect add", name="Fog")
    shown = await rogue("roll4df", skill="0", diff="4", dice=BLANK, aspect="Fog")
    await rogue.press(shown, "Accept")
    assert ("1 free invoke" in (await gm("aspect list")).text) is given
