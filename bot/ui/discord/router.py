"""Routes every button, menu and form by its id."""

from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import replace

from bot.errors import Refusal
from bot.play.engine import held_commands, presses
from bot.ui.discord import ids, move_clicks, posted_cards, threads
from bot.ui.discord.context import InteractionContext
from bot.ui.discord.paged_list import PagedList
from bot.ui.discord.reply import Reply
from bot.ui.discord.responder import UNDELIVERED

# Given the exchange and the arguments in the id.
Route = Callable[[InteractionContext, list[str]], Awaitable[None]]


class Router:
    """A story's buttons need no route of their own. Each cog adds those for its other buttons."""

    def __init__(self) -> None:
        self._routes: dict[str, Route] = {
            "move": move_clicks.answer,
            "page": self._turn_page,
            "held": _answer_question,
            "show": _show_story,
        }
        self._listings: dict[str, PagedList] = {}

    def add(self, **routes: Route) -> None:
        """Add routes by name. The names are in the ids of posted buttons, so they never change."""
        assert not routes.keys() & self._routes.keys()
        self._routes |= routes

    def add_lists(self, *listings: PagedList) -> None:
        """Answer these listings' Previous and Next."""
        for listing in listings:
            assert listing.name not in self._listings
            self._listings[listing.name] = listing

    async def route(self, ctx: InteractionContext) -> None:
        """Hand a button, menu or form to the route that its id names."""
        name, arguments = ids.parse(ctx.data["custom_id"])
        if name not in self._routes:
            raise Refusal("That button is from a newer fatebot. Ask whoever hosts me to upgrade.")
        await self._routes[name](ctx, arguments)

    async def _turn_page(self, ctx: InteractionContext, arguments: list[str]) -> None:
        listing, page = self._listings[arguments[0]], int(arguments[1])
        await ctx.update(await ctx.read(lambda tx: listing.show(tx, page)))


async def _answer_question(ctx: InteractionContext, arguments: list[str]) -> None:
    number, picked = int(arguments[0]), arguments[1]
    if picked:
        await ctx.play(
            lambda tx: held_commands.take(tx, number)[int(picked)].run(tx), answered="Done."
        )
    else:
        await ctx.session.write(ctx.call, lambda tx: held_commands.take(tx, number))
        await ctx.update(Reply("Nothing was changed."))


async def _show_story(ctx: InteractionContext, arguments: list[str]) -> None:
    """Post a card that could not be shown when it was played, and ping whom it waits on."""
    root, stamp = map(int, arguments)
    played = await ctx.session.play(ctx.call, lambda tx: presses.find(tx, root, stamp))
    with suppress(*UNDELIVERED):
        await ctx.update(Reply("Done."))
    if played.public and not threads.is_visiting(ctx.call, played.story):
        played = replace(played, pings=posted_cards.mentions(played.story))
    await ctx.post_afresh(played)
