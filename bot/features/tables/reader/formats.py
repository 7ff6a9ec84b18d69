"""From a file's bytes to grids of plain cells, whatever its format."""

import re
from pathlib import PurePath

from bot import limits, text
from bot.errors import Refusal
from bot.features.tables.reader import exports, fitting, grids, headers, markup, pages, spreadsheets
from bot.features.tables.reader.grids import Grid
from bot.rules.table import LONGEST_ROW
from bot.text import encodings

_ACCEPTED = (
    "I read lists, .xlsx, CSV, TSV, Markdown, and the JSON of Foundry RollTables and Mythic GME "
    "Adventures."
)
_BREAKS = re.compile("\r\n|[\r\x0b\x0c\x85\u2028\u2029]")
# How each kind of document begins. An old .xls begins as an old .doc does.
_DOCUMENTS = {b"%PDF": "a PDF", b"{\\rtf": "rich text", b"\xd0\xcf\x11\xe0": "an old Office file"}
# Well past any table within the limits. They bound the time and memory that reading takes.
_LONGEST_LINE = 10 * LONGEST_ROW
_MOST_LINES = 4 * limits.TABLE_ROWS
_MOST_BREAKS = 100_000
_MOST_CELLS = 200_000
_MOST_MARKS = 200_000
_MOST_TABLES = 100

_BY_ENDING = {
    **dict.fromkeys(("yaml", "yml"), "YAML"),
    **dict.fromkeys(("html", "htm", "xhtml"), "HTML"),
    **dict.fromkeys(("js", "ts", "py", "rb", "lua", "php", "java", "cs", "sql"), "program code"),
    **{"xml": "XML", "toml": "TOML", "ini": "INI", "tex": "LaTeX", "rst": "reStructuredText"},
}
_JSON = re.compile(r'\s*+(?:\{\s*+["}]|\[\s*+(?:[{"]|\[\s*+["0-9][^\]]{0,99},|\]\s*+\Z|\d++\s*+,))')
_FRONT_MATTER = re.compile(r"(---|\+\+\+) *\n(?:[^\n]*+\n){0,200}?(?:\1|\.\.\.) *(?:\n|\Z)")
_DICE_PROPERTY = re.compile(r"^(?:dice|die|roll|formula) ?[:=](.*)", re.MULTILINE | re.IGNORECASE)
_HTML = re.compile(r"<(?:!doctype html|html|body|table|tr|td|li|option)[\s>]", re.IGNORECASE)
_KEY = re.compile(r"(?P<indent> *+)(?P<dash>- ++)?(?P<key>[\w\"'-][\w \"'-]{0,60}):(?P<value> .*|)")
_SETTING = re.compile(r"[a-z_][\w-]*")
_BBCODE = re.compile(r"\[/?(?:table|tr|td|list|\*)\]", re.IGNORECASE)


def read(data: bytes, filename: str) -> tuple[list[Grid], str]:
    """Return a file's grids, and what to say if its encoding was a guess."""
    is_zip, ending = data.startswith(b"PK\x03\x04"), PurePath(filename).suffix[1:].lower()
    document = next((name for start, name in _DOCUMENTS.items() if data.startswith(start)), "")
    if document or (is_zip and b"word/document.xml" in data):
        raise Refusal(
            f"That file is {document or 'a Word document'}. Paste its table into a spreadsheet or "
            "a text file, and upload that as .xlsx, .csv or .txt."
        )
    source, remark = ("", "") if is_zip else encodings.decode(data)
    if _JSON.match(source) or ending == "json":
        _check_marks(source, "*<`&!")
        if not (found := exports.read(source)):
            raise _refusal("JSON of another kind")
    else:
        found = list(map(_tidy, _in_workbook(data) if is_zip else _in_text(source, ending)))
    if len(found) > _MOST_TABLES:
        raise Refusal(f"That file has over {_MOST_TABLES} tables or lists, the limit. Split it.")
    return found, remark


def _in_workbook(data: bytes) -> list[Grid]:
    found, whole = [], ""
    for name, source in spreadsheets.worksheets(data):
        _check_size(whole := whole + source)
        source = spreadsheets.unbreak(source)
        own = spreadsheets.read(source, "\t", is_spreadsheet=True) or pages.read(source)
        for grid in own:
            grid.title = grid.title or name
        found += grids.join(own)
    return found


