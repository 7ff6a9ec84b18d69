"""A list that may be longer than one message, shown a page at a time."""

from collections.abc import Callable
from dataclasses import dataclass

from bot.play.engine.stories import Transaction
from bot.text import escape
from bot.ui.discord import ids, reply
from bot.ui.discord.reply import Button, Reply

_PAGE = 25


@dataclass(frozen=True)
class PagedList:
    """A list that is shown a page at a time.

    `name` is in the ids of posted buttons. `rows` gives one line of Markdown or more.
    """

    name: str
    title: str
    rows: Callable[[Transaction], list[str]]

    def show(self, tx: Transaction, page: int = 0) -> Reply:
        """Draw one page."""
        pages, rest = [], self.rows(tx)
        while rest:
            pages.append(reply.fitting(rest[:_PAGE], 1))
            rest = rest[len(pages[-1]) :]
        page = min(page, len(pages) - 1)
        if len(pages) == 1:
            return Reply("", reply.embed(self.title, "\n".join(pages[0])))
        buttons = [
            Button("Previous", ids.make("page", self.name, page - 1), disabled=not page),
            Button("Next", ids.make("page", self.name, page + 1), disabled=page == len(pages) - 1),
        ]
        footer = f"Page {page + 1} of {len(pages)}"
        return Reply("", reply.embed(self.title, "\n".join(pages[page]), footer=footer), buttons)


def row(name: str, details: str) -> str:
    """Return a name in bold, and then plain text."""
    return f"**{escape(name)}** · {escape(details)}"
