"""/odds."""

from typing import Annotated

from discord import Interaction, app_commands
from discord.ext import commands

from bot.discord_io.context import context_of
from bot.discord_io.options import SuggestGiven, Suggestions
from bot.engine.reply import Reply
from bot.engine.stories import Transaction
from bot.errors import Refusal
from bot.features.oracle import pages as odds
from bot.rules import v20
from bot.systems.fate import pages, skills
from bot.systems.fate.options import SKILL, Skill
from bot.systems.v20 import cards
from bot.systems.v20.cards import POOL_OPTIONS


def _difficulties(tx: Transaction, given: app_commands.Namespace) -> Suggestions:
    if given.pool is None:
        return skills.rating_labels()
    return map(str, range(v20.LOWEST_DIFFICULTY, v20.HIGHEST_DIFFICULTY + 1))


class Odds(commands.Cog):
    """The chances, before anyone rolls."""

    @app_commands.command(
        description="The chart at this game's chaos, or the chances of a check or a V20 pool"
    )
    @app_commands.describe(
        skill=SKILL,
        diff="For a skill, a ladder name or a number: Fair, +2. For a pool, 2 to 10",
        **POOL_OPTIONS,
    )
    async def odds(
        self,
        interaction: Interaction,
        skill: Skill | None = None,
        diff: Annotated[str | None, SuggestGiven(_difficulties)] = None,
        pool: int | None = None,
        specialty: bool = False,
        willpower: bool = False,
        damage: bool = False,
        auto: int = 0,
    ) -> None:
        flags = specialty, willpower, damage, auto
        if pool is None and any(flags):
            raise Refusal("That option is for a V20 pool. Give one, such as pool:5.")
        if pool is not None and skill:
            raise Refusal("Give a skill for a Fate check, or a pool for V20, but not both.")

        def look(tx: Transaction) -> Reply:
            if pool is not None:
                return cards.pool_odds(v20.Pool(pool, v20.parse_difficulty(diff), *flags))
            return pages.check_odds(tx, skill, diff) if skill or diff else odds.fate_chart(tx)

        await context_of(interaction).show(look)


async def setup(bot: commands.Bot) -> None:
    await bot.add_cog(Odds())
