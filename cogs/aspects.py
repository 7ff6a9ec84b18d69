"""/aspect."""

from typing import Annotated

from discord import Interaction, app_commands
from discord.ext import commands

from bot import limits
from bot.client import FateBot
from bot.discord_io.context import context_of
from bot.discord_io.options import Name, Suggest
from bot.systems.fate import aspects, pages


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
    async def remove(
        self, interaction: Interaction, name: Annotated[str, Suggest(aspects.names, limits.NAME)]
    ) -> None:
        await context_of(interaction).play(lambda tx: aspects.remove(tx, name))

    @app_commands.command(description="Show the aspects and boosts in play")
    async def list(self, interaction: Interaction) -> None:
        await context_of(interaction).show(pages.ASPECTS.show)


async def setup(bot: FateBot) -> None:
    bot.router.add_lists(pages.ASPECTS)
    await bot.add_cog(Aspects())
