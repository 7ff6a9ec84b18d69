"""/counter."""

from tests.support.archives import export


async def test_a_clock_fills_by_buttons_that_outlive_a_restart(sim, gm, rogue):
    shown = await gm("counter", name="Alarm", value="3", max=4)
    assert "Alarm 3/4" in (await rogue("status")).text
    await sim.restart(days=40)
    assert "Only a GM" in (await rogue.press(shown, "+1")).refusal
    await gm.press(shown, "+1")
    assert shown.title == (await rogue("counter", name="alarm")).title == "Alarm 4/4: full"
    assert "Nothing was changed" in (await gm.press(shown, "+1")).refusal
    assert "stops at 0" in (await gm("counter", name="Alarm", value="-9")).text
    await gm("entry void", number=len(sim.lines()), reason="Oops")
    assert "Alarm 4/4" in (await rogue("status")).text
    await gm("counter", name="Alarm", value="none")
    assert "gone" in (await gm.press(shown, "−1")).refusal


async def test_a_slip_makes_no_new_counter(gm):
    await gm("counter", name="Alarm", value="0")
    assert "Did you mean Alarm" in (await gm("counter", name="Alram", value="+1")).refusal
    assert "A value is" in (await gm("counter", name="Alarm", value="lots")).refusal


async def test_a_characters_counter_is_their_players_and_follows_a_rename(gm, rogue, scholar):
    await rogue("character set", name="Fox")
    shown = await rogue("counter", name="Doom", value="1", character="Fox")
    assert "Only a GM" in (await scholar.press(shown, "+1")).refusal
    await rogue("character set", name="Fox", rename="Vixen")
    await rogue.press(shown, "+1")
    assert (
        shown.title == "Vixen's Doom 2"
        and "Doom 2" in (await gm("character show", name="Vixen")).text
    )


async def test_a_secret_counter_stays_secret_as_it_changes(gm, rogue):
    assert (await gm("counter", name="Zebra", value="1", secret=True)).private
    assert (await gm("counter", name="Zebra", value="+1")).private
    assert (await gm("counter", name="Zebra")).private
    seen = (await gm("status")).text + (await gm("history")).text + (await export(rogue)).decode()
    assert "Zebra" not in seen and await rogue.suggestions("counter", "name") == []


async def test_a_pasted_third_track_becomes_a_counter(rogue):
    block = "Fox\nSkills: Fight +1\nCorruption stress: [1][1][1][1][1]"
    assert "Corruption 0/5" in (await rogue.submit(await rogue("character edit"), sheet=block)).text


async def test_each_private_thread_has_its_own_counter_of_a_name(sim, gm):
    first, second = (gm.at(sim.thread(gm, private=True)) for _ in range(2))
    await first("counter", name="Suspicion", value="1")
    await second("counter", name="Suspicion", value="5")
    assert (await first("counter", name="Suspicion")).title == "Suspicion 1"
    assert (await second("counter", name="Suspicion")).title == "Suspicion 5"
