"""Fights that don't go by the book: overlapping attacks, one person on both sides, and so on."""

import pytest

from bot.rules import skills as defences

FAILURE = {"skill": "0", "diff": "1", "dice": "0000"}


async def test_nobody_waits_for_the_turn_of_someone_taken_out(sim, gm, rogue, scholar, fight, hit):
    shown = await hit(3)
    await gm("conflict next", character="Owl")
    await scholar.press(shown, "Taken out")
    assert "play Owl" not in (await scholar("pending")).text
    await gm("entry void", number=len(sim.lines()), reason="A slip")
    assert "Owl" in await gm.suggestions("conflict next", "character")
    await gm("conflict next", character="Thugs")
    await rogue("roll4df", skill="20", target="Thugs")
    assert (await gm("status")).title == "Exchange 1: Owl is up"


async def test_a_turn_follows_its_character_to_a_new_player(sim, gm, rogue, scholar, fight):
    await gm("conflict next", character="Owl")
    await gm("character set", name="Owl", owner=rogue)
    assert sim.pings()[-1] == rogue.id and "Rogue to play Owl" in (await rogue("pending")).text
    await gm("entry void", number=len(sim.lines()) - 1, reason="They are back")
    assert "Scholar to play Owl" in (await scholar("pending")).text


async def test_a_stress_button_marks_no_box_but_the_one_that_it_names(scholar, cast, hit, sheet):
    first, second = await hit(1), await hit(1)
    await scholar.press(first, "Physical stress: box 1")
    assert "moved on" in (await scholar.press(second, "Physical stress: box 1")).refusal
    assert second.buttons[0] == "Physical stress: box 2" and "`1[x]` `2[ ]`" in await sheet("Owl")


async def test_a_hit_on_a_gms_nameless_npc_is_not_put_on_their_own_character(gm, rogue):
    await gm("character set", name="Bear", owner=gm)
    shown = await rogue("roll4df", skill="2", dice="0000", action="Attack", vs=gm)
    await gm.fill(shown, "Defend", text="0", dice="0000")
    await gm.press(shown, "Settle (GM)")
    assert shown.buttons == ["Apply the hit", "Leave as story"]
    assert not (await gm.press(shown, "Apply the hit")).fields["character"].get("value")


async def test_a_second_pick_of_the_last_one_begins_no_exchange(sim, gm, cast):
    card = await gm("conflict start")
    await gm.pick(card, "Fox")
    async with sim.at_once():
        for _ in "12":
            await gm.pick(card, "Owl")
    assert card.title == "Exchange 1: over to Owl"
    assert (await gm("conflict next", character="Owl")).title == "Exchange 2: over to Owl"


async def test_a_hit_on_someone_who_has_since_fallen_can_be_closed(
    sim, gm, rogue, scholar, cast, hit
):
    first, second = await hit(3), await hit(2)
    await scholar.press(first, "Taken out")
    await scholar.press(second, "Mild (2)")
    await scholar.press(second, "Leave as story")
    missed = await rogue("roll4df", skill="3", dice="0000", target="Thugs", modifier=-20)
    await rogue("roll4df", skill="20", target="Thugs")
    await gm("points give", player=rogue, amount=20)
    while missed.buttons:
        await rogue.fill(missed, "Invoke", text=f'"Edge {len(sim.lines())}"')
    assert "had already fallen" in sim.lines()[-1]
    assert "Nothing is waiting" in (await gm("pending")).text


async def test_a_mob_takes_a_hit_that_was_rolled_against_a_difficulty(gm, rogue, cast):
    shown = await rogue("roll4df", skill="2", diff="0", dice="0000", action="Attack")
    await rogue.press(shown, "Accept")
    await gm.fill(shown, "Apply the hit", harm="Physical stress", character="Thugs")
    assert "Thugs: 2 fall." in shown.text and shown.buttons == []


async def test_one_characters_mark_does_not_count_for_another(gm, rogue, cast, sheet):
    shown = await rogue("roll4df", skill="3", diff="0", dice="0000", action="Attack")
    await rogue.press(shown, "Accept")
    for name in ("Warden", "Fox"):
        await gm.fill(shown, "Apply the hit", harm="Physical stress", character=name)
    assert "Physical: `1[x]` `2[ ]` `3[ ]`" in await sheet("Fox")


