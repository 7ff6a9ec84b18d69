"""The GM is told once that something waits."""

import pytest


@pytest.fixture(autouse=True)
async def gm_has_played(gm):
    await gm("chaos up")


async def canon_check(player, **options):
    return await player("fate", question="Is it?", d100=1, **options)


async def test_once_until_they_act(sim, gm, rogue):
    await canon_check(rogue)
    await sim.restart()
    check = await rogue("roll4df", skill="0", diff="9")
    await rogue.press(check, "Succeed at a serious cost")
    assert sim.pings() == [gm.id]
    await canon_check(gm)
    assert sim.pings() == [gm.id]
    await rogue.press(await rogue("roll4df", skill="0", diff="9"), "Succeed at a serious cost")
    assert sim.pings() == [gm.id] * 2


async def test_the_named_gms_or_else_whoever_last_ran_the_game(sim, gm, rogue, scholar):
    admin = sim.join("Admin", roles=[sim.role("Mods", manage_channels=True)])
    await admin("roll", dice="d6")
    await canon_check(rogue)
    await admin("chaos up")
    await canon_check(rogue)
    await gm("gm add", who=scholar)
    await canon_check(rogue)
    assert sim.pings() == [gm.id, admin.id, *sorted([gm.id, scholar.id])]


async def test_not_for_a_secret_nor_in_co_op(sim, gm, rogue):
    await canon_check(rogue, secret=True)
    await gm("game set", coop=True)
    await canon_check(rogue)
    assert not sim.pings()


async def test_never_into_a_private_thread(sim, gm, rogue):
    await canon_check(rogue.at(sim.thread(rogue, private=True)))
    assert not sim.pings()
    await canon_check(rogue.at(sim.thread(rogue, gm, private=True)))
    assert sim.pings() == [gm.id]


async def test_nudges_and_reminders_reach_them(sim, gm, rogue):
    await gm("game set", remind=1)
    await canon_check(rogue)
    await rogue.press(await rogue("status"), "Nudge")
    await sim.wait(3700)
    assert sim.pings() == [gm.id] * 3


async def test_an_npcs_defences_are_one_ping_too(sim, gm, rogue):
    await gm("character set", name="Warden", skills="Fight 2")
    for _ in range(2):
        await rogue("roll4df", skill="4", target="Warden", dice="++++")
    await canon_check(rogue)
    assert sim.pings() == [gm.id]


async def test_public_pings_say_nothing_of_what_happens_in_private(sim, gm, rogue):
    await canon_check(rogue.at(sim.thread(rogue, gm, private=True)))
    await canon_check(rogue)
    assert sim.pings() == [gm.id] * 2
    await gm("note", text="A plot", secret=True)
    await canon_check(rogue)
    assert sim.pings() == [gm.id] * 2


async def test_a_removed_gm_is_not_pinged(sim, gm, rogue, scholar):
    keeper = sim.join("Keeper", roles=[keepers := sim.role("Keepers")])
    admin = sim.join("Admin", roles=[sim.role("Mods", manage_channels=True)])
    for who in (keepers, scholar):
        await admin("gm add", who=who)
    await keeper("chaos up")
    await scholar("chaos up")
    await admin("gm remove", who=scholar)
    await canon_check(rogue)
    assert sim.pings() == [keeper.id]
