"""/points."""

from typing import Annotated

from discord import Interaction, User, app_commands
from discord.ext import commands

from bot.client import FateBot
from bot.discord_io.calls import player
from bot.discord_io.context import context_of
from bot.discord_io.options import Sentence, Suggest
from bot.features.characters.routes import AnyCharacter, OwnCharacter
from bot.systems.fate import compels, concessions, ledger, pages, skills

_POOL = "A second character, whose pool is their own"


class Points(commands.GroupCog, name="points"):
    """Fate points."""

    @app_commands.command(description="Show everyone's fate points")
    async def show(self, interaction: Interaction) -> None:
        await context_of(interaction).show(pages.POINTS.show)

    @app_commands.command(description="Spend a fate point on something other than an invoke")
    @app_commands.describe(reason="What it buys", character=_POOL)
    async def spend(
        self,
        interaction: Interaction,
        reason: Sentence | None = None,
        character: OwnCharacter | None = None,
    ) -> None:
        await context_of(interaction).play(lambda tx: ledger.spend(tx, reason, character))

    @app_commands.command(description="Give a player fate points (GM)")
    @app_commands.rename(who="player")
    @app_commands.describe(
        who="Who gets them",
        amount="1 if left out. A negative number takes",
        reason="What for",
        character=_POOL,
    )
    async def give(
        self,
        interaction: Interaction,
        who: User,
        amount: int = 1,
        reason: Sentence | None = None,
        character: AnyCharacter | None = None,
    ) -> None:
        to = player(who)
        await context_of(interaction).play(
            lambda tx: ledger.give(tx, to, amount, reason, character)
        )

    @app_commands.command(description="Offer a fate point for a complication, or propose that")
    @app_commands.rename(who="player")
    @app_commands.describe(
        who="Who is compelled", text="The aspect and the complication", character=_POOL
    )
    async def compel(
        self,
        interaction: Interaction,
        who: User,
        text: Sentence,
        character: AnyCharacter | None = None,
    ) -> None:
        to = player(who)
        await context_of(interaction).play(lambda tx: compels.offer(tx, to, text, character))

    @app_commands.command(description="Concede a conflict: 1 point, and 1 for each consequence")
    @app_commands.describe(
        consequences="How many you took in this conflict, if your sheet can't tell",
        character="Who concedes, if you have several",
    )
    async def concede(
        self,
        interaction: Interaction,
        consequences: int | None = None,
        character: Annotated[str | None, Suggest(skills.actors)] = None,
    ) -> None:
        await context_of(interaction).play(
            lambda tx: concessions.concede(tx, character, consequences)
        )

    @app_commands.command(description="Raise everyone's fate points to their refresh (GM)")
    async def refresh(self, interaction: Interaction) -> None:
        await context_of(interaction).play(ledger.refresh)


async def setup(bot: FateBot) -> None:
    bot.router.add_lists(pages.POINTS)
    await bot.add_cog(Points())
