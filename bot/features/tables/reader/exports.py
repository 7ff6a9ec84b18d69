"""The JSON that Foundry VTT and Mythic GME Adventures save."""

import json
import re
from typing import Any

from bot import limits, text
from bot.errors import Refusal
from bot.features.tables.reader import markup
from bot.features.tables.reader.grids import Grid, Line
from bot.rules.table import LONGEST_ROW

# People edit these files by hand, and the app's own manual shows a comma after the last entry.
_STRING_OR_LAST_COMMA = re.compile(r'("(?:[^"\\]++|\\.)*+"?)|,(?=\s*+[\]}])')
_MOST_VALUES = 400_000
_LONGEST_HTML = 10 * LONGEST_ROW
# Mythic GME Adventures has none of these, and its entries are equally likely.
_ODDS = frozenset({"dice", "die", "roll", "formula", "weights", "ranges", "odds"})
_TENS = re.compile(r"\(([0-9]?d[0-9]{1,2} ?\* ?10+)\)")
_SPACE = re.compile(r"\s*")


def read(source: str) -> list[Grid]:
    """Return each table in the file, or none if it is any other JSON."""
    if sum(map(source.count, ",{[")) > _MOST_VALUES:
        raise Refusal(f"That JSON file has over {_MOST_VALUES:,} values, the limit. Split it.")
    found = []
    for table in (one for one in _documents(source) if isinstance(one, dict)):
        if _all(table.get("results"), dict) and all("range" in row for row in table["results"]):
            found.append(_foundry(table))
        elif _all(table.get("entries"), str) and _ODDS.isdisjoint(table):
            found += _mythic(table)
    return found


def _documents(source: str) -> list[Any]:
    """One object, a list of them, or one on each line as in a Foundry pack."""
    source = _STRING_OR_LAST_COMMA.sub(lambda found: found[1] or " ", source).strip()
    decoder, found, at = json.JSONDecoder(strict=False), [], 0
    try:
        while at < len(source):
            value, at = decoder.raw_decode(source, at)
            found.extend(value if isinstance(value, list) else [value])
            at = space.end() if (space := _SPACE.match(source, at)) else at
    except json.JSONDecodeError as fault:
        raise Refusal(
            f"That file is JSON, but it breaks off at line {fault.lineno}. Export it again."
        ) from None
    except (RecursionError, ValueError):
        return []
    return found


def _all(values: object, kind: type) -> bool:
    return isinstance(values, list) and bool(values) and all(type(each) is kind for each in values)


def _words(record: dict[str, Any], key: str) -> str:
    return value if isinstance(value := record.get(key), str) else ""


def _title(table: dict[str, Any]) -> str:
    return text.clip(text.one_line(_words(table, "name") or _words(table, "id")), limits.NAME)


def _mythic(table: dict[str, Any]) -> list[Grid]:
    name = _title(table)
    lists = [table[key] for key in ("entries", "entries2") if _all(table.get(key), str)]
    return [
        Grid(
            [Line(number, [markup.plain(entry)]) for number, entry in enumerate(entries, 1)],
            f"{name} {at}" if len(lists) > 1 else name,
            headed=False,
        )
        for at, entries in enumerate(lists, 1)
    ]


def _foundry(table: dict[str, Any]) -> Grid:
    formula, lines = text.one_line(str(table.get("formula") or ""))[:200].lower(), []
    for number, result in enumerate(table["results"][: limits.TABLE_ROWS + 1], 1):
        ends = result["range"] if isinstance(result["range"], list) else []
        lines.append(
            Line(number, [" to ".join(map(str, ends[:3])).replace(".0", ""), _result(result)])
        )
    dice = _TENS.sub(r"\1", formula)
    return Grid(lines, _title(table), headed=False, numbered=True, dice=dice)


def _result(result: dict[str, Any]) -> str:
    """Foundry 13 split `text` into a name and a description."""
    old, name, more = (
        html if len(html := _words(result, key)) > _LONGEST_HTML else markup.from_html(html)
        for key in ("text", "name", "description")
    )
    name = name or old
    return f"{name}: {more}" if name and more and more != name else more or name
