"""Tell what kind of file this is before any of it is taken for rows."""

import re

from bot import limits
from bot.errors import Refusal
from bot.features.tables.reader import cells, headers
from bot.features.tables.reader.drafts import too_many
from bot.rules.table import LONGEST_ROW

ACCEPTED = (
    "I read lists, CSV, TSV, Markdown, and the JSON of Foundry RollTables and Mythic GME "
    "Adventures."
)
# Well past any table within the limits. They bound the time and memory that reading takes.
_LONGEST_LINE = 10 * LONGEST_ROW
_MOST_LINES = 4 * limits.TABLE_ROWS
_MOST_BREAKS = 100_000
_MOST_CELLS = 200_000
_MOST_MARKS = 200_000

_BY_ENDING = {
    **dict.fromkeys(("yaml", "yml"), "YAML"),
    **dict.fromkeys(("html", "htm", "xhtml"), "HTML"),
    **dict.fromkeys(("js", "ts", "py", "rb", "lua", "php", "java", "cs", "sql"), "program code"),
    **{"xml": "XML", "toml": "TOML", "ini": "INI", "tex": "LaTeX", "rst": "reStructuredText"},
}
_JSON = re.compile(r'\s*+(?:\{\s*+["}]|\[\s*+(?:[{"]|\[\s*+["0-9][^\]]{0,99},|\]\s*+\Z|\d++\s*+,))')
_FRONT_MATTER = re.compile(r"(---|\+\+\+) *\n(?:[^\n]*+\n){0,200}?(?:\1|\.\.\.) *(?:\n|\Z)")
_DICE_PROPERTY = re.compile(r"^(?:dice|die|roll|formula) ?[:=](.*)", re.MULTILINE | re.IGNORECASE)
_PIPE_RULE = re.compile(r"^(?=[^\n|]*+\|)(?=[^\n-]*+-)[ \t>|:-]++$", re.MULTILINE)
_HTML = re.compile(r"<(?:!doctype html|html|body|table|tr|td|li|option)[\s>]", re.IGNORECASE)
_KEY = re.compile(r"(?P<indent> *+)(?P<dash>- ++)?(?P<key>[\w\"'-][\w \"'-]{0,60}):(?P<value> .*|)")
_SETTING = re.compile(r"[a-z_][\w-]*")
_BBCODE = re.compile(r"\[/?(?:table|tr|td|list|\*)\]", re.IGNORECASE)


def refuse(name: str) -> Refusal:
    """Refuse a format by its name."""
    return Refusal(f"That file is {name}, which I can't read as a table. {ACCEPTED}")


def ending(filename: str) -> str:
    """What follows the last dot."""
    return filename.rpartition(".")[2].lower() if "." in filename else ""


def is_json(source: str) -> bool:
    """Whether it begins as JSON does, whole or not."""
    return bool(_JSON.match(source))


def has_pipe_table(source: str) -> bool:
    """Whether it has the rule that goes under a Markdown table's header."""
    return bool(_PIPE_RULE.search(source))


def check_size(source: str) -> None:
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
        raise too_many(filled[limits.TABLE_ROWS])
    if max(map(source.count, "|\t;,")) > _MOST_CELLS:
        raise Refusal(f"That file has over {_MOST_CELLS:,} cells, the limit. Split it.")


def check_marks(source: str, marks: str = cells.MARKS) -> None:
    """Refuse more markup than can be read in good time."""
    if sum(map(source.count, marks)) > _MOST_MARKS:
        raise Refusal(
            f"That file has over {_MOST_MARKS:,} brackets and other marks, the limit. Split it."
        )


def front_matter(source: str) -> tuple[str, str]:
    """The dice that a page's properties name, and the page with those lines left blank."""
    found = _FRONT_MATTER.match(source)
    if not found or not re.search(r"^[\w-]++ ?[:=]", found[0], re.MULTILINE):
        return "", source
    rest, dice = source[found.end() :], _DICE_PROPERTY.search(found[0])
    page = "\n" * found[0].count("\n") + rest if rest.strip() else source
    return headers.in_header(dice[1]) if dice else "", page


def refuse_foreign(source: str, filename: str) -> None:
    """Refuse, by name, a format whose lines would make nonsense as rows."""
    if name := _BY_ENDING.get(ending(filename)):
        raise refuse(name)
    if source.lstrip().startswith("<?xml"):
        raise refuse("XML")
    if source.startswith(("{\\rtf", "%PDF")):
        raise refuse("rich text or a PDF")
    if has_pipe_table(source) and not source.lstrip()[:9].lower().startswith(("<!doc", "<html")):
        return
    lines = [line.rstrip() for line in _outside_fences(source) if line.strip()]
    if any(line.lstrip().startswith("<") and _HTML.search(line) for line in lines):
        raise refuse("HTML")
    if _is_yaml([line for line in lines if not line.lstrip().startswith(("#", "---", "..."))]):
        raise refuse("YAML")
    if sum(bool(_BBCODE.match(line.strip())) for line in lines) > 1:
        raise refuse("BBCode")


def _outside_fences(source: str) -> list[str]:
    lines, fenced = [], False
    for line in source.split("\n"):
        if line.startswith("```"):
            fenced = not fenced
        elif not fenced:
            lines.append(line)
    return lines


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
