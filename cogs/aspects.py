"""/aspect."""

from discord import Interaction, app_commands
from discord.ext import commands

from bot.client import FateBot
from bot.play.fate import aspects
from bot.ui.discord.context import context_of
from bot.ui.discord.options import Name, complete
from bot.ui.fate import listings


class Aspects(commands.GroupCog, name="aspect"):
    """The aspects and boosts in play."""

    @app_commands.command(description="Put an aspect or a boost in play")
    @app_commands.describe(
        name="The aspect",
        free_invokes="Free invokes that anyone may use",
        boost="One free invoke, and then it is gone",
    )
    async def add(
        self, interaction: Interaction, name: Name, free_invokes: int = 0, boost: bool = False
    ) -> None:
        await context_of(interaction).play(lambda tx: aspects.add(tx, name, free_invokes, boost))

    @app_commands.command(description="Take an aspect or a boost out of play")
    @app_commands.describe(name="The aspect")
    @app_commands.autocomplete(name=complete(aspects.names))
    async def remove(self, interaction: Interaction, name: Name) -> None:
        await context_of(interaction).play(lambda tx: aspects.remove(tx, name))

    @app_commands.command(description="Show the aspects and boosts in play")
    async def list(self, interaction: Interaction) -> None:
        await context_of(interaction).show(listings.ASPECTS.show)


async def setup(bot: FateBot) -> None:
    bot.router.add_lists(listings.ASPECTS)
    await bot.add_cog(Aspects())
