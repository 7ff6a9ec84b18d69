"""/event and /meaning."""

from typing import Annotated

from discord import Interaction, app_commands
from discord.ext import commands

from bot.discord_io.context import context_of
from bot.discord_io.options import SECRET, Suggest
from bot.features.oracle import events


class Events(commands.Cog):
    """Inspiration on demand."""

    @app_commands.command(description="Roll a Random Event")
    @app_commands.describe(secret=SECRET)
    async def event(self, interaction: Interaction, secret: bool = False) -> None:
        await context_of(interaction).play(lambda tx: events.event(tx, secret))

    @app_commands.command(description="Roll two meaning words")
    @app_commands.describe(
        table="A word list, such as Actions, Places or Twists, or your own table", secret=SECRET
    )
    async def meaning(
        self,
        interaction: Interaction,
        table: Annotated[str | None, Suggest(events.meaning_tables)] = None,
        secret: bool = False,
    ) -> None:
        await context_of(interaction).play(lambda tx: events.meaning(tx, table, secret))


async def setup(bot: commands.Bot) -> None:
    await bot.add_cog(Events())
