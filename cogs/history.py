"""/history, /pending and /stats."""

from typing import Annotated

from discord import Interaction, User, app_commands
from discord.ext import commands

from bot import text
from bot.play import lookups, scenes, suggestions
from bot.play.turn import Turn
from bot.store import log
from bot.store.entry import Kind
from bot.ui import pages, stats
from bot.ui.exchange import exchange, person
from bot.ui.options import OneOf, complete
from bot.ui.reply import Reply


class History(commands.Cog):
    """Looking things up."""

    @app_commands.command(description="This game's log, newest first")
    @app_commands.describe(
        kind="Only this kind of entry",
        player="Only this player's entries",
        search="Only lines with this text, ignoring case and accents",
        private="Show it only to you, with the secrets that you may see",
        scene="Only this scene: its number or title",
    )
    @app_commands.autocomplete(scene=complete(suggestions.scene_numbers))
    async def history(
        self,
        interaction: Interaction,
        kind: Annotated[Kind | None, OneOf(Kind)] = None,
        player: User | None = None,
        search: str | None = None,
        private: bool = False,
        scene: str | None = None,
    ) -> None:
        user, words = str(player.id) if player else None, text.optional(search, "search")

        def look(turn: Turn) -> Reply:
            wanted = log.Filter(kind, user, scenes.number(turn, scene) if scene else None, words)
            return pages.history(lookups.history(turn, lookups.HistoryQuery(wanted, private)))

        exchange(interaction).private = private
        await exchange(interaction).show(look, long=bool(words))

    @app_commands.command(description="What is waiting on whom, with buttons to answer it")
    async def pending(self, interaction: Interaction) -> None:
        exchange(interaction).private = True
        await exchange(interaction).show(lambda turn: pages.pending(lookups.pending(turn, 0)))

    @app_commands.command(description="Are these dice cursed? Rolls against the odds, and chaos")
    @app_commands.describe(player="Only this player's dice")
    async def stats(self, interaction: Interaction, player: User | None = None) -> None:
        whose = person(player) if player else None
        await exchange(interaction).show(lambda turn: stats.stats(turn, whose), long=True)


async def setup(bot: commands.Bot) -> None:
    await bot.add_cog(History())
