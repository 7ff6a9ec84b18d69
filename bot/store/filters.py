"""Which entries a page lists. Each query walks one index, and stops when the page is full."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from sqlite3 import Connection

from bot.store import entry_index
from bot.store.entry import Audience, Category
from bot.store.values import NOBODY, Ref
from bot.text import fold

# A phone's keyboard curls its quotes.
_TERM = re.compile(r'["“„]([^"“”„]+)["“”]|(\S+)')
_PUNCTUATION = ".,;:!?\"'“”‘„()¿¡"
_ROOT = "SELECT 1 FROM entries AS r WHERE r.game = e.game AND r.number = e.root"

# SQL, and the values for its question marks.
_Condition = tuple[str, Sequence[object]]


@dataclass(frozen=True)
class Filter:
    """Which entries to list. `user` covers what was done by, for or to them."""

    category: Category | None = None
    user: str | None = None
    scene: int | None = None
    search: str = ""
    character: Ref = NOBODY
    # Only the entries that `user` made themselves.
    own: bool = False
    # Leave out the steps whose root is listed, but for voids and reveals.
    folded: bool = False
    # Only what a recap tells: the stories that stand, and any step of those up to this number.
    recap_since: int | None = None

    @property
    def terms(self) -> list[str]:
        """Return the words and quoted phrases that a story must all hold, folded, longest first."""
        found = (
            phrase.strip() or word.strip(_PUNCTUATION) or word
            for phrase, word in _TERM.findall(fold(self.search))
        )
        return sorted(dict.fromkeys(filter(None, found)), key=len, reverse=True)

    @property
    def subjects(self) -> list[list[str]]:
        """Return lists of subjects, the rarest first. An entry must be under one of each list."""
        who = [
            *([entry_index.character_subjects(self.character)] if self.character else []),
            *([[entry_index.user(self.user)]] if self.user else []),
        ]
        return who or ([[entry_index.POINTS]] if self.category is Category.POINTS else [])


def numbers(
    db: Connection,
    game: int,
    audience: Audience,
    wanted: Filter,
    size: int,
    beyond: int | None,
    newer: bool,
) -> list[int]:
    """Return the numbers of the entries nearest to `beyond` on one side of it, nearest first."""
    if wanted.folded and not wanted.terms:
        # Folding within the query would walk every entry of a kind that only steps have.
        found: list[int] = []
        every = replace(wanted, folded=False)
        while len(found) < size and (
            near := numbers(db, game, audience, every, size, beyond, newer)
        ):
            found += _without_steps(db, game, wanted, near)
            beyond = near[-1]
        return found[:size]
    conditions = [audience.sql, *_passes("e", wanted), *_found(wanted), *_recapped(wanted)]
    tests, values = _all(conditions)
    if wanted.subjects and wanted.scene is None:
        # SQLite leaves each kind's run of the index as soon as it has nothing for the page.
        kinds = entry_index.kinds(wanted.category)
        source = (
            f"subjects AS d WHERE game = ? AND subject IN ({_marks(wanted.subjects[0])})"
            f" AND kind IN ({_marks(kinds)}) AND EXISTS"
            f" (SELECT 1 FROM entries AS e WHERE game = d.game AND number = d.number AND {tests})"
        )
        values = [*wanted.subjects[0], *kinds, *values]
    else:
        # With no statistics to go on, SQLite would often walk the whole game instead.
        index = "by_scene" if wanted.scene is not None else "by_kind" if wanted.category else ""
        source = f"entries AS e {index and 'INDEXED BY'} {index} WHERE game = ? AND {tests}"
    if beyond is not None:
        source += f" AND number {'>' if newer else '<'} ?"
        values.append(beyond)
    query = f"SELECT number FROM {source} ORDER BY number {'ASC' if newer else 'DESC'} LIMIT ?"
    return [number for (number,) in db.execute(query, (game, *values, size))]


def _passes(row: str, wanted: Filter) -> list[_Condition]:
    """Return the conditions on one row of the entries table, leaving the search aside."""
    conditions: list[_Condition] = []
    if wanted.scene is not None:
        conditions.append((f"{row}.scene = ?", [wanted.scene]))
    if wanted.category and wanted.category is not Category.POINTS:
        conditions.append((f"{row}.kind = ?", [wanted.category.value]))
    if wanted.own:
        conditions.append((f"{row}.user = ?", [wanted.user]))
    kinds = entry_index.kinds(Category.POINTS) if wanted.category is Category.POINTS else []
    for subjects in wanted.subjects:
        filed = (
            f"EXISTS (SELECT 1 FROM subjects WHERE game = {row}.game"
            f" AND subject IN ({_marks(subjects)})"
            f" AND kind IN ({_marks(kinds) or row + '.kind'}) AND number = {row}.number)"
        )
        conditions.append((filed, [*subjects, *kinds]))
    return conditions


def _without_steps(db: Connection, game: int, wanted: Filter, among: list[int]) -> list[int]:
    """Leave out the steps whose root is wanted, but for voids and reveals."""
    test, values = _stands_for_its_story(wanted)
    query = (
        f"SELECT number FROM entries AS e WHERE game = ? AND number IN ({_marks(among)})"
        f" AND (kind IN ('Void', 'Reveal') OR {test})"
    )
    kept = {number for (number,) in db.execute(query, (game, *among, *values))}
    return [number for number in among if number in kept]


def _stands_for_its_story(wanted: Filter) -> _Condition:
    """Return the condition that an entry is a root, or a step whose root is not wanted."""
    passes, values = _all(_passes("r", wanted))
    return f"(e.root = e.number OR NOT EXISTS ({_ROOT} AND {passes}))", values


def _found(wanted: Filter) -> list[_Condition]:
    """Return the conditions of a search, each term of which may be anywhere in the story."""
    if not wanted.terms:
        return []
    anywhere = (
        f"(instr(e.search, ?) OR (e.root != e.number AND EXISTS ({_ROOT} AND instr(r.search, ?)))"
        " OR EXISTS (SELECT 1 FROM entries AS s INDEXED BY by_root WHERE s.game = e.game"
        " AND s.root = e.root AND s.root != s.number AND instr(s.search, ?)))"
    )
    return [_stands_for_its_story(wanted), *((anywhere, [term] * 3) for term in wanted.terms)]


def _recapped(wanted: Filter) -> list[_Condition]:
    """Return the conditions of a recap.

    Each story comes once: at its root, or if that is old, at its first step that is new.

    A conflict's rolls come between its steps, so its end is told by itself, after them. A post
    that was added is left to `posts.in_order`, though its correction is not.
    """
    if (since := wanted.recap_since) is None:
        return []
    earlier = (
        "SELECT 1 FROM entries AS s INDEXED BY by_root WHERE s.game = e.game AND s.root = e.root"
        " AND s.root != s.number AND s.number > ? AND s.number < e.number"
    )
    no_words = "{0}.kind = 'Note' AND json_extract({0}.fact, '$.text') = ''"
    post = "e.kind = 'Note' AND json_extract(e.fact, '$.post') IS NOT NULL"
    removed = f"e.kind = 'Note' AND EXISTS ({_ROOT} AND {no_words.format('r')})"
    ends = "json_extract({0}.fact, '$.type') = 'conflict_end' AND NOT {0}.void"
    ended = (
        "SELECT 1 FROM entries AS s INDEXED BY by_root WHERE s.game = e.game AND s.root = e.root"
        f" AND s.root != s.number AND {ends.format('s')}"
    )
    placed = (
        "CASE WHEN e.root = e.number"
        f" THEN NOT (e.void OR e.kind = 'Game' OR {no_words.format('e')} OR {post})"
        f" WHEN e.kind = 'Conflict' AND {ends.format('e')} THEN 1"
        f" ELSE e.root <= ? AND e.number > ? AND NOT ({removed}) AND NOT EXISTS ({earlier})"
        f" AND NOT (e.kind = 'Conflict' AND EXISTS ({ended})) END"
    )
    return [(placed, [since] * 3)]


def _all(conditions: list[_Condition]) -> tuple[str, list[object]]:
    tests = " AND ".join(test for test, _ in conditions) or "1"
    return tests, [value for _, values in conditions for value in values]


def _marks(values: Sequence[object]) -> str:
    return ", ".join("?" * len(values))
