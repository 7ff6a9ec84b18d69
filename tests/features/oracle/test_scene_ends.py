"""The card that ends a scene."""

import pytest

from tests.support.archives import export


@pytest.fixture
async def ended(gm, rogue):
    await gm("scene start", title="The hall")
    await gm("list add", kind="Threads", name="Get out")
    await gm("aspect add", name="Smoke-filled hall")
    await gm("aspect add", name="Winter")
    await gm("roll4df", skill="4", diff="0", dice="0000", aspect="zebra", secret=True)
    await rogue("character set", name="Fox")
    await rogue("character consequence", text="Singed")
    return await gm("scene end", control="Mixed")


async def test_it_clears_what_is_over_in_one_pick(sim, gm, rogue, ended):
    assert list(ended.menu) == ["Singed", "Winter", "Smoke-filled hall"]
    assert "Only a GM" in (await rogue.pick(ended, "Winter")).refusal
    await sim.restart(days=2)
    await gm.pick(ended, "Smoke-filled hall", "Singed")
    status = (await gm("status")).text
    assert list(ended.menu) == ["Winter"] and "Smoke" not in status and "Singed" not in status
    await gm("entry void", number=len(sim.lines()), reason="Too soon")
    assert list(ended.menu) == ["Winter", "Smoke-filled hall"]


async def test_it_updates_the_lists_in_one_form(sim, gm, ended):
    typed = {"text_threads": "Who lit it", "text_characters": "Mira; Tam", "text": "They did"}
    refused = await gm.fill(ended, "Update lists", **typed)
    assert "You wrote: Who lit it / Mira; Tam / They did" in refused.refusal
    form = await gm.press(ended, "Update lists")
    await gm.submit(form, resolved=form.fields["resolved"]["options"][0]["value"], **typed)
    assert "Added to Characters: Mira; Tam." in ended.text
    told = ["Resolved: Get out. They did.", "New thread: Who lit it.", "New characters: Mira; Tam."]
    for page in ((await export(gm, "Markdown")).decode(), (await gm("recap", scene="1")).text):
        assert sorted(told, key=page.index) == told


async def test_it_starts_the_next_scene_once(sim, gm, ended):
    form = await gm.press(ended, "Next scene")
    sim.dice.next(10)
    assert (
        (await gm.fill(ended, "Next scene", text="The street"))
        .followups[0]
        .embeds[0]
        .title.endswith("street")
    )
    assert ended.buttons == ["Update lists"]
    assert "You wrote: Again" in (await gm.submit(form, text="Again")).refusal
    await gm("aspect add", name="Rain")
    assert "Rain" not in (await gm("entry show", number=ended.number)).menu
    await gm("scene end", control="Mixed")
    assert not (await gm("entry show", number=ended.number)).menu


async def test_the_card_keeps_what_update_lists_did_until_that_is_void(sim, gm):
    await gm("scene start", title="The vault")
    ended = await gm("scene end", control="Mixed")
    await gm.fill(ended, "Update lists", text_threads="Go home", text_characters="Mira")
    await gm.fill(ended, "Next scene", text="The road")
    assert "Added Go home to Threads. Added Mira to Characters." in ended.text
    await gm("entry void", number=ended.number + 1, reason="Not yet")
    assert ended.title == "Scene 1 ends" and "Go home" not in ended.text and "Mira" in ended.text


async def test_close_the_thread_asks_how_it_ended(sim, gm):
    await gm("list add", kind="Threads", name="The debt")
    sim.dice.next(54, 1)
    await gm.fill(await gm("event"), "Close the thread", text="Paid in full")
    assert sim.lines()[-1] == "List: Resolved: The debt. Paid in full."


async def test_a_resolved_character_stays_in_the_journals_cast(gm):
    await gm("list add", kind="Characters", name="Mira")
    await gm.fill(await gm.pick(await gm("list show"), "Mira"), "Resolve", text="She sailed away")
    assert "- **Mira**: She sailed away" in (await export(gm, "Markdown")).decode()
