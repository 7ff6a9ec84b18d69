"""Whose a character is: a player's, or the GMs'. That decides who may use a sheet, and see it."""

from typing import TypeVar

from bot.engine.context import GameContext
from bot.engine.records import Gms
from bot.engine.stories import Transaction
from bot.features.characters.records import Character
from bot.store.entry import Audience
from bot.store.values import Person

S = TypeVar("S", bound=Character)


def player_characters(tx: Transaction, kind: type[S]) -> list[S]:
    """Return the player characters that have this kind of sheet, in order of name."""
    return [sheet for sheet in tx.get_all(kind) if not sheet.npc]


def belongs_to_gms(character: Character) -> bool:
    """Return whether a character is the GMs' own NPC, and not its owner's."""
    return character.npc and not character.run_by_owner


def player_of(tx: GameContext, character: Character) -> Person:
    """Return who answers for a character: its owner, unless that is known to be a GM no longer."""
    named = tx.get_single(Gms).named
    may_be_gm = not named or any(gm.role or gm.id == character.owner.id for gm in named)
    if may_be_gm or not belongs_to_gms(character):
        return character.owner
    return tx.person if tx.is_gm else Person(named[0].id, named[0].name)


def owned_by(tx: Transaction, player: Person, kind: type[S]) -> list[S]:
    """Return the characters with this kind of sheet that a player answers for."""
    sheets = (sheet for sheet in tx.get_all(kind) if player_of(tx, sheet).id == player.id)
    return [sheet for sheet in sheets if player.id != tx.person.id or controls(tx, sheet)]


def controls(tx: Transaction, character: Character) -> bool:
    """Return whether this person may change a sheet, and see it if it is hidden."""
    is_owner = character.owner.id == tx.person.id
    if tx.is_gm:
        return is_owner or tx.reads_secrets or not character.hidden
    return is_owner and not belongs_to_gms(character)


def visible_sheet(tx: Transaction, character: S) -> S:
    """Return what this person may be shown of a sheet in private."""
    return character if controls(tx, character) else character.for_players()


def secret_audience(tx: Transaction, character: Character) -> Audience:
    """Return who may read an entry that shows a hidden sheet. A GM may, only while they are one."""
    if tx.call.place.guild and belongs_to_gms(character):
        return tx.gms_audience
    return Audience(tx.channel_audience.thread, character.owner.id)
