"""A page's filters, as its Older and Newer buttons carry them through any restart."""

from hashlib import sha256
from sqlite3 import Connection

import discord

from bot.discord_io.router import UnknownButton
from bot.engine import ids
from bot.engine.stories import Transaction
from bot.errors import Refusal
from bot.features.record.history import HistoryQuery
from bot.store import log
from bot.store.entry import Category

_ID_BYTES = 100
# In place of the character's length, where the words are in the database.
_STORED = "s"


def make(wanted: log.Filter, newer: bool, beyond: int, page: int) -> str:
    """Return the id of the button that leads to this page."""
    way, filters = "newer" if newer else "older", (wanted.category, wanted.user, wanted.scene)
    words = _words(wanted) if fits(wanted) else f"{_STORED}:{_digest(_words(wanted))}"
    return ids.make("history", way, beyond, *filters, page, words)


def fits(wanted: log.Filter) -> bool:
    """Return whether a filter's words fit in the id of any of its pages. If not, `keep` them."""
    longest = ids.make("history", "older", 10**8, wanted.category, wanted.user, wanted.scene, 10**5)
    return len(f"{longest}:{_words(wanted)}".encode()) <= _ID_BYTES


def keep(tx: Transaction, wanted: log.Filter) -> None:
    """Store the words that don't fit."""
    _keep_search(tx.db, tx.game, tx.person.id, _words(wanted))


def has_words(arguments: list[str]) -> bool:
    """Return whether an id may hold a search or a character, and so take a while."""
    return arguments[6:] != ["0", ""]


def query(tx: Transaction, arguments: list[str], message: discord.Message) -> HistoryQuery:
    """Read a button's id as a query.

    Secrets are added only where the page itself is private, whatever the id says.
    """
    way, beyond, kind, user, scene, *rest = arguments
    if not rest:
        raise UnknownButton
    page, (name, search) = int(rest[0]), _read(tx, ":".join(rest[1:]))
    character = tx.person_named(name)
    wanted = log.Filter(
        Category(kind) if kind else None, user or None, int(scene or 0) or None, search, character
    )
    return HistoryQuery(wanted, message.flags.ephemeral, int(beyond), way == "newer", page)


def _words(wanted: log.Filter) -> str:
    return f"{len(wanted.character.name)}:{wanted.character}{wanted.search}"


def _read(tx: Transaction, packed: str) -> tuple[str, str]:
    length, _, words = packed.partition(":")
    if length != _STORED:
        return words[: int(length)], words[int(length) :]
    if stored := _find_search(tx.db, tx.game, words):
        return _read(tx, stored)
    raise Refusal("That search is no longer stored here. Use /history again.")


def _digest(words: str) -> str:
    """Return what stands for a search in an id."""
    return sha256(words.encode()).hexdigest()[:16]


def _keep_search(db: Connection, game: int, user: str, words: str) -> None:
    """Store a search's words under their digest."""
    row = game, _digest(words), user, words
    db.execute("INSERT OR IGNORE INTO searches VALUES (?, ?, ?, ?)", row)


def _find_search(db: Connection, game: int, digest: str) -> str | None:
    """Return the words that a digest stands for, if they are still stored."""
    query = "SELECT words FROM searches WHERE game = ? AND digest = ?"
    return next((words for (words,) in db.execute(query, (game, digest))), None)
