"""Nobody waits on a player who is away, or on a character who has gone."""

from tests.support.archives import forget


async def test_an_open_party_request_goes_on_without_an_away_player(sim, gm, rogue, scholar, cast):
    asked = await gm("request", skill="Good")
    await scholar("away")
    assert "Waiting for Rogue to roll" in asked.text
    assert "Away: Scholar" in (await gm("status")).text
    await rogue.press(asked, "Roll")
    assert "Nothing is waiting" in (await gm("pending")).text
    await scholar.press(asked, "Roll")
    assert asked.title == "Everyone has rolled Good (+3)"
    assert "Away" not in (await gm("status")).text


async def test_a_v20_party_request_does_too_and_a_void_brings_the_wait_back(gm, scholar, cast):
    await gm("game set", system="V20")
    asked = await gm("request", skill="3")
    away = await gm("away", player=scholar)
    assert "Waiting for Rogue to roll" in asked.text
    await gm("entry void", number=away.number, reason="Wrong player")
    assert "Waiting for Rogue and Scholar to roll" in asked.text


async def test_an_away_player_is_not_nudged(sim, gm, scholar, cast):
    await gm("request", player=scholar, skill="Good")
    await scholar("away")
    pinged = len(sim.pings())
    assert "who is away" in (await gm.press(await gm("status"), "Nudge")).text
    assert len(sim.pings()) == pinged


async def test_nothing_waits_on_a_removed_character(gm, rogue, scholar, cast):
    await rogue("roll4df", skill="Fight", target="Owl")
    await scholar("roll4df", skill="Lore", diff="8", dice="0000")
    await gm("points compel", player=scholar, character="Owl", text="Curious")
    await gm("request", skill="Lore", player=scholar)
    party = await gm("request", skill="Good")
    await gm("character remove", name="Owl")
    assert (await gm("pending")).numbers == [party.number]
    assert "Waiting for Rogue to roll" in party.text


async def test_when_whoever_is_up_goes_away_the_others_are_asked_to_pick(sim, gm, scholar, fight):
    await gm("conflict next", character="Owl")
    pinged = len(sim.pings())
    assert "Nobody is up now" in (await scholar("away")).text
    assert sorted(sim.pings()[pinged:]) == [gm.id, sim.rogue.id]
    assert (await sim.rogue("conflict next", character="Fox")).title.endswith("over to Fox")


async def test_when_they_concede_the_only_one_left_is_told(sim, gm, rogue, scholar, cast):
    await gm("conflict start")
    await gm("conflict next", character="Owl")
    assert "The turn passes to Fox." in (await scholar("points concede")).text
    assert sim.pings()[-1] == rogue.id and (await gm("status")).title.endswith("Fox is up")


async def test_the_newest_conflict_card_follows_the_turn(gm, fight):
    newest = await gm("conflict next", character="Warden")
    await gm.pick(await gm("roll4df", skill="Fight", target="Fox"), "Thugs")
    assert newest.title == "Exchange 1: over to Thugs"


async def test_a_consequence_is_not_invoked_on_the_hit_that_causes_it(sim, rogue, scholar, cast):
    hit = await rogue("roll4df", skill="3", target="Owl", dice="0000")
    await scholar.fill(hit, "Defend another way", text="0", dice="0000")
    await scholar.fill(hit, "Mild (2)", text="Grazed")
    form = await rogue.press(hit, "Invoke")
    assert "Grazed" not in form.options("aspect")
    assert "comes from this hit" in (await rogue.submit(form, text="grazed")).refusal
    later = await rogue("roll4df", skill="0", diff="1", dice="0000")
    await rogue.fill(later, "Invoke", aspect="Grazed")
    assert "Free invoke" in sim.lines()[-1]


async def test_a_forgotten_player_is_skipped(gm, scholar, cast):
    await forget(scholar)
    assert "Waiting for Rogue to roll" in (await gm("request", skill="Good")).text
    assert list((await gm("conflict start")).menu) == ["Fox"]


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


async def test_a_return_does_not_reopen_an_exchange(gm, rogue, scholar, cast):
    await gm("conflict start", kind="Contest")
    await gm("conflict add", character="Warden")
    await gm("away", player=scholar)
    await rogue("roll4df", skill="4", dice="0000")
    await gm("roll4df", skill="0", dice="0000")
    await scholar("oracle")
    assert "2 of 3 victories" in (await gm("status")).text
