"""The page of /game show."""

from bot import text
from bot.engine.records import Settings
from bot.engine.reply import Embed, Reply
from bot.engine.stories import Transaction
from bot.features.characters import systems
from bot.features.game import kept_channels
from bot.features.game.cards import where
from bot.features.oracle.records import Chaos, Scene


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
        "New sheets": systems.of_game(tx).title(tx),
        "Reminders": f"after {text.count(chosen.remind, 'hour')}" if chosen.remind else "off",
        "Rolls in posts": "on" if chosen.post_rolls else "off",
        "Posts here": "kept" if kept_channels.since(tx) else "not kept",
        "You are": "a GM" if tx.is_gm else "a player",
    }
    title = f"Chaos {tx.get_single(Chaos).cf} · {chosen.ruleset} rules"
    return Reply("", Embed(title, "\n".join(f"**{k}:** {v}" for k, v in rows.items())))
