"""Where a person's id is stored. These searches may find too much, and never too little."""

from sqlite3 import Connection

import msgspec

from bot.store import bulk
from bot.store.values import Mention, Person

_IN_ENTRY = (
    "(user = :id OR secret_to = :id OR instr(fact, :text) OR instr(changes, :text)"
    " OR instr(about, :text) OR instr(line, :text) OR instr(mentions, :text))"
)
_people = msgspec.json.Decoder(list[Person]).decode
_mentions = msgspec.json.Decoder(list[Mention]).decode
# Real ids are longer. A shorter one, in text, is just a number.
ID_DIGITS = 15
# How many entries one query may look through.
WINDOW = 100


def _of(person: str, game: int = 0) -> dict[str, object]:
    return {
        "id": person,
        "text": person if len(person) >= ID_DIGITS else f'"{person}"',
        "game": game,
    }


def games_knowing(person: str, db: Connection) -> list[int]:
    """Return the games that hold a person's id, half-imported ones too.

    This reads the whole database.
    """
    query = (
        f"SELECT id FROM games WHERE EXISTS (SELECT 1 FROM entries WHERE game = id AND {_IN_ENTRY})"
        " OR EXISTS (SELECT 1 FROM pieces WHERE game = id AND instr(value, :text))"
        " OR EXISTS (SELECT 1 FROM held_commands WHERE game = games.id AND instr(choices, :text))"
    )
    for table in bulk.user_tables(db):
        query += f" OR EXISTS (SELECT 1 FROM {table} WHERE game = games.id AND user = :id)"
    return [game for (game,) in db.execute(query, _of(person))]


def roots(db: Connection, game: int, person: str, after: int, last: int) -> list[int]:
    """Return the stories with an entry in this range that holds the id."""
    query = (
        "SELECT DISTINCT +root FROM entries"
        f" WHERE game = :game AND number > :after AND number <= :last AND {_IN_ENTRY}"
    )
    rows = db.execute(query, _of(person, game) | {"after": after, "last": last})
    return [root for (root,) in rows]


def people(db: Connection, game: int, after: int, last: int) -> list[Person]:
    """Return everyone whom a range of entries is by, about or mentions, with their names then."""
    query = (
        "SELECT DISTINCT user, name, about, mentions FROM entries"
        " WHERE game = ? AND number > ? AND number <= ?"
    )
    found = []
    for user, name, about, mentions in db.execute(query, (game, after, last)):
        found.append(Person(user, name))
        found += [*_people(about or "[]"), *_mentions(mentions or "[]")]
    return found


def with_mentions(db: Connection, game: int, person: str, after: int, last: int) -> list[int]:
    """Return the entries in a range that hold an @, or have the person's id among their words."""
    words = "line || fact || coalesce(changes, '')"
    query = (
        "SELECT number FROM entries WHERE game = :game AND number > :after AND number <= :last AND"
        f" (instr({words}, '@') OR instr({words}, :text))"
    )
    rows = db.execute(query, _of(person, game) | {"after": after, "last": last})
    return [number for (number,) in rows]


def changing(db: Connection, game: int, after: int, last: int) -> list[int]:
    """Return the entries in a range that changed a piece, oldest first."""
    query = (
        "SELECT number FROM entries WHERE game = ? AND number > ? AND number <= ?"
        " AND changes IS NOT NULL ORDER BY number"
    )
    return [number for (number,) in db.execute(query, (game, after, last))]


def all_piece_keys(db: Connection, game: int) -> list[str]:
    """Return the keys of all of a game's pieces."""
    return [key for (key,) in db.execute("SELECT key FROM pieces WHERE game = ?", (game,))]


def story_numbers(db: Connection, game: int, root: int) -> list[int]:
    """Return the numbers of a story's entries, oldest first."""
    query = (
        "SELECT number FROM entries INDEXED BY by_root"
        " WHERE game = ? AND root = ? AND root != number ORDER BY number"
    )
    return [root, *(number for (number,) in db.execute(query, (game, root)))]


def next_number(db: Connection, game: int, after: int) -> int:
    """Return the next number that an entry has. An imported game's numbers can have long gaps."""
    query = "SELECT min(number) FROM entries WHERE game = ? AND number > ?"
    return int(db.execute(query, (game, after)).fetchone()[0] or after)


def piece_keys(db: Connection, game: int, person: str) -> list[str]:
    """Return the keys of the pieces that hold a person's id."""
    query = "SELECT key FROM pieces WHERE game = :game AND instr(value, :text)"
    return [key for (key,) in db.execute(query, _of(person, game))]


def begin(db: Connection, game: int, person: str, alias: str) -> None:
    """Note that a game must forget a person. If it has already begun, the first alias stands."""
    db.execute(
        "INSERT OR IGNORE INTO forgetting SELECT id, ?, ? FROM games WHERE id = ?",
        (person, alias, game),
    )


def unfinished(db: Connection) -> list[tuple[int, str, str]]:
    """Return the game, the person and the alias of each forgetting that has begun."""
    return db.execute("SELECT game, person, alias FROM forgetting").fetchall()


def finish(db: Connection, game: int, person: str) -> None:
    """Note that a game has forgotten a person."""
    db.execute("DELETE FROM forgetting WHERE game = ? AND person = ?", (game, person))