async def test_no_point_is_spent_on_the_wrong_side_or_for_nothing(sim, gm, rogue, cast):
    shown = await rogue("roll4df", skill="Fight", target="Warden")
    assert "Defend first" in (await gm.press(shown, "Invoke")).refusal
    shown = await gm("roll4df", skill="Fight", character="Warden", target="Fox")
    assert "Defend first" in (await rogue.press(shown, "Invoke")).refusal
    form = await gm.press(await rogue("roll4df", skill="Fight", action="Overcome"), "Invoke")
    assert form.fields["side"]["options"][0]["description"] == "Rogue pays"
    sim.dice.next("+000", "0000")
    shown = await rogue("roll4df", skill="Fight", target="Thugs")
    refusal = (await gm.fill(shown, "Invoke", text="Numbers")).refusal
    assert f"/entry void number:{len(sim.lines())}" in refusal and sim.points(gm) == 3


async def test_a_solo_invoke_is_for_the_hero_and_is_not_refunded(sim):
    solo = sim.dm()
    await solo("character set", name="Fox", skills="Fight +3")
    await solo("character set", name="Ogre", skills="Fight +3", aspects="Slow")
    sim.dice.next("+++0", "0000")
    shown = await solo("roll4df", skill="Fight", character="Ogre", target="Fox")
    await solo.press(shown, "Defend with Fight (+3)")
    await solo.fill(shown, "Invoke", aspect="Slow")
    assert (shown.title, sim.points(solo)) == ("Ogre hits Fox for 1", 2)
    await solo.press(shown, "Physical stress: box 1")
    assert (await solo("points concede")).title == "Solo concedes: 2 → 3"


async def test_an_invoke_does_not_reopen_conceding(scholar, fight, hit):
    await scholar.fill(await hit(5), "Invoke", aspect="Always wary")
    assert "already rolled" in (await scholar("points concede")).refusal


async def test_the_end_of_a_conflict_names_an_attack_that_is_open(sim, gm, fight, hit):
    number = len(sim.lines()) + 1
    await hit(2)
    assert f"Still open: #{number}." in (await gm("conflict end")).text


@pytest.mark.parametrize("whole_party", [True, False])
async def test_requested_rolls_count_in_a_contest(sim, gm, rogue, scholar, cast, whole_party):
    await gm("conflict start", kind="Contest")
    for _ in "12":
        party = whole_party and await gm("request", skill="Athletics", diff="9")
        for player in (rogue, scholar):
            sim.dice.next("0000")
            asked = party or await gm("request", skill="Athletics", diff="9", player=player)
            rolled = await player.press(asked, "Roll")
    assert "Victories: Fox 2, Owl 0." in rolled.text
    rolled = await scholar("entry show", number=len(sim.lines()) - whole_party)
    assert rolled.buttons == ["Invoke", "Change difficulty"]
    await scholar.fill(rolled, "Invoke", aspect="Always wary")
    assert "Victories: Fox 1, Owl 1." in rolled.text


async def test_what_the_other_side_holds_is_not_a_players_to_change(sim, gm, rogue, cast):
    async def refused(command, **options):
        return "Only a GM" in (await rogue(f"aspect {command}", **options)).refusal

    assert await refused("add", name="sworn to the door", free_invokes=2)
    await rogue("roll4df", skill="-20", target="Thugs")
    assert await refused("remove", name=f"Boost from holding off Fox (#{len(sim.lines()) - 1})")
    shown = await rogue("roll4df", **FAILURE)
    await rogue.press(shown, "Succeed at a serious cost")
    await gm.fill(shown, "Name the cost", text="Alarm raised")
    await gm.fill(shown, "Apply the cost", harm="A negative aspect")
    assert await refused("remove", name="Alarm raised")


async def test_coop_players_run_the_fight_but_cannot_drop_a_gms_cost(gm, rogue, scholar, fight):
    await gm("game set", coop=True)
    assert (await rogue("roll4df", skill="Fight", target="Rat")).title == "Fox attacks Rat"
    shown = await rogue("roll4df", **FAILURE)
    await rogue.press(shown, "Succeed at a serious cost")
    await scholar.fill(shown, "Name the cost", text="A scratch")
    await gm.fill(shown, "Change the cost", text="A broken leg")
    assert "Only a GM" in (await scholar.press(shown, "Change the cost")).refusal


async def test_a_private_threads_words_stay_out_of_the_conflict(sim, gm, fight):
    inside = gm.at(sim.thread(gm, private=True))
    assert "whole game" in (await inside("conflict add", character="Assassin")).refusal


