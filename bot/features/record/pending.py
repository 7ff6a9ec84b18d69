"""What waits on whom, the news of one's own secrets, and dismissing either in one go."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from enum import Enum, auto
from functools import partial

from bot.engine.context import Call
from bot.engine.records import Settings
from bot.engine.session import Session
from bot.engine.stories import Move, Story, Transaction
from bot.store import log, unread_secrets, wait_index
from bot.store.entry import Audience

PENDING_PAGE = 5
MOST_COUNTED, _MOST_GAMES = 20, 100
_GROUPS = (wait_index.GMS, wait_index.NARRATORS)

# Other games share the writer, so it is never held for more than this many stories.
_BATCH = 40
# Counting means reading each story. Dismissing goes on to the last, counted or not.
_MOST_COUNTED = 500
# Stands for a verb where what is dismissed is the news of one's secrets.
NEWS = "news"


class Why(Enum):
    """Why a story is listed for this person."""

    YOURS = auto()
    NEWS = auto()
    OTHERS = auto()


@dataclass(frozen=True)
class Row:
    """One story in /pending.

    `earlier` is a story of a game that this channel played in before a split or an unlink.
    """

    story: Story
    why: Why
    # Someone else has added to this person's secret, and they have not looked since.
    is_unread: bool
    earlier: bool


@dataclass(frozen=True)
class Pending:
    """One page of rows."""

    rows: list[Row]
    page: int
    more: bool
    can_dismiss: bool
    # How much waits for this person in each other game of this server, by channel.
    elsewhere: dict[str, int]


def wait_ids_of(tx: Transaction) -> list[str]:
    """Return this person's id and what stands for them in `wait_index`, most pressing first."""
    if tx.is_gm:
        return [tx.person.id, *_GROUPS]
    return [tx.person.id, *([wait_index.NARRATORS] if tx.get_single(Settings).coop else [])]


def pending(tx: Transaction, page: int, *, others: bool = True) -> Pending:
    """Return a page of what waits, this person's own first.

    Without `others`, it has only their own.
    """
    start, end = page * PENDING_PAGE, (page + 1) * PENDING_PAGE
    found: dict[tuple[Transaction, int], Why] = {}
    for why, game, roots in _lists(tx, end + 1):
        if why is Why.OTHERS and not others:
            break
        for root in roots:
            found.setdefault((game, root), why)
        if len(found) > end:
            break
    if page and len(found) <= start:
        return pending(tx, 0, others=others)
    rows = [
        Row(
            game.story(root),
            why,
            unread_secrets.has(tx.db, game.game, tx.person.id, root),
            game is not tx,
        )
        for (game, root), why in list(found.items())[start:end]
    ]
    me, more = wait_ids_of(tx), len(found) > end
    # Canon checks come late in the list, so any page offers to dismiss them.
    newest = [
        tx.story(n)
        for who in me[1:]
        for n in wait_index.roots_waiting_on(tx.db, tx.game, who, tx.user_audience, 1)
    ]
    present = [row for row in rows if not row.earlier]
    can_dismiss = any(row.is_unread for row in present) or any(
        dismissal(story, me) for story in (*newest, *(row.story for row in present))
    )
    return Pending(rows, page, more, can_dismiss, _elsewhere(tx) if others and not page else {})


def _elsewhere(tx: Transaction) -> dict[str, int]:
    found, me = Counter[str](), tx.person.id
    for home in wait_index.homes(tx.db, tx.call.place.guild or "", me, _MOST_GAMES):
        game = tx.elsewhere(home)
        if game.game == tx.game or game.channel != home:
            continue
        # Anyone could narrate a co-op game, so it counts only for those who play in it.
        plays = game.is_gm or log.page(tx.db, game.game, Audience(), log.Filter(user=me), 1)
        seen = Audience(user=me, gm=game.is_gm)
        groups = wait_ids_of(game)[1:] if plays else []
        roots = {
            *wait_index.roots(tx.db, game.game, Audience(gm=True), [me], MOST_COUNTED),
            *wait_index.roots(tx.db, game.game, seen, groups, MOST_COUNTED),
        }
        for entry in filter(None, (log.get(tx.db, game.game, root) for root in roots)):
            # A player finds a private thread's prompts only from inside it.
            found[home if seen.sees(entry) else entry.private_thread or home] += 1
    return found


def dismissal(story: Story, answers_as: list[str]) -> Move | None:
    """Return the move that waits on this person, if they may dismiss it.

    A player answers their own.
    """
    is_gm = wait_index.GMS in answers_as
    for move in story.moves:
        if move.verb.dismiss and move.waits_on & {*answers_as} and (is_gm or not move.owners):
            return move
    return None


def _lists(tx: Transaction, size: int) -> Iterator[tuple[Why, Transaction, list[int]]]:
    """Yield the lists of waiting stories in the order shown.

    Canon checks can be very many, so they come last.
    """
    games, here = [tx, *tx.earlier_games()], tx.call.place.channel

    def waits(game: Transaction, users: list[str]) -> list[int]:
        channel = None if game is tx else here
        return wait_index.roots(tx.db, game.game, game.user_audience, users, size, channel=channel)

    for game in games:
        yield Why.YOURS, game, waits(game, [tx.person.id])
    for game in games:
        news = unread_secrets.roots(
            tx.db, game.game, game.user_audience, tx.person.id, size if game is tx else -1
        )
        yield Why.NEWS, game, [n for n in news if game is tx or _begun_in(game, n) == here]
    for game in games:
        for group in wait_ids_of(game)[1:]:
            yield Why.YOURS, game, waits(game, [group])
    for game in games:
        for users in (wait_index.people(tx.db, game.game), *([group] for group in _GROUPS)):
            yield Why.OTHERS, game, waits(game, users)


def _begun_in(game: Transaction, root: int) -> str | None:
    entry = log.get(game.db, game.game, root)
    return entry.place.channel if entry else None


def is_news(tx: Transaction, story: Story) -> bool:
    """Return whether this person has yet to see what was added to their secret."""
    return unread_secrets.has(tx.db, tx.game, tx.person.id, story.root.number)


def mark_read(tx: Transaction, story: Story, shown: Story | None = None) -> Story:
    """Mark a secret's news as read, unless it has moved on since it was `shown`."""
    if story.revision == (shown or story).revision:
        unread_secrets.clear(tx.db, tx.game, tx.person.id, story.root.number)
    return story


@dataclass(frozen=True)
class Pile:
    """The prompts that one verb would dismiss. `waits` is as in "Waiting for a GM to ..."."""

    verb: str
    waits: str
    count: int
    or_more: bool = False


def piles(tx: Transaction) -> list[Pile]:
    """Return what this person could dismiss, the largest pile first."""
    me, found = wait_ids_of(tx), defaultdict[str, dict[int, str]](dict)
    lists = [
        wait_index.roots_waiting_on(tx.db, tx.game, who, tx.user_audience, _MOST_COUNTED)
        for who in me
    ]
    for root in set().union(*lists):
        if move := dismissal(tx.story(root), me):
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
        me, roots = wait_ids_of(tx), _batch(tx, before)
        for story in map(tx.story, roots):
            move, due = dismissal(story, me), story.waits_on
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
    me = wait_ids_of(tx)
    return wait_index.roots(tx.db, tx.game, tx.user_audience, me, _BATCH, before=before)
