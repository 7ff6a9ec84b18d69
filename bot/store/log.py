"""The log. Only links and marks change, unless someone corrects or takes back their own words."""

import json
from collections.abc import Iterable, Iterator, Sequence
from sqlite3 import Connection
from typing import Any, Protocol, TypeVar

import msgspec

from bot.store import entry_index, filters, unread_secrets
from bot.store.entry import Audience, Category, Dice, Entry, Place
from bot.store.filters import Filter as Filter
from bot.store.record_types import RECORD_TYPES
from bot.store.values import Mention, Person, Ref
from bot.text import searchable

_COLUMNS = (
    "number, root, kind, user, name, at, guild, channel, message, line, fact, changes,"
    " scene, secret_to, private_thread, by_hand, imported, void, about, characters, dice,"
    " mentions"
)
_VALUES = ", ".join("?" * 23)
_INSERT = (
    f"INSERT INTO entries (unused, game, interaction, search, {_COLUMNS})"
    f" VALUES (0, ?, ?, {_VALUES})"
)
# All but the number, which is half of the key.
_UPDATE = (
    f"UPDATE entries SET (search, {_COLUMNS.removeprefix('number, ')}) = ({_VALUES[3:]})"
    " WHERE game = ? AND number = ?"
)
# A scene's end writes an entry for each hidden boost.
_MOST_AT_ONCE = 250
_people = msgspec.json.Decoder(tuple[Person, ...]).decode
_names = msgspec.json.Decoder(tuple[Ref, ...]).decode
_mentions = msgspec.json.Decoder(tuple[Mention, ...]).decode
_dice = msgspec.json.Decoder(tuple[Dice, ...]).decode


class _Made(Protocol):
    @property
    def origin(self) -> int: ...


M = TypeVar("M", bound=_Made)


def append(db: Connection, game: int, entry: Entry, interaction: int | None = None) -> None:
    """Store a new entry, and what is derived from it."""
    db.execute(_INSERT, (game, interaction, _search(entry), entry.number, *_row(entry)))
    entry_index.add(db, game, entry)
    unread_secrets.follow(db, game, entry)
    entry.fact.index(db, game, entry)


def rewrite(db: Connection, game: int, entry: Entry) -> None:
    """Store a new version of an entry. Nothing of the old one is left, even to search for."""
    old = get(db, game, entry.number)
    assert old
    entry_index.remove(db, game, old)
    upgrade(db, game, entry)


def upgrade(db: Connection, game: int, entry: Entry) -> None:
    """Store a new version of an entry that is not in the index."""
    db.execute(_UPDATE, (_search(entry), *_row(entry), game, entry.number))
    entry_index.add(db, game, entry)


def _search(entry: Entry) -> str:
    line, prose = searchable(entry.line), entry.fact.prose
    return f"{line} {' '.join(searchable(prose).split())}" if prose else line


def _row(entry: Entry) -> tuple[object, ...]:
    # Most entries are about their author alone, which takes no room.
    about = () if entry.about == (entry.author,) else entry.about
    return (
        entry.root,
        entry.category.value,
        entry.author.id,
        entry.author.name,
        entry.at,
        entry.place.guild,
        entry.place.channel,
        entry.place.message,
        entry.line,
        _json(entry.fact),
        _json(entry.changes),
        entry.scene,
        entry.secret_to,
        entry.private_thread,
        entry.by_hand,
        entry.imported,
        entry.void,
        _json(about),
        _json(entry.characters),
        _json(entry.dice),
        _json(entry.mentions),
    )


def _json(value: object) -> str | None:
    return None if value == () else msgspec.json.encode(value).decode()


