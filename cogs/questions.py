"""/fate and /oracle."""

from typing import Annotated

from discord import Interaction, app_commands
from discord.ext import commands

from bot.discord_io.context import context_of
from bot.discord_io.options import SECRET, OneOf, Question
from bot.features.oracle import questions
from bot.rules.mythic.chart import Mode, Odds
from bot.rules.oracle import OracleOdds


class Questions(commands.Cog):
    """Yes-or-no questions."""

    @app_commands.command(
        description="Ask a yes-or-no question that matters. For Fate dice, use /roll4df"
    )
    @app_commands.describe(
        question="What you want to know",
        odds="How likely a yes is. 50/50 if left out",
        mode="Whether it settles the story or a game rule",
        d100="Your own roll, 1 to 100",
        secret=SECRET,
    )
    async def fate(
        self,
        interaction: Interaction,
        question: Question,
        odds: Annotated[Odds, OneOf(Odds)] = Odds.EVEN,
        mode: Annotated[Mode, OneOf(Mode)] = Mode.STORY,
        d100: int | None = None,
        secret: bool = False,
    ) -> None:
        await context_of(interaction).play(
            lambda tx: questions.ask_fate(tx, question, odds, mode, d100, secret)
        )

    @app_commands.command(
        description="Ask a small yes-or-no question. Unlike /fate, it ignores chaos"
    )
    @app_commands.describe(
        question="What you want to know",
        odds="How likely a yes is. Don't Know if left out",
        d10="Your own roll, 1 to 10",
        secret=SECRET,
    )
    async def oracle(
        self,
        interaction: Interaction,
        question: Question | None = None,
        odds: Annotated[OracleOdds, OneOf(OracleOdds)] = OracleOdds.DONT_KNOW,
        d10: int | None = None,
        secret: bool = False,
    ) -> None:
        await context_of(interaction).play(
            lambda tx: questions.ask_oracle(tx, question, odds, d10, secret)
        )


async def setup(bot: commands.Bot) -> None:
    await bot.add_cog(Questions())
