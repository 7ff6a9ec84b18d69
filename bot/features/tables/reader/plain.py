"""Lines with no numbers, bullets or columns. Which of them are titles, and is it a list at all?"""

import re
from itertools import pairwise
from typing import NamedTuple

from bot import text
from bot.features.tables.reader import headers
from bot.features.tables.reader.cells import unquote
from bot.features.tables.reader.drafts import Block, Draft, in_order, mostly
from bot.features.tables.reader.fitting import fits

_CAPTION = 80
_ENDS = (".", "!", "?", "…", '."', ".”", "。")
_TITLE_WORDS = re.compile(
    r"\b(?:tables?|list of|random|generator|names|encounters)\b", re.IGNORECASE
)
# A first line of just one of these may be a header, or an entry.
_TOPICS = re.compile(
    r"(?:weather|encounter|event|loot|treasure|rumou?r|noun|verb|adjective|title|first|monster)s?"
)
_CREDIT = re.compile(r"(?:source|credits?|from|by|note): |©|https?://", re.IGNORECASE)
_ODD = re.compile(
    r"[{}]|^[;/%=]|^[a-z_]+: |\^[0-9]|^[0-9]+(?:[-–][0-9]+)?[^\w\s][^\s0-9]|\(x[0-9]+\)$| x[0-9]+$"
)


class Text(NamedTuple):
    """A line that says something. `gap` says that a blank line came before it."""

    number: int
    words: str
    raw: str
    gap: bool

    @property
    def indent(self) -> int:
        """In spaces."""
        return len(self.raw[: len(self.raw) - len(self.raw.lstrip())].expandtabs(4))


def is_caption(words: str) -> bool:
    """Whether the line is dressed as a title: in bold, before a colon, or with its dice."""
    return len(words) <= _CAPTION and bool(_signs(words))


def is_list(texts: list[Text]) -> bool:
    """Whether bare lines, on a page that has other lists, are one too."""
    return len(texts) > 1 and not any(
        t.words.endswith(_ENDS) or len(t.words) > _CAPTION for t in texts
    )


def _signs(words: str) -> set[str]:
    signs = {
        "colon": words.endswith(":"),
        "bold": words.startswith(("**", "__")) and words.rstrip(":").endswith(("**", "__")),
        "bracket": words.rfind("[") == 0 and words.endswith("]"),
        "dice": headers.in_title(words),
    }
    return {sign for sign, shown in signs.items() if shown}


def read(texts: list[Text], names: list[str], titled: bool) -> list[Block]:
    """The list, or the lists if titles divide it. `titled` says that a heading is above it."""
    signs = [
        _signs(words.words.rstrip(",;")) if len(words.words) <= _CAPTION else set()
        for words in texts
    ]
    # What many lines share is the list's style, and marks no title.
    style = {s for s in set().union(*signs) if 2 * sum(s in sign for sign in signs) > len(texts)}
    captions = [bool(sign - style) for sign in signs]
    shouted = [words.words.isupper() for words in texts]
    for marks in (captions, shouted):
        starts = [at for at in range(1, len(texts) - 1) if marks[at] and not marks[at + 1]]
        colon = any((signs[at] - style) & {"colon", "bold"} for at in starts)
        if (marks[0] or colon) and starts and starts[-1] > 1 and not mostly(marks):
            parts = [texts[a:b] for a, b in pairwise([0, *starts, len(texts)]) if b - a > 1]
            pieces = [_group(part, part is not parts[0] or marks[0]) for part in parts]
            return [Block([_every(texts, "Every line is a row")], pieces=pieces)]
    start = _titles(texts, captions, signs, names, titled)
    rows, above = texts[start:], [_entry(words) for words in texts[:start]]
    draft = _every(rows, skip=above)
    block = Block([draft], above[0] if above else "")
    draft.dice = next(filter(None, map(headers.in_title, reversed(above))), "")
    draft.hint = headers.told(above)
    if start and signs[start - 1] == {"dice"} and not headers.only_dice(above[-1]):
        # "Dagger (d4)" is an entry like any other, unless it has four rows under it.
        block.fallback = _every(texts[start - 1 :], f"“{above[-1]}” is a row", above[:-1])
        if fits(draft) and any("dice" in sign for sign in signs[start:]):
            draft.doubt = f"“{above[-1]}” is the title"
            block.drafts.append(block.fallback)
    _add_readings(block, rows, may_have_title=not start and not titled)
    return [block]


def _entry(line: Text) -> str:
    return unquote(line.words.strip(",; \t"))


def _every(texts: list[Text], doubt: str = "", skip: list[str] | None = None) -> Draft:
    return in_order(((words.number, _entry(words)) for words in texts), doubt, skip or ())


