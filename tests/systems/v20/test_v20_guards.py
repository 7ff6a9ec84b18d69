"""Who may do what in a V20 game, and the numbers in its rules."""

import pytest

from bot import limits


def hit(gm, target, successes, harm):
    return gm("v20", pool=str(successes), dice="7 " * successes, target=target, harm=harm)


async def test_only_a_gm_requests_a_roll_even_in_a_coop_game(gm, rogue, scholar, coterie):
    for coop in (True, False):
        await gm("game set", coop=coop)
        refused = await rogue("request", skill="Wits", player=scholar)
        assert "Only a GM can request a roll" in refused.refusal
    assert (await gm("request", skill="Wits", player=scholar)).title == "Scholar, roll Wits"


@pytest.mark.parametrize(("successes", "marked"), [(1, "no"), (3, 1), (5, 2)])
async def test_a_vampire_halves_bashing_rounding_down(gm, rogue, coterie, successes, marked):
    shown = await hit(gm, "Mara", successes, "Bashing")
    await rogue.press(shown, "Take it all")
    assert shown.title == f"Mara takes {marked} bashing damage" and "halved" in shown.text


async def test_a_mortal_takes_bashing_in_full(gm, coterie):
    shown = await hit(gm, "Hunter", 3, "Bashing")
    await gm.press(shown, "Take it all")
    assert shown.title == "Hunter takes 3 bashing damage" and "halved" not in shown.text


async def test_a_hidden_vampires_card_does_not_say_why_it_took_less(gm, rogue, coterie):
    await gm("character set", name="Prince", skills="Stamina 2, Blood 9/12", hidden=True)
    shown = await hit(rogue, "Prince", 4, "Bashing")
    await gm.press(shown, "Take it all")
    assert shown.title == "Prince takes 2 bashing damage"
    assert "halved" not in shown.text + (await rogue("history")).text


async def test_a_soak_that_beats_the_damage_heals_nothing(sim, gm, rogue, coterie):
    await rogue.fill(await rogue("character show"), "Health", LETHAL="2")
    shown = await hit(gm, "Mara", 1, "Lethal")
    sim.dice.next(8, 8, 8)
    await rogue.press(shown, "Soak")
    assert shown.title == "Mara takes no lethal damage"
    assert "Hurt (−1): 2 lethal" in (await rogue("character show")).text


async def test_each_health_level_has_its_name_and_its_cost_in_dice(rogue, coterie):
    sheet = await rogue("character show")
    assert "Mara · 7 dice" in (await rogue("v20", pool="Dexterity + Stealth")).text
    track = {"Bruised": 0, "Hurt": 1, "Injured": 1, "Wounded": 2, "Mauled": 2, "Crippled": 5}
    for levels, (name, lost) in enumerate(track.items(), 1):
        hurt = await rogue.fill(sheet, "Health", LETHAL=str(levels))
        cost = f" (−{lost})" if lost else ""
        assert hurt.title == f"Mara is {name}{cost}: {levels} lethal"
        assert f"Mara · {7 - lost} dice" in (await rogue("v20", pool="Dexterity + Stealth")).text
    assert "Mara · 1 die" in (await rogue("v20", pool="Strength + Stealth")).text
    assert "leaves no dice" in (await rogue("v20", pool="Strength + Stamina")).refusal
    assert "from 0 to 7" in (await rogue.fill(sheet, "Health", LETHAL="8")).text
    await rogue.fill(sheet, "Health", LETHAL="7")
    for pool in ("Dexterity + Stealth", "3"):
        assert "Incapacitated" in (await rogue("v20", pool=pool, character="Mara")).refusal
    assert "6 dice" in (await rogue("v20", pool="Willpower")).text


async def test_a_need_runs_from_one_to_the_limit(rogue):
    for need in (0, limits.COUNTER + 1):
        assert "need is 1 to" in (await rogue("v20", pool="1", need=need)).refusal
    for need in (1, limits.COUNTER):
        assert f"1 of {need} " in (await rogue("v20", pool="1", dice="7", need=need)).title


@pytest.mark.parametrize("options", [{"secret": True}, {"need": 3}])
async def test_a_roll_that_is_answered_has_no_secret_or_need(rogue, scholar, coterie, options):
    for aim in ({"vs": scholar}, {"target": "Edmund"}):
        assert "can't be secret" in (await rogue("v20", pool="3", **aim, **options)).refusal


async def test_only_the_targets_player_answers_for_it(gm, rogue, scholar, coterie):
    assert "not both" in (await gm("v20", pool="3", target="Mara", vs=scholar)).refusal
    shown = await gm("v20", pool="1", dice="7", target="Mara", vs=rogue, harm="Lethal")
    assert "is for Rogue" in (await scholar.press(shown, "Take it all")).refusal
    assert "is Rogue's" in (await scholar("v20", pool="Wits", character="Mara")).refusal


async def test_a_gm_answering_a_request_says_for_whom(gm, rogue, scholar, coterie):
    asked = await gm("request", skill="Wits")
    assert "player" not in (await rogue.press(asked, "Roll another way")).fields
    assert set((await gm.press(asked, "Roll")).options("player")) == {"Rogue", "Scholar"}


async def test_a_forms_dice_are_used_only_where_the_game_allows_it(sim, gm, rogue, coterie):
    await gm("game set", own_dice=False)
    shown = await gm("v20", pool="3", dice="7 7 7", target="Mara")
    assert "Only GMs enter dice" in (await rogue.fill(shown, "Resist", text="1", dice="9")).text
    await gm("game set", own_dice=True)
    await rogue.fill(shown, "Resist", text="3", dice="9 9 9")
    assert shown.title == "A tie: no net successes" and not sim.dice.rolled


async def test_the_target_resists_when_their_player_has_two_characters(gm, rogue, coterie):
    await rogue("character set", name="Ivy", skills="Wits 2")
    shown = await gm("v20", pool="1", dice="7", target="Ivy")
    await rogue.fill(shown, "Resist", text="Wits", dice="8 8")
    assert shown.title == "Ivy wins by 1"


async def test_only_the_roller_is_told_how_a_hidden_pool_adds_up(gm, coterie):
    await gm("character set", name="Prince", skills="Zebra 5", hidden=True)
    shown = await gm("v20", pool="Zebra + 1", character="Prince")
    assert "Prince rolls Zebra 5 + 1." in shown.text and "Zebra" not in shown.card.text
