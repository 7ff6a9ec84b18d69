"""/list."""

from typing import Annotated

from discord import Interaction, app_commands
from discord.ext import commands

from bot.play import lists, suggestions
from bot.rules.mythic.events import ListKind
from bot.ui import listings
from bot.ui.exchange import exchange
from bot.ui.options import OneOf, complete_given

_Kind = Annotated[ListKind, OneOf(ListKind)]
_described = app_commands.describe(kind="Which list", name="The thread or character")
_items = app_commands.autocomplete(
    name=complete_given(lambda turn, given: suggestions.list_items(turn, given.kind))
)


class Lists(commands.GroupCog, name="list"):
    """The threads and characters that events fall on."""

    @app_commands.command(description="Add an item, or raise its weight (GM)")
    @_described
    @_items
    async def add(self, interaction: Interaction, kind: _Kind, name: str) -> None:
        await exchange(interaction).play(lambda turn: lists.add(turn, kind, name))

    @app_commands.command(description="Take an item off a list (GM)")
    @_described
    @_items
    async def remove(self, interaction: Interaction, kind: _Kind, name: str) -> None:
        await exchange(interaction).play(lambda turn: lists.remove(turn, kind, name))

    @app_commands.command(description="Show the lists")
    @app_commands.describe(kind="Both if left out")
    async def show(
        self, interaction: Interaction, kind: Annotated[ListKind | None, OneOf(ListKind)] = None
    ) -> None:
        await exchange(interaction).show(lambda turn: listings.show(turn, kind or "lists"))

    @app_commands.command(description="Pick an item at random, by weight")
    @app_commands.describe(kind="Which list")
    async def roll(self, interaction: Interaction, kind: _Kind) -> None:
        await exchange(interaction).play(lambda turn: lists.roll(turn, kind))


async def setup(bot: commands.Bot) -> None:
    await bot.add_cog(Lists())
