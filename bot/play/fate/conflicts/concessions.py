"""Conceding a conflict."""

from bot import text
from bot.errors import Refusal
from bot.play.engine.stories import Story, Transaction
from bot.play.fate.characters import lookup, mobs, ownership, skills
from bot.play.fate.checks import open_checks
from bot.play.fate.checks.state import CheckState
from bot.play.fate.conflicts import roster, turns
from bot.play.fate.points import ledger
from bot.rules.actions import OPPONENT, Action
from bot.rules.harm import Slot
from bot.store import wait_index
from bot.store.entry import Audience
from bot.store.facts.points import Why
from bot.store.pieces.conflicts import Conceded, Fighter
from bot.store.pieces.fate import Character, Owed
from bot.store.pieces.oracle import Scene
from bot.store.values import Person

# The dice of an attack that is older than this many other prompts have gone cold.
_RECENT = 100


def concede(tx: Transaction, name: str | None, claimed: int | None) -> Story:
    """Concede, for 1 point and 1 more for each consequence taken in this conflict."""
    nameless = roster.nameless(tx, text.name(name)) if name else None
    sheet = None if nameless else _who(tx, name)
    if nameless:
        player, name = tx.person, skills.acting_as(tx, nameless.name)
    else:
        player, name = (ownership.player_of(tx, sheet), sheet.name) if sheet else (tx.person, "")
    fighter, mark = tx.get(Fighter, name) if name else None, Conceded(player, name)
    who = name or player.name
    if tx.get(Conceded, mark.identity):
        raise Refusal(f"{who} has conceded already. It pays again in the next conflict or scene.")
    if (known := sheet or nameless) and known.taken_out:
        raise Refusal(f"{who} has been taken out, so it is too late to concede.")
    if not fighter and roster.side_of(tx, name):
        raise Refusal(f"{who} is one of the party, and can't concede this contest alone.")
    if sheet and roster.running(tx) and not fighter:
        raise Refusal(f"{who} is not in the conflict. /conflict add brings them in.")
    _refuse_if_attacked(tx, player, name)
    taken = 0 if nameless else _taken(sheet, fighter, claimed)
    if claimed not in (None, taken):
        tx.note = f"The sheet shows {text.count(taken, 'consequence')} to count, not {claimed}."
    tx.change(None, mark)
    points, details = 1 + taken, [f"Took {text.count(taken, 'consequence')}"] if taken else []
    is_gms = nameless or (sheet and ownership.belongs_to_gms(tx, sheet))
    if is_gms and tx.get_single(Scene).open:
        # The next scene refills the GM's points, which would wipe out any that were paid now.
        tx.change(None, Owed(tx.next_number, player, points=points, conceded=True))
        details.append(f"The GM starts the next scene with {text.count(points, 'more point')}")
        points = 0
    paid = ledger.change(tx, player, name, points, Why.CONCEDED, detail=". ".join(details))
    if fighter:
        turns.skip(tx, fighter.name)
        roster.leave(tx, fighter, conceded=True)
        leaves = mobs.agree(f"{who} leaves the conflict.", who, roster.is_mob(tx, who))
        tx.note = f"{leaves} {tx.note}".strip()
    return paid


def _who(tx: Transaction, name: str | None) -> Character | None:
    own = ownership.owned_by(tx, tx.person)
    likely = [each for each in own if tx.get(Fighter, each.name)] or own
    likely = [each for each in likely if ownership.is_player_character(tx, each)] or likely
    if not name and len(likely) == 1:
        return likely[0]
    return lookup.find_controlled(tx, name) if name or own else None


def _taken(sheet: Character | None, fighter: Fighter | None, claimed: int | None) -> int:
    if claimed is not None and not 0 <= claimed <= len(Slot):
        raise Refusal(f"A character takes 0 to {len(Slot)} consequences in one conflict.")
    if sheet is None:
        return claimed or 0
    if fighter:
        return len(sheet.consequences.keys() - fighter.came_with)
    # With no conflict on record, only the player knows which of them are old.
    return len(sheet.consequences) if claimed is None else min(claimed, len(sheet.consequences))


def open_attacks(tx: Transaction, audience: Audience) -> dict[int, CheckState]:
    """Return the attacks that still wait on either side, by entry number, newest first."""
    roots = wait_index.roots(tx.db, tx.game, audience, wait_index.people(tx.db, tx.game), _RECENT)
    states = {each.root.number: CheckState.of(each) for each in open_checks.among(tx, roots)}
    return {
        root: state
        for root, state in states.items()
        if state and state.check.action is Action.ATTACK and state.check.opponent
    }


def _refuse_if_attacked(tx: Transaction, player: Person, name: str) -> None:
    for root, state in open_attacks(tx, tx.user_audience).items():
        if state.character(OPPONENT) in ("", name) and state.people(OPPONENT)[0].id == player.id:
            raise Refusal(f"The dice of #{root} are already rolled. Settle that, and then concede.")