def _entry(row: Sequence[Any]) -> Entry:
    number, root, kind, user, name, at, guild, channel, message, line, fact, changes = row[:12]
    scene, secret_to, private_thread, by_hand, imported, void, about, names, dice = row[12:21]
    author = Person(user, name)
    return Entry(
        number,
        root,
        Category(kind),
        author,
        at,
        Place(guild, channel, message),
        line,
        RECORD_TYPES.decode_fact(fact),
        RECORD_TYPES.decode_changes(changes) if changes else (),
        scene,
        secret_to,
        private_thread,
        bool(by_hand),
        bool(imported),
        bool(void),
        _people(about) if about else (author,),
        _names(names) if names else (),
        _dice(dice) if dice else (),
        _mentions(row[21]) if row[21] else (),
    )


def _select(
    db: Connection, game: int, rest: str, values: Iterable[object] = (), index: str = ""
) -> Iterator[Entry]:
    # With no statistics to go on, SQLite would often walk the whole game instead.
    source = f"entries INDEXED BY {index}" if index else "entries"
    query = f"SELECT {_COLUMNS} FROM {source} WHERE game = ? AND {rest}"
    return map(_entry, db.execute(query, (game, *values)))


def get(db: Connection, game: int, number: int) -> Entry | None:
    """Return an entry by its number, whoever may see it."""
    return next(_select(db, game, "number = ?", [number]), None)


def steps(db: Connection, game: int, root: int) -> list[Entry]:
    """Return the steps of a story, oldest first."""
    return list(_select(db, game, "root = ? AND root != number ORDER BY number", [root], "by_root"))


def page(
    db: Connection,
    game: int,
    audience: Audience,
    wanted: Filter,
    size: int,
    *,
    beyond: int | None = None,
    newer: bool = False,
) -> list[Entry]:
    """Return the entries nearest to `beyond` on one side of it, nearest first."""
    numbers = filters.numbers(db, game, audience, wanted, size, beyond, newer)
    order = "ASC" if newer else "DESC"
    rest = f"number IN (SELECT value FROM json_each(?)) ORDER BY number {order}"
    return list(_select(db, game, rest, [json.dumps(numbers)]))


def everything(db: Connection, game: int, audience: Audience) -> Iterator[Entry]:
    """Yield every entry that an audience may see, oldest first."""
    seen, values = audience.sql
    return _select(db, game, f"{seen} ORDER BY number", values)


def with_hidden_pieces(db: Connection, game: int) -> Iterator[Entry]:
    """Yield the entries that changed a piece while it was hidden, or hid one, oldest first."""
    return _select(db, game, "instr(changes, ?) ORDER BY number", ['"hidden":true'])


def same_command(db: Connection, game: int, entry: Entry) -> list[Entry]:
    """Return all that the command or press behind an entry wrote, oldest first, hidden or not."""
    rest = "number BETWEEN ? AND ? AND (user, at, channel) = (?, ?, ?) ORDER BY number"
    near = entry.number - _MOST_AT_ONCE, entry.number + _MOST_AT_ONCE
    return list(_select(db, game, rest, [*near, entry.author.id, entry.at, entry.place.channel]))


def changing_after(db: Connection, game: int, key: str, number: int) -> Iterator[Entry]:
    """Yield the later entries that changed or relied on a piece and still count, oldest first."""
    later = "SELECT number FROM changed WHERE game = ? AND key = ? AND number > ? ORDER BY number"
    for (each,) in db.execute(later, (game, key, number)):
        yield from _select(db, game, "number = ?", [each])


def changes_since(db: Connection, game: int, number: int) -> Iterator[Entry]:
    """Yield the entries after this one that changed any piece, void or not, newest first."""
    return _select(db, game, "number > ? AND changes IS NOT NULL ORDER BY number DESC", [number])


