"""/table."""

import asyncio
from typing import Annotated

from discord import Attachment, Interaction, app_commands
from discord.ext import commands

from bot.play import suggestions, tables
from bot.rules import table_file
from bot.rules.meaning import Role
from bot.ui import listings, records
from bot.ui.exchange import exchange
from bot.ui.options import SECRET, OneOf, complete

_own = app_commands.autocomplete(name=complete(suggestions.own_tables))


class Tables(commands.GroupCog, name="table"):
    """This game's own random tables."""

    @app_commands.command(description="Add or replace a table (GM)")
    @app_commands.describe(name="What to call it", file="A text list, CSV, TSV or Markdown table")
    @_own
    async def upload(self, interaction: Interaction, name: str, file: Attachment) -> None:
        await exchange(interaction).read(lambda turn: tables.check_upload(turn, name))
        read = await asyncio.to_thread(table_file.parse, await records.download(file), name)
        await exchange(interaction).play(lambda turn: tables.upload(turn, name, read))

    @app_commands.command(description="Roll on a table")
    @app_commands.describe(name="Which table", secret=SECRET)
    @_own
    async def roll(self, interaction: Interaction, name: str, secret: bool = False) -> None:
        await exchange(interaction).play(
            lambda turn: tables.roll(turn, name, secret), secret=secret
        )

    @app_commands.command(description="Show this game's tables")
    async def list(self, interaction: Interaction) -> None:
        await exchange(interaction).show(lambda turn: listings.show(turn, "tables"))

    @app_commands.command(description="Remove a table (GM)")
    @app_commands.describe(name="Which table")
    @_own
    async def remove(self, interaction: Interaction, name: str) -> None:
        await exchange(interaction).play(lambda turn: tables.remove(turn, name))

    @app_commands.command(description="Use a table as the event focus or a meaning list (GM)")
    @app_commands.rename(role="as")
    @app_commands.describe(name="Which table, or Built-in to go back", role="What it replaces")
    @app_commands.autocomplete(name=complete(suggestions.usable_tables))
    async def use(
        self, interaction: Interaction, name: str, role: Annotated[Role, OneOf(Role)]
    ) -> None:
        await exchange(interaction).play(lambda turn: tables.use(turn, name, role))


async def setup(bot: commands.Bot) -> None:
    await bot.add_cog(Tables())
