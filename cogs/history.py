"""/history, /pending and /recap."""

from typing import Annotated

from discord import Interaction, User, app_commands
from discord.ext import commands

from bot import text
from bot.client import FateBot
from bot.discord_io import calls
from bot.discord_io.context import context_of
from bot.discord_io.options import OneOf, Sentence, Suggest
from bot.engine.reply import Reply
from bot.engine.stories import Transaction
from bot.features.characters import lookup
from bot.features.oracle import scenes
from bot.features.record import history, history_pages, pending, pending_pages, recap, recap_pages
from bot.store import log
from bot.store.entry import Category

_SCENE = "its number, or words from its title"


class History(commands.Cog):
    """Looking things up."""

    @app_commands.command(description="This game's log, newest first")
    @app_commands.describe(
        kind="Only this kind of entry",
        player="Only what was done by, for or to this player",
        search='Words in any order, anywhere in a roll, its steps or a note. "Quote" a phrase',
        private="Show it only to you, with the secrets that you may see",
        scene=f"Only this scene: {_SCENE}",
        character="Only what was done by or to this character",
    )
    async def history(
        self,
        interaction: Interaction,
        kind: Annotated[Category | None, OneOf(Category)] = None,
        player: User | None = None,
        search: Sentence | None = None,
        private: bool = False,
        scene: Annotated[str | None, Suggest(scenes.labels)] = None,
        character: Annotated[str | None, Suggest(lookup.all_names)] = None,
    ) -> None:
        who = calls.person(player) if player else None
        words = text.optional(search, "search")

        def ask(tx: Transaction) -> history.HistoryQuery:
            number = scenes.number(tx, scene) if scene else None
            name = history.find_name(tx, character, private) if character else ""
            wanted = log.Filter(kind, who.id if who else None, number, words, tx.person_named(name))
            return history.HistoryQuery(wanted, private)

        asked = context_of(interaction)
        # No index narrows these, so they may have to go through the whole game.
        long = bool(words or (who and character))
        await asked.send(await history_pages.draw(asked, ask, long=long, player=who))

    @app_commands.command(description="Catch up: what happened since you last acted, just for you")
    @app_commands.describe(scene=f"Tell this scene instead: {_SCENE}")
    async def recap(
        self, interaction: Interaction, scene: Annotated[str | None, Suggest(scenes.labels)] = None
    ) -> None:
        def look(tx: Transaction) -> Reply:
            query = recap.first_page(tx, scenes.number(tx, scene) if scene else None)
            return recap_pages.show(recap.recap(tx, query))

        await context_of(interaction).show(look)

    @app_commands.command(description="What is waiting on whom, with buttons to answer it")
    async def pending(self, interaction: Interaction) -> None:
        ctx = context_of(interaction)
        await ctx.send(pending_pages.show(ctx, await ctx.read(lambda tx: pending.pending(tx, 0))))


async def setup(bot: FateBot) -> None:
    bot.router.add(
        history=history_pages.turn_page,
        pending=pending_pages.turn_page,
        open=pending_pages.open_story,
        piles=pending_pages.ask_to_dismiss,
        dismiss=pending_pages.dismiss,
        recap=recap_pages.turn_page,
    )
    await bot.add_cog(History())