def _in_text(source: str, ending: str) -> list[Grid]:
    source = _BREAKS.sub("\n", source).replace("│", "|")
    _check_size(source)
    dice, source = _front_matter(source)
    _refuse_foreign(source, ending)
    is_spreadsheet = ending in ("csv", "tsv")
    source = spreadsheets.unbreak(source) if is_spreadsheet else source
    is_page = pages.RULE.search(source) or (
        len(pages.HEADING.findall(source)) > 1 and not is_spreadsheet
    )
    found = [] if is_page else spreadsheets.read(source, is_spreadsheet=is_spreadsheet)
    found = grids.join(found or pages.read(source))
    if len(found) == 1:
        found[0].dice = found[0].dice or dice
        found[0].hint = found[0].hint or headers.told(source.split("\n", 50)[:50])
    return found


def _tidy(grid: Grid) -> Grid:
    """Take the markup out of a grid, and keep its columns to as many as a menu holds."""
    for line in grid.lines:
        last = grids.MOST_COLUMNS - 1
        if line.cells[last + 1 :]:
            line.cells[last:] = [grid.joint.join(filter(None, line.cells[last:]))]
            grid.doubt = f"I joined the columns past {grids.MOST_COLUMNS} to the last"
        line.cells[:] = map(markup.plain, line.cells)
    grid.title = markup.plain(grid.title).strip("#[]:,; ")
    passed = (text.clip(markup.plain(words[:300]).strip("#,; "), 40) for words in grid.skipped[:20])
    grid.skipped = list(dict.fromkeys(filter(None, passed)))
    return grid


def _refusal(name: str) -> Refusal:
    return Refusal(f"That file is {name}, which I can't read as a table. {_ACCEPTED}")


def _check_size(source: str) -> None:
    """Refuse text that is too much to read, before reading it."""
    if source.count("\n") > _MOST_BREAKS:
        raise Refusal(
            f"That file has over {_MOST_BREAKS:,} lines, and the limit is "
            f"{limits.TABLE_ROWS:,} rows. Split the table."
        )
    filled = []
    for number, line in enumerate(source.split("\n"), start=1):
        if len(line) > _LONGEST_LINE:
            raise Refusal(
                f"Row {number} is too long. An entry has up to {LONGEST_ROW:,} characters."
            )
        if line.strip(" \t,;"):
            filled.append(number)
    if len(filled) > _MOST_LINES:
        raise fitting.too_many(filled[limits.TABLE_ROWS])
    if max(map(source.count, "|\t;,")) > _MOST_CELLS:
        raise Refusal(f"That file has over {_MOST_CELLS:,} cells, the limit. Split it.")
    _check_marks(source, markup.MARKS)


def _check_marks(source: str, marks: str) -> None:
    """Refuse more markup than can be read in good time."""
    if sum(map(source.count, marks)) > _MOST_MARKS:
        raise Refusal(
            f"That file has over {_MOST_MARKS:,} brackets and other marks, the limit. Split it."
        )


def _front_matter(source: str) -> tuple[str, str]:
    """The dice that a page's properties name, and the page with those lines left blank."""
    found = _FRONT_MATTER.match(source)
    if not found or not re.search(r"^[\w-]++ ?[:=]", found[0], re.MULTILINE):
        return "", source
    rest, dice = source[found.end() :], _DICE_PROPERTY.search(found[0])
    page = "\n" * found[0].count("\n") + rest if rest.strip() else source
    return headers.in_header(dice[1]) if dice else "", page


def _refuse_foreign(source: str, ending: str) -> None:
    """Refuse, by name, a format whose lines would make nonsense as rows."""
    if name := _BY_ENDING.get(ending) or (source.lstrip().startswith("<?xml") and "XML"):
        raise _refusal(name)
    if pages.RULE.search(source) and not source.lstrip()[:9].lower().startswith(("<!doc", "<html")):
        return
    outside_fences = "\n".join(source.split("\n```")[::2])
    lines = [line.rstrip() for line in outside_fences.split("\n") if line.strip()]
    if any(line.lstrip().startswith("<") and _HTML.search(line) for line in lines):
        raise _refusal("HTML")
    if _is_yaml([line for line in lines if not line.lstrip().startswith(("#", "---", "..."))]):
        raise _refusal("YAML")
    if sum(bool(_BBCODE.match(line.strip())) for line in lines) > 1:
        raise _refusal("BBCode")


def _is_yaml(lines: list[str]) -> bool:
    """`Omens:` over some dashes is also a list, so it takes a key as programs write them."""
    keys = [_KEY.fullmatch(line) for line in lines]
    if not all(key or line[0] in " -" for key, line in zip(keys, lines, strict=True)):
        return False
    named = [key for key in keys if key and not key["key"][0].isdigit()]
    settings = [key for key in named if _SETTING.fullmatch(key["key"])]
    opens = any(not key["value"].strip() or key["value"].strip()[0] in "[{|>" for key in settings)
    repeated = len(settings) > len({key["key"] for key in settings})
    indented = any(line.startswith(" ") for line in lines)
    return (opens and indented) or repeated
