"""Routes every button, menu and form by its id."""

import re
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import replace

import discord

from bot.discord_io import forms, move_clicks, posted_cards, threads
from bot.discord_io.context import InteractionContext
from bot.discord_io.responder import UNDELIVERED
from bot.engine import held_commands, ids, presses
from bot.engine.paged_list import PagedList
from bot.engine.reply import Reply
from bot.errors import Refusal

# Given the exchange and the arguments in the id.
Route = Callable[[InteractionContext, list[str]], Awaitable[None]]


_ENTRY_IN_FOOTER = re.compile(r"^#(\d+) · ", re.MULTILINE)


class UnknownButton(Exception):
    """A button's id is in a form that this release doesn't know."""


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
        try:
            if name not in self._routes:
                raise UnknownButton
            await self._routes[name](ctx, arguments)
        except UnknownButton:
            await _answer_unknown(ctx)

    async def _turn_page(self, ctx: InteractionContext, arguments: list[str]) -> None:
        if arguments[0] not in self._listings:
            raise UnknownButton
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


async def _answer_unknown(ctx: InteractionContext) -> None:
    """Show the present card of the entry that a message is about, or say how to get one."""
    said = "That is from another release of fatebot, so nothing was changed."
    clicked = ctx.interaction.message
    if ctx.interaction.type is discord.InteractionType.modal_submit or not clicked:
        typed = forms.hand_back(forms.submitted(ctx.data).values())
        raise Refusal(f"{said} Open the form again.{typed}")
    footer = clicked.embeds[0].footer.text if clicked.embeds else None
    if not (found := _ENTRY_IN_FOOTER.search(footer or "")):
        raise Refusal(f"{said} Use its command again, such as /character show, for a fresh one.")
    story = (await ctx.session.play(ctx.call, lambda tx: tx.story(int(found[1])))).story
    # In a game that was erased and begun again, the number may now be another entry's.
    if any(entry.place.message == str(clicked.id) for entry in story.entries):
        await ctx.redraw(story)
        raise Refusal(f"{said} The card now has buttons that work.")
    raise Refusal(f"{said} /entry show number:{found[1]} posts a fresh card.")
