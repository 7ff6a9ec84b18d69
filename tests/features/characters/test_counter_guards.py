"""Who may see and change a counter, and where its limits lie."""

import re

import pytest

from bot import limits


@pytest.fixture
async def prince(gm):
    """The private card of a counter on the GM's hidden sheet."""
    await gm("character set", name="Prince", hidden=True)
    return await gm("counter", name="Zebra", value="3", character="Prince")


async def test_a_hidden_sheets_counter_is_not_suggested_or_found_by_name(gm, rogue, prince):
    assert await gm.suggestions("counter", "name") == ["Zebra"]
    assert await rogue.suggestions("counter", "name") == []
    assert "Prince" not in (await rogue("counter", name="Zebra")).refusal
    assert "Zebra" not in (await rogue("counter", name="Zebro")).refusal


@pytest.mark.parametrize("options", [{}, {"value": "1"}, {"value": "none"}])
async def test_a_hidden_sheet_refuses_alike_whether_it_has_the_counter(gm, rogue, prince, options):
    await gm("game set", coop=True)
    for name in ("Zebra", "Yak"):
        refused = await rogue("counter", name=name, character="Prince", **options)
        assert "Prince is the GMs'" in refused.refusal
    assert (await gm("counter", name="Zebra", character="Prince")).title == "Prince's Zebra 3"


async def test_a_hidden_sheets_counter_is_shown_and_changed_in_private(gm, rogue, prince):
    shown = await gm("counter", name="Zebra", character="Prince")
    changed = await gm("counter", name="Zebra", value="+1", character="Prince")
    assert prince.private and shown.private and changed.private
    assert "Zebra 4" in (await gm("entry show", number=changed.number)).text
    assert "no entry" in (await rogue("entry show", number=changed.number)).refusal
    assert "Zebra" not in (await rogue("history")).text


async def test_an_old_button_tells_nothing_once_the_sheet_is_hidden(gm, rogue, scholar):
    await gm("game set", coop=True)
    await rogue("character set", name="Fox")
    shown = await rogue("counter", name="Doom", value="1", character="Fox")
    assert not shown.private
    await gm("character set", name="Fox", hidden=True)
    assert "hidden from you" in (await scholar.press(shown, "+1")).refusal
    own = await rogue.press(shown, "+1")
    assert own.private and (own.title, shown.title) == ("Fox's Doom 2", "Fox's Doom 1")


@pytest.mark.parametrize("whose", [{}, {"character": "Fox"}])
async def test_the_last_counter_fits_and_the_next_does_not(gm, whose):
    await gm("character set", name="Fox")
    # Names that are nearly alike would be asked about.
    names = [chr(ord("A") + n) * 3 for n in range(limits.COUNTERS)]
    for name in names:
        assert (await gm("counter", name=name, value="1", **whose)).title.endswith(f"{name} 1")
    refused = await gm("counter", name="Extra", value="1", **whose)
    assert f"up to {limits.COUNTERS} counters" in refused.refusal
    assert (await gm("counter", name=names[0], value="+1", **whose)).title.endswith(" 2")
    await gm("counter", name=names[0], value="none", **whose)
    assert (await gm("counter", name="Extra", value="1", **whose)).title.endswith("Extra 1")


async def test_a_max_runs_from_one_to_the_limit(gm):
    for most in (0, limits.COUNTER + 1):
        assert "max is 1 to" in (await gm("counter", name="Alarm", max=most)).refusal
    for most in (1, limits.COUNTER):
        assert (await gm("counter", name="Alarm", max=most)).title == f"Alarm 0/{most}"


async def test_a_counter_that_all_have_seen_cannot_be_made_secret(gm):
    await gm("character set", name="Fox")
    await gm("counter", name="Alarm", value="1")
    for options in ({"name": "Alarm"}, {"name": "Doom", "character": "Fox"}):
        refused = await gm("counter", value="2", secret=True, **options)
        assert re.search("Only a new counter|follow their sheet", refused.refusal)


async def test_a_bare_name_means_the_games_counter_and_then_ones_own(gm, rogue, scholar):
    for player, name, value in ((rogue, "Fox", "1"), (scholar, "Owl", "2")):
        await player("character set", name=name)
        await player("counter", name="Doom", value=value, character=name)
    assert (await rogue("counter", name="Doom")).title == "Fox's Doom 1"
    assert (await scholar("counter", name="Doom")).title == "Owl's Doom 2"
    assert "Say whose Doom with character: Fox, Owl" in (await gm("counter", name="Doom")).refusal
    await gm("counter", name="Luck", value="5")
    await rogue("counter", name="Luck", value="1", character="Fox")
    assert (await rogue("counter", name="Luck")).title == "Luck 5"


async def test_only_a_new_counter_typed_in_a_private_thread_is_asked_about(sim, gm, rogue):
    await rogue("character set", name="Fox")
    aside = rogue.at(sim.thread(rogue, gm, private=True))
    asked = await aside("counter", name="Doom", value="1", character="Fox")
    assert "The whole game can read" in asked.text
    assert await gm.suggestions("counter", "name") == []
    await aside.press(asked, "Save it for everyone")
    assert (await aside("counter", name="Doom", value="+1")).title == "Fox's Doom 2"


async def test_a_new_counter_counts_up_from_nothing(gm):
    assert (await gm("counter", name="Alarm", value="+1", max=4)).title == "Alarm 1/4"
