"""Rows of cells from a Markdown page: its tables, and its lists. Plain text is such a page."""

import re
from dataclasses import dataclass, field
from typing import NamedTuple

from bot.features.tables.reader import faces, grids, headers, markup, spreadsheets
from bot.features.tables.reader.grids import Grid, Line, mostly

RULE = re.compile(r"^(?=[^\n|]*+\|)(?=[^\n-]*+-)[ \t>|:-]++$", re.MULTILINE)
HEADING = re.compile(r"^#{1,6}+(?: ++|(?=[^\W\d]))(.*)", re.MULTILINE)
_QUOTE = re.compile(r"^(?: {0,3}(?:>>++|>(?![=0-9])) ?)++", re.MULTILINE)
_UNSHOWN = re.compile(
    r"<!--.*?(?:-->|(\Z))|^%%.*?(?:%%|(\Z))|^```(?!(?:te?xt|[ct]sv|md|markdown)?$).*?(?:^```|\Z)",
    re.DOTALL | re.MULTILINE,
)
# Block ids, footnotes, rollers, tags, pictures, layout and remarks, each on a line of its own.
_ASIDE = re.compile(
    r"\^[\w-]++|\[\^?[^\]]++\]: .*|(?:#[^\s#0-9]\S*+ ?){2,}+|!\[[^\]]*+\]\([^)]*+\)|```\w*"
    r"|</?(?:div|details|center|br)\b[^>]*+>|\{\{[^}]*+\}?\}?|\}\}|\\(?:page|column)|(?://|;) .*"
    r"|`dice[^`]*+`"
)
_BULLET = re.compile(r"[-*+•◦▪‣]\s++(?:\[[ xX]\] )?|・\s*+")
_WIDE = str.maketrans("０１２３４５６７８９．：）～〜", "0123456789.:)~~")
_NUMBERED = re.compile(
    rf"(?:[(\[#]|d(?=[0-9]++\. ))?(?P<faces>{faces.LEADING}%?)"
    r"(?:(?P<mark> ?(?:\.(?![0-9])|[)\]:、]|[-–—=→|](?= )|[–—])|-(?=[A-Z][a-z]))"
    r"(?: [-–—](?= ))? ?| |$)(?P<words>.*)"
)
_LAST_NUMBER = re.compile(r"(?<=:) [0-9]+$| (?:\([0-9]+(?:[-–][0-9]+)?%?\)|[x×][0-9]+|[0-9]+%)$")
_QUOTED = re.compile(r'"((?:[^"]++|"")*+)"')
_SENTENCE_ENDS = (".", "!", "?", "…", '."', ".”", "。")


class _Text(NamedTuple):
    """A line that says something. `gap` says that a blank line came before it."""

    number: int
    raw: str
    gap: bool

    @property
    def words(self) -> str:
        # A spreadsheet ends a row's empty cells with commas, and a typist a line that goes on.
        bare = re.sub(r"^[,;]+|(?<![,;])[,;]{2,}+$", "", self.raw.strip())
        quoted = _QUOTED.fullmatch(bare.rstrip(",;"))
        return quoted[1].replace('""', '"') if quoted else bare

    @property
    def indent(self) -> int:
        return len(self.raw[: len(self.raw) - len(self.raw.lstrip())].expandtabs(4))


@dataclass
class _Section:
    """What lies between one heading or table and the next."""

    heading: str = ""
    texts: list[_Text] = field(default_factory=list)
    table: list[Grid] = field(default_factory=list)


def read(source: str) -> list[Grid]:
    """Return the page's tables and lists."""
    # A comment that never closes is only text.
    shown = _UNSHOWN.sub(lambda it: it[0] if it.lastindex else "\n" * it[0].count("\n"), source)
    sections = _sections(_QUOTE.sub("", markup.unlink(shown)).split("\n"))
    for section in sections:
        section.texts = _with_faces_joined(section.texts)
    has_table = any(section.table for section in sections)
    marked = [_lists(section.texts, has_table) for section in sections]
    found: list[Grid] = []
    above: list[str] = []
    for section, lists in zip(sections, marked, strict=True):
        is_page = has_table or any(marked)
        if section.texts and not lists and (not is_page or _is_a_list(section)):
            lists = _bare_lists(section.texts)
        prose = [] if lists else [text.words for text in section.texts]
        own = [*lists, *section.table]
        for grid in section.table[:1]:
            grid.entitle(prose if prose and _is_caption(prose[-1]) else [])
        for grid in own[:1]:
            grid.entitle([*above, *prose, section.heading] if section.heading else [])
            grid.hint = grid.hint or headers.told(prose)
        found, above = [*found, *own], [] if own else [*above, section.heading, *prose]
        if prose and not has_table and found:
            found[-1].doubt = "I left out the text round the list"
    return found


