"""The /status card that keeps itself true."""

import pytest


@pytest.fixture
async def pinned(cast, gm):
    shown = await gm("status")
    await gm.press(shown, "Pin")
    return shown


def edits(sim, shown):
    sent = sim.env.http_requests
    return sum(r.method == "PATCH" and r.path.endswith(f"/{shown.message.id}") for r in sent)


def is_pinned(sim, shown):
    return sim.env.backend.get_message(shown.message.channel_id, shown.message.id).pinned


async def test_a_burst_makes_one_edit(sim, gm, pinned):
    assert is_pinned(sim, pinned) and pinned.buttons == ["Nudge", "Unpin"]
    for _ in range(3):
        await gm("chaos up")
    await sim.wait(11)
    assert "Chaos 8" in pinned.text and edits(sim, pinned) == 1


async def test_a_secret_makes_no_edit(sim, gm, rogue, pinned):
    await rogue("roll4df", skill="0", diff="9", secret=True)
    await gm("counter", name="Doom", value="3", secret=True)
    await gm.at(sim.thread(gm, private=True))("fate", question="Traitor?", d100=1)
    await sim.wait(11)
    assert not edits(sim, pinned)


async def test_it_goes_on_after_a_restart_and_a_refusal(sim, gm, pinned):
    await gm("chaos up")
    await sim.restart()
    await sim.wait(11)
    assert "Chaos 6" in pinned.text
    sim.refuse("PATCH", f"*/{pinned.message.id}", status=429, code=30046)
    assert (await gm("chaos up")).title == "Chaos rises to 7"
    await sim.wait(11)
    assert "Chaos 6" in pinned.text
    await sim.wait(601)
    assert "Chaos 7" in pinned.text


async def test_deleting_or_unpinning_ends_it(sim, gm, rogue, pinned):
    newer = await gm("status")
    await gm.press(newer, "Pin")
    assert not is_pinned(sim, pinned) and not pinned.buttons
    assert "Only a GM" in (await rogue.press(newer, "Unpin")).refusal
    await gm.press(newer, "Unpin")
    assert not is_pinned(sim, newer) and not sim.sql("SELECT * FROM pinned_cards")
    await gm.press(newer, "Pin")
    sim.env.backend.delete_message(sim.channel.id, newer.message.id)
    await gm("chaos up")
    await sim.wait(11)
    assert not sim.sql("SELECT * FROM pinned_cards")


async def test_who_may_pin_and_where(sim, gm, rogue):
    assert "Only a GM" in (await rogue.press(await rogue("status"), "Pin")).refusal
    inside = gm.at(sim.thread(gm, private=True))
    assert "private thread" in (await inside.press(await inside("status"), "Pin")).refusal


async def test_without_the_permission_it_still_follows(sim, gm):
    shown = await gm("status")
    sim.refuse("PUT", "*/pins/*")
    assert "Pin Messages" in (await gm.press(shown, "Pin")).refusal
    await gm("chaos up")
    await sim.wait(11)
    assert "Chaos 6" in shown.text


async def test_an_unlinked_channel_learns_no_more(sim, cast, gm):
    side = gm.at(sim.new_channel())
    await side.press(await side("game link", channel=sim.channel), "Link this channel")
    shown = await side("status")
    await side.press(shown, "Pin")
    await side("game unlink")
    await gm("chaos up")
    await sim.wait(11)
    assert shown.text == "This status is out of date." and not sim.sql("SELECT * FROM pinned_cards")


async def test_forgetting_and_erasing_reach_it(sim, gm, rogue, pinned):
    await sim.wait(11)
    asked = await rogue.press(await rogue("help", topic="Privacy"), "Forget me")
    await rogue.press(asked, "Forget me for good")
    await sim.wait(11)
    assert "Fox (Former player)" in pinned.text
    asked = await gm("game erase")
    await gm.press(asked, asked.buttons[-1])
    await sim.wait(11)
    assert "Fox" not in pinned.text and not is_pinned(sim, pinned)
