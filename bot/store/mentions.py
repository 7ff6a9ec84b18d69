"""Where people stand in an entry's words, so that Forget me need not search for their names.

Code that writes a line uses `Person.marked` for each name. The marks come off as the entry is
stored, and their places go into `Entry.mentions`.
"""

import re
from collections.abc import Iterable

import msgspec
from msgspec.structs import replace

from bot import text
from bot.store import values
from bot.store.entry import Entry
from bot.store.values import Mention, Person
from bot.text import MARK_END, MARK_START

_MARKED = re.compile(f"{MARK_START}([0-9]{{1,20}}):([^{MARK_START}{MARK_END}]*){MARK_END}")
# Holds a person's place while the rest of a line is edited.
_PLACEHOLDER = MARK_START


def unmarked(words: str) -> str:
    """Return words with each marked name as a plain one."""
    return _MARKED.sub(r"\2", words) if MARK_START in words else words


def with_line(entry: Entry, marked: str, typed: Iterable[Person] = ()) -> Entry:
    """Return an entry with a new line. `typed` is whom its author has just @mentioned.

    The entry keeps an @mention only for as long as its words hold that name.
    """
    line, found, removed = text.clip(unmarked(marked), values.LINE), [], 0
    for match in _MARKED.finditer(marked):
        start, removed = match.start() - removed, removed + len(match[0]) - len(match[2])
        # A line that was cut may hold only the start of a name.
        if name := line[start : start + len(match[2])]:
            found.append(Mention(match[1], name, start))
    earlier = (mention for mention in entry.mentions if mention.start is None)
    if named := dict.fromkeys(Mention(each.id, each.name) for each in (*earlier, *typed)):
        words = msgspec.json.encode((line, entry.fact, entry.changes)).decode().replace("\\", "")
        found += [each for each in named if f"@{each.name}".replace("\\", "") in words]
    return replace(entry, line=line, mentions=tuple(found))


def take_out(entry: Entry) -> tuple[str, list[Person]]:
    """Return an entry's line with a placeholder for each person, and those people in order."""
    parts, people, end = [], [], 0
    line = entry.line.replace(_PLACEHOLDER, " ")
    for mention in entry.mentions:
        # An imported file may give any places.
        if (
            mention.start is not None
            and mention.start >= end
            and line.startswith(mention.name, mention.start)
        ):
            parts.append(line[end : mention.start])
            people.append(Person(mention.id, mention.name))
            end = mention.start + len(mention.name)
    return _PLACEHOLDER.join([*parts, line[end:]]), people


def put_back(line: str, people: Iterable[Person]) -> str:
    """Fill the placeholders that `take_out` left with these people's marked names."""
    first, *rest = line.split(_PLACEHOLDER)
    return first + "".join(each.marked + part for each, part in zip(people, rest, strict=False))
