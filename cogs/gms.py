"""/gm."""

from discord import Interaction, Member, Role, User, app_commands
from discord.ext import commands

from bot import text
from bot.play import game
from bot.store.pieces import Gm
from bot.ui import listings
from bot.ui.exchange import exchange, person, player


def _gm(who: Member | User | Role) -> Gm:
    if isinstance(who, Role):
        return Gm(str(who.id), text.one_line(who.name), role=True)
    return Gm(str(who.id), person(who).name)


class Gms(commands.GroupCog, name="gm"):
    """Who runs this game."""

    @app_commands.command(description="Name a GM. Once any are named, only they are GMs")
    @app_commands.describe(who="A user or a role")
    async def add(self, interaction: Interaction, who: Member | User | Role) -> None:
        if not isinstance(who, Role):
            player(who)
        gm = _gm(who)
        await exchange(interaction).play(lambda turn: game.add_gm(turn, gm))

    @app_commands.command(description="Take a user or role off this game's GMs")
    @app_commands.describe(who="A user or a role")
    async def remove(self, interaction: Interaction, who: Member | User | Role) -> None:
        gm = _gm(who)
        await exchange(interaction).play(lambda turn: game.remove_gm(turn, gm))

    @app_commands.command(description="Show this game's GMs")
    async def list(self, interaction: Interaction) -> None:
        await exchange(interaction).show(lambda turn: listings.show(turn, "gms"))


async def setup(bot: commands.Bot) -> None:
    await bot.add_cog(Gms())
