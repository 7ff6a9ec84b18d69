"""/help."""

from typing import Annotated

from discord import Interaction, app_commands
from discord.ext import commands

from bot.client import FateBot
from bot.discord_io.context import InteractionContext, context_of
from bot.discord_io.options import OneOf
from bot.features.help import Topic, page


class Help(commands.Cog):
    """The manual, in brief."""

    def __init__(self, contact: str) -> None:
        self._contact = contact

    @app_commands.command(description="How to play with fatebot")
    @app_commands.describe(topic="Getting started if left out")
    async def help(
        self, interaction: Interaction, topic: Annotated[Topic, OneOf(Topic)] = Topic.START
    ) -> None:
        await context_of(interaction).show(lambda tx: page(tx, topic, self._contact))

    async def turn_to(self, picked: InteractionContext, arguments: list[str]) -> None:
        """Show the page that was picked from the menu."""
        topic = Topic[picked.data["values"][0]]
        await picked.update(await picked.read(lambda tx: page(tx, topic, self._contact)))


async def setup(bot: FateBot) -> None:
    cog = Help(bot.contact)
    bot.router.add(help=cog.turn_to)
    await bot.add_cog(cog)
