import re

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from bot import text
from bot.errors import Refusal
from bot.text import prose, spoilers

BITS = ["*", "**", "***", "_", "__", "~~", "|", "\\", "`", " ", "\n", "> ", "a", ".", "[a](b)", "#"]
MARKS = st.lists(
    st.sampled_from([*BITS, "@everyone", "<@1>", "://", "||", "```"]), max_size=30
).map("".join)
# With no bars, escapes or code, nothing here can change which words are the spoiler.
AROUND = st.lists(
    st.sampled_from([bit for bit in BITS if bit not in "|\\`"] + ["`a`", "# "]), max_size=8
).map("".join)


def uncovered(markdown):
    """What Discord shows before a tap. It reads from the left, and bars pair with the next two."""
    return re.sub(r"(\\.)|\|\|.+?\|\|", lambda found: found[1] or "", markdown, flags=re.S)


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("**Bold**, *soft* and _soft_", "**Bold**, *soft* and *soft*"),
        ("***Both*** __under__ ~~gone~~", "***Both*** __under__ ~~gone~~"),
        ("**a *b* c**", "**a** ***b*** **c**"),
        ("*She smiles.*Then", "*She smiles.*Then"),
        ("2 * 3 * 4, snake_case_name", r"2 \* 3 \* 4, snake\_case\_name"),
        (r"\*not\* C:\new", r"\*not\* C:\\new"),
        ("*unclosed\n\n***\n\n*closed*", "\\*unclosed\n\n\\*\\*\\*\n\n*closed*"),
        ("> Said\n>\n> twice\nNot", "> Said\n> \n> twice\nNot"),
        (">>> a `*b*`\nc", "> a `*b*`\n> c"),
        ("Map:\n```\n a  b\n```\nEnd", "Map:\n` a  b`\nEnd"),
        ("``a``\n```\n||b||\n```", "`a`\n\\|\\|b\\|\\|"),
        ("It was ||**Mira**||", "It was ||**Mira**||"),
        ("**a ||b** c||", "**a** ||**b** c||"),
        ("||one\n\ntwo||", "||one||\n\n||two||"),
        ("a || b", r"a \|\| b"),
        (r"\||a ||b||", r"\|\|a ||b||"),
        ("`a || b` ||c||", r"a \|\| b ||c||"),
        ("[safe](https://example.com)", r"\[safe\](https\://example.com)"),
        ("@everyone <@1> <#2>", r"\@everyone \<@1> \<#2>"),
        ("# Big\n-# small\n- *item*\n1. one", "**Big**\n*small*\n\\- *item*\n1\\. one"),
        ("  One \r\n\r\n\r\n\r\n\tTwo\x00\u202e \u2028Three\n", "One\n\nTwo\nThree"),
    ],
)
def test_what_works_in_prose(typed, shown):
    assert prose.render(prose.tidy(typed), 4096) == shown


def test_prose_has_a_limit_and_says_something():
    assert len(prose.required("a" * 4000 + "\n ", "note")) == 4000
    with pytest.raises(Refusal, match="4,001 characters long"):
        prose.required("a" * 4001, "note")
    with pytest.raises(Refusal, match="note is empty"):
        prose.required(" \n\u200b", "note")


@given(MARKS, st.integers(1, 80))
@example("> ||***__~~" + "[" * 50 + "~~__***||", 31)
def test_any_prose_fits_and_neither_pings_nor_links(typed, room):
    kept = prose.tidy(typed)
    assert len(prose.render(kept, room)) <= room and len(prose.excerpt(kept, room)) <= room
    for page in prose.pages(kept, 30 + room):
        assert len(page) <= 30 + room
        assert not re.search(
            r"[`\[\]<]|@everyone|://|^#", re.sub(r"\\.|`[^`\n]+`", "-", page), re.M
        )


@given(AROUND, AROUND, AROUND, AROUND, st.integers(1, 80))
def test_a_spoiler_is_never_bare_however_it_is_cut(before, first, last, after, room):
    typed = f"{before}||{first}ZZZ ZZZ{last}||{after}"
    kept, line = prose.tidy(typed), text.optional(typed, "note")
    for shown in (
        prose.render(kept, room),
        *prose.pages(kept, room),
        text.escape(prose.excerpt(kept, room)),
        text.escape(text.clip(line, room)),
        text.clip(text.escape(line), room),
    ):
        assert "Z" not in uncovered(shown)
    assert "Z" not in text.label(line, room) + text.title(line, room)
    assert "z" not in text.searchable(kept) and len(text.clip(line, room)) <= room


def test_pages_lose_no_word_of_the_most_escaped_note():
    words = [f"[{number}]_" for number in range(580)]
    pages = prose.pages(prose.required(" ".join(words), "note"), 4096)
    assert len(pages) == 2 and " ".join(pages).replace("\\", "").split() == words


def test_an_excerpt_is_one_plain_line():
    kept = prose.tidy("**Night** falls.\n\n> ||It was *Mira*|| \\*")
    assert prose.excerpt(kept) == "Night falls. ||It was Mira|| *"
    assert prose.excerpt(kept, 22) == "Night falls. ||It w…||"


def test_stray_bars_never_pair_with_another_texts():
    for stray in (text.name("a || b"), text.nickname("a || b || c"), text.sentence("a || b")):
        line = f"{stray} ||Mira||"
        assert text.escape(line).startswith(r"a \|\| b") and text.escape(line).endswith("||Mira||")
        assert spoilers.hide(line).endswith(" (spoiler)")


@pytest.mark.parametrize(
    ("typed", "asked"),
    [
        ('Does she say "why?"', 'Does she say "why?"'),
        ("Does she say “why?”?", "Does she say “why?”"),
        ('Is it "safe"', 'Is it "safe"?'),
        ("هل هو هنا؟؟", "هل هو هنا؟"),
        ("彼はいる？", "彼はいる？"),
        ("Is it ||Mira?||", "Is it ||Mira?||"),
        ("Is it ||Mira||!", "Is it ||Mira||?"),
    ],
)
def test_a_question_ends_in_one_mark(typed, asked):
    assert text.question(typed) == asked
