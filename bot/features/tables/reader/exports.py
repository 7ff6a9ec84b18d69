"""The JSON that Foundry VTT and Mythic GME Adventures save."""

import json
import re
from typing import Any

from bot import limits, text
from bot.errors import Refusal
from bot.features.tables.reader import cells, formats
from bot.features.tables.reader.drafts import Block, Draft, Line, in_order, too_many
from bot.rules.table import LONGEST_ROW

# People edit these files by hand, and the app's own manual shows a comma after the last entry.
_STRING_OR_LAST_COMMA = re.compile(r'("(?:[^"\\]++|\\.)*+"?)|,(?=\s*+[\]}])')
_MOST_VALUES = 400_000
_LONGEST_HTML = 10 * LONGEST_ROW
_WHOLE = re.compile(r"(-?[0-9]{1,9})(?:\.0)?")
# Mythic GME Adventures has none of these, and its entries are equally likely.
_ODDS = frozenset({"dice", "die", "roll", "formula", "weights", "ranges", "odds"})
_TENS = re.compile(r"\(([0-9]?d[0-9]{1,2} ?\* ?10+)\)")
_SPACE = re.compile(r"\s*")


def read(source: str) -> list[Block]:
    """Each table in the file. Any other JSON is refused."""
    if sum(map(source.count, ",{[")) > _MOST_VALUES:
        raise Refusal(f"That JSON file has over {_MOST_VALUES:,} values, the limit. Split it.")
    formats.check_marks(source, "*<`&!")
    blocks = []
    for each in _documents(source):
        if not isinstance(each, dict):
            continue
        if _all(each.get("results"), dict) and all("range" in row for row in each["results"]):
            blocks.append(_foundry(each))
        elif _all(each.get("entries"), str) and _ODDS.isdisjoint(each):
            blocks.extend(_mythic(each))
    if not blocks:
        raise formats.refuse("JSON of another kind")
    return blocks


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
        raise formats.refuse("JSON of another kind") from None
    return found


def _all(values: object, kind: type) -> bool:
    return isinstance(values, list) and bool(values) and all(type(each) is kind for each in values)


def _words(record: dict[str, Any], key: str) -> str:
    return value if isinstance(value := record.get(key), str) else ""


def _mythic(table: dict[str, Any]) -> list[Block]:
    name = _words(table, "name") or _words(table, "id")
    words = [table[key] for key in ("entries", "entries2") if _all(table.get(key), str)]
    return [
        Block([in_order(enumerate(entries, 1))], f"{name} {at}" if len(words) > 1 else name)
        for at, entries in enumerate(words, 1)
    ]


def _foundry(table: dict[str, Any]) -> Block:
    formula = text.one_line(str(table.get("formula") or ""))[:200].lower()
    draft = Draft([], dice=_TENS.sub(r"\1", formula), plain=True)
    if len(table["results"]) > limits.TABLE_ROWS:
        raise too_many(limits.TABLE_ROWS + 1)
    for number, result in enumerate(table["results"], 1):
        ends = result["range"]
        found = [_WHOLE.fullmatch(str(end)) for end in ends[:3]] if isinstance(ends, list) else []
        # A sign keeps a zero from being taken for a die's top face.
        faces = " to ".join(f"{int(end[1]):+}" for end in found if end)
        faces = faces if len(found) == 2 and all(found) else ""
        draft.lines.append(Line(number, faces, _result(result)))
    return Block([draft], _words(table, "name"))


def _result(result: dict[str, Any]) -> str:
    """Foundry 13 split `text` into a name and a description."""
    old, name, more = (
        html if len(html := _words(result, key)) > _LONGEST_HTML else cells.from_html(html)
        for key in ("text", "name", "description")
    )
    name = name or old
    return f"{name}: {more}" if name and more and more != name else more or name
