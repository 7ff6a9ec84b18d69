"""Nudge: ping whoever is waited on, at most once a day each."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field

from bot.engine import gm_pings
from bot.engine.records import Gms
from bot.engine.stories import Transaction
from bot.features.game import away
from bot.features.record import waits
from bot.features.record.reminders import schedule, timers
from bot.features.record.waits import Wait

DAY_MS = 24 * 60 * 60 * 1000
_EACH = 6


@dataclass
class Nudge:
    """Whom a press pings and about what, and why it leaves the others alone."""

    game: int
    users: list[str] = field(default_factory=list)
    waits: list[Wait] = field(default_factory=list)
    # Who has had today's, and when they can have the next.
    too_soon: dict[str, int] = field(default_factory=dict)
    on_presser: bool = False
    on_unnamed_gm: bool = False
    outside_thread: bool = False
    on_forgotten: bool = False
    on_away: bool = False


def plan(tx: Transaction, current: Sequence[Wait], only: Collection[str] | None) -> Nudge:
    """Decide whom a nudge pings about these waits.

    In a private thread, `only` is who is known to be in it, or None if anyone may be pinged.
    """
    nudge, now = Nudge(tx.game), tx.call.at
    gms = gm_pings.recipients(tx.db, tx.game, tx.get_single(Gms))
    nudged = timers.nudged_after(tx.db, tx.game, now - DAY_MS)
    recent = {user: at for user, at in nudged.items() if schedule.believed(at, now)}
    absent = away.players(tx.db, tx.game)
    for wait in current:
        users = wait.pingable(gms)
        if not users and wait.person:
            nudge.on_forgotten = True
        elif not users and tx.is_gm:
            nudge.on_presser = True
        elif not users:
            nudge.on_unnamed_gm = True
        for user in users:
            if user == tx.person.id:
                nudge.on_presser = True
            elif user in absent:
                nudge.on_away = True
            elif user in recent:
                nudge.too_soon[user] = recent[user] + DAY_MS
            elif only is not None and user not in only:
                nudge.outside_thread = True
            elif user in nudge.users or len(nudge.users) < waits.PINGS:
                nudge.users += [] if user in nudge.users else [user]
                nudge.waits += [] if wait in nudge.waits else [wait]
    return nudge


def current_waits(tx: Transaction) -> list[Wait]:
    """Return the waits that may be mentioned here. This is the slow part, and only reads."""
    return waits.current(tx.db, tx.game, tx.kinds, tx.channel_audience, _EACH)


def claim(tx: Transaction, current: Sequence[Wait], only: Collection[str] | None) -> Nudge:
    """Plan a nudge and count it as sent in one go, so that two presses at once ping once."""
    nudge = plan(tx, current, only)
    timers.mark_nudged(tx.db, tx.game, nudge.users, tx.call.at)
    return nudge
