"""Whose a character is: a player's, or the GMs'. That decides who may use a sheet, and see it."""

from bot.play.engine.context import GameContext
from bot.play.engine.stories import Transaction
from bot.store.entry import Audience
from bot.store.pieces.conflicts import Fighter
from bot.store.pieces.fate import Character
from bot.store.pieces.game import Gms
from bot.store.values import Person


def is_player_character(tx: GameContext, character: Character) -> bool:
    """Return whether a character is a player's.

    An old sheet doesn't say, and counts as one unless its owner is known to be a GM.
    """
    if character.npc is not None:
        return not character.npc
    owner = character.owner.id
    named = any(gm.id == owner for gm in tx.get_single(Gms).named)
    return tx.call.place.guild is None or not (named or (owner == tx.person.id and tx.is_gm))


def player_characters(tx: Transaction) -> list[Character]:
    """Return the player characters, in order of name."""
    return [each for each in tx.get_all(Character) if is_player_character(tx, each)]


def belongs_to_gms(tx: GameContext, character: Character) -> bool:
    """Return whether a character is the GMs' own NPC, and not its owner's."""
    if is_player_character(tx, character):
        return False
    if character.run_by_owner is None:
        # Until that was recorded, the only NPC that a player could have was a mook or a mob.
        return character.hidden or not character.members
    return not character.run_by_owner


def player_of(tx: GameContext, character: Character) -> Person:
    """Return who answers for a character: its owner, unless that is known to be a GM no longer."""
    named = tx.get_single(Gms).named
    may_be_gm = not named or any(gm.role or gm.id == character.owner.id for gm in named)
    if may_be_gm or not belongs_to_gms(tx, character):
        return character.owner
    return tx.person if tx.is_gm else Person(named[0].id, named[0].name)


def owned_by(tx: Transaction, player: Person) -> list[Character]:
    """Return the characters that a player answers for."""
    sheets = (each for each in tx.get_all(Character) if player_of(tx, each).id == player.id)
    return [each for each in sheets if player.id != tx.person.id or controls(tx, each)]


def controls(tx: Transaction, character: Character) -> bool:
    """Return whether this person may change a sheet, and see it if it is hidden."""
    is_owner = character.owner.id == tx.person.id
    if tx.is_gm:
        return is_owner or tx.reads_secrets or not character.hidden
    return is_owner and not belongs_to_gms(tx, character)


def runs_nameless(tx: Transaction, fighter: Fighter) -> bool:
    """Return whether this person may roll for an NPC who has no sheet."""
    return tx.is_gm or (tx.is_narrator and fighter.player.id == tx.person.id)


def visible_sheet(tx: Transaction, character: Character) -> Character:
    """Return what this person may be shown of a sheet in private."""
    return character if controls(tx, character) else character.for_players()


def secret_audience(tx: Transaction, character: Character) -> Audience:
    """Return who may read an entry that shows a hidden sheet. A GM may, only while they are one."""
    if tx.call.place.guild and belongs_to_gms(tx, character):
        return tx.gms_audience
    return Audience(tx.channel_audience.thread, character.owner.id)
