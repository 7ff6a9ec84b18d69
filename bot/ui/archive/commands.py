"""/game export, import and erase."""

from typing import Annotated

from discord import Attachment, Interaction, app_commands
from discord.ext import commands

from bot import limits
from bot.archive.export import Format
from bot.ui.archive import erase_command, export_command, import_command
from bot.ui.discord.context import context_of
from bot.ui.discord.options import OneOf
from bot.ui.discord.router import Router

_PARTS = {f"part{n}": f"Part {n} of a split export" for n in range(2, limits.IMPORT_PARTS + 1)}


class ArchiveCommands(commands.Cog):
    """Mixed into the cog for /game."""

    @app_commands.command(description="Download this game's record")
    @app_commands.describe(
        format="Markdown or HTML to read, CSV for a spreadsheet, JSON to import",
        secrets="Include secrets and hidden sheets, privately. A GM's JSON has them if left out",
    )
    async def export(
        self,
        interaction: Interaction,
        format: Annotated[Format, OneOf(Format)],
        secrets: bool | None = None,
    ) -> None:
        """Answer /game export."""
        await export_command.send_export(context_of(interaction), format, secrets)

    @app_commands.command(name="import", description="Load a JSON export into an empty game (GM)")
    @app_commands.describe(file="A JSON export, or its zip file", **_PARTS)
    async def import_(
        self,
        interaction: Interaction,
        file: Attachment,
        part2: Attachment | None = None,
        part3: Attachment | None = None,
        part4: Attachment | None = None,
        part5: Attachment | None = None,
        part6: Attachment | None = None,
        part7: Attachment | None = None,
        part8: Attachment | None = None,
        part9: Attachment | None = None,
        part10: Attachment | None = None,
    ) -> None:
        """Answer /game import."""
        given = (file, part2, part3, part4, part5, part6, part7, part8, part9, part10)
        await import_command.import_game(context_of(interaction), [each for each in given if each])

    @app_commands.command(description="Remove this game for good. Asks first (GM)")
    async def erase(self, interaction: Interaction) -> None:
        """Answer /game erase."""
        await erase_command.ask(context_of(interaction))


def add_routes(router: Router) -> None:
    """Answer the buttons that these commands post."""
    router.add(
        erase=erase_command.confirm, keep=erase_command.keep, export=export_command.send_copy
    )
