"""Telling the GM that something waits: once, until they next act."""

from sqlite3 import Connection

from bot.engine.records import Gms, Settings
from bot.engine.stories import Transaction
from bot.store import known_gms, values, wait_index
from bot.store.entry import Audience


def recipients(db: Connection, game: int, gms: Gms) -> list[str]:
    """Return the GMs who are named as users, or else whoever last acted as one."""
    users = [gm.id for gm in gms.named if not gm.role and values.can_be_pinged(gm.id)]
    return users or known_gms.latest(db, game)


def note_who_acted(tx: Transaction) -> None:
    """Note whether whoever has just played is a GM, and who has just stopped being one."""
    if not (tx.written and tx.call.place.guild):
        return
    for change in (change for entry in tx.written for change in entry.changes):
        if isinstance(change.after, Gms):
            _drop_former(tx, change.before if isinstance(change.before, Gms) else Gms())
    if tx.is_gm:
        acted = tx.last_number if tx.has_run_game else 0
        in_public = any(entry.audience == Audience() for entry in tx.written)
        known_gms.seen(tx.db, tx.game, tx.person.id, acted, tx.manages_home, in_public=in_public)
    else:
        known_gms.drop(tx.db, tx.game, tx.person.id)


def _drop_former(tx: Transaction, before: Gms) -> None:
    gone = [gm for gm in before.named if gm not in tx.get_single(Gms).named]
    # We can't tell who was a GM by a role, or by default.
    if not before.named or any(gm.role for gm in gone):
        known_gms.drop(tx.db, tx.game, None)
    for gm in gone:
        known_gms.drop(tx.db, tx.game, gm.id)


def whom_to_ping(tx: Transaction, newly_due: set[str]) -> tuple[set[str], set[str]]:
    """Return whom to ping about waits that have just begun, and count the GMs among them as told.

    The first set is those who are waited on by name. The second is the GMs, for a wait on any GM.
    """
    is_coop = tx.get_single(Settings).coop
    groups = newly_due & {wait_index.GMS, *(() if is_coop else [wait_index.NARRATORS])}
    by_name = set(filter(values.can_be_pinged, newly_due)) - {tx.person.id}
    if not (groups or by_name) or tx.is_gm:
        return by_name, set()
    gms = set(recipients(tx.db, tx.game, tx.get_single(Gms)))
    # An NPC's turn or defence waits on its GM by name. In co-op, a GM is a player like the rest.
    wanted = gms if groups else set() if is_coop else gms & by_name
    in_thread = bool(tx.channel_audience.thread)
    untold = set(known_gms.mark_told(tx.db, tx.game, wanted, in_thread=in_thread))
    return by_name - (wanted - untold), untold - by_name