def groups(texts: list[Text]) -> list[list[Text]]:
    """The lines, divided at each blank one."""
    breaks = [at for at, each in enumerate(texts) if at and each.gap]
    return [texts[a:b] for a, b in pairwise([0, *breaks, len(texts)])]


def _group(texts: list[Text], titled: bool = True) -> Block:
    if not titled:
        return Block([_every(texts)])
    title = _entry(texts[0])
    draft = _every(texts[1:], skip=[title])
    draft.dice = headers.in_title(title)
    return Block([draft], title)


def _titles(
    texts: list[Text], captions: list[bool], signs: list[set[str]], names: list[str], titled: bool
) -> int:
    """How many lines at the top are plainly titles or headers."""
    # A title stands apart, above entries that do not.
    apart = len(texts) > 2 and texts[1].gap and not any(words.gap for words in texts[2:])
    start = int(apart)
    while start < min(len(texts) - 1, 5):
        word = headers.word(_entry(texts[start]))
        if word in headers.TEXTS | headers.FACES - {"d", "n", "no", "de", "die", "face", "total"}:
            return start + 1
        if not (captions[start] or (word in names and not start and not titled)):
            break
        start += 1
    return start


def _add_readings(block: Block, rows: list[Text], may_have_title: bool) -> None:
    """Add the other fair readings of lines that don't look quite like one list."""
    draft, entries = block.first, [_entry(row) for row in rows]
    parts = groups(rows)
    outer = [at for at, each in enumerate(rows) if each.indent < rows[-1].indent - 1]
    apart = len(parts) > 1 and len(parts[0]) == 1 < len(parts[1])
    noted = len(parts) == 2 and len(parts[1]) == 1
    others: list[Draft] = []
    if len(entries) == 1 and len(items := re.split("[,;\t]", entries[0])) > 2:
        listed = ((rows[0].number, unquote(item)) for item in items if item.strip())
        others.append(in_order(listed, "Each item between commas is a row"))
    elif _is_wrapped(entries):
        paragraphs = ((group[0].number, " ".join(map(_entry, group))) for group in parts)
        others.append(in_order(paragraphs, "Each paragraph is a row"))
    elif outer[:1] == [0]:
        block.pieces = [_group(rows[a:b]) for a, b in pairwise([*outer, len(rows)]) if b - a > 1]
    elif end := _last_header(entries):
        others.append(
            _every(rows[end:], f"The rows start at line {rows[end].number}", entries[:end])
        )
    elif len(parts) > 1 and (shortest := min(map(len, parts))) > 1:
        block.pieces = [_group(part, titled=shortest > 2) for part in parts]
    elif may_have_title and len(entries) > 2 and (_stands_out(entries) or apart):
        others.append(_every(rows[1:], f"“{text.clip(entries[0], 40)}” is the title", entries[:1]))
    elif len(rows) > 3 and (noted or [*filter(_CREDIT.match, entries)] == entries[-1:]):
        others.append(_every(rows[:-1], "The last line is a note", entries[-1:]))
    elif not _is_doubtful(entries, parts):
        return
    draft.doubt = draft.doubt or "Every line is a row"
    block.drafts += others


def _last_header(entries: list[str]) -> int:
    """Count the title lines above a table."""
    divided = [at for at, each in enumerate(entries, 1) if "|" in each or "\t" in each]
    return divided[-1] if divided and divided[-1] <= min(3, len(entries) - 2) else 0


def _is_wrapped(entries: list[str]) -> bool:
    """Whether sentences run on from one line to the next."""
    run_on = [
        len(a) > 50 and not a.endswith(_ENDS) and b[:1].islower() for a, b in pairwise(entries)
    ]
    return any(run_on) and any(entry[:1].isupper() for entry in entries)


def _stands_out(entries: list[str]) -> bool:
    """Whether the first line is written unlike all the rest."""
    for trait in (
        str.isupper,
        lambda words: words[:1].isupper(),
        lambda words: words.endswith(_ENDS),
        lambda words: bool(_TITLE_WORDS.search(words)),
        lambda words: words[:1].isdigit(),
    ):
        if len(entries) > 3 and {trait(entry) for entry in entries[1:]} == {not trait(entries[0])}:
            return True
    for cell in map(headers.word, re.split(", | {2}", entries[0][:_CAPTION])):
        if cell in headers.TEXTS or _TOPICS.fullmatch(cell):
            return True
    return len(entries[0]) < _CAPTION // 2 and bool(_TITLE_WORDS.search(entries[0]))


def _is_doubtful(entries: list[str], parts: list[list[Text]]) -> bool:
    """Paragraphs of prose, an outline, or another program's own notation."""
    indents = {each.indent // 2 for part in parts for each in part}
    paragraphs = len(parts) > 1 and mostly(". " in entry for entry in entries)
    odd = 4 * sum(bool(_ODD.search(entry)) for entry in entries) > len(entries)
    return paragraphs or odd or len(indents) > 1
