"""Python runs this before the bot. It points discord.py at one loopback port and bars all else."""

import os
import sys


def confine(port):
    def guard(event, arguments):
        if event in ("socket.connect", "socket.sendto", "socket.sendmsg"):
            target = arguments[1]
            allowed = target is None or target[:2] == ("127.0.0.1", port)
        elif event in ("socket.getaddrinfo", "socket.gethostbyname", "socket.gethostbyaddr"):
            target = arguments[0]
            allowed = target == "127.0.0.1"
        else:
            return
        if not allowed:
            print(f"Barred from reaching {target}", file=sys.stderr, flush=True)
            os._exit(97)

    sys.addaudithook(guard)
    import discord
    import yarl
    from discord.gateway import DiscordWebSocket

    base = f"127.0.0.1:{port}"
    assert discord.http.Route.BASE and DiscordWebSocket.DEFAULT_GATEWAY and discord.Asset.BASE
    discord.http.Route.BASE = f"http://{base}/api"
    DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(f"ws://{base}/gateway")
    discord.Asset.BASE = f"http://{base}/cdn"
    assert discord.http.Route("GET", "/x").url == f"http://{base}/api/x"


# Python would only print an error here, and then run the bot unconfined.
try:
    confine(int(os.environ["LOCAL_DISCORD_PORT"]))
except BaseException as error:
    print(f"Could not confine the bot: {error!r}", file=sys.stderr, flush=True)
    os._exit(98)
