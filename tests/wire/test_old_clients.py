"""A client may go on sending a command as an earlier release registered it."""

from tests.wire.process import running, sql


async def test_a_pool_that_comes_as_a_number_still_rolls(discord, tmp_path):
    async with running(discord, tmp_path):
        await (await discord.command("v20", pool=2, dice="7 1")).answered()
    line = "V20: Pool: 2. Difficulty: 6. d10: 7, 1. Successes: 0. Failure."
    assert sql(tmp_path, "SELECT line FROM entries") == [(line,)]
