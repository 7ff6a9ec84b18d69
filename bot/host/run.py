"""Run the bot until it is told to stop."""

import asyncio
import ctypes
import gc
import getpass
import logging
import platform
import re
import signal
import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager

import aiohttp
import discord

from bot import config
from bot.client import FateBot
from bot.errors import HostError
from bot.host import backups
from bot.store import files, schema

WIPED_DISK_WARNING = (
    "YOUR GAMES WILL BE LOST: the database is not on a volume. Heroku wipes this disk at least "
    "once a day, and Dokku at each deploy, unless the database is replicated. See docs/hosting.md."
)
_HOW_TO_GET_A_TOKEN = """\
fatebot needs a Discord bot token. To get one:

  1. Open https://discord.com/developers/applications and choose New Application.
  2. On its Bot page, turn on Message Content Intent. Then choose Reset Token, and copy it.
  3. Paste it here. On Windows, right-click to paste, since Ctrl+V doesn't work at this prompt.
     It won't show, and is saved to .env for your eyes only.

To look round without one, press Enter and run `fatebot demo`.
"""
_HOW_TO_HEAR_POSTS = (
    "To roll from any post and keep the story, turn on Message Content Intent at "
    "https://discord.com/developers/applications/{}/bot and restart fatebot."
)
_NO_TOKEN = (
    "Set DISCORD_TOKEN in the environment or in .env, or try `fatebot demo`, which needs none."
)
_PASTE_AGAIN = "copy it again. On Windows, right-click to paste."
_REJECTED = "Discord rejected the token; reset it in the Developer Portal and update DISCORD_TOKEN."
_BAD_CERTIFICATE = (
    "Python can't verify Discord's certificate. With python.org's Python on macOS, run Install "
    "Certificates.command in its Applications folder; elsewhere, check this machine's clock and "
    "its CA certificates."
)
_WHAT_NEXT = (
    "The log says why. After a rate limit or an outage fatebot tries again by itself, and logs "
    "“Synced” when it has added them."
)
_NO_COMMANDS = f"Discord has no commands for this bot yet, so players will see none. {_WHAT_NEXT}"
_MAYBE_NO_COMMANDS = f"Discord hasn't answered, so this bot may have no commands. {_WHAT_NEXT}"
_TOKEN = re.compile(r"[\w.-]+", re.ASCII)

_logger = logging.getLogger(__name__)

# mallopt's parameters, from glibc's malloc.h.
_TRIM_THRESHOLD, _MMAP_THRESHOLD, _ARENA_MAX = -1, -3, -8


def run(settings: config.Settings) -> None:
    """Run the bot until it is stopped."""
    _limit_heaps()
    token = settings.token or _ask_for_token()
    if not _TOKEN.fullmatch(token):
        raise HostError("DISCORD_TOKEN holds characters that no token has; " + _PASTE_AGAIN)
    _start_logging(settings.log_level)
    if settings.disk_is_wiped:
        print(f"{'!' * 72}\n{WIPED_DISK_WARNING}\n{'!' * 72}", file=sys.stderr, flush=True)
    with closing(files.lock(settings.database)):
        # The bot does this too, but only after logging in, and the first backup starts sooner.
        schema.prepare(settings.database)
        asyncio.run(_serve(settings, token))


def stop_signal() -> asyncio.Event:
    """Set by SIGTERM or Ctrl-C."""
    stop, loop = asyncio.Event(), asyncio.get_running_loop()
    for number in (signal.SIGINT, signal.SIGTERM):
        # Windows has no add_signal_handler.
        signal.signal(number, lambda *_: loop.call_soon_threadsafe(stop.set))
    return stop


def _ask_for_token() -> str:
    if not (sys.stdin and sys.stdin.isatty()):
        raise HostError(_NO_TOKEN)
    print(_HOW_TO_GET_A_TOKEN)
    try:
        token = config.tidy_token(getpass.getpass("Token: "))
    except EOFError:
        token = ""
    if not token:
        raise HostError(_NO_TOKEN)
    if _TOKEN.fullmatch(token):
        config.save_token(token)
    return token


