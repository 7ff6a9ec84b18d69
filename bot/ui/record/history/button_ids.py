"""A page's filters, as its Older and Newer buttons carry them through any restart."""

import discord

from bot.errors import Refusal
from bot.play.engine.stories import Transaction
from bot.play.record.history import HistoryQuery
from bot.store import log, searches
from bot.store.entry import Category
from bot.ui.discord import ids

_ID_BYTES = 100
# In place of the character's length, where the words are in the database.
_STORED = "s"
# Release 0.1.0 kept a page's search in its footer, after this.
_OLD_SEARCH = "Search: "


def make(wanted: log.Filter, newer: bool, beyond: int, page: int) -> str:
    """Return the id of the button that leads to this page."""
    way, filters = "newer" if newer else "older", (wanted.category, wanted.user, wanted.scene)
    words = _words(wanted) if fits(wanted) else f"{_STORED}:{searches.digest(_words(wanted))}"
    return ids.make("history", way, beyond, *filters, page, words)


def fits(wanted: log.Filter) -> bool:
    """Return whether a filter's words fit in the id of any of its pages. If not, `keep` them."""
    longest = ids.make("history", "older", 10**8, wanted.category, wanted.user, wanted.scene, 10**5)
    return len(f"{longest}:{_words(wanted)}".encode()) <= _ID_BYTES


def keep(tx: Transaction, wanted: log.Filter) -> None:
    """Store the words that don't fit."""
    searches.keep(tx.db, tx.game, tx.person.id, _words(wanted))


def has_words(arguments: list[str]) -> bool:
    """Return whether an id may hold a search or a character, and so take a while."""
    return arguments[6:] != ["0", ""]


def query(tx: Transaction, arguments: list[str], message: discord.Message) -> HistoryQuery:
    """Read a button's id as a query.

    Secrets are added only where the page itself is private, whatever the id says.
    """
    way, beyond, kind, user, scene, *rest = arguments
    if rest:
        page, (character, search) = int(rest[0]), _read(tx, ":".join(rest[1:]))
    else:
        footer = (message.embeds[0].footer.text if message.embeds else None) or ""
        page, character, search = 0, "", footer.partition(_OLD_SEARCH)[2]
    wanted = log.Filter(
        Category(kind) if kind else None, user or None, int(scene or 0) or None, search, character
    )
    return HistoryQuery(wanted, message.flags.ephemeral, int(beyond), way == "newer", page)


def _words(wanted: log.Filter) -> str:
    return f"{len(wanted.character)}:{wanted.character}{wanted.search}"


def _read(tx: Transaction, packed: str) -> tuple[str, str]:
    length, _, words = packed.partition(":")
    if length != _STORED:
        return words[: int(length)], words[int(length) :]
    if stored := searches.find(tx.db, tx.game, words):
        return _read(tx, stored)
    raise Refusal("That search is no longer stored here. Use /history again.")
