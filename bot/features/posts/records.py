"""A post as it arrives. Nothing here is stored."""

from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from typing import NamedTuple

from bot import limits, text
from bot.engine.records import Settings
from bot.engine.stories import Transaction
from bot.features.posts import brackets, grammar
from bot.features.posts.brackets import Brackets

# Bounds the time that one post can take on the database's thread.
_MOST_BRACKETS = 50


class RepliedTo(NamedTuple):
    """The bot's message that a post replies to, and the stories that it shows.

    Each root has its buttons' stamp, or None in a line that only links to a card.
    """

    message: str
    roots: dict[int, int | None]


@dataclass(frozen=True)
class IncomingPost:
    """A post, or an edit of one."""

    id: int
    at: int
    # None if Discord withholds them.
    words: str | None
    # The name that a proxy posted it under, and the id of the post that it copied, if known.
    proxy: str = ""
    original: int = 0
    replied_to: RepliedTo | None = None
    mentions_bot: bool = False
    is_edit: bool = False
    # If it was fetched after an outage: when that ended.
    missed_until: int = 0

    def is_overtaken(self, tx: Transaction) -> bool:
        """Return whether a fetched post is from before the game's last change.

        The bot was up then, so it has heard the post already, and had reason to ignore it.
        """
        query = "SELECT at FROM entries WHERE game = ? AND at < ? ORDER BY number DESC LIMIT 1"
        last = self.missed_until and tx.db.execute(query, (tx.game, self.missed_until)).fetchone()
        return bool(last and last[0] > self.at)

    @cached_property
    def all_brackets(self) -> list[Brackets]:
        """Return its brackets, whether or not they are rolls."""
        return brackets.find(self.words or "")[:_MOST_BRACKETS]

    def rolls(self, tx: Transaction) -> list[Brackets]:
        """Return the brackets that are rolls, as far as one past the limit."""
        rolls = (found for found in self.all_brackets if grammar.read(tx, found.typed))
        return list(islice(rolls, limits.ROLLS_IN_A_POST + 1))

    def prose(self, tx: Transaction) -> str:
        """Return what it adds to the story, which may be nothing."""
        if not self.words or brackets.is_out_of_character(self.words):
            return ""
        rolls = self.rolls(tx) if tx.get_single(Settings).post_rolls else []
        return text.clip(brackets.without(self.words, rolls), limits.PROSE)