def _start_logging(level: int) -> None:
    logging.basicConfig(level=level, format="%(asctime)s %(levelname)s %(name)s: %(message)s")
    # Their debug logs hold whole payloads: interaction tokens, and players' secrets.
    for name in ("discord", "aiosqlite"):
        logging.getLogger(name).setLevel(max(level, logging.INFO))


async def _serve(settings: config.Settings, token: str) -> None:
    # A roll gives up the GIL dozens of times, and by default waits 5 ms behind a busy thread.
    sys.setswitchinterval(0.001)
    bot = FateBot(
        settings.database,
        sync_guild=settings.guild,
        contact=settings.contact,
        message_content=await _has_message_content(token),
    )
    async with bot:
        playing = asyncio.create_task(_play(bot, token))
        stopping = asyncio.create_task(stop_signal().wait())
        daily = asyncio.create_task(backups.keep_daily(settings))
        await asyncio.wait([playing, stopping], return_when=asyncio.FIRST_COMPLETED)
        daily.cancel()
        stopping.cancel()
        if playing.done():
            return playing.result()
        _logger.info("Finishing what is in flight, then stopping")
        await bot.drain()
        playing.cancel()
        await asyncio.gather(playing, return_exceptions=True)


def _calm_the_collector() -> None:
    """Make the garbage collector run less often.

    By default it keeps rescanning the commands in flight, and all that start-up has loaded.
    """
    gc.collect()
    gc.freeze()
    gc.set_threshold(10_000, 5, 5)


async def _has_message_content(token: str) -> bool:
    """Ask Discord whether the switch is on. A bot's intents are fixed before it logs in."""
    with _explained():
        async with discord.Client(intents=discord.Intents(guilds=True)) as client:
            await client.login(token)
            flags = client.application_flags
    return flags.gateway_message_content or flags.gateway_message_content_limited


async def _play(bot: FateBot, token: str) -> None:
    with _explained():
        await bot.login(token)
        _calm_the_collector()
        print(f"Invite fatebot to a server: {bot.invite_link}", flush=True)
        print("Then type /setup in the channel where you play.", flush=True)
        if not bot.registration.has_commands:
            unknown = bot.registration.has_commands is None
            print(_MAYBE_NO_COMMANDS if unknown else _NO_COMMANDS, file=sys.stderr, flush=True)
        if not bot.intents.message_content:
            print(_HOW_TO_HEAR_POSTS.format(bot.application_id), flush=True)
        await bot.connect()


@contextmanager
def _explained() -> Iterator[None]:
    """Turn a failure to reach Discord into a sentence for the host."""
    try:
        yield
    except discord.PrivilegedIntentsRequired:
        raise HostError("Message Content was just switched off; start fatebot again.") from None
    except discord.LoginFailure:
        raise HostError(_REJECTED) from None
    except discord.ConnectionClosed as error:
        raise HostError(f"Discord closed the connection for good (code {error.code}).") from None
    except discord.HTTPException as error:
        raise HostError(f"Discord answered with error {error.status}; try again later.") from None
    except aiohttp.ClientConnectorCertificateError:
        raise HostError(_BAD_CERTIFICATE) from None
    except (aiohttp.ClientError, OSError, discord.GatewayNotFound):
        raise HostError("Can't reach Discord; check this machine's network connection.") from None


def _limit_heaps() -> None:
    """Limit glibc to one heap, which gives freed memory back.

    Left alone, glibc keeps a heap for each thread, each as large as it has ever been.

    Call it before any thread starts.
    """
    if platform.libc_ver()[0] == "glibc":
        for setting in ((_ARENA_MAX, 1), (_MMAP_THRESHOLD, 2**19), (_TRIM_THRESHOLD, 2**21)):
            ctypes.CDLL(None).mallopt(*setting)
