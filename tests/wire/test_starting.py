import asyncio
import os
import pty
import signal
import socket
import sqlite3
import sys
from contextlib import closing

import pytest

from tests.wire.process import Bot, running, sql
from tests.wire.server import FIRST_SERVER, TOKEN

GUILDS_AND_MESSAGES = 1 | 1 << 9 | 1 << 12


async def fails_plainly(port, folder, **settings):
    status, said = await (await Bot.spawn(port, folder, **settings)).ended()
    assert status == 1 and "Traceback" not in said
    return said.splitlines()[-1]


async def test_the_process_cannot_reach_anything_else(discord, tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as other:
        code = f"import socket; socket.create_connection({other.getsockname()})"
        bot = await Bot.spawn(discord.port, tmp_path, (sys.executable, "-c", code))
        assert (await bot.ended())[0] == 97
        other.setblocking(False)
        with pytest.raises(BlockingIOError):
            other.accept()
    assert (await (await Bot.spawn("no port", tmp_path, (sys.executable, "-c", ""))).ended())[
        0
    ] == 98


async def test_a_start_syncs_invites_backs_up_and_never_logs_the_token(discord, tmp_path):
    settings = {"LOG_LEVEL": "DEBUG", "DISCORD_GUILD_ID": str(FIRST_SERVER), "DYNO": "worker.1"}
    async with running(discord, tmp_path, **settings) as bot:
        await (await discord.command("oracle", question="zebra", secret=True)).answered()
        assert "Another fatebot is running" in await fails_plainly(discord.port, tmp_path)
        status, said = await bot.stop()
    assert status == 0 and TOKEN not in said and "zebra" not in said and "Traceback" not in said
    assert "client_id=900&scope=bot+applications.commands&permissions=2252074691709952" in said
    assert "turn on Message Content Intent at" in said
    assert "YOUR GAMES WILL BE LOST" in said and len(list(tmp_path.glob("backups/*.db"))) == 1
    (_, everywhere), (server, at_once) = discord.registry.synced
    assert server == str(FIRST_SERVER) and len(everywhere) == len(at_once) > 15
    assert [each["intents"] for each in discord.identified] == [GUILDS_AND_MESSAGES]


@pytest.mark.parametrize("flag", [1 << 18, 1 << 19])
async def test_it_asks_for_message_content_if_the_application_has_it(discord, tmp_path, flag):
    discord.flags = flag
    async with running(discord, tmp_path) as bot:
        assert "Message Content" not in (await bot.stop())[1]
    assert [each["intents"] for each in discord.identified] == [GUILDS_AND_MESSAGES | 1 << 15]


async def test_it_shards_when_discord_says_so(discord, tmp_path):
    discord.shards = 2
    async with running(discord, tmp_path) as bot:
        assert discord.identified[0]["shard"] == [0, 2]
        assert (await bot.stop())[0] == 0


async def test_each_failure_to_start_gets_a_plain_sentence(discord, tmp_path):
    no_token = await fails_plainly(discord.port, tmp_path, DISCORD_TOKEN="")
    assert "DISCORD_TOKEN" in no_token and "fatebot demo" in no_token
    assert "rejected the token" in await fails_plainly(discord.port, tmp_path, DISCORD_TOKEN="no")
    (tmp_path / "file").touch()
    assert "DATABASE_PATH" in await fails_plainly(discord.port, tmp_path, DATABASE_PATH="file/x.db")
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        assert "Can't reach Discord" in await fails_plainly(deaf.getsockname()[1], tmp_path)


async def test_in_a_terminal_it_asks_for_the_token_and_saves_it(discord, tmp_path):
    keyboard, terminal = pty.openpty()

    async def type_it():
        # The prompt discards whatever was typed before it.
        while not (tmp_path / ".env").exists():
            os.write(keyboard, f"Bot {TOKEN}\n".encode())
            await asyncio.sleep(0.1)

    typing = asyncio.create_task(type_it())
    async with running(discord, tmp_path, stdin=terminal, DISCORD_TOKEN="") as bot:
        _, said = await bot.stop()
    await typing
    os.close(keyboard), os.close(terminal)
    assert "Reset Token" in said and TOKEN not in said
    assert (tmp_path / ".env").read_text() == f"DISCORD_TOKEN={TOKEN}\n"


@pytest.mark.parametrize("how", [signal.SIGTERM, signal.SIGINT])
async def test_stopping_finishes_what_is_in_flight(discord, tmp_path, how):
    async with running(discord, tmp_path) as bot:
        with closing(sqlite3.connect(tmp_path / "fatebot.db", isolation_level=None)) as other:
            other.execute("BEGIN IMMEDIATE")
            rolls = [await discord.command("oracle") for _ in range(10)]
            await (await discord.command("help")).answered()
            bot.process.send_signal(how)
            await asyncio.sleep(0.3)
            late = await (await discord.command("oracle")).answered()
        status, said = await bot.ended()
    assert status == 0 and "Traceback" not in said and "restarting" in late.text
    assert all(asked.rolled for asked in rolls)
    assert sql(tmp_path, "SELECT count(message) FROM entries") == [(10,)]
