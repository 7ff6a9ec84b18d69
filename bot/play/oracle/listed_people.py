"""People on the Characters list, who need no sheet."""

from bot import text
from bot.errors import Refusal
from bot.play.engine.stories import Story, Transaction
from bot.play.fate.characters import lookup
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


def note_instead_of_sheet(tx: Transaction, name: str, given: SheetOptions) -> Story | None:
    """Keep notes on the list, if they are all that /character set gives someone with no sheet."""
    if given.rename:
        require_sheet(tx, name)
    person, only_notes = (
        without_sheet(tx, name),
        SheetOptions(notes=given.notes, hidden=given.hidden),
    )
    if not (person and given.notes and given == only_notes):
        return None
    tx.note = f"{person.name} is on the Characters list, so they need no sheet for this."
    return item_notes.write(tx, person, given.notes, secret=bool(given.hidden))
