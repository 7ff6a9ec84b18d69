"""/table."""

from typing import Annotated

from discord import Attachment, Interaction, app_commands
from discord.ext import commands

from bot.client import FateBot
from bot.play.oracle import tables, uploads
from bot.rules.meaning import Role
from bot.ui.discord.context import context_of
from bot.ui.discord.options import SECRET, Name, OneOf, complete
from bot.ui.oracle import listings, table_uploads

_own = app_commands.autocomplete(name=complete(tables.names))


class Tables(commands.GroupCog, name="table"):
    """This game's own random tables."""

    @app_commands.command(description="Add or replace a table (GM)")
    @app_commands.describe(
        name="What to call it", file="A list, CSV, TSV, Markdown, or Foundry or Mythic GME JSON"
    )
    @_own
    async def upload(self, interaction: Interaction, name: Name, file: Attachment) -> None:
        await table_uploads.upload(context_of(interaction), name, file)

    @app_commands.command(description="Roll on a table")
    @app_commands.describe(name="Which table", secret=SECRET)
    @_own
    async def roll(self, interaction: Interaction, name: Name, secret: bool = False) -> None:
        await context_of(interaction).play(lambda tx: tables.roll(tx, name, secret))

    @app_commands.command(description="Show this game's tables")
    async def list(self, interaction: Interaction) -> None:
        await context_of(interaction).show(listings.TABLES.show)

    @app_commands.command(description="Remove a table (GM)")
    @app_commands.describe(name="Which table")
    @_own
    async def remove(self, interaction: Interaction, name: Name) -> None:
        await context_of(interaction).play(lambda tx: tables.remove(tx, name))
        await uploads.sweep(context_of(interaction).session.db)

    @app_commands.command(description="Use a table as the event focus or a meaning list (GM)")
    @app_commands.rename(role="as")
    @app_commands.describe(name="Which table, or Built-in to go back", role="What it replaces")
    @app_commands.autocomplete(name=complete(lambda tx: [tables.BUILT_IN, *tables.names(tx)]))
    async def use(
        self, interaction: Interaction, name: Name, role: Annotated[Role, OneOf(Role)]
    ) -> None:
        await context_of(interaction).play(lambda tx: tables.use(tx, name, role))


async def setup(bot: FateBot) -> None:
    bot.router.add_lists(listings.TABLES)
    bot.router.add(table=table_uploads.answer)
    # A crash may have left the rows of a table that was removed.
    await uploads.sweep(bot.session.db)
    await bot.add_cog(Tables())
