"""/list."""

from typing import Annotated

from discord import Interaction, app_commands
from discord.ext import commands

from bot.client import FateBot
from bot.discord_io.context import context_of
from bot.discord_io.options import OneOf, Sentence, SuggestGiven
from bot.features.oracle import lists, routes
from bot.features.oracle.pages import LISTS
from bot.rules.mythic.events import ListKind

_Kind = Annotated[ListKind, OneOf(ListKind)]


class Lists(commands.GroupCog, name="list"):
    """The threads and characters that events fall on."""

    @app_commands.command(
        description="Add a thread or a name for Random Events to fall on. It makes no sheet (GM)"
    )
    @app_commands.describe(
        kind="Which list",
        name="The thread or character. Put ; between several",
        note="What to remember about it. Events show this",
        secret="Keep the note to you and the GMs. If left out, it is as secret as the last note",
    )
    async def add(
        self,
        interaction: Interaction,
        kind: _Kind,
        name: Annotated[str, SuggestGiven(lambda tx, given: lists.names(tx, given.kind))],
        note: Sentence | None = None,
        secret: bool | None = None,
    ) -> None:
        command = lists.AddItems(kind, name, note, secret)
        await context_of(interaction).play(command.run)

    @app_commands.command(description="Take an item off a list (GM)")
    @app_commands.describe(
        kind="Which list",
        name="The thread or character. Put ; between several",
        one_weight="Lower its weight by 1, and remove it only at 0",
    )
    async def remove(
        self,
        interaction: Interaction,
        kind: _Kind,
        name: Annotated[str, SuggestGiven(lambda tx, given: lists.names(tx, given.kind))],
        one_weight: bool = False,
    ) -> None:
        await context_of(interaction).play(
            lambda tx: lists.remove_several(tx, kind, name, one_weight)
        )

    @app_commands.command(description="Show the lists, and open an item to edit or resolve it")
    @app_commands.describe(kind="Both if left out")
    async def show(
        self, interaction: Interaction, kind: Annotated[ListKind | None, OneOf(ListKind)] = None
    ) -> None:
        await context_of(interaction).show(LISTS[kind].show)

    @app_commands.command(description="Pick an item at random, by weight")
    @app_commands.describe(kind="Which list")
    async def roll(self, interaction: Interaction, kind: _Kind) -> None:
        await context_of(interaction).play(lambda tx: lists.roll(tx, kind))


async def setup(bot: FateBot) -> None:
    bot.router.add_lists(*LISTS.values())
    bot.router.add(
        list_item=routes.open_item,
        list_item_edit=routes.press_edit,
        list_item_save=routes.save,
        list_item_end=routes.press_resolve,
        list_item_ended=routes.resolve,
    )
    await bot.add_cog(Lists())
