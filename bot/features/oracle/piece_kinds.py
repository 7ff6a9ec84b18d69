"""How chaos, the scene and the lists are voided."""

from collections.abc import Iterator

from bot import limits
from bot.engine.context import GameContext
from bot.engine.piece_kinds import Limit, Mentions, PieceKind, name_if_shared
from bot.features.oracle import lists
from bot.features.oracle.records import Chaos, Item, ItemNote, Scene
from bot.store.entry import Audience


def _describe_chaos(was: Chaos | None, now: Chaos | None, mentions: Mentions) -> Iterator[str]:
    if now:
        yield f"Chaos is {now.cf} again"


def _describe_scene(was: Scene | None, now: Scene | None, mentions: Mentions) -> Iterator[str]:
    if now:
        yield f"Scene {now.number} is running again" if now.open else "No scene is running"


def _describe_item(was: Item | None, now: Item | None, mentions: Mentions) -> Iterator[str]:
    if was and now and was.name != now.name:
        yield f"{was.name} is called {now.name} again"
    elif was and now:
        yield f"{now.name} has weight {now.weight} again"
    elif was:
        yield f"{was.name} is off {was.list}"
    elif now:
        yield f"{now.name} is back in {now.list}"


def _list_limit(game: GameContext, item: Item, audience: Audience) -> Limit:
    return Limit(len(lists.items(game, item.list)), limits.LIST_ITEMS, item.name, "/list remove")


CHAOS = PieceKind(
    type=Chaos,
    describe_void=_describe_chaos,
)
SCENE = PieceKind(
    type=Scene,
    describe_void=_describe_scene,
    growing={"number"},
)
ITEM = PieceKind(
    type=Item,
    describe_void=_describe_item,
    limit=_list_limit,
    shared_name=lambda game, item: name_if_shared(item, lists.items(game, item.list)),
)
ITEM_NOTE = PieceKind(
    type=ItemNote,
    # It may be a secret, which must stay out of a void's line.
    parent_key=lambda note: Item.key_for(note.item),
)
