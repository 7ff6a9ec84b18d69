"""/stats."""

from discord import Interaction, User, app_commands
from discord.ext import commands

from bot.discord_io.calls import person
from bot.discord_io.context import context_of
from bot.features.record import stats


class Stats(commands.Cog):
    """How the dice have run."""

    @app_commands.command(description="Are these dice cursed? Rolls against the odds, and chaos")
    @app_commands.describe(player="Only this player's dice")
    async def stats(self, interaction: Interaction, player: User | None = None) -> None:
        whose = person(player) if player else None
        await context_of(interaction).show(lambda tx: stats.stats(tx, whose), long=True)


async def setup(bot: commands.Bot) -> None:
    await bot.add_cog(Stats())
