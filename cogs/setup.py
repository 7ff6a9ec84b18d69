"""/setup."""

from discord import Interaction, app_commands
from discord.ext import commands

from bot.client import FateBot
from bot.discord_io.context import context_of
from bot.features import setup_card
from bot.features.game import link_commands


class Setup(commands.Cog):
    """How a game is set up."""

    @app_commands.command(description="Start here: see how this game is set up, and change it")
    async def setup(self, interaction: Interaction) -> None:
        await setup_card.show(context_of(interaction))


async def setup(bot: FateBot) -> None:
    bot.router.add(
        setup=setup_card.change_setting,
        setup_gm=setup_card.change_gm,
        setup_link=link_commands.ask_to_link,
    )
    await bot.add_cog(Setup())
