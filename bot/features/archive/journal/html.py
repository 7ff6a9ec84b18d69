"""The journal as one web page, with no scripts and nothing to fetch."""

from collections.abc import Sequence
from typing import TextIO

from jinja2 import Environment, PackageLoader, StrictUndefined
from markdown_it import MarkdownIt
from markdown_it.token import Token
from markupsafe import Markup, escape

from bot.features.archive.journal import chart, commonmark
from bot.features.archive.journal.book import Aside, Book, day, minute
from bot.text import spoilers

# `hidden` covers the words even where the styles are dropped, as in a browser's reader view.
_COVER = '<label class="spoiler"><input type="checkbox"><i>spoiler</i><span hidden>'
_UNCOVER = "</span></label>"


def write(book: Book, out: TextIO) -> None:
    """Write it as the chapters are read, so that no more than a passage is held at once."""
    templates = Environment(
        loader=PackageLoader(__package__),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    templates.filters.update(
        day=day, minute=minute, line=_line, passage=passage, hide=spoilers.hide
    )
    templates.tests["aside"] = lambda part: isinstance(part, Aside)
    page = templates.get_template("journal.html")
    out.writelines(page.generate(book=book, chaos=chart.draw(book), chart=chart))


def _line(typed: str) -> Markup:
    parts = spoilers.split(typed)
    return Markup(
        "".join(f"{_COVER}{escape(part)}{_UNCOVER}" if hid else escape(part) for part, hid in parts)
    )


def _spoiler(_: object, tokens: Sequence[Token], index: int, *__: object) -> str:
    return _COVER if tokens[index].nesting > 0 else _UNCOVER


# A spoiler is handed over as a link, and every link is drawn as a spoiler, so none can lead away.
_MARKDOWN = (
    MarkdownIt("zero")
    .enable(["blockquote", "fence", "heading"])
    .enable(["backticks", "emphasis", "entity", "escape", "link", "newline", "strikethrough"])
)
_MARKDOWN.add_render_rule("link_open", _spoiler)
_MARKDOWN.add_render_rule("link_close", _spoiler)


def passage(typed: str) -> Markup:
    """Convert prose to HTML. Nothing in it but its marks and spoilers can become a tag."""
    return Markup(_MARKDOWN.render(commonmark.passage(typed, "[{}]()".format)).rstrip())
