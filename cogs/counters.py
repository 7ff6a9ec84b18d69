"""/counter."""

from typing import Annotated

from discord import Interaction, app_commands
from discord.ext import commands

from bot import limits
from bot.client import FateBot
from bot.discord_io.context import context_of
from bot.discord_io.options import SECRET, Suggest
from bot.features.characters import cards, counters, lookup, routes


class Counters(commands.Cog):
    """Numbers to keep count of."""

    @app_commands.command(description="Keep count of blood, Willpower, a clock or anything else")
    @app_commands.rename(most="max")
    @app_commands.describe(
        name="Such as Blood or Alarm. By itself, it shows the counter",
        value="9, +1, -2, or none to remove it",
        most="The most that it can reach",
        character="Whose: Mara, or Mara; Silas, or party. If left out, the game's or your own",
        secret=SECRET,
    )
    async def counter(
        self,
        interaction: Interaction,
        name: Annotated[
            str,
            Suggest(
                lambda tx: dict.fromkeys(each.name for each in counters.visible(tx)).keys(),
                limits.NAME,
            ),
        ],
        value: str | None = None,
        most: int | None = None,
        character: Annotated[
            str | None, Suggest(lambda tx: [*lookup.controlled_names(tx), counters.PARTY])
        ] = None,
        secret: bool = False,
    ) -> None:
        ctx = context_of(interaction)
        if value is None and most is None:
            await ctx.show(lambda tx: cards.show_counter(tx, name, character, secret))
        else:
            command = counters.SetCounter(name, value, most, character, secret)
            await ctx.play(command.run)


async def setup(bot: FateBot) -> None:
    bot.router.add(count=routes.count)
    await bot.add_cog(Counters())
