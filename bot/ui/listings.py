"""Lists that may be longer than one message: each is a title and lines, shown a page at a time."""

from collections.abc import Callable

from bot import text
from bot.play import aspects, game, lists, points, scenes
from bot.play.turn import Turn
from bot.rules.mythic.events import ListKind
from bot.store import pieces
from bot.text import escape
from bot.ui import cards, ids, reply
from bot.ui.reply import Button, Reply

_Listing = tuple[str, list[str]]
_PAGE = 25


def show(turn: Turn, name: str, page: int = 0) -> Reply:
    title, rest = _LISTINGS[name](turn)
    pages = []
    while rest:
        pages.append(reply.fitting(rest[:_PAGE], 1))
        rest = rest[len(pages[-1]) :]
    page = min(page, len(pages) - 1)
    if len(pages) == 1:
        return Reply("", reply.embed(title, "\n".join(pages[0])))
    buttons = [
        Button("Previous", ids.make("page", name, page - 1), disabled=not page),
        Button("Next", ids.make("page", name, page + 1), disabled=page == len(pages) - 1),
    ]
    footer = f"Page {page + 1} of {len(pages)}"
    return Reply("", reply.embed(title, "\n".join(pages[page]), footer=footer), buttons)


def _row(name: str, details: str) -> str:
    return f"**{escape(name)}** · {escape(details)}"


def _gms(turn: Turn) -> _Listing:
    named = [escape(game.gm_name(gm)) for gm in turn.the(pieces.Gms).named]
    if turn.call.place.guild is None:
        return "GMs", ["Everyone in this DM."]
    return "GMs", named or [f"None are named, so a GM is {game.DEFAULT_GMS}."]


def _points(turn: Turn) -> _Listing:
    rows = [f"**{each.points}** {escape(each.player.name)}" for each in points.everyone(turn)]
    return "Fate points", [*rows, f"Anyone else has {pieces.STARTING_POINTS}."]


def _aspects(turn: Turn) -> _Listing:
    rows = [_row(each.name, aspects.describe(each)) for each in aspects.in_play(turn, turn.here)]
    return "Aspects in play", rows or ["None. Create an advantage, or use /aspect add."]


def _characters(turn: Turn) -> _Listing:
    rows = [_row(each.name, each.owner.name) for each in turn.every(pieces.Character)]
    return "Characters", rows or ["None. /character set makes one."]


def _scenes(turn: Turn) -> _Listing:
    now = turn.the(pieces.Scene)
    rows = [
        f"**{fact.scene}: {escape(fact.title)}** · {cards.link(entry)} · {reply.ago(entry.at)}"
        + (" · running" if now.open and now.number == fact.scene else "")
        for entry, fact in scenes.starts(turn)
    ]
    return "Scenes", rows or ["None. /scene start begins the first."]


def _tables(turn: Turn) -> _Listing:
    uses, rows = turn.the(pieces.Uses).tables, []
    for table in turn.every(pieces.Table):
        roles = [role for role, name in uses.items() if text.fold(name) == text.fold(table.name)]
        used = f", used as {' and '.join(roles)}" if roles else ""
        rows.append(_row(table.name, f"d{table.die}, {text.count(table.rows, 'row')}{used}"))
    return "Tables", rows or ["None. /table upload adds one."]


def _items(turn: Turn, kind: ListKind) -> list[str]:
    rows = [
        escape(item.name) + (f" (weight {item.weight})" if item.weight > 1 else "")
        for item in lists.items(turn, kind)
    ]
    return rows or ["Empty. /list add puts something here."]


def _both_lists(turn: Turn) -> _Listing:
    return "Lists", [row for kind in ListKind for row in (f"**{kind}**", *_items(turn, kind))]


# The names are in the ids of posted buttons.
_LISTINGS: dict[str, Callable[[Turn], _Listing]] = {
    "gms": _gms,
    "points": _points,
    "aspects": _aspects,
    "sheets": _characters,
    "scenes": _scenes,
    "tables": _tables,
    "lists": _both_lists,
    "Threads": lambda turn: ("Threads", _items(turn, ListKind.THREADS)),
    "Characters": lambda turn: ("Characters", _items(turn, ListKind.CHARACTERS)),
}
