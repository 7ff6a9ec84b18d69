"""/gm."""

from discord import Interaction, Member, Role, User, app_commands
from discord.ext import commands

from bot import text
from bot.client import FateBot
from bot.discord_io.calls import person, player
from bot.discord_io.context import context_of
from bot.engine.records import Gm
from bot.features.characters import party
from bot.features.game import settings


def _gm(who: Member | User | Role) -> Gm:
    if isinstance(who, Role):
        return Gm(str(who.id), text.nickname(who.name), role=True)
    return Gm(str(who.id), person(who).name)


@app_commands.allowed_contexts(guilds=True, dms=False, private_channels=False)
class Gms(commands.GroupCog, name="gm"):
    """Who runs this game."""

    @app_commands.command(description="Name a GM. Once any are named, only they are GMs")
    @app_commands.describe(who="A user or a role")
    async def add(self, interaction: Interaction, who: Member | User | Role) -> None:
        if not isinstance(who, Role):
            player(who)
        gm = _gm(who)
        await context_of(interaction).play(lambda tx: party.follow_gms(tx, settings.add_gm(tx, gm)))

    @app_commands.command(description="Take a user or role off this game's GMs")
    @app_commands.describe(who="A user or a role")
    async def remove(self, interaction: Interaction, who: Member | User | Role) -> None:
        gm = _gm(who)
        await context_of(interaction).play(
            lambda tx: party.follow_gms(tx, settings.remove_gm(tx, gm))
        )


async def setup(bot: FateBot) -> None:
    await bot.add_cog(Gms())