async def test_nobody_is_pinged_into_a_private_thread_unnamed(sim, gm, scholar, cast):
    inside = gm.at(sim.thread(gm, scholar, private=True))
    assert "Name a player" in (await inside("request", skill="Notice")).refusal
    assert "vs:@Scholar" in (await inside("roll4df", skill="1", target="Owl")).refusal
    assert sim.pings() == []
    shown = await inside("roll4df", skill="1", target="Owl", vs=scholar)
    await scholar.press(shown, "Defend with Will (+3)")
    assert (await inside("roll4df", skill="1", target="Owl")).title == "GM attacks Owl"


async def test_a_record_that_an_invoke_overtook_says_so(rogue, cast):
    shown = await rogue("roll4df", **FAILURE)
    await rogue.fill(shown, "Invoke", aspect="Quick blade")
    assert shown.title == "Success (+1 shift)" and "Failure" not in shown.text


async def test_a_sheet_made_for_a_nameless_npc_keeps_their_turn(gm, fight):
    await gm("conflict add", character="rat")
    await gm("conflict next", character="rat")
    suggested = await gm.suggestions("roll4df", "character")
    assert suggested == ["rat", "Thugs", "Warden", "Fox", "Owl"]
    await gm("character set", name="Rat", skills="Fight +1")
    shown = await gm("roll4df", skill="Fight", target="Fox")
    assert shown.title == "Rat attacks Fox" and shown.menu and "Out of turn" not in shown.text


async def test_the_longest_names_leave_room_for_who_is_awaited(gm, cast):
    await gm("conflict start")
    names = "; ".join(f"{number}{'*' * 98}" for number in range(10, 33))
    shown = await gm("conflict add", character=names, zone="_" * 100)
    assert "…" in shown.text and "Waiting for the GM" in shown.text


async def test_cards_name_the_advantage_the_lone_track_and_the_extreme_price(
    sim, gm, scholar, cast, hit
):
    shown = await scholar("roll4df", skill="Lore", diff="0", aspect="Fog")
    assert "Owl tries to create an advantage: Fog" in shown.text
    assert (
        "replaces an aspect" in (await scholar.fill(await hit(15), "Extreme (8)", text="Ow")).text
    )
    await gm("game set", fate="Accelerated")
    await gm("character set", name="Ogre", skills="Forceful +0")
    sim.dice.next("0000", "0000")
    shown = await scholar("roll4df", skill="Shoot", target="Ogre")
    await gm.press(shown, "Defend with Forceful (+0)")
    assert "Ogre marks stress box 2." in (await gm.press(shown, "Stress: box 2")).text


async def test_points_that_are_due_show_in_status_and_changes_say_what_they_count(
    gm, rogue, scholar, fight, hit
):
    await gm.fill(await hit(1), "Invoke", aspect="Too curious")
    assert "3 fate points (+1 due)" in (await gm("status")).text
    await gm("points give", player=scholar)
    await gm("aspect add", name="Fire")
    await scholar.press(await gm("points compel", player=scholar, text="Curious"), "Accept")
    recap = (await rogue("recap")).text
    for said in ("3 → 4 fate points", "An aspect in play: Fire", "accepts a compel: Curious."):
        assert said in recap


async def test_a_skill_may_be_typed_beside_its_rating(sim, gm, rogue, cast):
    for typed in ("Great (+4) Fight", "Fight +4 Great"):
        await rogue("roll4df", skill=typed)
        assert "Character: Fox. Skill: Fight, Great (+4). 4dF" in sim.lines()[-1]
    assert "at +4, not +3" in (await rogue("roll4df", skill="Good (+3) Fight")).refusal
    assert (await gm("request", skill="3 good")).title == "Everyone, roll Good (+3)"


async def test_a_roll_that_could_be_read_wrongly_asks_first(sim, gm, rogue, cast):
    for typed in ("Great Fight", "Fight+2+1", "Fight (+4) +1"):
        assert "Did you mean Fight?" in (await rogue("roll4df", skill=typed)).refusal
    assert "a number such as +3" in (await rogue("roll4df", skill="3+1")).refusal
    await rogue("character set", name="Kit")
    await gm("conflict start")
    assert (await rogue("roll4df", skill="2", target="Warden")).buttons == ["Fox", "Kit", "Cancel"]
    assert sim.dice.rolled == 0


@pytest.mark.parametrize(
    ("attack", "skills", "offered"),
    [
        ("", {"Will": 1}, ["Will", "Athletics"]),
        ("Shoot", {"Sailing": 3, "Lore": 1}, ["Sailing", "Athletics"]),
        ("Fight", {"Fight": 1}, ["Fight"]),
        ("Forceful", {"Quick": 1}, ["Quick"]),
    ],
)
def test_a_guess_at_the_defence_comes_with_dodging(attack, skills, offered):
    assert [name for name, _ in defences.likely(attack, skills)] == offered
