"""/counter."""

from discord import Interaction, app_commands
from discord.ext import commands

from bot.client import FateBot
from bot.play.counters import changes
from bot.play.fate.characters import lookup
from bot.ui.counters import cards
from bot.ui.discord.context import context_of
from bot.ui.discord.options import SECRET, Name, complete


class Counters(commands.Cog):
    """Numbers to keep count of."""

    @app_commands.command(description="Keep count of blood, Willpower, a clock or anything else")
    @app_commands.rename(most="max")
    @app_commands.describe(
        name="Such as Blood or Alarm. By itself, it shows the counter",
        value="9, +1, -2, or none to remove it",
        most="The most that it can reach",
        character="Whose it is. If left out: the game's, or else your own character's",
        secret=SECRET,
    )
    @app_commands.autocomplete(
        name=complete(lambda tx: dict.fromkeys(each.name for each in changes.visible(tx)).keys()),
        character=complete(lookup.controlled_names),
    )
    async def counter(
        self,
        interaction: Interaction,
        name: Name,
        value: str | None = None,
        most: int | None = None,
        character: str | None = None,
        secret: bool = False,
    ) -> None:
        ctx = context_of(interaction)
        if value is None and most is None:
            await ctx.show(lambda tx: cards.show(tx, name, character, secret))
        else:
            command = changes.SetCounter(name, value, most, character, secret)
            await ctx.play(command.run)


async def setup(bot: FateBot) -> None:
    bot.router.add(counter=cards.press)
    await bot.add_cog(Counters())
