"""Finding the entries of one page of history."""

from dataclasses import dataclass, replace
from itertools import islice

from bot import text
from bot.engine.stories import Story, Transaction
from bot.errors import Refusal
from bot.features.characters import lookup
from bot.store import entry_index, log
from bot.store.entry import Audience, Category, Entry
from bot.store.values import Ref

HISTORY_PAGE = 10
# How many entries are read to name other categories, so that a long game costs no more.
_RECENT = 30
_NAMES_READ, _NAMES_TRIED, _MOST_NAMED = 2_000, 25, 5


@dataclass(frozen=True)
class HistoryQuery:
    """One page of history: the newest, or those on one side of entry `beyond`."""

    wanted: log.Filter
    private: bool = False
    beyond: int | None = None
    newer: bool = False
    # Counted from the newest.
    page: int = 1


@dataclass(frozen=True)
class History:
    """Entries nearest first, their stories by root, and whether there are more past them."""

    query: HistoryQuery
    entries: list[Entry]
    stories: dict[int, Story]
    more: bool
    # If nothing is of the wanted category: those that the other filters lately find.
    other_categories: list[Category]


def history(tx: Transaction, query: HistoryQuery) -> History:
    """Return a page of history, or the newest one if nothing is left where it was."""
    audience = tx.user_audience if query.private else tx.channel_audience
    wanted = replace(query.wanted, folded=True)
    found = log.page(
        tx.db,
        tx.game,
        audience,
        wanted,
        HISTORY_PAGE + 1,
        beyond=query.beyond,
        newer=query.newer,
    )
    if not found and query.beyond is not None:
        return history(tx, replace(query, beyond=None, newer=False, page=1))
    shown = found[:HISTORY_PAGE]
    told = {each.root: each for each in shown}
    stories = {root: tx.story_of(entry) for root, entry in told.items()}
    others = []
    if query.wanted.category and not found:
        any_kind = replace(wanted, category=None)
        recent = {each.category for each in log.page(tx.db, tx.game, audience, any_kind, _RECENT)}
        others = [category for category in Category if category in recent]
    return History(query, shown, stories, len(found) > HISTORY_PAGE, others)


def find_name(tx: Transaction, typed: str, private: bool) -> str:
    """Find the character meant: one with this name, or else the only name that holds it."""
    typed = text.name(typed, "character's name")
    if (person := tx.person_named(typed)).id:
        return person.name
    audience, wanted = tx.user_audience if private else tx.channel_audience, text.fold(typed)
    if logged := _spelling_in_log(tx, audience, wanted):
        return logged
    names = lookup.all_names(tx)
    like = [name for name in names if wanted in text.searchable(name)]
    if not like:
        # Someone who spoke in a note, fought with no sheet, or has since been removed.
        every = islice(entry_index.characters(tx.db, tx.game), _NAMES_READ)
        holding = islice((each for each in every if wanted in text.searchable(each)), _NAMES_TRIED)
        like = [name for each in holding if (name := _spelling_in_log(tx, audience, each))]
    if len(like) == 1:
        return like[0]
    if like:
        named = "; ".join(like[:_MOST_NAMED])
        raise Refusal(f"“{typed}” fits {len(like)} characters, such as {named}. Type more of it.")
    raise text.unknown("character", typed, names, "Pick one from the list.")


def _spelling_in_log(tx: Transaction, audience: Audience, folded: str) -> str:
    """Return the name as it was last written, if this audience may see any entry that has it."""
    wanted = Ref(name=folded)
    entries = log.page(tx.db, tx.game, audience, log.Filter(character=wanted), 1)
    return next(
        (ref.name for entry in entries for ref in entry.characters if wanted.is_same(ref)), ""
    )
