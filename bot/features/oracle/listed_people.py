"""People on the Characters list, who need no sheet."""

from bot import text
from bot.engine.held_commands import Command, Doubt
from bot.engine.stories import Story, Transaction
from bot.errors import Refusal
from bot.features.characters import lookup, sheets
from bot.features.characters.records import Character
from bot.features.characters.systems import SheetOptions
from bot.features.oracle import item_notes, lists
from bot.features.oracle.records import Item
from bot.rules.mythic.events import ListKind


def find(tx: Transaction, name: str | None) -> Item | None:
    """Return the listed person of this name, if there is one."""
    return lists.listed(tx, ListKind.CHARACTERS, name or "")


def without_sheet(tx: Transaction, name: str | None) -> Item | None:
    """Return the listed person of this name, if they have no sheet."""
    return None if tx.named(Character, text.tidy_line(name)) else find(tx, name)


def require_sheet(tx: Transaction, name: str) -> None:
    """Refuse to rename or remove the sheet of someone who is only on the list."""
    if person := without_sheet(tx, name):
        raise Refusal(f"{person.name} has no sheet. /list show opens them, to edit or resolve.")


class SetCharacter(Command, frozen=True):
    """/character set, which changes a sheet, or the note on someone who is only on the list."""

    name: str
    given: SheetOptions
    # The name is meant, although it is nearly someone else's.
    insists: bool = False
    # The id of whoever was picked as the one who was meant.
    meant: int = 0

    def run(self, tx: Transaction) -> Story:
        """Save it, unless there is a question to ask first."""
        name, given = text.name(self.name), self.given
        sheet, person = tx.named(Character, name), find(tx, name)
        if self.meant and self.meant != tx.person_named(name).id:
            raise Refusal(f"{name} has been removed or renamed since, so nothing was changed.")
        if not (tx.person_named(name).id or self.insists):
            self._ask_if_near_miss(tx, name)
        if given.rename:
            require_sheet(tx, name)
        only_notes = given == SheetOptions(notes=given.notes, hidden=given.hidden)
        if person and given.notes and only_notes and not sheet:
            return self._write_note(tx, person, given.notes)
        is_public = not (given.hidden or (sheet and sheet.hidden))
        if person and given.notes and is_public and item_notes.has_secret(tx, person):
            choices: dict[str, Command] = {"Put them on the sheet": sheets.SaveSheet(name, given)}
            if only_notes:
                choices["Make them the secret note"] = lists.AddItems(
                    person.list, person.name, given.notes, secret=True
                )
            question = f"{person.name}'s note is secret, but everyone can read a sheet's notes."
            raise Doubt(question, choices)
        return sheets.save(tx, name, given)

    def _ask_if_near_miss(self, tx: Transaction, name: str) -> None:
        if meant := lookup.near_miss(tx, name):
            change = SetCharacter(meant.name, self.given, meant=meant.id)
            choices = {f"Change {text.label(meant.name, 50)}": change}
            if not self.given.rename:
                choices["Make a new character"] = SetCharacter(name, self.given, insists=True)
            raise Doubt(f"There is nobody called {name}. Did you mean {meant}?", choices)

    def _write_note(self, tx: Transaction, person: Item, words: str) -> Story:
        tx.note = f"{person.name} is on the Characters list, so they need no sheet for this."
        return lists.AddItems(person.list, person.name, words, self.given.hidden).run(tx)
