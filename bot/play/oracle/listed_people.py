"""People on the Characters list, who need no sheet."""

from bot import text
from bot.errors import Refusal
from bot.play.engine.held_commands import Command, Doubt
from bot.play.engine.stories import Story, Transaction
from bot.play.fate.characters import lookup, sheets
from bot.play.fate.characters.sheets import SheetOptions
from bot.play.oracle import item_notes, lists
from bot.rules.mythic.events import ListKind
from bot.store.pieces.fate import Character
from bot.store.pieces.oracle import Item


def all_names(tx: Transaction) -> list[str]:
    """Return the names of all who have a sheet or are on the list."""
    return list(dict.fromkeys([*lookup.character_names(tx), *lists.names(tx, ListKind.CHARACTERS)]))


def find(tx: Transaction, name: str | None) -> Item | None:
    """Return the listed person of this name, if there is one."""
    return lists.listed(tx, ListKind.CHARACTERS, name or "")


def without_sheet(tx: Transaction, name: str | None) -> Item | None:
    """Return the listed person of this name, if they have no sheet."""
    return None if tx.get(Character, text.tidy_line(name)) else find(tx, name)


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
    # It was picked as the one who was meant, and so must not be made afresh.
    must_exist: bool = False

    def run(self, tx: Transaction) -> Story:
        """Save it, unless there is a question to ask first."""
        name, given = text.name(self.name), self.given
        sheet, person = tx.get(Character, name), find(tx, name)
        if self.must_exist and not (sheet or person):
            raise Refusal(f"{name} has been removed or renamed since, so nothing was changed.")
        if not (sheet or person or self.insists):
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
            choices = {
                f"Change {text.label(meant, 50)}": SetCharacter(meant, self.given, must_exist=True)
            }
            if not self.given.rename:
                choices["Make a new character"] = SetCharacter(name, self.given, insists=True)
            raise Doubt(f"There is nobody called {name}. Did you mean {meant}?", choices)

    def _write_note(self, tx: Transaction, person: Item, words: str) -> Story:
        tx.note = f"{person.name} is on the Characters list, so they need no sheet for this."
        return lists.AddItems(person.list, person.name, words, self.given.hidden).run(tx)
