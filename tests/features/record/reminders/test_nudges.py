"""The Nudge button."""

from tests.support.sim import DAY


async def nudge(sim, player, shown=None):
    """What a press shows, and whom it pings."""
    shown, before = shown or await player("status"), len(sim.pings())
    return await player.press(shown, "Nudge"), sorted(sim.pings()[before:])


async def test_it_pings_each_once_a_day_with_a_link(sim, gm, rogue, scholar):
    asked = await gm("request", skill="Notice", player=rogue)
    shown = await gm("status")
    sent, pinged = await nudge(sim, gm, shown)
    assert pinged == [rogue.id] and not sent.private
    assert f"/{sim.channel.id}/{asked.message.id}>" in sent.text and "to roll" in sent.text
    assert "Roll" in (await rogue.press(sent, "Open #1")).buttons

    await gm("request", skill="Lore", player=scholar)
    await sim.restart()
    assert (await nudge(sim, gm, shown))[1] == [scholar.id]
    await sim.wait(DAY - 60)
    refused, pinged = await nudge(sim, gm, shown)
    assert not pinged and "has had today's nudge" in refused.refusal
    await sim.wait(60)
    assert (await nudge(sim, gm, shown))[1] == [rogue.id, scholar.id]


async def test_two_presses_at_once_ping_once(sim, gm, rogue, scholar):
    await gm("request", skill="Notice", player=rogue)
    shown, before = await gm("status"), len(sim.pings())
    async with sim.at_once():
        await gm.press(shown, "Nudge")
        await scholar.press(shown, "Nudge")
    assert sim.pings()[before:] == [rogue.id]


async def test_it_says_privately_why_there_is_nobody(sim, gm, rogue):
    assert "Nothing here is waiting" in (await nudge(sim, rogue))[0].refusal
    await gm("request", skill="Notice", player=rogue)
    assert "waiting for you" in (await nudge(sim, rogue))[0].refusal
    await gm("conflict start")
    assert (await nudge(sim, rogue))[1] == [gm.id]


async def test_it_gives_no_secret_away(sim, gm, rogue, scholar):
    thread = sim.thread(gm, rogue, private=True)
    await gm.at(thread)("request", skill="Notice", player=rogue)
    await scholar("roll4df", skill="1", diff="0", action="Create an advantage", secret=True)
    assert len(sim.sql("SELECT * FROM waiting")) == 2
    refused, pinged = await nudge(sim, gm)
    assert not pinged and refused.refusal.endswith("Nothing here is waiting.")

    # A ping would bring Scholar into the thread.
    await gm("request", skill="Lore", player=scholar)
    sent, pinged = await nudge(sim, gm.at(thread))
    assert pinged == [rogue.id] and "Scholar" not in sent.text
    assert "would add someone" in (await nudge(sim, gm.at(thread)))[0].refusal
    assert (await nudge(sim, gm))[1] == [scholar.id]


async def test_one_that_discord_refuses_is_not_used_up(sim, gm, rogue, caplog):
    await gm("request", skill="Notice", player=rogue)
    shown = await gm("status")
    sim.refuse("POST", "/interactions/*")
    await gm.press(shown, "Nudge")
    caplog.clear()
    assert (await nudge(sim, gm, shown))[1] == [rogue.id]
