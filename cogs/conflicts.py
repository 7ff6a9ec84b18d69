"""/conflict."""

from typing import Annotated

from discord import Interaction, app_commands
from discord.ext import commands

from bot.discord_io.context import context_of
from bot.discord_io.options import Name, OneOf, Suggest
from bot.features.characters.routes import OwnCharacter
from bot.features.turns import lifecycle, roster, turns
from bot.features.turns.lifecycle import ConflictType


class Conflicts(commands.GroupCog, name="conflict"):
    """Who is fighting, and whose turn it is."""

    @app_commands.command(description="Start a conflict or contest with the player characters (GM)")
    @app_commands.describe(title="What to call it", kind="A contest counts victories to three")
    async def start(
        self,
        interaction: Interaction,
        title: Name | None = None,
        kind: Annotated[ConflictType, OneOf(ConflictType)] = ConflictType.CONFLICT,
    ) -> None:
        await context_of(interaction).play(lambda tx: lifecycle.start(tx, title, kind))

    @app_commands.command(description="Bring someone into the conflict, or move them to a zone")
    @app_commands.describe(
        character="A character, or a new name for a nameless NPC. Put ; between several",
        zone="Where they are, such as On the bridge",
        initiative="V20: added to their initiative. For someone who is in already, the die stays",
    )
    async def add(
        self,
        interaction: Interaction,
        character: OwnCharacter,
        zone: Name | None = None,
        initiative: int | None = None,
    ) -> None:
        await context_of(interaction).play(
            lambda tx: lifecycle.add(tx, character, zone, initiative)
        )

    @app_commands.command(description="Take someone out of the turn order")
    @app_commands.describe(character="Who leaves")
    async def remove(
        self, interaction: Interaction, character: Annotated[str, Suggest(roster.names)]
    ) -> None:
        await context_of(interaction).play(lambda tx: lifecycle.remove(tx, character))

    @app_commands.command(description="Pass the turn")
    @app_commands.describe(character="Who goes next. Leave it out for a menu")
    async def next(
        self,
        interaction: Interaction,
        character: Annotated[
            str | None,
            Suggest(lambda tx: [f.name for f in turns.yet_to_act(tx) or roster.standing(tx)]),
        ] = None,
    ) -> None:
        await context_of(interaction).play(lambda tx: turns.pass_to(tx, character))

    @app_commands.command(description="End it, clearing stress and boosts (GM)")
    async def end(self, interaction: Interaction) -> None:
        await context_of(interaction).play(lifecycle.end)


async def setup(bot: commands.Bot) -> None:
    await bot.add_cog(Conflicts())
