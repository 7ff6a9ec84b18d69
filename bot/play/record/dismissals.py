"""Closing many prompts unanswered in one go."""

from collections import defaultdict
from dataclasses import dataclass, replace
from functools import partial

from bot.play.engine.context import Call
from bot.play.engine.session import Session
from bot.play.engine.stories import Story, Transaction
from bot.play.record import pending
from bot.store import unread_secrets, wait_index

# Other games share the writer, so it is never held for more than this many stories.
_BATCH = 40
# Counting means reading each story. Dismissing goes on to the last, counted or not.
_MOST_COUNTED = 500
# Stands for a verb where what is dismissed is the news of one's secrets.
NEWS = "news"


@dataclass(frozen=True)
class Pile:
    """The prompts that one verb would dismiss. `waits` is as in "Waiting for a GM to ..."."""

    verb: str
    waits: str
    count: int
    or_more: bool = False


def piles(tx: Transaction) -> list[Pile]:
    """Return what this person could dismiss, the largest pile first."""
    me, found = pending.wait_ids_of(tx), defaultdict[str, dict[int, str]](dict)
    lists = [
        wait_index.roots_waiting_on(tx.db, tx.game, who, tx.user_audience, _MOST_COUNTED)
        for who in me
    ]
    for root in set().union(*lists):
        if move := pending.dismissal(tx.story(root), me):
            found[move.verb.id][root] = move.waits
    cut_at = {each[-1] for each in lists if len(each) == _MOST_COUNTED}
    heaps = [
        Pile(verb, ", or ".join(sorted({*waits.values()})), len(waits), bool(cut_at & waits.keys()))
        for verb, waits in sorted(found.items(), key=lambda each: -len(each[1]))
    ]
    news = unread_secrets.roots(tx.db, tx.game, tx.user_audience, tx.person.id, -1)
    return [*heaps, *([Pile(NEWS, "", len(news))] if news else [])]


async def dismiss(session: Session, call: Call, verb: str, as_of: int) -> tuple[int, list[Story]]:
    """Dismiss a pile, but for what has moved since entry `as_of`, which they have not counted.

    Returns how many that was, and the newest of those stories.
    """
    if verb == NEWS:
        return await session.write(call, partial(_clear_news, as_of)), []
    count, newest, before = 0, list[Story](), as_of + 1

    def some(tx: Transaction) -> tuple[list[Story], int]:
        me, roots = pending.wait_ids_of(tx), _batch(tx, before)
        for story in map(tx.story, roots):
            move, due = pending.dismissal(story, me), story.waits_on
            if move and move.verb.dismiss and move.verb.id == verb and story.revision <= as_of:
                now = move.verb.dismiss(tx, story).waits_on
                wait_index.update(tx.db, tx.game, story.root.number, add=now - due, drop=due - now)
        for story in tx.touched.values():
            story.resolve_moves(tx)
        return list(tx.touched.values()), min(roots, default=0)

    while before:
        dismissed, before = await session.write(call, some)
        count, newest = count + len(dismissed), newest or dismissed
        if dismissed:
            # The press is in the log now, and the next batch must not look like its replay.
            call = replace(call, continued=True)
    return count, newest


def _clear_news(as_of: int, tx: Transaction) -> int:
    return unread_secrets.clear_all(tx.db, tx.game, tx.user_audience, tx.person.id, as_of)


def _batch(tx: Transaction, before: int) -> list[int]:
    me = pending.wait_ids_of(tx)
    return wait_index.roots(tx.db, tx.game, tx.user_audience, me, _BATCH, before=before)
