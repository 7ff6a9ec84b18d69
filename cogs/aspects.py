"""/aspect."""

from discord import Interaction, app_commands
from discord.ext import commands

from bot.play import aspects, suggestions
from bot.ui import listings
from bot.ui.exchange import exchange
from bot.ui.options import complete


class Aspects(commands.GroupCog, name="aspect"):
    """The aspects and boosts in play."""

    @app_commands.command(description="Put an aspect or a boost in play")
    @app_commands.describe(
        name="The aspect",
        free_invokes="Free invokes that anyone may use",
        boost="One free invoke, and then it is gone",
    )
    async def add(
        self, interaction: Interaction, name: str, free_invokes: int = 0, boost: bool = False
    ) -> None:
        await exchange(interaction).play(lambda turn: aspects.add(turn, name, free_invokes, boost))

    @app_commands.command(description="Take an aspect or a boost out of play")
    @app_commands.describe(name="The aspect")
    @app_commands.autocomplete(name=complete(suggestions.aspects_in_play))
    async def remove(self, interaction: Interaction, name: str) -> None:
        await exchange(interaction).play(lambda turn: aspects.remove(turn, name))

    @app_commands.command(description="Show the aspects and boosts in play")
    async def list(self, interaction: Interaction) -> None:
        await exchange(interaction).show(lambda turn: listings.show(turn, "aspects"))


async def setup(bot: commands.Bot) -> None:
    await bot.add_cog(Aspects())
