"""How chaos, the scene, the lists and the tables are voided and shown."""

from collections.abc import Collection, Iterator

from msgspec.structs import replace

from bot import limits
from bot.play.engine.context import GameContext
from bot.play.engine.piece_kinds import (
    Limit,
    Mentions,
    MergeRules,
    PieceKind,
    always_valid,
    say_nothing,
    show_whole,
)
from bot.play.oracle import lists
from bot.store.entry import Audience
from bot.store.pieces.oracle import Chaos, Item, ItemNote, Rows, Scene, Table, Uses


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


def _describe_uses(was: Uses | None, now: Uses | None, mentions: Mentions) -> Iterator[str]:
    if was and now:
        for role in was.tables | now.tables:
            if was.tables.get(role) != now.tables.get(role):
                yield f"{role} now uses {now.tables.get(role, 'the built-in table')}"


def _drop_removed_tables(game: GameContext, uses: Uses, voided: Collection[int]) -> Uses:
    kept = {role: name for role, name in uses.tables.items() if game.get(Table, name)}
    return replace(uses, tables=kept)


def _list_limit(game: GameContext, item: Item, audience: Audience) -> Limit:
    return Limit(len(lists.items(game, item.list)), limits.LIST_ITEMS, item.name, "/list remove")


CHAOS = PieceKind(
    type=Chaos,
    merge=MergeRules(),
    is_valid=always_valid,
    describe_void=_describe_chaos,
    for_players=show_whole,
)
SCENE = PieceKind(
    type=Scene,
    merge=MergeRules(),
    is_valid=always_valid,
    describe_void=_describe_scene,
    for_players=show_whole,
    growing={"number"},
)
ITEM = PieceKind(
    type=Item,
    merge=MergeRules(),
    is_valid=always_valid,
    describe_void=_describe_item,
    for_players=show_whole,
    limit=_list_limit,
)
ITEM_NOTE = PieceKind(
    type=ItemNote,
    merge=MergeRules(),
    is_valid=always_valid,
    # It may be a secret, which must stay out of a void's line.
    describe_void=say_nothing,
    for_players=show_whole,
    parent_key=lambda note: note.item_key,
)
USES = PieceKind(
    type=Uses,
    merge=MergeRules(),
    is_valid=always_valid,
    describe_void=_describe_uses,
    for_players=show_whole,
    repair=_drop_removed_tables,
)
# A table's rows are not in the log, so a void has nothing to put back.
TABLE = PieceKind(
    type=Table,
    merge=MergeRules(reversible=False),
    is_valid=always_valid,
    describe_void=say_nothing,
    for_players=show_whole,
)
ROWS = PieceKind(
    type=Rows,
    merge=MergeRules(reversible=False),
    is_valid=always_valid,
    describe_void=say_nothing,
    for_players=show_whole,
)
ALL = (CHAOS, SCENE, ITEM, ITEM_NOTE, USES, TABLE, ROWS)
