"""/entry."""

from discord import Interaction, app_commands
from discord.ext import commands

from bot.discord_io.context import context_of
from bot.discord_io.options import Sentence
from bot.features.record import pending, reveals
from bot.features.record.voids import command as voids

_NUMBER = "The entry's number, as in #12"


class Entries(commands.GroupCog, name="entry"):
    """One entry of the log."""

    @app_commands.command(description="Post an entry again, with live buttons")
    @app_commands.describe(number=_NUMBER)
    async def show(self, interaction: Interaction, number: int) -> None:
        await context_of(interaction).play(lambda tx: pending.mark_read(tx, tx.story(number)))

    @app_commands.command(description="Strike out an entry and undo what it changed (GM)")
    @app_commands.describe(number=_NUMBER, reason="Why it no longer counts")
    async def void(self, interaction: Interaction, number: int, reason: Sentence) -> None:
        await context_of(interaction).play(lambda tx: voids.void(tx, number, reason))

    @app_commands.command(description="Show a secret entry to the table")
    @app_commands.describe(number=_NUMBER)
    async def reveal(self, interaction: Interaction, number: int) -> None:
        await context_of(interaction).play(lambda tx: reveals.reveal(tx, number))


async def setup(bot: commands.Bot) -> None:
    await bot.add_cog(Entries())
