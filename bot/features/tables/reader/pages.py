"""A Markdown page: its tables, and the lists between its headings. Plain text is such a page."""

import re
from dataclasses import dataclass, field

from markdown_it import MarkdownIt

from bot.features.tables.reader import (
    cells,
    delimited,
    formats,
    grids,
    headers,
    lists,
    plain,
    runs,
    unnumbered,
)
from bot.features.tables.reader.cells import Grid, Record
from bot.features.tables.reader.drafts import Block, Draft, Line, in_order
from bot.features.tables.reader.plain import Text

# Only the page's outline is wanted. An indent is not code here: people indent their lists.
_outline = (
    MarkdownIt("commonmark", {"maxNesting": 12, "html": False})
    .enable("table")
    .disable(["inline", "text_join", "code", "reference", "lheading"])
)
_QUOTE = re.compile(r"^(?: {0,3}(?:>>++|>(?![=0-9])) ?)++", re.MULTILINE)
_COMMENT = re.compile(r"<!--.*?(?:-->|\Z)|^%%.*?(?:%%|\Z)", re.DOTALL | re.MULTILINE)
_ASIDE = re.compile(
    r"\^[\w-]++|\[\^?[^\]]++\]: .*|`dice[^`]*+`|(?:#[^\s#0-9]\S*+ ?)++|!\[[^\]]*+\]\([^)]*+\)"
    r"|</?(?:div|details|center|br)\b[^>]*+>|\{\{[^}]*+\}?\}?|\}\}|\\(?:page|column)|(?://|;) .*"
)
_OWN_DICE = re.compile(r"`dice: ?[0-9]?d[0-9%]{1,4}`")
_TIGHT_HEADING = re.compile(r"#{1,6}+(?=[^\W\d])[^#]{1,60}")
_UNDERLINE = re.compile(r"={3,}+|-{3,}+")
_SKETCH = 200
_TEXT_FENCES = ("", "text", "txt", "csv", "tsv", "md", "markdown")


@dataclass
class _Section:
    """What lies between one heading or table and the next."""

    heading: str = ""
    texts: list[Text] = field(default_factory=list)
    table: Grid | None = None
    number: int = 0
    # The dice of a roller that stands on a line of its own.
    roller: str = ""


def read(source: str, names: list[str], spreadsheet: bool) -> list[Block]:
    """The page's tables and lists. `names` are what a title above a bare list might say."""
    source = _COMMENT.sub(lambda found: "\n" * found[0].count("\n"), source)
    sections = _sections(_QUOTE.sub("", cells.unlink(source)))
    has_table = any(section.table for section in sections)
    found = [_marked(section, has_table) for section in sections]
    alone = not any(found)
    if alone and (entries := _headings_as_rows(sections)):
        return [entries]
    blocks, prose = [], []
    for section, own in zip(sections, found, strict=True):
        if (
            not own
            and section.texts
            and (alone or (not has_table and plain.is_list(section.texts)))
        ):
            own = _bare(section, names, spreadsheet)
        if not own:
            prose += [text.words for text in section.texts]
        elif section.heading:
            _entitle(own, section.heading)
        blocks += own
    # Beside real tables, a lone row is a caption or a button.
    blocks = [b for b in blocks if b.first.numbered or len(b.first.lines) > has_table] or blocks
    filled = [section for section in sections if section.texts or section.table]
    above = [section.heading for section in sections if section.heading] if len(blocks) == 1 else []
    for block in blocks[:1]:
        for draft in block.drafts:
            draft.skipped = [*above, *prose, *draft.skipped]
            if len(blocks) == 1:
                rollers = [section.roller for section in sections if section.roller]
                named = filter(None, map(headers.in_title, above))
                draft.hint = draft.hint or next(named, "") or headers.told(rollers + draft.skipped)
    if len(blocks) == 1 and not has_table and len(filled) > 1 and not blocks[0].first.dice:
        blocks[0].first.doubt = blocks[0].first.doubt or "Only the list, without the text round it"
    return blocks


def _headings_as_rows(sections: list[_Section]) -> Block | None:
    """A page that gives each entry a heading, and at most some prose under it."""
    headed = [section for section in sections if section.heading]
    found = [(each, runs.numbered_line(each.number, each.heading)) for each in headed]
    rows = [(each, line) for each, line in found if line]
    numbered = len(rows) > 1
    if not numbered:
        rows = [(each, Line(each.number, "", each.heading)) for each in headed if each.texts]
    if len(rows) < 3 - numbered or any(plain.is_list(each.texts) for each, _ in rows):
        return None
    draft = Draft([], numbered, doubt="Each heading is a row, with the text under it")
    for each, line in rows:
        prose = " ".join(text.words for text in each.texts)
        draft.lines.append(line._replace(text=f"{line.text}: {prose}" if prose else line.text))
    pieces = [
        Block([in_order((text.number, text.words) for text in each.texts)], each.heading)
        for each, _ in rows
        if len(each.texts) > 1
    ]
    return Block([draft], pieces=pieces)


