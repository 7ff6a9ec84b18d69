"""Finding the character that someone means."""

import hashlib

from bot import text
from bot.errors import Refusal
from bot.play.engine.stories import Transaction
from bot.play.fate.characters import ownership
from bot.rules.mythic.events import ListKind
from bot.store.pieces.conflicts import Fighter
from bot.store.pieces.fate import Character
from bot.store.pieces.oracle import Item
from bot.store.values import Person

# Close enough to catch two swapped letters in a name of three.
_TYPO = 0.65


def who_rolled(tx: Transaction, player: Person, name: str) -> list[Character]:
    """Return the character who made a roll, or else all who might have."""
    character = tx.get(Character, name) if name else None
    return [character] if character else ownership.owned_by(tx, player)


def find_character(tx: Transaction, name: str | None) -> Character:
    """Return the named character, or the only one that this person has."""
    if not name:
        own = ownership.owned_by(tx, tx.person)
        if len(own) == 1:
            return own[0]
        if own:
            raise Refusal(f"You have {len(own)} characters here. Say which by name.")
        raise Refusal("You have no character here. Give a name, or make one with /character set.")
    name = text.name(name)
    if character := tx.get(Character, name):
        return character
    if fighter := tx.get(Fighter, name):
        raise Refusal(f"{fighter.name} has no sheet. /character set makes one.")
    raise text.unknown("character", name, character_names(tx), "/character set makes one.")


def find_controlled(tx: Transaction, name: str | None) -> Character:
    """Find a character as `find_character` does, and refuse unless this person controls it."""
    character = find_character(tx, name)
    if not ownership.controls(tx, character):
        is_gms = ownership.belongs_to_gms(tx, character) and not tx.is_gm
        whose = "the GMs'" if is_gms else f"{character.owner.name}'s"
        raise Refusal(f"{character.name} is {whose}. Use one of your own.")
    return character


def name_now(tx: Transaction, name: str, at: int = 0) -> str:
    """Return the present name of whoever had this one at entry `at`."""
    renamed = {
        until: sheet.name
        for sheet in tx.get_all(Character)
        for was, until in sheet.former_names.items()
        if until > at and text.fold(was) == text.fold(name)
    }
    return renamed[min(renamed)] if renamed else name


def near_miss(tx: Transaction, name: str) -> str | None:
    """Return the character whom a new name may be a slip for, or an old or a short name of."""
    if (now := name_now(tx, name)) != name and tx.get(Character, now):
        return now
    listed = [item.name for item in tx.get_all(Item) if item.list is ListKind.CHARACTERS]
    known = [*character_names(tx), *listed]
    if text.fold(name) in map(text.fold, listed):
        return None
    # Guard 2 is no slip for Guard 1.
    if name[-1].isdigit():
        known = [other for other in known if _unnumbered(other) != _unnumbered(name)]
    words = set(text.fold(name).split())
    longer = (other for other in known if words < set(text.fold(other).split()))
    return text.nearest(name, known, _TYPO) or next(longer, None)


def _unnumbered(name: str) -> str:
    return text.fold(name).rstrip("0123456789 ")


def button_tag(character: Character) -> str:
    """Return a short code for a character, for the id of a button or form."""
    return hashlib.sha256(character.key.encode()).hexdigest()[:16]


def find_by_tag(tx: Transaction, wanted: str) -> Character:
    """Find the character that a `button_tag` stands for."""
    if found := next((each for each in tx.get_all(Character) if button_tag(each) == wanted), None):
        return found
    raise Refusal("That character is no longer in this game.")


def find_controlled_by_tag(tx: Transaction, wanted: str) -> Character:
    """Find a character as `find_by_tag` does, and refuse unless this person controls it."""
    return find_controlled(tx, find_by_tag(tx, wanted).name)


def character_names(tx: Transaction) -> list[str]:
    """Return the names of all the game's characters."""
    return [each.name for each in tx.get_all(Character)]


def controlled_names(tx: Transaction) -> list[str]:
    """Return the names of this person's characters, and then for a GM, of the rest."""
    own = (each.name for each in ownership.owned_by(tx, tx.person))
    return list(dict.fromkeys([*own, *(character_names(tx) if tx.is_gm else ())]))
