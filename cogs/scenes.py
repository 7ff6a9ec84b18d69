"""/scene."""

from typing import Annotated

from discord import Interaction, app_commands
from discord.ext import commands

from bot.client import FateBot
from bot.discord_io.context import context_of
from bot.discord_io.options import Name, OneOf, Prose
from bot.features.oracle import pages, scene_ends, scenes
from bot.rules.mythic.scenes import Control


class Scenes(commands.GroupCog, name="scene"):
    """The scenes of the story."""

    @app_commands.command(description="Start a scene, testing it against chaos (GM)")
    @app_commands.describe(
        title="The scene that you expect",
        d10="Your own roll, 1 to 10",
        test="False skips the test: the scene is as you expect",
    )
    async def start(
        self,
        interaction: Interaction,
        title: Name,
        d10: int | None = None,
        test: bool | None = None,
    ) -> None:
        await context_of(interaction).play(lambda tx: scenes.start(tx, title, d10, test))

    @app_commands.command(description="End the scene and move chaos (GM)")
    @app_commands.describe(
        control="How the characters fared", summary="What happened, for recaps and the journal"
    )
    async def end(
        self,
        interaction: Interaction,
        control: Annotated[Control | None, OneOf(Control)] = None,
        summary: Prose | None = None,
    ) -> None:
        await context_of(interaction).play(lambda tx: scene_ends.end(tx, control, summary))

    @app_commands.command(description="Show the scenes so far")
    async def list(self, interaction: Interaction) -> None:
        await context_of(interaction).show(pages.SCENES.show)


async def setup(bot: FateBot) -> None:
    bot.router.add_lists(pages.SCENES)
    await bot.add_cog(Scenes())
