"""A mention adds someone to a private thread, so the table's stories must not ping there."""

import pytest

ATTACK = {"skill": "1", "dice": "0000", "action": "Attack"}


def mentioned_in(sim, channel, player):
    return [each for each in channel.history() if f"<@{player.id}>" in each.content]


@pytest.mark.parametrize("is_member", [False, True])
async def test_an_answer_from_a_private_thread_pings_outsiders_beside_the_card(
    sim, gm, rogue, scholar, is_member
):
    thread = sim.thread(gm, rogue, *([scholar] if is_member else []), private=True)
    await scholar("roll4df", vs=rogue, **ATTACK)
    inside = rogue.at(thread)
    opened = await inside.press(await inside("pending"), "Open #1")
    await inside.fill(opened, "Defend", text="0", dice="0000")
    assert sim.pings() == [rogue.id, scholar.id]
    assert bool(mentioned_in(sim, thread, scholar)) == is_member
    lines = [each for each in mentioned_in(sim, sim.channel, scholar) if not each.embeds]
    assert [("Defence:" in each.content) for each in lines] == ([] if is_member else [True])


async def test_a_turn_passed_in_a_private_thread_adds_nobody_to_it(sim, gm, scholar):
    await scholar("character set", name="Owl")
    await gm("conflict start")
    thread = sim.thread(gm, gm, private=True)
    await gm.at(thread)("conflict next", character="Owl")
    assert sim.pings() == [scholar.id] and not mentioned_in(sim, thread, scholar)


async def test_a_card_shown_in_a_private_thread_gains_no_mention(sim, gm, rogue, scholar):
    await rogue("roll4df", vs=scholar, **ATTACK)
    thread = sim.thread(gm, rogue, private=True)
    inside = rogue.at(thread)
    await inside.fill(await inside("entry show", number=1), "Invoke", text="Nimble")
    assert not mentioned_in(sim, thread, scholar) and mentioned_in(sim, sim.channel, scholar)
