"""Reading the record: pages of history, and what is pending."""

from dataclasses import dataclass

from bot.play import moves
from bot.play.story import Story
from bot.play.turn import Turn
from bot.store import log, waiting
from bot.store.entry import Entry

HISTORY_PAGE = 10
PENDING_PAGE = 5


@dataclass(frozen=True)
class HistoryQuery:
    """One page of history: the newest, or those on one side of entry `beyond`."""

    wanted: log.Filter
    private: bool = False
    beyond: int | None = None
    newer: bool = False


@dataclass(frozen=True)
class History:
    """Entries nearest first, and whether there are more past them."""

    query: HistoryQuery
    entries: list[Entry]
    more: bool


@dataclass(frozen=True)
class Pending:
    """One page of the stories that wait on someone."""

    stories: list[Story]
    page: int
    more: bool


def history(turn: Turn, query: HistoryQuery) -> History:
    audience = turn.privately if query.private else turn.here
    found = log.page(
        turn.db,
        turn.game,
        audience,
        query.wanted,
        HISTORY_PAGE + 1,
        beyond=query.beyond,
        newer=query.newer,
    )
    if not found and query.beyond is not None:
        return history(turn, HistoryQuery(query.wanted, query.private))
    return History(query, found[:HISTORY_PAGE], len(found) > HISTORY_PAGE)


def pending(turn: Turn, page: int) -> Pending:
    audience, start = turn.privately, page * PENDING_PAGE
    roots = waiting.roots(turn.db, turn.game, audience, turn.person.id, start + PENDING_PAGE + 1)
    latest = log.latest_exceptional(turn.db, turn.game, audience)
    if latest and any(m.verb is moves.Verb.CANON for m in moves.moves(turn.story(latest.number))):
        roots.insert(0 if turn.is_gm else len(roots), latest.number)
    shown = roots[start : start + PENDING_PAGE]
    if not shown and page:
        return pending(turn, 0)
    return Pending([turn.story(root) for root in shown], page, len(roots) > start + PENDING_PAGE)
