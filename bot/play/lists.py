"""The Threads and Characters lists."""

from msgspec.structs import replace

from bot import limits, text
from bot.errors import Refusal
from bot.play import tables
from bot.play.story import Story
from bot.play.turn import Turn
from bot.rules.mythic.events import HEAVIEST, ListKind
from bot.rules.table import Table
from bot.store import facts
from bot.store.entry import Kind
from bot.store.pieces import Item


def items(turn: Turn, kind: ListKind) -> list[Item]:
    return [item for item in turn.every(Item) if item.list is kind]


def add(turn: Turn, kind: ListKind, name: str, on: Story | None = None) -> Story:
    turn.need_narrator("change the lists")
    name = text.name(name)
    before = turn.get(Item, Item(kind, name).identity)
    if before is None:
        if len(items(turn, kind)) >= limits.LIST_ITEMS:
            raise Refusal(f"{kind} has its {limits.LIST_ITEMS} items. /list remove makes room.")
        turn.change(None, Item(kind, name))
        return turn.edit(Kind.LIST, f"Added {name} to {kind}", on=on)
    if before.weight >= HEAVIEST:
        raise Refusal(f"{before.name} already has weight {HEAVIEST}, the most. Nothing changed.")
    turn.change(before, replace(before, weight=before.weight + 1))
    return turn.edit(Kind.LIST, f"{before.name} has weight {before.weight + 1} in {kind}", on=on)


def remove(turn: Turn, kind: ListKind, name: str, on: Story | None = None) -> Story:
    turn.need_narrator("change the lists")
    name = text.name(name)
    item = turn.get(Item, Item(kind, name).identity)
    if item is None:
        names = [each.name for each in items(turn, kind)]
        raise text.unknown(f"item in {kind}", name, names, "/list show has them all.")
    turn.change(item, None)
    return turn.edit(Kind.LIST, f"Removed {item.name} from {kind}", on=on)


def draw(turn: Turn, kind: ListKind) -> facts.Draw | None:
    weighted = [(item.name, item.weight) for item in items(turn, kind)]
    return tables.draw(turn, kind.value, Table.weighted(weighted)) if weighted else None


def roll(turn: Turn, kind: ListKind) -> Story:
    drawn = draw(turn, kind)
    if drawn is None:
        raise Refusal(f"{kind} is empty. /list add puts something on it.")
    return turn.begin(Kind.LIST, facts.Drawn((drawn,)), f"List: {kind}. {tables.show(drawn)}.")
