"""A cell's words without their Markdown, wiki links, Foundry links or HTML."""

import re
from html.parser import HTMLParser

from markdown_it import MarkdownIt

from bot import text
from bot.rules.table import LONGEST_ROW

# The characters that make Markdown slow to read. The file may have only so many.
MARKS = "*_[]<`&\\!"
_MARKED = re.compile(r"[*_\[<`&\\^]")
_WIKI_LINK = re.compile(r"!?\[\[([^\[\]\n]{1,300})\]\]")
_FOUNDRY_LINK = re.compile(
    r"(?:@\w{1,20}\[[^\[\]]{1,300}\]|\[\[[^\[\]]{1,300}\]\])\{([^{}]{1,300})\}"
)
_NOTES = re.compile(r"\[\^[\w-]{1,40}\]|(?<= )\^[A-Za-z0-9-]{4,60}$")
_TIMES = re.compile(r"(?<=[0-9])\*(?=[0-9])")
_ROLLER = re.compile(r"^(?:dice[-+]?|dice-mod|/r|/roll|/gmr):? ?")
_STYLES = frozenset({"a", "b", "i", "u", "em", "strong", "span", "sup", "sub", "small", "font"})
_BREAKS = frozenset({"br", "p", "div", "ul", "ol", "li", "hr", "img", "h1", "h2", "h3", "td", "tr"})
_TAG = re.compile(r"</?([a-zA-Z0-9]+)")
_inline = MarkdownIt("commonmark", {"maxNesting": 5})


def unlink(source: str) -> str:
    """Leave the label of each wiki link. Its bar would otherwise split a table's cell."""
    return _WIKI_LINK.sub(_label, _FOUNDRY_LINK.sub(r"\1", source)) if "[" in source else source


def _label(link: re.Match[str]) -> str:
    return _ROLLER.sub("", link[1].rpartition("|")[2].partition("^")[0].rstrip("#"))


def plain(cell: str) -> str:
    """One line of plain words."""
    cell = text.one_line(cell)
    # A longer one is refused later, and must not be slow first.
    if not _MARKED.search(cell) or len(cell) > 10 * LONGEST_ROW:
        return cell
    words = []
    source = _TIMES.sub(r"\\*", _NOTES.sub("", unlink(cell)))
    for token in _inline.parseInline(source)[0].children or ():
        if token.type == "html_inline":
            words.append(_instead_of(token.content))
        elif token.type == "code_inline":
            words.append(_ROLLER.sub("", token.content))
        else:
            words.append(token.content)
    return text.one_line("".join(words))


def _instead_of(html: str) -> str:
    """Nothing for a real tag. A placeholder such as <villain> stays."""
    tag = _TAG.match(html)
    name = tag[1].lower() if tag else "span"
    return "" if name in _STYLES else " " if name in _BREAKS else html


class _Words(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.words: list[str] = []

    def handle_data(self, data: str) -> None:
        self.words.append(data)

    def handle_starttag(self, tag: str, attrs: object) -> None:
        self.handle_endtag(tag)

    def handle_endtag(self, tag: str) -> None:
        self.words.append("" if tag in _STYLES else " ")


def from_html(html: str) -> str:
    """The words of a piece of HTML, as Foundry keeps a result."""
    reader = _Words()
    # The parser is slow on many tags that never close, and fails on a marked section.
    closed = re.sub(r"<(?![^<>]*+>)|<(?=!\[)", "&lt;", html)
    reader.feed(closed)
    reader.close()
    return plain("".join(reader.words))
