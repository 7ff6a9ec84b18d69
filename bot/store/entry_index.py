"""What an entry can be looked up by, besides its own columns. All of it is derived from the log."""

from collections.abc import Iterator
from sqlite3 import Connection

from bot.store.entry import Category, Entry
from bot.store.values import Ref
from bot.text import fold

# The subject of every entry that counts as Points.
POINTS = ""
# The second kind of an invoke, a refund, or anything else that moves points along the way.
ALSO_POINTS = "+Points"


def user(user_id: str) -> str:
    """Return the subject of what was done by, for or to someone."""
    return f"@{user_id}"


def character(name: str) -> str:
    """Return the subject of what was done by or to anyone who had this name at the time."""
    return f"/{fold(name)}"


def character_subjects(wanted: Ref) -> list[str]:
    """Return the subjects that between them hold a character's entries.

    One with an id also has those that gave only their name, such as notes from before their sheet.
    """
    return [_own(wanted), _own(Ref(name=wanted.name))] if wanted.id else [character(wanted.name)]


def _own(ref: Ref) -> str:
    return f"#{ref.id}" if ref.id else f"?{fold(ref.name)}"


def characters(db: Connection, game: int) -> Iterator[str]:
    """Yield the folded names of the characters in the log, hidden entries' too.

    Each costs one seek.
    """
    query = "SELECT min(subject) FROM subjects WHERE game = ? AND subject > ? AND subject < '0'"
    subject = character("")
    while subject := db.execute(query, (game, subject)).fetchone()[0]:
        yield subject[1:]


def kinds(kind: Category | None) -> list[str]:
    """Return the index's kinds under which each entry of a category, or of any, is found once."""
    if kind is None:
        return [category.value for category in Category]
    return [kind.value, ALSO_POINTS] if kind is Category.POINTS else [kind.value]


def add(db: Connection, game: int, entry: Entry) -> None:
    """Index an entry that has just been stored."""
    db.executemany("INSERT INTO subjects VALUES (?, ?, ?, ?)", _subject_rows(game, entry))
    if entry.changes and not entry.void and entry.category is not Category.VOID:
        db.executemany("INSERT INTO changed VALUES (?, ?, ?)", _changed_rows(game, entry))


def remove(db: Connection, game: int, entry: Entry) -> None:
    """Remove an entry from the index. `entry` must be as it was when it was added."""
    subjects = "DELETE FROM subjects WHERE (game, subject, kind, number) = (?, ?, ?, ?)"
    db.executemany(subjects, _subject_rows(game, entry))
    drop_changes(db, game, entry)


def drop_changes(db: Connection, game: int, entry: Entry) -> None:
    """Remove a void entry's changes from the index, as they block no later void."""
    changed = "DELETE FROM changed WHERE (game, key, number) = (?, ?, ?)"
    db.executemany(changed, _changed_rows(game, entry))


def _subject_rows(game: int, entry: Entry) -> list[tuple[object, ...]]:
    who = {user(each.id) for each in (entry.author, *entry.about)}
    for ref in entry.characters:
        who.update((character(ref.name), _own(ref)))
    filed = [(each, entry.category.value) for each in who]
    if entry.category is Category.POINTS:
        filed.append((POINTS, entry.category.value))
    elif any(c.before and c.after and c.before.moves_points(c.after) for c in entry.changes):
        filed += [(each, ALSO_POINTS) for each in (*who, POINTS)]
    return [(game, subject, kind, entry.number) for subject, kind in filed]


def _changed_rows(game: int, entry: Entry) -> list[tuple[object, ...]]:
    return [(game, key, entry.number) for key in {change.key for change in entry.changes}]
