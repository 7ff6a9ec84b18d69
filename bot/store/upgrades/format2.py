"""From format 2 to format 3.

Format 2 did not note where a person's name stood in a line. Here a name is marked only where it is
certainly the person: in one of the sentences that the bot wrote round names, and not among typed
words. Format 2 also kept a hidden NPC's sheet secret to the GM who typed it, for good.
"""

import re
from collections.abc import Iterator
from typing import Any

from bot.store.entry import GMS_ONLY
from bot.store.upgrades.format1 import Json
from bot.text import prose

# What came before a name, and what came after it.
_SENTENCES = [
    (re.compile(f"(?:{before})\\Z"), re.compile(after))
    for before, after in (
        (
            r"(?:Against|Defence|Accepted|Traded a shift|Compel|Played by|Rolled): ",
            r"[.,]|(?<=[.!?])",
        ),
        (r"\ARequest: ", " to roll "),
        (r"\ANote: ", ": "),
        (r"(?:invokes?|[Bb]oost|\+2|Reroll|Success|style|Failure|Tie) for ", r"[.,)]"),
        (r"[:.,] ", r" \d+ → "),
        (r"[:.] ", r" (?:spends|gains|loses|concedes|accepts|refuses|pays|gets back|gives back)\b"),
        (r"[:.] ", r" (?:is now a GM|is no longer (?:a GM|named|due)|is a GM again|stays a GM)"),
    )
]
_LONGEST_OPENING = 20


def upgrade(entry: Json, root: Json) -> None:
    """Change an entry as format 3 has it. `root` is its story's first entry."""
    versions = (piece for change in entry.get("changes", ()) for piece in change.values())
    is_npcs = entry["kind"] == "Character" and any(piece and piece.get("npc") for piece in versions)
    if entry.get("secret_to") and is_npcs:
        entry["secret_to"] = GMS_ONLY
    entry["mentions"] = _find_mentions(entry, root)


def _find_mentions(entry: Json, root: Json) -> list[Json]:
    line, found = entry["line"], []
    people = dict.fromkeys(
        (person["id"], person["name"])
        for person in _parts([entry.get("about"), entry, root])
        # "0" and "1" stand for anyone and for the opposition.
        if _is_person(person) and person["id"] not in ("0", "1") and not person.get("role")
        # A character may share its player's name, and stays when they go.
        if person["name"] and person["name"] in line
        if person["name"] not in entry.get("characters", ())
    )
    taken = _typed_offsets(entry, root) if people else set()
    for user, name in sorted(people, key=lambda person: -len(person[1])):
        for match in re.finditer(re.escape(name), line):
            span = range(*match.span())
            if taken.isdisjoint(span) and _is_in_a_sentence(line, span):
                found.append({"id": user, "name": name, "start": span.start})
                taken.update(span)
    return sorted(found, key=lambda mention: mention["start"])


def _is_person(value: object) -> bool:
    return isinstance(value, dict) and isinstance(value.get("id"), str) and "name" in value


def _parts(value: object) -> Iterator[Any]:
    """Yield a value and all that it holds, however deep, but for what is inside a person."""
    yield value
    if isinstance(value, dict | list) and not _is_person(value):
        for inner in [*value, *value.values()] if isinstance(value, dict) else value:
            yield from _parts(inner)


def _typed_offsets(entry: Json, root: Json) -> set[int]:
    """Return the offsets in a line that hold what someone typed, unless that is just a name."""
    line, fact, offsets = entry["line"], entry["fact"], set[int]()
    for part in _parts([fact, root["fact"], entry.get("changes")]):
        if isinstance(part, str) and " " in part and (start := line.find(part)) >= 0:
            offsets.update(range(start, start + len(part)))
    field = {"note": "text", "reading": "text", "scene_end": "summary"}.get(fact["type"])
    if narration := fact.get(field):
        # The line ends with an excerpt of it, after a label and perhaps its writer's name.
        excerpt = prose.excerpt(narration, _LONGEST_OPENING).rstrip("…|")
        if (start := line.find(excerpt, line.find(":"))) >= 0:
            offsets.update(range(start, len(line)))
    return offsets


def _is_in_a_sentence(line: str, span: range) -> bool:
    return any(
        before.search(line, max(span.start - _LONGEST_OPENING, 0), span.start)
        and after.match(line, span.stop)
        for before, after in _SENTENCES
    )
