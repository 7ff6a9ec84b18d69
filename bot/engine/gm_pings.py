"""Telling the GM that something waits: once, until they next act."""

from sqlite3 import Connection

from bot.engine.records import Gms, Settings
from bot.engine.stories import Transaction
from bot.store import known_gms, values, wait_index


def recipients(db: Connection, game: int, gms: Gms) -> list[str]:
    """Return the GMs who are named as users, or else whoever last acted as one."""
    users = [gm.id for gm in gms.named if not gm.role and values.can_be_pinged(gm.id)]
    return users or known_gms.latest(db, game)


def record_visit(tx: Transaction) -> None:
    """Note whether whoever has just played is a GM."""
    if not (tx.written and tx.call.place.guild):
        return
    if tx.is_gm:
        acted = tx.last_number if tx.has_run_game else 0
        known_gms.seen(tx.db, tx.game, tx.person.id, acted, tx.manages_home)
    else:
        known_gms.drop(tx.db, tx.game, tx.person.id)


def claim(tx: Transaction, newly_due: set[str]) -> list[str]:
    """Return the GMs to ping about waits that have just begun, and count them as told."""
    groups = {wait_index.GMS, *(() if tx.get_single(Settings).coop else [wait_index.NARRATORS])}
    if not groups & newly_due or tx.is_gm:
        return []
    return known_gms.mark_told(tx.db, tx.game, recipients(tx.db, tx.game, tx.get_single(Gms)))
