"""Finding the character that someone means."""

from bot import text
from bot.engine.stories import Transaction
from bot.errors import Refusal
from bot.features.characters import ownership, systems
from bot.features.characters.ownership import S
from bot.features.characters.records import Character
from bot.store import log
from bot.store.values import Ref

# The first catches two swapped letters in a name of three, and the second only a close slip.
_TYPO, _CLOSE_TYPO = 0.65, 0.8


def find_character(tx: Transaction, name: str | None, kind: type[S]) -> S:
    """Return the named character, or this person's only one. It must have this kind of sheet."""
    if not name:
        owned = ownership.owned_by(tx, tx.person, Character)
        own = [sheet for sheet in owned if isinstance(sheet, kind)] or owned
        if len(own) == 1:
            return as_kind(tx, own[0], kind)
        if own:
            raise Refusal(f"You have {len(own)} characters here. Say which by name.")
        raise Refusal("You have no character here. Give a name, or make one with /character set.")
    name = text.name(name)
    if character := tx.named(Character, name):
        return as_kind(tx, character, kind)
    if (person := tx.person_named(name)).id:
        raise Refusal(f"{person} has no sheet. /character set makes one.")
    raise text.unknown("character", name, character_names(tx), "/character set makes one.")


def as_kind(tx: Transaction, character: Character, kind: type[S]) -> S:
    """Return a character who has this kind of sheet, or refuse and say what their system does."""
    if isinstance(character, kind):
        return character
    system = systems.of_sheet(tx, character)
    raise Refusal(
        f"That isn't for {character.name}, whose system is {system.name}. {system.advice}"
    )


def find_controlled(tx: Transaction, name: str | None, kind: type[S]) -> S:
    """Find a character as `find_character` does, and refuse unless this person controls it."""
    return require_control(tx, find_character(tx, name, kind))


def require_control(tx: Transaction, character: S) -> S:
    """Return a character, or refuse unless this person controls it."""
    if not ownership.controls(tx, character):
        is_gms = ownership.belongs_to_gms(character) and not tx.is_gm
        whose = "the GMs'" if is_gms else f"{character.owner.name}'s"
        raise Refusal(f"{character.name} is {whose}. Use one of your own.")
    return character


def by_id(tx: Transaction, character_id: str | int, kind: type[S]) -> S:
    """Return the character that a button or an entry is about."""
    if character := tx.get(Character, character_id):
        return as_kind(tx, character, kind)
    raise Refusal("That character is no longer in this game.")


def near_miss(tx: Transaction, name: str, *, closely: bool = False) -> Ref | None:
    """Return whom a name that is nobody's may be a slip for, or an old or a short name of."""
    people = {person.name: person for person in tx.people()}
    if earlier := _last_called(tx, name):
        return earlier
    # Guard 2 is no slip for Guard 1.
    if name[-1].isdigit():
        people = {k: person for k, person in people.items() if _unnumbered(k) != _unnumbered(name)}
    if closely:
        return people.get(text.nearest(name, people, _CLOSE_TYPO) or "")
    words = set(text.fold(name).split())
    longer = (other for other in people if words < set(text.fold(other).split()))
    return people.get(text.nearest(name, people, _TYPO) or next(longer, ""))


def _last_called(tx: Transaction, name: str) -> Ref | None:
    """Return whoever the log last gave this name, if they are still here under another."""
    wanted = Ref(name=name)
    entries = log.page(tx.db, tx.game, tx.user_audience, log.Filter(character=wanted), 1)
    ids = {ref.id for entry in entries for ref in entry.characters if wanted.is_same(ref)}
    return next((person for person in tx.people() if person.id in ids), None)


def _unnumbered(name: str) -> str:
    return text.fold(name).rstrip("0123456789 ")


def character_names(tx: Transaction) -> list[str]:
    """Return the names of all who have a sheet."""
    return [sheet.name for sheet in tx.get_all(Character)]


def all_names(tx: Transaction) -> list[str]:
    """Return the names of all who have a sheet, and then of those who have none."""
    return list(dict.fromkeys([*character_names(tx), *(person.name for person in tx.people())]))


def controlled_names(tx: Transaction) -> list[str]:
    """Return the names of this person's characters, and then for a GM, of the rest."""
    own = (sheet.name for sheet in ownership.owned_by(tx, tx.person, Character))
    return list(dict.fromkeys([*own, *(character_names(tx) if tx.is_gm else ())]))
