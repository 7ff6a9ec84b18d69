"""/v20 and /roll."""

from discord import Interaction, app_commands
from discord.ext import commands

from bot.play.dice import expression_rolls
from bot.play.v20 import pool_rolls
from bot.rules import v20
from bot.ui.discord.context import context_of
from bot.ui.discord.options import SECRET, Sentence
from bot.ui.v20.options import POOL_OPTIONS


class Dice(commands.Cog):
    """Other games' dice."""

    @app_commands.command(name="v20", description="Roll a V20 pool of d10s and count the successes")
    @app_commands.describe(
        **POOL_OPTIONS,
        diff="What a die must reach, 2 to 10. 6 if left out",
        note="What the roll is for",
        dice="Your own roll, one face for each die: 10 7 6 4 1",
        secret=SECRET,
    )
    async def roll_pool(
        self,
        interaction: Interaction,
        pool: int,
        diff: int = v20.USUAL_DIFFICULTY,
        specialty: bool = False,
        willpower: bool = False,
        damage: bool = False,
        note: Sentence | None = None,
        dice: str | None = None,
        secret: bool = False,
    ) -> None:
        asked = v20.Pool(pool, diff, specialty, willpower, damage)
        await context_of(interaction).play(
            lambda tx: pool_rolls.roll(tx, asked, note, dice, secret), secret=secret
        )

    @app_commands.command(description="Roll any dice, such as d20, 2d6+3 or 4d6kh3")
    @app_commands.describe(
        dice="Such as 1d20+5 stealth, 1d8+2d4-1, d%, d66, 4dF+2, 4d6kh3, 2d20kl1, 3d6! or 6d10>=8",
        note="What the roll is for",
        secret=SECRET,
    )
    async def roll(
        self,
        interaction: Interaction,
        dice: str,
        note: Sentence | None = None,
        secret: bool = False,
    ) -> None:
        asked, words = expression_rolls.read(dice)
        note = " ".join(filter(None, [words, note]))
        await context_of(interaction).play(
            lambda tx: expression_rolls.roll(tx, asked, note, secret), secret=secret
        )


async def setup(bot: commands.Bot) -> None:
    await bot.add_cog(Dice())