def as_plain_json(db: Connection, game: int, after: int, size: int) -> list[dict[str, Any]]:
    """Return the next entries as an export spells them, whichever format they are stored in."""
    query = f"SELECT {_COLUMNS} FROM entries WHERE game = ? AND number > ? ORDER BY number LIMIT ?"
    entries = []
    for row in db.execute(query, (game, after, size)):
        entry = dict(zip(_COLUMNS.split(", "), row, strict=True))
        entry["author"] = {"id": entry.pop("user"), "name": entry.pop("name")}
        entry["place"] = {key: entry.pop(key) for key in ("guild", "channel", "message")}
        for key in ("fact", "changes", "about", "characters", "dice", "mentions"):
            entry[key] = json.loads(entry[key] or "[]")
        entry["about"] = entry["about"] or [entry["author"]]
        entries.append(entry | {key: bool(entry[key]) for key in ("by_hand", "imported", "void")})
    return entries


def standing_in_scene(db: Connection, game: int, scene: int, after: int) -> Iterator[Entry]:
    """Yield a scene's entries after this one that still count, oldest first."""
    rest = "scene = ? AND number > ? AND NOT void AND kind NOT IN (?, ?) ORDER BY number"
    return _select(
        db, game, rest, [scene, after, Category.VOID.value, Category.REVEAL.value], "by_scene"
    )


def visible(db: Connection, game: int, numbers: Sequence[int], audience: Audience) -> set[int]:
    """Return which of these entries an audience may see."""
    seen, values = audience.sql
    query = (
        f"SELECT number FROM entries WHERE game = ? AND {seen}"
        " AND number IN (SELECT value FROM json_each(?))"
    )
    return {number for (number,) in db.execute(query, (game, *values, json.dumps(numbers)))}


def visible_pieces(db: Connection, game: int, pieces: list[M], audience: Audience) -> list[M]:
    """Return the pieces whose `origin`, the entry that made them, an audience may see."""
    seen = visible(db, game, [piece.origin for piece in pieces], audience)
    return [piece for piece in pieces if piece.origin in seen]


def has_play(db: Connection, game: int) -> bool:
    """Return whether the log holds anything besides naming GMs and choosing settings."""
    return bool(next(_select(db, game, "kind != ? LIMIT 1", [Category.GAME.value]), None))


def has_hidden(db: Connection, game: int) -> bool:
    """Return whether the log holds a secret or a private thread's entry."""
    return any(_select(db, game, "coalesce(secret_to, private_thread) IS NOT NULL LIMIT 1"))


def last_number(db: Connection, game: int) -> int:
    """Return the number of a game's last entry, or 0 if it has none."""
    query = "SELECT coalesce(max(number), 0) FROM entries WHERE game = ?"
    return int(db.execute(query, (game,)).fetchone()[0])


def oversized_story(db: Connection, game: int, steps: int, size: int) -> tuple[int, int] | None:
    """Find a story with more steps or bytes than these, and return its root and its steps."""
    found: tuple[int, int] | None = db.execute(
        "SELECT root, count(*) FROM entries WHERE game = ? AND root != number GROUP BY root"
        " HAVING count(*) > ? OR total(length(changes)) + total(length(fact)) > ?",
        (game, steps, size),
    ).fetchone()
    return found


def save_message_id(db: Connection, game: int, numbers: Iterable[int], message: str) -> None:
    """Note which message shows these entries."""
    query = "UPDATE entries SET message = ? WHERE game = ? AND number = ?"
    db.executemany(query, ((message, game, number) for number in numbers))


def mark(db: Connection, game: int, entry: Entry) -> None:
    """Store whether an entry is void, and who may see it."""
    db.execute(
        "UPDATE entries SET void = ?, secret_to = ?, private_thread = ?"
        " WHERE game = ? AND number = ?",
        (entry.void, entry.secret_to, entry.private_thread, game, entry.number),
    )
    if entry.void:
        entry_index.drop_changes(db, game, entry)


def batch(db: Connection, game: int, after: int, size: int) -> list[Entry]:
    """Return the next entries in order, hidden or not, for work on a whole game."""
    return list(_select(db, game, "number > ? ORDER BY number LIMIT ?", [after, size]))
