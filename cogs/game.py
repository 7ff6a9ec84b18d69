"""/game."""

from typing import Annotated

from discord import Attachment, Interaction, app_commands
from discord.ext import commands

from bot import app
from bot.client import FateBot
from bot.discord_io.context import context_of
from bot.discord_io.options import OneOf
from bot.features.archive import erase_command, export_command, import_command
from bot.features.archive.export import Format
from bot.features.characters import systems
from bot.features.game import link_commands, settings
from bot.features.game.records import SettingsChange
from bot.rules.harm import Edition
from bot.rules.mythic.chart import Ruleset

_SYSTEMS = [
    app_commands.Choice(name=system.name, value=system.name)
    for system in systems.registered(app.registry())
]


class Game(commands.GroupCog, name="game"):
    """This game's settings and its record."""

    @app_commands.command(description="Change settings in one line. /setup has them as menus (GM)")
    @app_commands.describe(
        ruleset="Which Fate Chart and event table to use",
        coop="Let every player run chaos, scenes, lists and tables",
        own_dice="Let players enter dice by hand",
        fate="Which edition of Fate new sheets follow",
        remind="Hours until whoever is waited on is reminded. 0 is off",
        oracle="Whether scenes are tested against chaos. It has nothing to do with /oracle",
        system="What a new sheet is, and what /request asks for",
        post_rolls="Roll [[brackets]] in posts. Turn it off if another bot uses them",
        keep_posts="Keep this channel's posts in the journal. Everyone here is told",
    )
    @app_commands.choices(system=_SYSTEMS)
    async def set(
        self,
        interaction: Interaction,
        ruleset: Annotated[Ruleset | None, OneOf(Ruleset)] = None,
        coop: bool | None = None,
        own_dice: bool | None = None,
        fate: Annotated[Edition | None, OneOf(Edition)] = None,
        remind: int | None = None,
        oracle: bool | None = None,
        system: str | None = None,
        post_rolls: bool | None = None,
        keep_posts: bool | None = None,
    ) -> None:
        asked = SettingsChange(ruleset, coop, own_dice, fate, remind, oracle, system, post_rolls)
        await context_of(interaction).play(lambda tx: settings.configure(tx, asked, keep_posts))

    @app_commands.command(description="Make this thread a game of its own")
    async def split(self, interaction: Interaction) -> None:
        await context_of(interaction).play(settings.split)

    @app_commands.command(description="Make this channel play in another's game. Asks first (GM)")
    @app_commands.describe(channel="The channel or forum whose game this one should share")
    async def link(
        self,
        interaction: Interaction,
        channel: Annotated[link_commands.Channel, link_commands.PlayableChannel()],
    ) -> None:
        await link_commands.ask_to_link(context_of(interaction))

    @app_commands.command(description="Stop a linked channel from playing in this game (GM)")
    async def unlink(self, interaction: Interaction) -> None:
        await link_commands.unlink_or_ask(context_of(interaction))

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
        await export_command.send_export(context_of(interaction), format, secrets)

    @app_commands.command(name="import", description="Load a JSON export into an empty game (GM)")
    @app_commands.describe(file="A JSON export, or its zip file")
    async def import_(self, interaction: Interaction, file: Attachment) -> None:
        await import_command.import_game(context_of(interaction), file)

    @app_commands.command(description="Remove this game for good. Asks first (GM)")
    async def erase(self, interaction: Interaction) -> None:
        await erase_command.ask(context_of(interaction))


async def setup(bot: FateBot) -> None:
    bot.router.add(
        link=link_commands.link,
        unlink=link_commands.unlink,
        unchanged=link_commands.cancel,
        erase=erase_command.confirm,
        keep=erase_command.keep,
        export=export_command.send_copy,
    )
    await bot.add_cog(Game())
