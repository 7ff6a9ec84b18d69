"""/game set remind:, as time passes."""

import asyncio
import re
from unittest.mock import Mock

import aiohttp
import discord
import pytest

from tests.release.released import V0_1
from tests.support.sim import DAY

HOUR = 60 * 60


class Posts:
    """The reminders that the bot has tried to send."""

    def __init__(self, sim):
        self.sim, self.seen = sim, 0

    async def after(self, seconds):
        """Each new one's channel, and whom it pinged."""
        await self.sim.wait(seconds)
        tried = [
            (int(found[1]), each.json)
            for each in self.sim.env.http_requests
            if each.method == "POST"
            and "imported a game" not in str(each.json)
            and (found := re.fullmatch(r"/channels/(\d+)/messages", each.path))
        ]
        new, self.seen = tried[self.seen :], len(tried)
        self.text = "\n".join(body["content"] for _, body in new)
        self.sim.saw(Mock(response=None))
        return sorted((at, sorted(map(int, body["allowed_mentions"]["users"]))) for at, body in new)


@pytest.fixture
async def posts(sim, gm):
    await gm("game set", remind=24)
    return Posts(sim)


def ask(gm, player):
    return gm("request", skill="Good", player=player)


async def test_it_is_off_until_asked_for(sim, gm, rogue):
    posts = Posts(sim)
    await ask(gm, rogue)
    assert not await posts.after(9 * DAY) and not sim.sql("SELECT * FROM timers")
    await gm("game set", remind=48)
    await gm("game set", remind=2)
    assert await posts.after(2 * HOUR) == [(sim.channel.id, [rogue.id])]
    await gm("game set", remind=0)
    assert not await posts.after(9 * DAY) and not sim.sql("SELECT * FROM timers")


async def test_an_away_player_is_reminded_only_once_they_are_back(sim, gm, rogue, posts):
    await ask(gm, rogue)
    await gm("away", player=rogue)
    assert not await posts.after(9 * DAY)
    await rogue("oracle")
    assert await posts.after(9 * DAY)


async def test_twice_for_one_wait_whatever_restarts(sim, gm, rogue, posts):
    await sim.wait(5 * HOUR)
    asked, once = await ask(gm, rogue), [(sim.channel.id, [rogue.id])]
    await sim.restart()
    assert not await posts.after(23 * HOUR)
    assert await posts.after(HOUR) == once and f"/{asked.message.id}>" in posts.text
    await sim.restart()
    assert not await posts.after(23 * HOUR)
    assert await posts.after(HOUR) == once
    await gm("roll4df", skill="1")
    await sim.restart()
    assert not await posts.after(30 * DAY) and not sim.sql("SELECT * FROM timers")


async def test_what_fell_due_while_the_bot_was_off_comes_once(sim, gm, rogue, posts):
    await ask(gm, rogue)
    await sim.bot.unload_extension("cogs.status")
    assert not await posts.after(9 * DAY)
    await sim.restart()
    assert len(await posts.after(23 * HOUR)) == 1 and len(await posts.after(HOUR)) == 1


@pytest.mark.parametrize("ending", ["answered", "voided", "erased", "forgotten"])
async def test_it_stops_with_the_wait(sim, gm, rogue, posts, ending):
    asked = await ask(gm, rogue)
    assert await posts.after(DAY)
    if ending == "answered":
        await rogue.press(asked, "Roll")
    elif ending == "voided":
        await gm("entry void", number=2, reason="Oops")
    elif ending == "erased":
        await gm.press(await gm("game erase"), "Erase this game")
    else:
        await gm.press(await gm("status"), "Nudge")
        asking = await rogue.press(await rogue("help", topic="Privacy"), "Forget me")
        await rogue.press(asking, "Forget me for good")
        assert "who has left" in (await gm.press(await gm("status"), "Nudge")).refusal
    assert not await posts.after(9 * DAY)
    assert not sim.sql("SELECT game FROM reminded UNION SELECT game FROM timers")
    assert not sim.sql("SELECT * FROM nudged")


async def test_others_steps_make_no_new_wait_but_a_new_turn_does(sim, gm, rogue, scholar, posts):
    await rogue("character set", name="Mara")
    await scholar("character set", name="Quill")
    await gm("conflict start")
    await gm("conflict next", character="Mara")
    for name in ("Ogre", "Troll"):
        await sim.wait(12 * HOUR)
        await gm("conflict add", character=name)
        assert len(await posts.after(12 * HOUR)) == 1
    await gm("conflict remove", character="Troll")
    assert not await posts.after(3 * DAY)
    await gm("conflict next", character="Quill")
    await gm("conflict next", character="Mara")
    assert not await posts.after(23 * HOUR)
    assert await posts.after(3 * DAY) == [(sim.channel.id, [rogue.id])] * 2


async def test_each_goes_where_its_wait_is_and_no_secret_anywhere(sim, gm, rogue, scholar, posts):
    linked, hidden = sim.new_channel(), sim.thread(gm, rogue, private=True)
    admin = sim.join("Admin", roles=[sim.role("Admins", manage_channels=True)])
    question = await admin.at(linked)("game link", channel=sim.channel)
    await admin.at(linked).press(question, question.buttons[0])
    await ask(gm.at(linked), scholar)
    await ask(gm.at(hidden), rogue)
    await ask(gm.at(hidden), admin)
    await rogue("roll4df", skill="1", diff="0", action="Create an advantage", secret=True)
    sim.env.backend.get_thread(hidden.id).thread_members.pop(admin.id, None)
    assert await posts.after(DAY) == [(linked.id, [scholar.id]), (hidden.id, [rogue.id])]


