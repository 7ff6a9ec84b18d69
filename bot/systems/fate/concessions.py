"""Conceding a conflict."""

from bot import text
from bot.engine.stories import Story, Transaction
from bot.errors import Refusal
from bot.features.characters import lookup, ownership
from bot.features.characters.records import Character
from bot.features.oracle.records import Scene
from bot.features.turns import roster, turns
from bot.features.turns.records import Fighter
from bot.rules.actions import OPPONENT
from bot.rules.harm import Slot
from bot.store.values import NOBODY, Person, Ref
from bot.systems.fate import injuries, ledger
from bot.systems.fate.checks import state as open_checks
from bot.systems.fate.records import Conceded, Owed, Why
from bot.systems.fate.sheet import FateSheet


def concede(tx: Transaction, name: str | None, claimed: int | None) -> Story:
    """Concede, for 1 point and 1 more for each consequence taken in this conflict."""
    nameless = injuries.own_nameless(tx, name)
    sheet = None if nameless else _who(tx, name)
    player = ownership.player_of(tx, sheet) if sheet else tx.person
    character = nameless.ref if nameless else sheet.ref if sheet else NOBODY
    fighter, mark = tx.find(Fighter, character), Conceded(player, character)
    who = character.name or player.name
    if tx.get(Conceded, mark.identity):
        raise Refusal(f"{who} has conceded already. It pays again in the next conflict or scene.")
    if (known := sheet or nameless) and known.taken_out:
        raise Refusal(f"{who} has been taken out, so it is too late to concede.")
    if not fighter and roster.side_of(tx, character):
        raise Refusal(f"{who} is one of the party, and can't concede this contest alone.")
    if sheet and roster.running(tx) and not fighter:
        raise Refusal(f"{who} is not in the conflict. /conflict add brings them in.")
    _refuse_if_attacked(tx, player, character)
    taken = 0 if nameless else _taken(sheet, fighter, claimed)
    if claimed not in (None, taken):
        tx.note = f"The sheet shows {text.count(taken, 'consequence')} to count, not {claimed}."
    tx.change(None, mark)
    points, details = 1 + taken, [f"Took {text.count(taken, 'consequence')}"] if taken else []
    is_gms = nameless or (sheet and ownership.belongs_to_gms(sheet))
    if is_gms and tx.get_single(Scene).open:
        # The next scene refills the GM's points, which would wipe out any that were paid now.
        tx.change(None, Owed(tx.next_number, player, points=points, conceded=True))
        details.append(f"The GM starts the next scene with {text.count(points, 'more point')}")
        points = 0
    paid = ledger.change(tx, player, character, points, Why.CONCEDED, detail=". ".join(details))
    if fighter:
        turns.leave(tx, character, conceded=True)
        is_mob = roster.is_mob(tx, character)
        leaves = text.pluralise_verb(f"{who} leaves the conflict.", who, is_mob)
        tx.note = f"{leaves} {tx.note}".strip()
    return paid


def _who(tx: Transaction, name: str | None) -> FateSheet | None:
    own = ownership.owned_by(tx, tx.person, Character)
    likely = [sheet for sheet in own if tx.get(Fighter, sheet.id)] or own
    likely = [sheet for sheet in likely if not sheet.npc] or likely
    if not name and len(likely) == 1:
        return lookup.as_kind(tx, likely[0], FateSheet)
    return lookup.find_controlled(tx, name, FateSheet) if name or own else None


def _refuse_if_attacked(tx: Transaction, player: Person, character: Ref) -> None:
    for root, state in open_checks.open_attacks(tx, tx.user_audience).items():
        if state.may_be(OPPONENT, character) and state.people(OPPONENT)[0].id == player.id:
            raise Refusal(f"The dice of #{root} are already rolled. Settle that, and then concede.")


def _taken(sheet: FateSheet | None, fighter: Fighter | None, claimed: int | None) -> int:
    if claimed is not None and not 0 <= claimed <= len(Slot):
        raise Refusal(f"A character takes 0 to {len(Slot)} consequences in one conflict.")
    if sheet is None:
        return claimed or 0
    if fighter:
        return len(set(sheet.lasting_harm) - set(fighter.came_with))
    # With no conflict on record, only the player knows which of them are old.
    return len(sheet.consequences) if claimed is None else min(claimed, len(sheet.consequences))
