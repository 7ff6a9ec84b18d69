"""/table."""

from typing import Annotated

from discord import Attachment, Interaction, app_commands
from discord.ext import commands

from bot import limits
from bot.client import FateBot
from bot.discord_io.context import context_of
from bot.discord_io.options import SECRET, OneOf, Suggest
from bot.features.tables import cards, tables, upload_command, uploads
from bot.rules.meaning import Role


class Tables(commands.GroupCog, name="table"):
    """This game's own random tables."""

    @app_commands.command(description="Add or replace a table (GM)")
    @app_commands.describe(
        name="What to call it", file="A list, .xlsx, CSV, Markdown, or Foundry or Mythic GME JSON"
    )
    async def upload(
        self,
        interaction: Interaction,
        name: Annotated[str, Suggest(tables.names, limits.NAME)],
        file: Attachment,
    ) -> None:
        await upload_command.upload(context_of(interaction), name, file)

    @app_commands.command(description="Roll on a table")
    @app_commands.describe(name="Which table", secret=SECRET)
    async def roll(
        self,
        interaction: Interaction,
        name: Annotated[str, Suggest(tables.names, limits.NAME)],
        secret: bool = False,
    ) -> None:
        await context_of(interaction).play(lambda tx: tables.roll(tx, name, secret))

    @app_commands.command(description="Show this game's tables")
    async def list(self, interaction: Interaction) -> None:
        await context_of(interaction).show(cards.TABLES.show)

    @app_commands.command(description="Remove a table (GM)")
    @app_commands.describe(name="Which table")
    async def remove(
        self, interaction: Interaction, name: Annotated[str, Suggest(tables.names, limits.NAME)]
    ) -> None:
        await context_of(interaction).play(lambda tx: tables.remove(tx, name))
        await uploads.sweep(context_of(interaction).session.db)

    @app_commands.command(description="Use a table as the event focus or a meaning list (GM)")
    @app_commands.rename(role="as")
    @app_commands.describe(name="Which table, or Built-in to go back", role="What it replaces")
    async def use(
        self,
        interaction: Interaction,
        name: Annotated[str, Suggest(lambda tx: [tables.BUILT_IN, *tables.names(tx)], limits.NAME)],
        role: Annotated[Role, OneOf(Role)],
    ) -> None:
        await context_of(interaction).play(lambda tx: tables.use(tx, name, role))


async def setup(bot: FateBot) -> None:
    bot.router.add_lists(cards.TABLES)
    bot.router.add(upload=upload_command.answer)
    # A crash may have left the rows of a table that was removed.
    await uploads.sweep(bot.session.db)
    await bot.add_cog(Tables())
