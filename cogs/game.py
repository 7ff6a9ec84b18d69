"""/game."""

from typing import Annotated

from discord import Interaction, app_commands
from discord.ext import commands

from bot.client import FateBot
from bot.play.game import settings
from bot.rules.harm import Edition
from bot.rules.mythic.chart import Ruleset
from bot.rules.systems import System
from bot.store.facts.game import SettingsChange
from bot.ui.archive.commands import ArchiveCommands, add_routes
from bot.ui.discord.calls import cannot_post
from bot.ui.discord.context import context_of
from bot.ui.discord.options import OneOf
from bot.ui.game import link_commands
from bot.ui.game import settings as pages


class Game(ArchiveCommands, commands.GroupCog, name="game"):
    """This game's settings and its record."""

    @app_commands.command(description="Show this game's settings")
    async def show(self, interaction: Interaction) -> None:
        await context_of(interaction).show(pages.show)

    @app_commands.command(description="Change this game's settings (GM)")
    @app_commands.describe(
        ruleset="Which Fate Chart and event table to use",
        coop="Let every player run chaos, scenes, lists and tables",
        own_dice="Let players enter dice by hand",
        fate="Which edition of Fate new sheets follow",
        remind="Hours until whoever is waited on is reminded. 0 is off",
        oracle="False if you don't use Mythic's scenes: no tests, and no control at the end",
        system="What a new sheet is, and what /request asks for",
    )
    async def set(
        self,
        interaction: Interaction,
        ruleset: Annotated[Ruleset | None, OneOf(Ruleset)] = None,
        coop: bool | None = None,
        own_dice: bool | None = None,
        fate: Annotated[Edition | None, OneOf(Edition)] = None,
        remind: int | None = None,
        oracle: bool | None = None,
        system: Annotated[System | None, OneOf(System)] = None,
    ) -> None:
        asked = SettingsChange(ruleset, coop, own_dice, fate, remind, oracle, system)
        can_post = not cannot_post(interaction)
        await context_of(interaction).play(
            lambda tx: settings.configure(tx, asked, can_post=can_post)
        )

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
        await link_commands.ask_to_link(context_of(interaction), channel)

    @app_commands.command(description="Stop a linked channel from playing in this game (GM)")
    async def unlink(self, interaction: Interaction) -> None:
        await link_commands.unlink_or_ask(context_of(interaction))


async def setup(bot: FateBot) -> None:
    add_routes(bot.router)
    bot.router.add(
        link=link_commands.link, unlink=link_commands.unlink, unchanged=link_commands.cancel
    )
    await bot.add_cog(Game())
