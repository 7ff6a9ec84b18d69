"""Asking a person a question before their command does anything."""

from collections.abc import Mapping
from dataclasses import replace
from functools import reduce
from operator import or_
from sqlite3 import Connection

import msgspec

from bot import text
from bot.engine.stories import Story, Transaction
from bot.errors import Refusal
from bot.store.values import Person, Record

# For each person in a game. A new question pushes out the oldest.
_MOST_HELD = 20
_NAMES_OFFERED = 10
NAME_ON_BUTTON = 50


class Command(Record, frozen=True, tag=True):
    """A command with all its options. It is stored while it waits, so its name never changes."""

    def run(self, tx: Transaction) -> Story:
        """Carry the command out."""
        raise NotImplementedError


class Doubt(Exception):
    """Ends a command's transaction with a question. Each answer's label maps to what it runs."""

    def __init__(self, question: str, choices: Mapping[str, Command]) -> None:
        self.question, self.choices = question, choices


def who_is_rolling(by_name: Mapping[str, Command]) -> Doubt:
    """Return the question for a person with several characters who could make a roll."""
    offered = list(by_name.items())[:_NAMES_OFFERED]
    choices = {text.label(name, NAME_ON_BUTTON): command for name, command in offered}
    return Doubt("Who is rolling? Nothing has been rolled yet.", choices)


def confirm_sharing(tx: Transaction, what: str, confirmed: Command) -> None:
    """Ask first, if words typed in a private thread would go where the whole game reads them."""
    if tx.channel_audience.thread:
        question = f"The whole game can read {what}, and not only this private thread."
        raise Doubt(question, {"Save it for everyone": confirmed})


def hold(tx: Transaction, doubt: Doubt) -> None:
    """Keep a question's choices under the id of the interaction that raised it."""
    tx.create_game()
    stored = msgspec.json.encode((list(doubt.choices.values()), tx.call.mentioned)).decode()
    _store(tx.db, tx.game, tx.person.id, tx.call.interaction, stored)


def take(tx: Transaction, number: int) -> list[Command]:
    """Return a question's choices, and forget them, so that it is answered only once."""
    stored = _remove(tx.db, tx.game, tx.person.id, number)
    if stored is None:
        raise Refusal("That question is no longer open, or isn't yours, so nothing was changed.")
    choices, mentioned = msgspec.json.decode(
        stored, type=tuple[list[msgspec.Raw], tuple[Person, ...]]
    )
    tx.call = replace(tx.call, mentioned=mentioned)
    return [decode(bytes(choice).decode()) for choice in choices]


def encode(command: Command) -> str:
    """Return a command as JSON."""
    return msgspec.json.encode(command).decode()


def decode(stored: str) -> Command:
    """Read a command of any type from its JSON."""
    command: Command = msgspec.json.decode(stored, type=reduce(or_, Command.__subclasses__()))
    return command


def _store(db: Connection, game: int, user: str, number: int, choices: str) -> None:
    """Keep the JSON of what each answer would do."""
    db.execute(
        "INSERT OR REPLACE INTO held_commands VALUES (?, ?, ?, ?)", (game, user, number, choices)
    )
    db.execute(
        "DELETE FROM held_commands WHERE game = ?1 AND user = ?2 AND id NOT IN (SELECT id"
        " FROM held_commands WHERE game = ?1 AND user = ?2 ORDER BY id DESC LIMIT ?3)",
        (game, user, _MOST_HELD),
    )


def _remove(db: Connection, game: int, user: str, number: int) -> str | None:
    """Remove a held command and return its choices, or None if it has been answered."""
    where, key = "FROM held_commands WHERE (game, user, id) = (?, ?, ?)", (game, user, number)
    row = db.execute(f"SELECT choices {where}", key).fetchone()
    db.execute(f"DELETE {where}", key)
    return row[0] if row else None


def drop_naming(db: Connection, game: int, user: str) -> None:
    """Delete anyone's held commands that hold this user's id."""
    db.execute("DELETE FROM held_commands WHERE game = ? AND instr(choices, ?)", (game, user))
