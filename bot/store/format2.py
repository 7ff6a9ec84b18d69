"""Brings the entries of format 2 up to date, in a database or from an export.

Format 2 did not note where a person's name stood in a line. Here a name is marked only where it is
certainly the person: in one of the sentences that the bot wrote round names, and not among typed
words. Format 2 also kept a hidden NPC's sheet secret to the GM who typed it, for good.
"""

import re

from msgspec.structs import replace

from bot.store import record_fields
from bot.store.entry import GMS_ONLY, Category, Entry
from bot.store.facts.record import Edit
from bot.store.pieces.fate import ANYONE, OPPOSITION, Character
from bot.store.pieces.game import Gm
from bot.store.record_fields import Sort, Text
from bot.store.values import Mention, Person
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


def upgraded(entry: Entry, root: Entry) -> Entry:
    """Return an entry as format 3 has it. `root` is its story's first, upgraded or not."""
    sheets = (piece for each in root.changes for piece in (each.before, each.after))
    is_npcs = any(isinstance(each, Character) and each.npc for each in sheets)
    if entry.secret_to and root.category is Category.CHARACTER and is_npcs:
        entry = replace(entry, secret_to=GMS_ONLY)
    return replace(entry, mentions=_find_mentions(entry, root))


def _find_mentions(entry: Entry, root: Entry) -> tuple[Mention, ...]:
    line = entry.line
    everyone = dict.fromkeys(record_fields.people((entry.about, entry, root)))
    people = [
        each
        for each in everyone
        if each.name and each.name in line and each.id not in (ANYONE.id, OPPOSITION.id)
        # A character may share its player's name, and stays when they go.
        if each.name not in entry.characters and not getattr(each, "role", False)
    ]
    if not people:
        return ()
    taken, found = _typed_offsets(entry, root), []
    for person in sorted(people, key=lambda each: -len(each.name)):
        for match in re.finditer(re.escape(person.name), line):
            span = range(*match.span())
            if taken.isdisjoint(span) and _is_in_a_sentence(line, span):
                found.append(Mention(person.id, person.name, span.start))
                taken.update(span)
    return tuple(sorted(found, key=lambda each: each.start or 0))


def _typed_offsets(entry: Entry, root: Entry) -> set[int]:
    """Return the offsets in a line that hold what someone typed, unless that is just a name."""
    offsets: set[int] = set()

    def note(each: Text) -> str:
        is_ours = each.sort is Sort.ID or isinstance(each.holder, Edit | Person | Gm)
        if not is_ours and " " in each.value and (start := entry.line.find(each.value)) >= 0:
            offsets.update(range(start, start + len(each.value)))
        return each.value

    for record in (entry.fact, root.fact, *entry.changes):
        record_fields.rewritten(record, note)
    if entry.fact.prose:
        # The line ends with an excerpt of it, after a label and perhaps its writer's name.
        excerpt = prose.excerpt(entry.fact.prose, _LONGEST_OPENING).rstrip("…|")
        if (start := entry.line.find(excerpt, entry.line.find(":"))) >= 0:
            offsets.update(range(start, len(entry.line)))
    return offsets


def _is_in_a_sentence(line: str, span: range) -> bool:
    return any(
        before.search(line, max(span.start - _LONGEST_OPENING, 0), span.start)
        and after.match(line, span.stop)
        for before, after in _SENTENCES
    )
