"""The real bot against a simulated Discord, in a browser on this machine."""

import asyncio
import sys
import tempfile
import webbrowser
from itertools import count
from pathlib import Path
from typing import Any

import discord

from bot.client import FateBot
from bot.errors import HostError
from bot.host.run import stop_signal

_BEHIND = 120

# Who types /character set, and its options.
CAST: list[tuple[str, dict[str, Any]]] = [
    (
        "Rogue",
        {
            "name": "Fox",
            "skills": "Fight +4, Athletics +3, Burglary +3, Notice +2, Physique +1",
            "aspects": "Quick blade; In debt to the ferryman",
        },
    ),
    (
        "Scholar",
        {
            "name": "Owl",
            "skills": "Lore +4, Will +3, Athletics +2, Shoot +2",
            "aspects": "Always wary; Too curious",
            "stunts": "Dead eye +2: shooting from cover",
        },
    ),
    (
        "GM",
        {
            "name": "Warden",
            "skills": "Fight +3, Provoke +2, Athletics +1",
            "aspects": "Sworn to the door",
        },
    ),
    ("GM", {"name": "Thugs", "skills": "Fight +1", "mook": "Average", "mob": 4}),
]
V20_CAST: list[tuple[str, dict[str, Any]]] = [
    (
        "Rogue",
        {
            "name": "Mara",
            "skills": "Strength 3, Dexterity 4, Stamina 2, Perception 2, Wits 3, Alertness 2, "
            "Brawl (claws) 3, Stealth 3, Fortitude 1, Willpower 6, Blood 9/12",
            "notes": "Clan: Gangrel",
        },
    ),
    (
        "Scholar",
        {
            "name": "Edmund",
            "skills": "Strength 2, Dexterity 2, Stamina 2, Perception 4, Intelligence 4, Wits 2, "
            "Investigation 3, Occult 4, Willpower 7, Blood 6/13",
            "notes": "Clan: Tremere",
        },
    ),
    ("GM", {"name": "Hunter", "skills": "Strength 3, Dexterity 3, Stamina 3, Wits 2, Melee 3"}),
]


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
        await gm.slash(channel, "game set", keep_posts=True)
        await gm.send(channel, "[[scene: The sunken vault]] The steps end at an iron door.")
        await scholar.send(channel, "I try the handle. [[Is the door locked? Likely]]")
        roll = "dex+stealth vs 7: slip past" if v20 else "Burglary vs Superb: pick the lock"
        await rogue.send(channel, f"I kneel, and hold my breath. [[{roll}]]")
        viewers = [gm, rogue, scholar]
        try:
            async with env.preview(channel, viewers=viewers, layout="channel", port=port) as page:
                print(f"The demo is at {page.url}", flush=True)
                print(
                    "Post a roll like [[2d6]], or type / for commands. Ctrl-C ends it all.",
                    flush=True,
                )
                if open_browser:
                    await asyncio.to_thread(webbrowser.open, page.url)
                ends = [asyncio.ensure_future(each) for each in (stop.wait(), page.wait_closed())]
                await asyncio.wait(ends, return_when=asyncio.FIRST_COMPLETED)
        except (OSError, simcord.SetupError) as error:
            raise HostError(f"Can't serve the demo ({error}).") from None
        finally:
            await bot.session.db.close()
