"""/event and /meaning."""

from discord import Interaction, app_commands
from discord.ext import commands

from bot.play.oracle import events
from bot.ui.discord.context import context_of
from bot.ui.discord.options import SECRET, complete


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
    @app_commands.autocomplete(table=complete(events.meaning_tables))
    async def meaning(
        self, interaction: Interaction, table: str | None = None, secret: bool = False
    ) -> None:
        await context_of(interaction).play(lambda tx: events.meaning(tx, table, secret))


async def setup(bot: commands.Bot) -> None:
    await bot.add_cog(Events())
