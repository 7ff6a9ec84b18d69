"""/chaos."""

from discord import Interaction, app_commands
from discord.ext import commands

from bot.discord_io.context import context_of
from bot.discord_io.options import Sentence
from bot.features.oracle import chaos, pages


class Chaos(commands.GroupCog, name="chaos"):
    """This game's Chaos Factor."""

    @app_commands.command(description="Raise chaos by 1 (GM)")
    @app_commands.describe(reason="What happened")
    async def up(self, interaction: Interaction, reason: Sentence | None = None) -> None:
        await context_of(interaction).play(lambda tx: chaos.step(tx, 1, reason))

    @app_commands.command(description="Lower chaos by 1 (GM)")
    @app_commands.describe(reason="What happened")
    async def down(self, interaction: Interaction, reason: Sentence | None = None) -> None:
        await context_of(interaction).play(lambda tx: chaos.step(tx, -1, reason))

    @app_commands.command(description="Set chaos to a number (GM)")
    @app_commands.describe(value="1 to 9", reason="What happened")
    async def set(
        self, interaction: Interaction, value: int, reason: Sentence | None = None
    ) -> None:
        await context_of(interaction).play(lambda tx: chaos.set_to(tx, value, reason))

    @app_commands.command(description="Show chaos, and who last changed it")
    async def show(self, interaction: Interaction) -> None:
        await context_of(interaction).show(pages.chaos)


async def setup(bot: commands.Bot) -> None:
    await bot.add_cog(Chaos())