def _sections(source: str) -> list[_Section]:
    lines = source.split("\n")
    headings: dict[int, str] = {}
    tables: dict[int, int] = {}
    code: set[int] = set()
    tokens = _outline.parse("\n".join(map(_sketch, lines, [*lines[1:], ""])))
    for at, token in enumerate(tokens):
        start, end = token.map or (0, 0)
        if token.type == "heading_open" and token.level == 0:
            headings[start] = tokens[at + 1].content
        elif token.type == "table_open":
            tables[start] = end
        elif token.type == "fence":
            closed = end - 1 > start and lines[end - 1].strip().startswith(token.markup)
            inner = token.info.strip().lower() in _TEXT_FENCES
            code.update((start, end - 1 if closed else start) if inner else range(start, end))
    del tokens
    sections, gap, at = [_Section()], False, 0
    while at < len(lines):
        line, texts = lines[at].strip(), sections[-1].texts
        if at in tables:
            sections[-1].table, at = _table(lines, at, tables[at])
            sections.append(_Section())
            continue
        if at in headings:
            sections.append(_Section(headings[at], number=at + 1))
        elif _TIGHT_HEADING.fullmatch(line) and "".join(lines[at + 1 : at + 2])[:1].isalnum():
            sections.append(_Section(line.lstrip("#"), number=at + 1))
        elif _OWN_DICE.fullmatch(line):
            sections[-1].roller, gap = line, True
        elif _UNDERLINE.fullmatch(line) and texts and not gap and _stands_alone(texts):
            sections.append(_Section(texts.pop().words))
        elif at in code or delimited.FILLER.fullmatch(line) or _ASIDE.fullmatch(line):
            gap = True
        else:
            texts.append(Text(at + 1, line, lines[at], gap))
            gap = False
        at += 1
    return sections


def _sketch(line: str, following: str) -> str:
    """Enough of a line to place it. The parser would spend a kilobyte on every cell."""
    if "|" not in line or (line.startswith("#") and not formats.has_pipe_table(following)):
        return line[:_SKETCH]
    return "|-|" if formats.has_pipe_table(line) else "|x|"


def _stands_alone(texts: list[Text]) -> bool:
    """Whether the last line, being underlined, is a heading and not the end of a list."""
    return (len(texts) == 1 or texts[-1].gap) and not runs.is_item(texts[-1])


def _table(lines: list[str], start: int, end: int) -> tuple[Grid, int]:
    """Cells come from the lines, since Markdown drops any that the header has no column for."""
    stop = next((at for at in range(start + 2, end) if "|" not in lines[at]), end)
    rows = [Record(at + 1, delimited.bar_cells(lines[at])) for at in range(start, stop)]
    header, _, *body = rows
    body = [row for row in body if not delimited.FILLER.fullmatch("".join(row.cells))]
    # Converters leave the header empty and put it in the first row, or have none to give.
    if not "".join(header.cells).strip() and body:
        return Grid(body), stop
    return Grid([header, *body], headed=not grids.starts_at_once(header, body)), stop


def _marked(section: _Section, has_table: bool) -> list[Block]:
    """Whatever in the section has columns, numbers or bullets."""
    texts = section.texts
    blocks = delimited.numbered(_source(texts), texts[0].number) if texts and not has_table else []
    blocks = blocks or lists.read(texts, among_tables=has_table)
    if not section.table:
        return blocks
    own = grids.numbered(section.table) or [unnumbered.read(section.table)]
    if texts and not blocks:
        if plain.is_caption(texts[-1].words):
            _entitle(own, texts[-1].words)
            section.heading = ""
        own[0].first.hint = headers.mentioned(texts[-1].words)
        own[0].first.skipped[:0] = [text.words for text in texts]
    return blocks + own


def _bare(section: _Section, names: list[str], spreadsheet: bool) -> list[Block]:
    texts = section.texts
    columns = delimited.without_faces(_source(texts), spreadsheet, texts[0].number)
    return [columns] if columns else plain.read(texts, names, titled=bool(section.heading))


def _source(texts: list[Text]) -> str:
    lines = [""] * (texts[-1].number - texts[0].number + 1)
    for text in texts:
        lines[text.number - texts[0].number] = text.raw
    return "\n".join(lines)


def _entitle(blocks: list[Block], heading: str) -> None:
    """A heading names a lone table, and its dice bind the first."""
    first = blocks[0]
    if len(blocks) == 1 or not first.title:
        first.title = heading
    for draft in first.drafts:
        draft.hint = draft.hint or headers.mentioned(heading)
        if draft.numbered or not draft.doubt:
            draft.dice = draft.dice or headers.in_title(heading)
