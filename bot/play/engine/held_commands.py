"""Asking a person a question before their command does anything."""

from collections.abc import Mapping
from dataclasses import replace
from functools import reduce
from operator import or_

import msgspec

from bot.errors import Refusal
from bot.play.engine.stories import Story, Transaction
from bot.store import held_commands
from bot.store.values import Person, Record


class Command(Record, frozen=True, tag=True):
    """A command with all its options. It is stored while it waits, so its name never changes."""

    def run(self, tx: Transaction) -> Story:
        """Carry the command out."""
        raise NotImplementedError


class Doubt(Exception):
    """Ends a command's transaction with a question. Each answer's label maps to what it runs."""

    def __init__(self, question: str, choices: Mapping[str, Command]) -> None:
        self.question, self.choices = question, choices


def confirm_sharing(tx: Transaction, what: str, confirmed: Command) -> None:
    """Ask first, if words typed in a private thread would go where the whole game reads them."""
    if tx.channel_audience.thread:
        question = f"The whole game can read {what}, and not only this private thread."
        raise Doubt(question, {"Save it for everyone": confirmed})


def hold(tx: Transaction, doubt: Doubt) -> None:
    """Keep a question's choices under the id of the interaction that raised it."""
    tx.create_game()
    stored = msgspec.json.encode((list(doubt.choices.values()), tx.call.mentioned)).decode()
    held_commands.put(tx.db, tx.game, tx.person.id, tx.call.interaction, stored)


def take(tx: Transaction, number: int) -> list[Command]:
    """Return a question's choices, and forget them, so that it is answered only once."""
    stored = held_commands.take(tx.db, tx.game, tx.person.id, number)
    if stored is None:
        raise Refusal("That question is no longer open, so nothing was changed.")
    any_command = reduce(or_, Command.__subclasses__())
    shape = tuple[list[any_command], tuple[Person, ...]]  # type: ignore[valid-type]
    choices, mentioned = msgspec.json.decode(stored, type=shape)
    tx.call = replace(tx.call, mentioned=mentioned)
    return choices
