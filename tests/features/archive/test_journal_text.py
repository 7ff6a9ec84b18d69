from html.parser import HTMLParser

from hypothesis import given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from bot import text
from bot.features.archive.journal import commonmark, html
from bot.text import prose
from bot.text.prose import Style

BITS = [
    *["*", "*", "**", "**", "***", "_", "__", "~~", "||", "|", "\\", "`", " ", " ", "\n", "\n\n"],
    *["a", "a", "東", ".", "(", ")", "!", "”", "€", "🎲", "> ", "# ", "- ", "1. ", "---", "="],
    *["```", "```", "`a`", "## ", "-# ", ">>> ", "#"],
    *["<script>", "<img src=x>", "[a](b)", "![a](b)", "[a]: b", "&amp;", "https://a.example"],
]
TYPED = st.lists(st.sampled_from(BITS), max_size=14).map("".join)
TAGS = {"em": Style.ITALIC, "strong": Style.BOLD, "s": Style.STRUCK, "code": Style.CODE}
BLOCKS = {"p", "br", "blockquote", "pre", "h3", "h4", "h5", "h6"}
_EMPTY = ("br", "hr", "input")
# As a viewer reads it, with links, tables and raw HTML all allowed.
VIEWER = MarkdownIt("commonmark").enable(["strikethrough", "table"])


class Page(HTMLParser):
    """Every tag, and every letter with the tags around it."""

    def __init__(self, source):
        super().__init__()
        self.tags, self.letters, self._open = set(), [], []
        self.feed(source)

    def handle_starttag(self, tag, _):
        self.tags.add(tag)
        self._open += [] if tag in _EMPTY else [tag]

    def handle_endtag(self, tag):
        assert tag in _EMPTY or self._open.pop() == tag

    def handle_data(self, data):
        style = Style(sum({TAGS.get(tag, 0) for tag in self._open}))
        if "i" not in self._open:
            shown = (each for each in data if not each.isspace() and each != "\u200b")
            self.letters += [(each, style, "span" in self._open) for each in shown]


def letters(kept):
    for line in prose.read(kept):
        for words, style, spoiler in line.runs:
            style &= ~Style.BLOCK
            if Style.UNDERLINE in style:
                style = style ^ Style.UNDERLINE | Style.ITALIC
            yield from ((each, style, spoiler) for each in words if not each.isspace())


@settings(max_examples=150)
@given(TYPED)
def test_a_passage_keeps_every_letter_and_style_and_gains_no_tag(typed):
    kept = prose.tidy(typed)
    page = Page(html.passage(kept))
    assert page.letters == list(letters(kept))
    assert page.tags <= {*BLOCKS, "label", "input", "i", "span", *TAGS}
    viewed = Page(VIEWER.render(commonmark.passage(kept, lambda _: "")))
    assert viewed.tags <= {*BLOCKS, *TAGS}


@given(TYPED.filter(lambda typed: "|" not in typed))
def test_a_line_shows_as_typed(typed):
    line = text.one_line(typed)
    viewed = Page(VIEWER.render(commonmark.line(line)))
    assert viewed.tags <= {"p"}
    assert "".join(each for each, *_ in viewed.letters) == line.replace(" ", "")


def test_a_post_looks_as_it_did_in_discord():
    post = "# The map\nSee `here`:\n```text\n#  *a*\n\n  <b>\n```\n-# Not to scale\n>>> Go\n\nnow"
    assert html.passage(prose.tidy(post)).split("\n") == [
        *["<h3>The map</h3>", "<p>See <code>here</code>:</p>"],
        *["<pre><code>#  *a*", " ", "  &lt;b&gt;", "</code></pre>", "<h6>Not to scale</h6>"],
        *["<blockquote>", "<p>Go</p>", "<p>now</p>", "</blockquote>"],
    ]
    assert "<pre>" not in html.passage(prose.tidy("||```\nMira did it\n```||"))