async def test_a_wait_on_the_gm_reminds_whoever_last_acted_as_gm(sim, gm, posts):
    await gm("conflict start")
    assert await posts.after(3 * DAY) == [(sim.channel.id, [gm.id])] * 2


async def test_many_waits_make_one_message(sim, gm, rogue, scholar, posts):
    for _ in range(28):
        await ask(gm, rogue)
    await sim.wait(60)
    await ask(gm, scholar)
    assert await posts.after(3 * DAY) == [(sim.channel.id, [rogue.id, scholar.id])] * 2
    assert "**Scholar** to roll" in posts.text and "More are in `/pending`" in posts.text
    # The oldest, which were past counting, don't start afresh as the newest are answered.
    await gm("entry void", number=29, reason="Oops")
    assert not await posts.after(3 * DAY)


async def test_a_channel_that_refuses_troubles_no_other(sim, gm, rogue, posts):
    thread, other = sim.thread(gm), sim.new_channel()
    await gm.at(other)("game set", remind=24)
    for place in (sim.channel, thread, other):
        await ask(gm.at(place), rogue)
    path = f"/channels/{sim.channel.id}/messages"
    sim.env.inject_error("POST", path, status=403, code=50013, times=99)
    tried = [channel for channel, _ in await posts.after(30 * DAY)]
    assert tried == sorted([sim.channel.id, thread.id, other.id] * 2)
    for place, arrived in ((sim.channel, 0), (thread, 2), (other, 2)):
        assert sum("A reminder" in each.content for each in place.history()) == arrived


async def test_one_that_never_left_is_tried_again(sim, gm, rogue, posts, monkeypatch):
    await ask(gm, rogue)
    with monkeypatch.context() as patch:
        offline = Mock(side_effect=aiohttp.ClientConnectorError(Mock(), OSError()))
        patch.setattr(discord.PartialMessageable, "send", offline)
        assert not await posts.after(DAY + 30 * 60) and offline.call_count > 2
    assert len(await posts.after(HOUR)) == 1 and len(await posts.after(9 * DAY)) == 1


async def test_a_stop_in_mid_send_doubles_nothing(sim, gm, rogue, posts, monkeypatch):
    await ask(gm, rogue)
    send = discord.PartialMessageable.send

    async def arrive_unanswered(channel, **message):
        await send(channel, **message)
        await asyncio.sleep(DAY)

    with monkeypatch.context() as patch:
        patch.setattr(discord.PartialMessageable, "send", arrive_unanswered)
        assert len(await posts.after(DAY)) == 1
    await sim.restart()
    assert not await posts.after(23 * HOUR) and len(await posts.after(9 * DAY)) == 1


async def test_a_user_install_is_never_asked_and_a_dm_is(sim, gm, rogue):
    posts, solo = Posts(sim), sim.dm()
    admin = sim.join("Admin", roles=[sim.role("Admins", manage_channels=True)])
    with sim.user_install():
        await admin("game set", remind=1)
        await ask(admin, rogue)
    await solo("game set", remind=1)
    asked = await solo("roll4df", skill="1", diff="0", action="Create an advantage")
    assert len(sim.sql("SELECT * FROM waiting")) == 2
    assert await posts.after(DAY) == [(asked.message.channel_id, [solo.id])] * 2


async def test_an_imported_wait_is_reminded_of_only_at_its_new_home(sim, gm, rogue, posts):
    await ask(gm, rogue)
    await ask(gm.at(sim.thread(gm, rogue, private=True)), sim.scholar)
    (file,) = await (await gm("game export", format="JSON", secrets=True)).files()
    await gm("game set", remind=0)
    await sim.wait(90 * DAY)
    home = sim.new_channel()
    await gm.at(home)("game import", file=file)
    assert len(sim.sql("SELECT * FROM waiting")) == 4
    assert not await posts.after(23 * HOUR)
    assert await posts.after(9 * DAY) == [(home.id, [rogue.id])] * 2
    assert "discord.com" not in posts.text


@pytest.mark.parametrize("source", ["database", "export"])
async def test_an_old_game_has_one_message_for_each_place(tmp_path, source):
    async with V0_1.upgraded(tmp_path / "fatebot.db", source) as (sim, people):
        posts = Posts(sim)
        shown = await people["gm"]("status")
        assert "Waiting for" in shown.text and "zebra" not in shown.text.lower()
        await people["gm"]("game set", remind=1)
        first = await posts.after(HOUR)
        assert first and len(dict(first)) == len(first)
        assert await posts.after(9 * DAY) == first


async def test_reminders_and_nudges_go_on_after_a_clock_that_ran_ahead(sim, gm, rogue, posts):
    right = sim.bot.clock
    sim.bot.clock = lambda: right() + 300 * DAY
    sim.sql("DELETE FROM timers")
    await ask(gm, rogue)
    await gm.press(await gm("status"), "Nudge")
    await sim.restart()
    once = [(sim.channel.id, [rogue.id])]
    assert await posts.after(HOUR) == once and not await posts.after(22 * HOUR)
    assert await posts.after(2 * HOUR) == once and not await posts.after(9 * DAY)
    assert "A nudge from GM" in (await gm.press(await gm("status"), "Nudge")).text