def _sections(lines: list[str]) -> list[_Section]:
    sections, gap, at = [_Section()], False, 0
    while at < len(lines):
        line, following, end = lines[at].strip(), "".join(lines[at + 1 : at + 2]).strip(), at + 1
        is_alone = gap or not sections[-1].texts
        if "|" in line and (RULE.match(following) or line[0] == following[:1] == "|"):
            end = next((n for n in range(at, len(lines)) if "|" not in lines[n]), len(lines))
            sections[-1].table = _table(lines[at:end], at + 1)
            sections.append(_Section())
        elif heading := HEADING.match(line):
            sections.append(_Section(heading[1].rstrip("# ")))
        elif line and is_alone and re.fullmatch("={3,}|-{3,}", following) and not _item(line)[1]:
            sections.append(_Section(line))
        elif not (spreadsheets.FILLER.fullmatch(line) or _ASIDE.fullmatch(line)):
            sections[-1].texts.append(_Text(at + 1, lines[at], gap))
        gap, at = not sections[-1].texts or sections[-1].texts[-1].number != at + 1, end
    return sections


def _with_faces_joined(texts: list[_Text]) -> list[_Text]:
    """Join each face to the line under it, if the two take turns as in a paste from a PDF."""
    joined = texts[:1]
    for text in texts[1:]:
        if faces.read(joined[-1].raw) and not faces.read(text.raw):
            joined[-1] = joined[-1]._replace(raw=f"{joined[-1].words} {text.words}")
        else:
            joined.append(text)
    return joined if len(texts) > 3 and 3 * len(joined) <= 2 * len(texts) else texts


def _table(rows: list[str], start: int) -> list[Grid]:
    numbered = (Line(number, spreadsheets.bar_cells(row)) for number, row in enumerate(rows, start))
    lines = [line for line in numbered if not spreadsheets.FILLER.fullmatch("".join(line.cells))]
    found = grids.split(lines) if lines else []
    for grid in found:
        # A wider table's header shows itself, and converters often put a first row in its place.
        if grid.width == 1 and any(map(RULE.match, rows[1:2])):
            grid.headed = grid.lines[0].number == start
    return found


def _item(words: str) -> tuple[list[str], bool]:
    """Return a line's cells, and whether a bullet or a mark makes it plainly an item of a list."""
    bullet = _BULLET.match(words)
    words = markup.plain(words[bullet.end() :] if bullet else words)
    # Wide digits and marks are as long as plain ones, so the places still hold for the line.
    found = _NUMBERED.fullmatch(words.translate(_WIDE))
    if not found or not faces.is_number(found["faces"]):
        return [words], bool(bullet)
    is_marked = bool(found["mark"]) or faces.is_range(found["faces"])
    if bullet and not is_marked:
        return [words], True
    return [found["faces"], words[found.start("words") :]], is_marked


def _lists(texts: list[_Text], has_table: bool) -> list[Grid]:
    """Return the lists that have numbers or bullets."""
    items = [_item(text.words) for text in texts]
    # A number with no mark may be part of its entry, unless most lines have one.
    has_numbers = mostly(len(cells) > 1 and cells[1] for cells, _ in items) and not has_table
    found: list[Grid] = []
    loose: list[_Text] = []
    indent = 0
    for text, (cells, is_marked) in zip(texts, items, strict=True):
        is_item = is_marked or (has_numbers and len(cells) > 1)
        last = found[-1].lines[-1] if found else None
        counts_on = bool(last and is_item and faces.follows(last.cell(0), cells[0]))
        if last and not loose and text.indent >= indent + 2 and not counts_on:
            last.cells[-1] += f" {' '.join(cells)}"
            found[-1].doubt = "I joined inner items to their row" if is_item else found[-1].doubt
        elif not is_item:
            loose.append(text)
        else:
            if not (found and (counts_on or (not loose and _goes_on(found[-1], cells, text.gap)))):
                found.append(
                    Grid([], headed=False, numbered=is_marked and len(cells) > 1, joint=" ")
                )
                found[-1].entitle([line.words for line in loose])
                found[-1].doubt = "I left out the text above it" if len(loose) > 2 else ""
            elif loose:
                _join_to_last_row(found[-1], loose)
            found[-1].lines.append(Line(text.number, cells, text.gap))
            loose, indent = [], text.indent
    if found and loose:
        _join_to_last_row(found[-1], [] if loose[0].gap else loose)
        found[-1].skipped += [text.words for text in loose if loose[0].gap]
    # A lone item is only a line of prose that happens to begin so.
    lists = [_with_columns(grid) for grid in found if len(grid.lines) > 1 or len(texts) == 1]
    for grid in lists if len(lists) < len(found) else ():
        grid.doubt = "I left out a line that stands apart"
    return lists


