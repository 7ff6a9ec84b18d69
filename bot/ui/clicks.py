"""Routes every button and form by its id."""

from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial
from typing import Any, cast

import discord

from bot import text
from bot.errors import Refusal
from bot.play import checks, events, harm, lookups, moves, points, settling
from bot.play.moves import Press, Stale, Verb
from bot.play.story import Story
from bot.play.turn import Turn
from bot.store.facts import Harm
from bot.ui import cards, forms, ids, listings, pages, records, reply
from bot.ui.exchange import Exchange
from bot.ui.responder import UNDELIVERED

_AT_ONCE: dict[Verb, Callable[[Turn, Story], Story]] = {
    Verb.ACCEPT: settling.accept,
    Verb.ALTERNATIVE: lambda turn, story: settling.accept(turn, story, alternative=True),
    Verb.SETTLE: lambda turn, story: settling.accept(turn, story, both=True),
    Verb.LEAVE: lambda turn, story: harm.apply(turn, story, Harm.STORY),
    Verb.ROLL: checks.roll_requested,
    Verb.YIELD: lambda turn, story: points.answer_compel(turn, story, accepted=True),
    Verb.REFUSE: lambda turn, story: points.answer_compel(turn, story, accepted=False),
    Verb.CLOSE_THREAD: events.close_thread,
    **{verb: partial(settling.choose, choice=choice) for verb, choice in moves.CHOICES.items()},
}


async def route(exchange: Exchange) -> None:
    name, arguments = ids.parse(_data(exchange)["custom_id"])
    if name not in _ROUTES:
        raise Refusal("That button is from a newer fatebot. Ask whoever hosts me to upgrade.")
    await _ROUTES[name](exchange, arguments)


def _data(exchange: Exchange) -> dict[str, Any]:
    return cast(dict[str, Any], exchange.interaction.data)


async def _move(exchange: Exchange, arguments: list[str]) -> None:
    press = ids.to_press(arguments)
    is_form = exchange.interaction.type is discord.InteractionType.modal_submit
    values = forms.submitted(_data(exchange)) if is_form else {}
    # A form closes when it is sent, so hand back what would have to be typed again.
    typed = f" You wrote: {text.one_line(values['text'])}" if values.get("text") else ""
    try:
        if is_form:
            await exchange.play_click(
                lambda turn: forms.submit(turn, moves.claim(turn, press), press.verb, values)
            )
        else:
            await _press(exchange, press)
    except Stale as stale:
        with suppress(*UNDELIVERED):
            await exchange.update(cards.card(stale.story))
        moved_on = f"#{press.root} had already moved on, so that changed nothing."
        await exchange.send(reply.notice(f"{moved_on} It now shows where things stand.{typed}"))
    except Refusal as refusal:
        raise Refusal(f"{refusal}{typed}") from None


async def _press(exchange: Exchange, press: Press) -> None:
    if act := _AT_ONCE.get(press.verb):
        with suppress(checks.NeedsRating):
            return await exchange.play_click(lambda turn: act(turn, moves.claim(turn, press)))
    form = await exchange.read(
        lambda turn: forms.open_form(turn, moves.claim(turn, press), press.verb)
    )
    if not await exchange.show_form(form.build()):
        raise Refusal("I was too slow to open the form. Press the button again.")


async def _history(exchange: Exchange, arguments: list[str]) -> None:
    assert exchange.interaction.message
    query = pages.history_query(arguments, exchange.interaction.message)
    page = await exchange.read(
        lambda turn: lookups.history(turn, query), long=bool(query.wanted.search)
    )
    await exchange.update(pages.history(page))


async def _pending(exchange: Exchange, arguments: list[str]) -> None:
    page = await exchange.read(lambda turn: lookups.pending(turn, int(arguments[0])))
    await exchange.update(pages.pending(page))


async def _open(exchange: Exchange, arguments: list[str]) -> None:
    root, stamp = map(int, arguments)
    await exchange.show(lambda turn: cards.card(moves.find(turn, root, stamp), private=True))


async def _page(exchange: Exchange, arguments: list[str]) -> None:
    name, page = arguments
    await exchange.update(await exchange.read(lambda turn: listings.show(turn, name, int(page))))


_ROUTES: dict[str, Callable[[Exchange, list[str]], Awaitable[None]]] = {
    "move": _move,
    "history": _history,
    "pending": _pending,
    "open": _open,
    "page": _page,
    "erase": records.erase,
    "keep": records.keep,
}
