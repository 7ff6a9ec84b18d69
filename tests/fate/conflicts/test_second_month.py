"""What a group needs once it has played a while: advancing, renaming, absences and teamwork."""

import pytest

from tests.support.archives import export

BLANK = "0000"


async def test_a_fourth_stunt_is_said_to_cost_refresh(rogue):
    assert "costs" not in (await rogue("character set", name="Fox", stunts="A; B; C")).text
    assert (
        "refresh would be 2" in (await rogue("character set", name="Fox", stunts="A; B; C; D")).text
    )


async def test_a_renamed_character_keeps_their_history_and_points(sim, gm, rogue, scholar, cast):
    made = await rogue("character set", name="Kit", skills="Lore +1")
    spent = await rogue("points spend", character="Kit")
    renamed = await rogue("character set", name="Kit", rename="Vixen")
    assert renamed.title == "Kit is now called Vixen"
    await scholar("character set", name="Kit")
    page = await gm("history", character="Vixen")
    assert page.numbers == [renamed.number, spent.number, made.number]
    assert "2 → 1" in (await rogue("points spend", character="Vixen")).title
    assert "already someone" in (await rogue("character set", name="Vixen", rename="owl")).refusal


async def test_a_rename_can_be_voided_and_follows_into_the_conflict(gm, rogue, cast, sheet):
    renamed = await rogue("character set", name="Fox", rename="Vixen")
    await gm("entry void", number=renamed.number, reason="Oops")
    assert "Quick blade" in await sheet("Fox")
    await gm("conflict start")
    await gm("conflict next", character="Fox")
    await rogue("character set", name="Fox", rename="Vixen")
    status = await gm("status")
    assert status.title == "Exchange 1: Vixen is up" and "Fox" not in status.text


async def test_hiding_a_renamed_sheet_hides_it_under_its_old_name(gm, rogue):
    await gm("character set", name="Spy", aspects="Zebra heart")
    await gm("character stress", name="Spy", shifts=1)
    await gm("character set", name="Spy", rename="Shade")
    await gm("character set", name="Shade", hidden=True)
    assert b"Zebra" not in await export(rogue) and "Zebra" not in (await rogue("history")).text


async def test_a_sheet_moves_to_the_games_edition(gm, rogue, cast):
    await gm("game set", fate="Condensed")
    shown = await rogue("character set", name="Fox", convert=True)
    assert "Condensed" in shown.text and "4 physical one-point boxes" in shown.text


async def test_an_away_player_is_passed_by_until_they_act(sim, gm, rogue, scholar, fight):
    await gm("conflict next", character="Owl")
    assert "Only a GM" in (await rogue("away", player=scholar)).refusal
    assert (await scholar("away", player=scholar)).title == "Scholar is away"
    assert list((await gm("conflict next")).menu) == ["Fox", "Thugs", "Warden"]
    assert "Owl (Scholar) · away" in (await gm("status")).text
    asked = await gm("request", skill="Notice")
    assert "Waiting for Rogue to" in asked.text and "not asked: Scholar" in asked.text
    await scholar("oracle")
    assert "Owl" in (await gm("conflict next")).menu


async def test_help_adds_one_for_an_ally_with_the_skill_and_takes_their_turn(
    sim, gm, rogue, scholar, fight
):
    assert "Help +1" not in (await rogue("roll4df", skill="Burglary", diff="0")).buttons
    shown = await rogue("roll4df", skill="Athletics", diff="4", dice=BLANK)
    assert "is for Scholar" in (await rogue.press(shown, "Help +1")).refusal
    await scholar.press(shown, "Help +1")
    assert shown.title == "Tie" and "help from Owl +1" in shown.text
    assert "Help +1" not in shown.buttons and "Owl (Scholar) · acted" in (await gm("status")).text
    await gm("entry void", number=len(sim.lines()), reason="Too far off")
    assert shown.title == "Failure (-1 shift)"


@pytest.mark.parametrize(
    ("edition", "helpers"), [("Core", 3), ("Condensed", 1), ("Accelerated", 2)]
)
async def test_each_edition_has_its_own_most_helpers(gm, rogue, scholar, edition, helpers):
    await gm("game set", fate=edition, coop=True)
    await rogue("character set", name="Fox", skills="Lore +1")
    for name in "ABC":
        await scholar("character set", name=name, skills="Lore +1")
    shown = await rogue("roll4df", skill="Lore", diff="9", dice=BLANK)
    while "Help +1" in shown.buttons:
        form = await scholar.press(shown, "Help +1")
        if form.result.modal:
            await scholar.submit(form, ally=form.fields["ally"]["options"][0]["value"])
    assert shown.title == f"Failure ({helpers - 8} shifts)"


async def test_the_party_can_be_one_side_of_a_contest(gm, rogue, scholar, cast):
    await gm("conflict start", kind="Contest, with the party as one side")
    await gm("conflict add", character="Warden")
    shown = await rogue("roll4df", skill="Athletics", dice=BLANK)
    assert "Help +1" in (await scholar("roll4df", skill="Athletics")).refusal
    await scholar.press(shown, "Help +1")
    assert "The party 2, Warden 0" in (await gm("roll4df", skill="Athletics", dice=BLANK)).text
    await scholar("roll4df", skill="2", dice=BLANK)
    assert "The party wins" in (await gm("roll4df", skill="Athletics", dice=BLANK)).text


async def test_one_of_the_party_neither_joins_apart_nor_concedes(gm, rogue, cast):
    await gm("conflict start", kind="Contest, with the party as one side")
    assert "one of the party" in (await rogue("conflict add", character="Fox")).refusal
    assert "one of the party" in (await rogue("points concede")).refusal


async def test_a_return_does_not_reopen_an_exchange(gm, rogue, scholar, cast):
    await gm("conflict start", kind="Contest")
    await gm("conflict add", character="Warden")
    await gm("away", player=scholar)
    await rogue("roll4df", skill="4", dice=BLANK)
    await gm("roll4df", skill="0", dice=BLANK)
    await scholar("oracle")
    assert "2 of 3 victories" in (await gm("status")).text


async def test_old_buttons_follow_a_rename(rogue, scholar, cast, sheet):
    shown = await rogue.submit(await rogue("character edit"), sheet="Skills: Notice +3")
    await rogue("character set", name="Fox", rename="Vixen")
    asked = await scholar("character set", name="Fox", skills="Lore +1")
    await scholar.press(asked, "Make a new character")
    await rogue.press(shown, "Undo")
    assert "Fight" in await sheet("Vixen") and "Fight" not in await sheet("Fox")
