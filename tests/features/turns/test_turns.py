from tests.support import walkthrough


async def test_the_walkthrough(sim, gm, rogue, scholar):
    cards = {name: shown async for name, _, shown in walkthrough.play(sim)}
    assert cards["out"].title == "Fox takes out Warden"
    assert "Conflict: Exchange 3: over to Fox." in sim.lines()
    assert "Stress clears: Owl, Warden. Boosts are gone" in cards["end"].text
    assert (sim.points(rogue), sim.points(scholar), sim.points(gm)) == (2, 3, 2)
    assert "Nothing is waiting" in (await gm("pending")).text


async def test_whoever_acted_picks_and_the_next_is_pinged(sim, gm, rogue, scholar, fight):
    assert list(fight.menu) == ["Fox", "Owl", "Thugs", "Warden"]
    await gm("conflict next", character="fox")
    assert sim.pings() == [rogue.id] and "play Fox" in (await rogue("pending")).text
    assert "Only a GM" in (await scholar("conflict next", character="Owl")).refusal
    rolled = await rogue("roll4df", skill="Notice", diff="-9")
    assert "Only a GM" in (await scholar.pick(rolled, "Owl")).refusal
    await sim.restart(days=1)
    await rogue.pick(rolled, "Owl")
    assert sim.pings()[-1] == scholar.id and rolled.menu == {}
    assert (
        "Still to act: Thugs, Warden" in (await scholar("conflict next", character="Fox")).refusal
    )
    asked = await scholar("conflict next")
    assert list(asked.menu) == ["Thugs", "Warden"]
    await scholar.pick(asked, "Thugs")
    assert (await gm("conflict next")).title == "Exchange 1: over to Warden"
    assert (await gm("conflict next", character="Owl")).title == "Exchange 2: over to Owl"


async def test_out_of_turn_is_noted_and_exchanges_count_without_next(sim, gm, rogue, scholar, cast):
    await gm("conflict start")
    await gm("conflict next", character="Fox")
    assert "Out of turn." in (await scholar("roll4df", skill="Lore", aspect="Fog")).text
    assert "Out of turn." not in (await rogue("roll4df", skill="Fight")).text
    assert "Out of turn." not in (await scholar("roll4df", skill="Lore", aspect="Mist")).text
    assert sim.lines()[-2] == "Conflict: Exchange 2: over to Owl."


async def test_a_secret_roll_takes_no_turn_and_a_private_thread_starts_no_conflict(
    sim, gm, rogue, cast
):
    inside = gm.at(sim.thread(gm, private=True))
    assert "/game split" in (await inside("conflict start", title="zebra")).refusal
    await gm("conflict start")
    await rogue("roll4df", skill="Fight", secret=True)
    assert list((await gm("conflict next")).menu) == ["Fox", "Owl"]


async def test_adding_moving_and_removing(sim, gm, rogue, fight):
    assert "still running" in (await gm("conflict start")).refusal
    assert "Only a GM" in (await rogue("conflict add", character="Rat")).refusal
    assert "Only a GM" in (await rogue("conflict remove", character="Owl")).refusal
    assert "Only a GM" in (await rogue("conflict end")).refusal
    assert "new zone" in (await gm("conflict add", character="Fox")).refusal
    assert "Fox (The roof)" in (await rogue("conflict add", character="Fox", zone="The roof")).text
    assert "If you meant Warden" in (await gm("conflict add", character="Wardn")).text
    await gm("conflict next", character="Fox")
    assert "moved on" in (await gm.pick(fight, "Fox")).refusal
    left = await gm("conflict remove", character="Fox")
    assert "play Fox" not in (await rogue("pending")).text and "Fox" not in left.menu
    await gm("conflict end")
    assert "No conflict is running" in (await gm("conflict next")).refusal
    assert "already moved on" in (await gm.pick(fight, "Owl")).refusal


async def test_a_contest_counts_victories_and_raises_no_costs(sim, gm, rogue, scholar, cast):
    await gm("conflict start", kind="Contest")

    async def roll(player, total, **options):
        return await player("roll4df", skill=str(total), dice="0000", **options)

    failed = await roll(rogue, 0, diff="2")
    assert (
        failed.buttons == ["Invoke", "Help +1", "Change difficulty"]
        and "Nothing is waiting" in (await rogue("pending")).text
    )
    assert "Still to roll: Owl" in (await roll(rogue, 9)).refusal
    assert "Victories: Fox 0, Owl 1." in (await roll(scholar, 1, diff="2")).text
    await rogue.fill(failed, "Invoke", aspect="Quick blade")
    assert "Victories: Fox 1, Owl 0." in failed.text
    await roll(rogue, 2)
    assert "Victories: Fox 1, Owl 0." in (await roll(scholar, 2)).text
    opposed = await roll(rogue, 5, target="Owl")
    await scholar.fill(opposed, "Defend another way", text="2", dice="0000")
    assert "Victories: Fox 3, Owl 0. Fox wins." in opposed.text
    assert "has won" in (await roll(scholar, 9)).refusal
    assert (await gm("conflict end")).title == "The contest is over: Fox wins"


async def test_conceding_counts_the_sheet_pays_once_and_leaves(sim, gm, scholar, cast, hit):
    await scholar("character consequence", text="An old wound")
    await gm("conflict start")
    shown = await hit(4)
    assert "already rolled" in (await scholar("points concede")).refusal
    await scholar.fill(shown, "Moderate (4)", text="Broken wing")
    paid = await scholar("points concede", consequences=3)
    assert paid.title == "Scholar concedes: 3 → 5" and "not 3" in paid.text
    assert "conceded already" in (await scholar("points concede", consequences=3)).refusal
    assert "Owl" not in await gm.suggestions("conflict remove", "character")


async def test_conceding_with_no_conflict_on_record_pays_once_too(sim, gm, rogue, cast):
    await rogue("points concede", consequences=3)
    assert "conceded already" in (await rogue("points concede", consequences=3)).refusal
    assert sim.points(rogue) == 4
    await gm("points refresh")
    assert (await rogue("points concede")).title == "Rogue concedes: 4 → 5"


async def test_a_scene_refills_the_gm_and_its_end_clears_up_and_pays(
    sim, gm, rogue, scholar, cast, hit, sheet
):
    assert "The GM has 2 fate points" in (await gm("scene start", title="One")).text
    await gm("conflict start")
    shown = await hit(-1)
    await gm.fill(shown, "Invoke", aspect="Too curious")
    await scholar.press(shown, "Physical stress: box 1")
    await rogue.fill(
        await rogue("roll4df", skill="Fight", target="Warden"), "Invoke", text="Sworn to the door"
    )
    await rogue("roll4df", skill="9", diff="0", secret=True)
    await gm("aspect add", name="Dazed", boost=True)
    assert (sim.points(gm), sim.points(scholar)) == (1, 3)
    ended = await gm("scene end", control="Mixed")
    for said in ("The conflict is over", "Stress clears: Owl", "gone: Dazed.", "Owl gains 1"):
        assert said in ended.text
    assert (
        "[x]" not in await sheet("Owl") and await rogue.suggestions("aspect remove", "name") == []
    )
    assert (sim.points(gm), sim.points(scholar)) == (1, 4)
    await gm("scene start", title="Two", d10=10)
    assert sim.points(gm) == 3


async def test_a_solo_players_points_survive_a_new_scene(sim):
    solo = sim.dm()
    await solo("character set", name="Fox")
    await solo("scene start", title="One")
    assert sim.points(solo) == 3
