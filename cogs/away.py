"""/away."""

from discord import Interaction, User, app_commands
from discord.ext import commands

from bot.discord_io import calls
from bot.discord_io.context import context_of
from bot.engine.stories import Story, Transaction
from bot.features.characters import party
from bot.features.game.away import mark_away
from bot.features.turns import turns


class Away(commands.Cog):
    """Stepping out for a while."""

    @app_commands.command(description="Skip a player until they are back. Their next roll ends it")
    @app_commands.allowed_contexts(dms=False)
    @app_commands.describe(player="You if left out. A GM can name anyone")
    async def away(self, interaction: Interaction, player: User | None = None) -> None:
        absent = calls.player(player or interaction.user)

        def act(tx: Transaction) -> Story:
            # These come first, since any later entry of theirs would mean that they are back.
            turns.skip_player(tx, absent)
            party.excuse_player(tx, absent)
            return mark_away(tx, absent)

        await context_of(interaction).play(act)


async def setup(bot: commands.Bot) -> None:
    await bot.add_cog(Away())
