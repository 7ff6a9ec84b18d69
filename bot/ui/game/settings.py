"""A game's settings and GMs as they stand."""

from bot import limits, text
from bot.play.engine.stories import Transaction
from bot.play.game import channels, settings
from bot.rules.systems import System
from bot.store.pieces.game import Gms, Settings
from bot.store.pieces.oracle import Chaos, Scene
from bot.text import escape
from bot.ui.discord import reply
from bot.ui.discord.paged_list import PagedList
from bot.ui.discord.reply import Reply


def where(tx: Transaction) -> str:
    """Return every channel of the game, as Markdown."""
    if tx.call.place.guild is None:
        return "this DM"
    *others, last = (f"<#{each}>" for each in channels.channel_ids(tx))
    return f"{', '.join(others)} and {last}" if others else last


def gms_in_a_sentence(tx: Transaction) -> str:
    """Return who runs a game in a server, as Markdown."""
    if named := tx.get_single(Gms).named:
        names = ", ".join(settings.gm_name(gm) for gm in named)
        return f"Its GMs: {escape(text.sentence(text.clip(names, limits.TEXT)))}"
    return f"Its GMs are whoever manages <#{tx.channel}> or has a GM role."


def show(tx: Transaction) -> Reply:
    """Draw /game show."""
    chosen, scene = tx.get_single(Settings), tx.get_single(Scene)
    rows = {
        "Played in": where(tx),
        "Scene": f"{scene.number}, {'running' if scene.open else 'ended'}"
        if scene.number
        else "none",
        "Chaos, scenes and lists": "every player (coop)" if chosen.coop else "GMs",
        "Scene tests": "on" if chosen.oracle else "off",
        "Dice entered by hand": "anyone" if chosen.own_dice else "GMs only",
        "New sheets": f"Fate {chosen.fate}" if chosen.system is System.FATE else chosen.system,
        "Reminders": f"after {text.count(chosen.remind, 'hour')}" if chosen.remind else "off",
        "You are": "a GM" if tx.is_gm else "a player",
    }
    title = f"Chaos {tx.get_single(Chaos).cf} · {chosen.ruleset} rules"
    return Reply("", reply.embed(title, "\n".join(f"**{k}:** {v}" for k, v in rows.items())))


def _gms(tx: Transaction) -> list[str]:
    if tx.call.place.guild is None:
        return ["Everyone in this DM."]
    named = [escape(settings.gm_name(gm)) for gm in tx.get_single(Gms).named]
    return named or [f"None are named, so a GM is {settings.DEFAULT_GMS}."]


GMS = PagedList("gms", "GMs", _gms)
