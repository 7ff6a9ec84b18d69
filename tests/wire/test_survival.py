"""No roll is lost, none is made twice, and none is shown without being saved."""

import asyncio
import itertools
import random
import resource
import signal
import sqlite3
import sys
from contextlib import closing, suppress

import pytest

from tests.wire import payloads
from tests.wire.process import running, sql

FAILURE = {"skill": "0", "diff": "9"}
_users = itertools.count(1_000)


def assert_shown_means_saved(discord, folder):
    saved = dict(sql(folder, "SELECT interaction, line FROM entries WHERE interaction"))
    saved |= sql(
        folder,
        "SELECT heard.message, line FROM heard_posts AS heard"
        " JOIN entries ON entries.game = heard.game AND number = roll",
    )
    shown = [asked for asked in discord.asked.values() if asked.rolled]
    assert shown and all(asked.id in saved for asked in shown)
    # A choice shows in the card's title, and not as its line.
    assert all(saved[each.id] in each.text + "Chose: Fail." for each in shown)
    assert sql(folder, "PRAGMA integrity_check") == [("ok",)]
    return saved


async def roll(discord):
    return await (await discord.command("roll4df", user=next(_users), **FAILURE)).answered()


async def test_kill_9_under_load(discord, tmp_path, request):
    moments, prompt, answered, posts = random.Random(9), None, 0, []
    discord.flags = payloads.MESSAGE_CONTENT

    async def player():
        with suppress(ConnectionError):
            while True:
                await roll(discord)
                await (
                    await discord.post(f"[[d6: {discord.snowflake()}]]", next(_users))
                ).answered()
                await (await discord.command("fate", user=next(_users), question="Q")).answered()

    kills = 100 if request.config.getoption("--long") else 4
    for _ in range(kills):
        async with running(discord, tmp_path) as bot:
            if prompt:
                clicked = await (await discord.click(prompt.messages[0], "Fail")).answered()
                assert "Failed" in clicked.text
            await roll(discord)
            # Each is answered in turn, so the last one's answer comes after all the replays.
            await discord.replay(posts)
            await (await discord.post(f"[[d6: {discord.snowflake()}]]")).answered()
            players = [asyncio.create_task(player()) for _ in range(20)]
            await asyncio.sleep(moments.uniform(0.02, 0.5))
            await bot.stop(signal.SIGKILL)
            for each in players:
                each.cancel()
        saved = assert_shown_means_saved(discord, tmp_path)
        shown = [asked for asked in discord.asked.values() if asked.rolled]
        prompt = [asked for asked in shown if "to choose" in asked.text][-1]
        answered += len(shown)
        posts = [asked.payload for asked in discord.asked.values() if "token" not in asked.payload]
        discord.asked.clear()
    notes = sql(tmp_path, "SELECT json_extract(fact, '$.note') FROM entries WHERE kind = 'Roll'")
    assert len(set(notes)) == len(notes) >= kills
    assert sql(tmp_path, "SELECT max(number) - count(*) FROM entries") == [(0,)]
    print(f"{kills} kills: {answered} answers shown, {len(saved)} saved, {len(notes)} from posts")


async def test_a_resume_with_replayed_events(discord, tmp_path):
    async with running(discord, tmp_path):
        rolls = [await roll(discord) for _ in range(5)]
        rolls += [await discord.command("oracle") for _ in range(5)]
        await discord.drop()
        rolls += [await discord.command("oracle") for _ in range(5)]
        for asked in rolls:
            await asked.answered()
        await roll(discord)
    assert discord.resumes == 1 and [len(asked.messages) for asked in rolls] == [1] * 15
    assert len(assert_shown_means_saved(discord, tmp_path)) == 16


async def test_errors_from_discord(discord, tmp_path):
    async with running(discord, tmp_path):
        # Rate limited; a server error; and one that comes after the answer did arrive.
        for fault in ((429, 0, False), (500, 0, False), (500, 0, True)):
            discord.faults.append(fault)
            assert (await roll(discord)).rolled
        await asyncio.sleep(1.3)
        discord.faults += [(404, 10062, False)] * 2
        lost = await discord.command("oracle", question="Too late")
        while discord.faults:
            await asyncio.sleep(0.01)
        await roll(discord)
    assert [len(asked.messages) for asked in discord.asked.values()] == [1, 1, 1, 0, 1]
    saved = assert_shown_means_saved(discord, tmp_path)
    assert len(saved) == 5 and "Too late" in saved[lost.id]


async def test_a_locked_database(discord, tmp_path):
    async with running(discord, tmp_path):
        with closing(sqlite3.connect(tmp_path / "fatebot.db", isolation_level=None)) as other:
            other.execute("BEGIN IMMEDIATE")
            refused = await roll(discord)
            waiting = await discord.command("oracle")
        assert (await waiting.answered()).rolled
    assert refused.deferred and "database is busy" in refused.text and not refused.rolled
    assert list(assert_shown_means_saved(discord, tmp_path)) == [waiting.id]


@pytest.mark.skipif(sys.platform != "linux", reason="limits another process's file size")
async def test_a_full_disk(discord, tmp_path):
    async with running(discord, tmp_path) as bot:
        await roll(discord)
        usual = resource.prlimit(bot.process.pid, resource.RLIMIT_FSIZE)
        resource.prlimit(bot.process.pid, resource.RLIMIT_FSIZE, (300_000, usual[1]))
        for _ in range(15):
            await asyncio.gather(*(roll(discord) for _ in range(5)))
        refused = [asked for asked in discord.asked.values() if not asked.rolled]
        assert refused and all("disk is full" in asked.text for asked in refused)
        resource.prlimit(bot.process.pid, resource.RLIMIT_FSIZE, usual)
        assert (await roll(discord)).rolled
    assert len(assert_shown_means_saved(discord, tmp_path)) == len(discord.asked) - len(refused)


async def test_fifty_clicks_at_once_count_once(discord, tmp_path):
    async with running(discord, tmp_path):
        (prompt,) = (await roll(discord)).messages
        labels = ["Fail", "Succeed at a serious cost"] * 25
        clicks = [await discord.click(prompt, label, user) for user, label in enumerate(labels, 1)]
        for asked in clicks:
            assert "Failed" in (await asked.answered()).text
    assert sql(tmp_path, "SELECT line FROM entries WHERE number > 1") == [("Chose: Fail.",)]


async def test_a_flood_is_refused_while_others_are_served(discord, tmp_path):
    async with running(discord, tmp_path):
        flood, others = [], []
        for user in range(2, 12):
            flood += [await discord.command("oracle", user=1) for _ in range(10)]
            others.append(await discord.command("oracle", user=user))
        for asked in flood + others:
            await asked.answered()
    assert [asked.rolled for asked in flood] == [True] * 30 + [False] * 70
    assert all(asked.rolled for asked in others) and "Try again in" in flood[-1].text
    assert len(assert_shown_means_saved(discord, tmp_path)) == 40
