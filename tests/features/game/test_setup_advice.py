"""Where Discord keeps the bot from its work, somebody is told."""


async def test_a_gm_is_told_once_to_add_the_bot_to_a_private_thread(sim, gm, rogue):
    thread = sim.thread(gm, rogue, private=True)
    sim.keep_bot_out_of_threads()
    assert not (await rogue.at(thread)("oracle")).followups
    (advice,) = (await gm.at(thread)("oracle")).followups
    assert advice.ephemeral and "@mention me" in advice.content
    await sim.restart()
    sim.keep_bot_out_of_threads()
    assert not (await gm.at(thread)("oracle")).followups


async def test_a_nudge_reaches_a_private_thread_that_the_bot_cannot_see_into(
    sim, gm, rogue, scholar
):
    inside = gm.at(sim.thread(gm, rogue, private=True))
    await gm("request", player=scholar, skill="2")
    await inside("request", player=rogue, skill="2")
    sim.env.inject_error("GET", "/channels/*/thread-members/*", status=403, code=50001, times=9)
    before = len(sim.pings())
    await inside.press(await inside("status"), "Nudge")
    assert sim.pings()[before:] == [rogue.id]


async def test_a_server_with_the_commands_but_no_bot_is_offered_the_invite_link(sim, gm):
    def elsewhere(payload):
        payload["guild_id"] = payload["channel"]["guild_id"] = "4242"
        payload["authorizing_integration_owners"] = {"0": "4242"}

    with sim.tampering(elsewhere):
        refused, told, later = await gm("chaos up"), await gm("oracle"), await gm("oracle")
    for shown in (refused, told):
        assert shown.followups[0].ephemeral and sim.bot.invite_link in shown.followups[0].content
    assert not later.followups
