"""The real bot against a simulated Discord, in a browser on this machine."""

import asyncio
import sys
import tempfile
import webbrowser
from itertools import count
from pathlib import Path

import discord

from bot.client import FateBot
from bot.errors import HostError
from bot.host.demo_cast import CAST, V20_CAST
from bot.host.run import stop_signal

_BEHIND = 120


def demo(port: int | None, open_browser: bool, v20: bool) -> None:
    """Serve a throwaway game in a browser until it is stopped."""
    with tempfile.TemporaryDirectory() as folder:
        asyncio.run(
            _serve(Path(folder, "demo.db"), port, open_browser and sys.stdout.isatty(), v20)
        )


async def _serve(database: Path, port: int | None, open_browser: bool, v20: bool) -> None:
    try:
        import simcord
    except ImportError:
        raise HostError(
            'The demo needs its extra: pip install ".[demo]" in the checkout.'
        ) from None

    stop = stop_signal()
    ticks = count()

    def clock() -> float:
        # The simulator's clock stands still, but a void tells commands apart by their times.
        # The page's clock lags, and would show a wait as beginning in the future.
        return discord.utils.utcnow().timestamp() - _BEHIND + next(ticks) / 250

    bot = FateBot(database, shard_count=1, clock=clock)
    # simcord would count each refusal as an error, and raise them all at the end.
    async with simcord.run(bot, shard_count=1, check_errors=False) as env:
        env.backend.bot_user.name = "fatebot"
        guild = env.create_guild("fatebot demo")
        channel = guild.create_text_channel("the-sunken-vault")
        gm = guild.add_member(env.create_user("GM"), roles=[guild.create_role("GM")])
        rogue, scholar = (guild.add_member(env.create_user(name)) for name in ("Rogue", "Scholar"))
        if v20:
            await gm.slash(channel, "game set", system="V20")
        for who, sheet in V20_CAST if v20 else CAST:
            member = {"GM": gm, "Rogue": rogue, "Scholar": scholar}[who]
            await member.slash(channel, "character set", **sheet)
        await gm.slash(channel, "scene start", title="The sunken vault")
        await gm.slash(channel, "fate", question="Is the door locked?", odds="Likely")
        await scholar.slash(channel, "oracle", question="Is the tide coming in?")
        if v20:
            await rogue.slash(
                channel, "v20", pool="dex+stealth", need=6, note="Slip past the guard"
            )
        else:
            await rogue.slash(channel, "roll4df", skill="Fair", diff="Great", note="Pick the lock")
        viewers = [gm, rogue, scholar]
        try:
            async with env.preview(channel, viewers=viewers, layout="channel", port=port) as page:
                print(f"The demo is at {page.url}", flush=True)
                print("Type / for commands. Nothing is kept. Ctrl-C stops it.", flush=True)
                if open_browser:
                    await asyncio.to_thread(webbrowser.open, page.url)
                ends = [asyncio.ensure_future(each) for each in (stop.wait(), page.wait_closed())]
                await asyncio.wait(ends, return_when=asyncio.FIRST_COMPLETED)
        except (OSError, simcord.SetupError) as error:
            raise HostError(f"Can't serve the demo ({error}).") from None
        finally:
            await bot.session.db.close()
