"""A list that may be longer than one message, shown a page at a time."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from bot.engine import ids, reply
from bot.engine.forms import Option
from bot.engine.reply import Button, Embed, Menu, Reply
from bot.engine.stories import Transaction
from bot.text import escape

_PAGE = 25


class Row(NamedTuple):
    """A line of Markdown, with the line of the page's menu that opens it, if it can be opened."""

    text: str
    option: Option | None = None


@dataclass(frozen=True)
class PagedList:
    """A list that is shown a page at a time.

    `name` is in the ids of posted buttons. `rows` gives one line or more, and `route` answers the
    menu that their options make.
    """

    name: str
    title: str
    rows: Callable[[Transaction], Sequence[str | Row]]
    route: str = ""

    def show(self, tx: Transaction, page: int = 0) -> Reply:
        """Draw one page."""
        pages, rest = [], [Row(row) if isinstance(row, str) else row for row in self.rows(tx)]
        while rest:
            size = len(reply.fitting((each.text for each in rest[:_PAGE]), 1))
            pages.append(rest[:size])
            rest = rest[size:]
        page, last = min(page, len(pages) - 1), len(pages) - 1
        options = [each.option for each in pages[page] if each.option]
        menu = [Menu("Open…", ids.make(self.route), options)] if options else []
        body = "\n".join(each.text for each in pages[page])
        if not last:
            return Reply("", Embed(self.title, body), menu)
        buttons = [
            Button("Previous", ids.make("page", self.name, page - 1), disabled=not page),
            Button("Next", ids.make("page", self.name, page + 1), disabled=page == last),
        ]
        footer = f"Page {page + 1} of {len(pages)}"
        return Reply("", Embed(self.title, body, footer=footer), [*menu, *buttons])


def row(name: str, details: str) -> str:
    """Return a name in bold, and then plain text."""
    return f"**{escape(name)}** · {escape(details)}"
