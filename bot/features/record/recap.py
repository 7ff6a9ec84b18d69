"""What happened while someone was away, or in one scene: each story once, oldest first."""

from dataclasses import dataclass
from itertools import islice

from bot.engine.stories import Story, Transaction
from bot.features.oracle.records import SceneStart
from bot.features.record import narrative, pending, posts
from bot.features.record.narrative import Position
from bot.features.record.pending import Pending
from bot.store import log
from bot.store.entry import Category, Entry

RECAP_PAGE = 12
_SCENE_ENTRIES = 20
# Someone who has acted within this long is still on the same visit.
_VISIT_MS, _ACTS_IN_A_VISIT = 60 * 60 * 1000, 50


END = Position(2 * 10**9)


@dataclass(frozen=True)
class RecapQuery:
    """The page that starts at `edge`, or going `back`, the one that ends just before it."""

    # The reader's last entry before what they missed. It is 0 in the recap of a scene.
    since: int
    scene: int | None
    edge: Position
    back: bool = False


@dataclass(frozen=True)
class RecapItem:
    """A story, at its root, or if that is old, at the first step that the reader has missed."""

    spot: Position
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
    # Whether the reader has acted again since `last_acted`.
    is_back: bool
    # The scene that was under way at the edge.
    setting: SceneStart | None
    waits: Pending
    # The reader, as `wait_index` knows them.
    reader: list[str]


def first_page(tx: Transaction, scene: int | None) -> RecapQuery:
    """Return the query for the first page of what this person missed, or of a scene."""
    since = 0 if scene else _missed_from(tx)
    return RecapQuery(since, scene, after(since))


def after(number: int) -> Position:
    """Return the place just after an entry, ahead of any posts that follow it."""
    # Every real message id is larger.
    return Position(number, post=1)


def _missed_from(tx: Transaction) -> int:
    """Return this person's last entry, or if they are just back from a break, the one before it.

    People answer their ping first, and only then catch up.
    """
    own = _own_entries(tx, _ACTS_IN_A_VISIT)
    visit = [each for each in own if tx.call.at - each.at < _VISIT_MS]
    if not visit:
        return own[0].number if own else 0
    if earlier := own[len(visit) :]:
        return (earlier if visit[-1].at - earlier[0].at >= _VISIT_MS else own)[0].number
    first = log.page(tx.db, tx.game, tx.user_audience, log.Filter(), 1, newer=True)[0]
    is_newcomer = len(own) < _ACTS_IN_A_VISIT and visit[-1].at - first.at >= _VISIT_MS
    return 0 if is_newcomer else own[0].number


def _own_entries(tx: Transaction, size: int) -> list[Entry]:
    own = log.Filter(user=tx.person.id, own=True)
    return log.page(tx.db, tx.game, tx.user_audience, own, size)


def recap(tx: Transaction, query: RecapQuery) -> Recap:
    """Return one page, with whatever this person may see."""
    places = posts.in_order(tx.db, tx.game, scene=query.scene, since=query.since)
    found = _beside_edge(tx, query, places, query.back, RECAP_PAGE + 1)
    told = [RecapItem(spot, entry, tx.story_of(entry)) for spot, entry in found[:RECAP_PAGE]]
    acted = log.get(tx.db, tx.game, query.since)
    return Recap(
        query,
        told,
        more=len(found) > RECAP_PAGE,
        behind=bool(_beside_edge(tx, query, places, not query.back, 1)),
        last_acted=acted if acted and tx.user_audience.sees(acted) else None,
        is_back=any(entry.number > query.since for entry in _own_entries(tx, 1)),
        setting=_setting(tx, found[0][0].number) if found and not query.back else None,
        waits=pending.pending(tx, 0, others=False),
        reader=pending.wait_ids_of(tx),
    )


def _beside_edge(
    tx: Transaction, query: RecapQuery, places: list[posts.PostPlace], back: bool, size: int
) -> list[tuple[Position, Entry]]:
    """Return what is told on one side of the edge, nearest first.

    Where the edge is inside a long note, that note is on both sides of it.
    """
    edge, audience = query.edge, tx.user_audience
    wanted = log.Filter(scene=query.scene, recap_since=query.since)
    # Whether the edge's own entry is on this side of it.
    has_own = Position(edge.number) < edge if back else not edge.post
    beyond = edge.number + has_own if back else edge.number - has_own
    entries = log.page(tx.db, tx.game, audience, wanted, size, beyond=beyond, newer=not back)
    if back:
        near = [
            place for place in reversed(places) if Position(place.follows, place.message) < edge
        ]
    else:
        near = [
            place for place in places if (place.follows, place.message) >= (edge.number, edge.post)
        ]
    found = [(Position(entry.number), entry) for entry in entries]
    found += islice(narrative.added_posts(tx.db, tx.game, audience, near), size)
    return sorted(found, key=lambda each: each[0], reverse=back)[:size]


def _setting(tx: Transaction, number: int) -> SceneStart | None:
    entry = log.get(tx.db, tx.game, number)
    if entry is None or entry.scene is None:
        return None
    wanted = log.Filter(Category.SCENE)
    before = log.page(tx.db, tx.game, tx.user_audience, wanted, _SCENE_ENTRIES, beyond=entry.number)
    starts = (each.fact for each in before if isinstance(each.fact, SceneStart) and not each.void)
    return next((start for start in starts if start.scene == entry.scene), None)
