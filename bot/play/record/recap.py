"""What happened while someone was away, or in one scene: each story once, oldest first."""

from dataclasses import dataclass
from typing import NamedTuple

from bot.play.engine.stories import Story, Transaction
from bot.play.record import pending
from bot.play.record.pending import Pending
from bot.store import log
from bot.store.entry import Category, Entry
from bot.store.facts.oracle import SceneStart

RECAP_PAGE = 12
_SCENE_ENTRIES = 20


class Position(NamedTuple):
    """A place in a recap: an entry's number, and which part of what is told there."""

    number: int
    part: int = 0


END = Position(2 * 10**9)


@dataclass(frozen=True)
class RecapQuery:
    """The page that starts at `edge`, or going `back`, the one that ends just before it."""

    # The reader's last entry when they asked. It is 0 in the recap of a scene.
    since: int
    scene: int | None
    edge: Position
    back: bool = False


@dataclass(frozen=True)
class RecapItem:
    """A story, at its root, or if that is old, at the first step that the reader has missed."""

    at: Entry
    story: Story


@dataclass(frozen=True)
class Recap:
    """One page of a recap.

    `told` is nearest first. It may hold more than fits, and then `more` doesn't matter.
    """

    query: RecapQuery
    told: list[RecapItem]
    more: bool
    # Whether there is anything on the other side of the edge.
    behind: bool
    last_acted: Entry | None
    # The scene that was under way at the edge.
    setting: SceneStart | None
    waits: Pending
    # The reader, as `wait_index` knows them.
    reader: list[str]


def first_page(tx: Transaction, scene: int | None) -> RecapQuery:
    """Return the query for the page after this person's last entry, or for a scene's first page."""
    own = log.Filter(user=tx.person.id, own=True)
    last = [] if scene else log.page(tx.db, tx.game, tx.user_audience, own, 1)
    since = last[0].number if last else 0
    return RecapQuery(since, scene, Position(since + 1))


def recap(tx: Transaction, query: RecapQuery) -> Recap:
    """Return one page, with whatever this person may see."""
    wanted, edge = log.Filter(scene=query.scene, recap_since=query.since), query.edge

    def side(back: bool, size: int) -> list[Entry]:
        # Where the edge is inside a long note, that note is on both sides of it.
        beyond = edge.number + bool(edge.part) if back else edge.number - 1
        return log.page(
            tx.db, tx.game, tx.user_audience, wanted, size, beyond=beyond, newer=not back
        )

    found = side(query.back, RECAP_PAGE + 1)
    told = [RecapItem(entry, tx.story_of(entry)) for entry in found[:RECAP_PAGE]]
    acted = log.get(tx.db, tx.game, query.since)
    return Recap(
        query,
        told,
        more=len(found) > RECAP_PAGE,
        behind=bool(side(not query.back, 1)),
        last_acted=acted if acted and tx.user_audience.sees(acted) else None,
        setting=_setting(tx, found[0]) if found and not query.back else None,
        waits=pending.pending(tx, 0, others=False),
        reader=pending.wait_ids_of(tx),
    )


def _setting(tx: Transaction, entry: Entry) -> SceneStart | None:
    if entry.scene is None:
        return None
    wanted = log.Filter(Category.SCENE)
    before = log.page(tx.db, tx.game, tx.user_audience, wanted, _SCENE_ENTRIES, beyond=entry.number)
    starts = (each.fact for each in before if isinstance(each.fact, SceneStart) and not each.void)
    return next((start for start in starts if start.scene == entry.scene), None)
