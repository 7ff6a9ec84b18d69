"""/odds."""

from discord import Interaction, app_commands
from discord.ext import commands

from bot.errors import Refusal
from bot.play.engine.stories import Transaction
from bot.play.fate.characters import skills
from bot.rules import v20
from bot.ui import odds
from bot.ui.discord.context import context_of
from bot.ui.discord.options import Suggestions, complete_given
from bot.ui.discord.reply import Reply
from bot.ui.fate.options import SKILL, rated
from bot.ui.v20.options import POOL_OPTIONS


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
    @app_commands.autocomplete(diff=complete_given(_difficulties))
    @rated
    async def odds(
        self,
        interaction: Interaction,
        skill: str | None = None,
        diff: str | None = None,
        pool: int | None = None,
        specialty: bool = False,
        willpower: bool = False,
        damage: bool = False,
    ) -> None:
        flags = specialty, willpower, damage
        if pool is None and any(flags):
            raise Refusal("That option is for a V20 pool. Give one, such as pool:5.")
        if pool is not None and skill:
            raise Refusal("Give a skill for a Fate check, or a pool for V20, but not both.")

        def look(tx: Transaction) -> Reply:
            if pool is not None:
                return odds.pool(v20.Pool(pool, v20.parse_difficulty(diff), *flags))
            return odds.check(tx, skill, diff) if skill or diff else odds.fate_chart(tx)

        await context_of(interaction).show(look)


async def setup(bot: commands.Bot) -> None:
    await bot.add_cog(Odds())