def _goes_on(grid: Grid, cells: list[str], gap: bool) -> bool:
    last = grid.lines[-1]
    if len(cells) != len(last.cells):
        return False
    if len(cells) > 1 and cells[0] != last.cell(0):
        return not (gap and cells[0].lstrip("0") == grid.lines[0].cell(0).lstrip("0"))
    return not gap or last.gap or len(grid.lines) == 1


def _join_to_last_row(grid: Grid, loose: list[_Text]) -> None:
    grid.lines[-1].cells[-1] += "".join(f" {text.words}" for text in loose)
    grid.doubt = "Some lines aren't items, so I joined them to the row above or left them out"


def _with_columns(grid: Grid) -> Grid:
    """Give a column of its own to a number that every entry begins or ends with."""
    lines = grid.lines
    if grid.numbered and len(lines) > 1 and {line.cell(0) for line in lines} in ({"0"}, {"1"}):
        # Markdown lets a list number every line 1.
        grid.lines, grid.numbered = [line._replace(cells=line.cells[1:]) for line in lines], False
    elif grid.width == 1:
        ends = [_LAST_NUMBER.search(line.cell(0)[-20:]) for line in lines]
        if len(lines) > 1 and all(ends):
            grid.doubt = "The number at the end of each line could be faces, a weight, or just text"
            for line, end in zip(lines, filter(None, ends), strict=True):
                line.cells[:] = [line.cell(0).removesuffix(end[0]), end[0]]
    while 1 < grid.width < grids.MOST_COLUMNS:
        more = [_item(line.cells[-1])[0] for line in grid.lines]
        if not all(len(cells) > 1 for cells in more) or not any(faces.is_range(c[0]) for c in more):
            break
        for line, cells in zip(grid.lines, more, strict=True):
            line.cells[-1:] = cells
    top = grid.title.split()
    if grid.width > 1 and len(top) == grid.width and (grid.width > 2 or headers.only_dice(top[0])):
        grid.lines, grid.title, grid.headed = [Line(0, top), *grid.lines], "", True
    return grid


def _is_caption(words: str) -> bool:
    is_bold = words.startswith(("**", "__")) and words.rstrip(":").endswith(("**", "__"))
    return len(words) <= headers.LONGEST_TITLE and (is_bold or words.endswith(":"))


def _is_a_list(section: _Section) -> bool:
    """Return whether bare lines, on a page that has other lists, are one too."""
    texts = section.texts
    are_short = all(len(text.words) <= headers.LONGEST_TITLE for text in texts)
    has_prose = any(text.words.endswith(_SENTENCE_ENDS) for text in texts)
    return len(texts) > 1 and are_short and not (has_prose or section.table)


def _bare_lists(texts: list[_Text]) -> list[Grid]:
    """Return the lists among unmarked lines. Blank lines and titles divide them."""
    if len(texts) == 1 and len(entries := re.split("[,;]", texts[0].words)) > 2:
        lines = [Line(texts[0].number, [entry]) for entry in entries if entry.strip()]
        return [Grid(lines, headed=False, doubt="I took each item between commas as a row")]
    titles = [_is_caption(text.words) or text.words.isupper() for text in texts]
    has_titles = 2 * sum(titles) < len(texts) and (
        titles[0] or any(t.words[-1:] == ":" for t in texts)
    )
    lines = [
        Line(text.number, [text.words], text.gap or (has_titles and is_title))
        for text, is_title in zip(texts, titles, strict=True)
    ]
    found = grids.split(lines)
    if len(found) > 1 or (found and found[0].doubt):
        found.append(Grid(lines, "Every line", headed=False, is_whole=True))
    if found and len({text.indent // 2 for text in texts}) > 1:
        found[0].doubt = "Some lines are indented, but I took every line as a row"
    for grid in found:
        grid.joint = " "
    return [grid if grid.is_whole else _with_columns(grid) for grid in found]
