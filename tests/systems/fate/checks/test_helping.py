"""Help +1, and the party as one side of a contest."""

import pytest

BLANK = "0000"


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
