"""Which waits are due a reminder. One is counted before it is sent, so that none is sent twice."""

from dataclasses import dataclass, field, replace
from sqlite3 import Connection

from bot.engine import gm_pings
from bot.engine.records import Gms, Settings
from bot.engine.stories import Registry, Transaction
from bot.features.game import away
from bot.features.record import waits
from bot.features.record.reminders import timers
from bot.features.record.reminders.timers import Reminded
from bot.features.record.waits import Wait
from bot.store import games, log, wait_index
from bot.store.entry import Audience

MOST = 2
_MINUTE = 60_000
_HOUR = 60 * _MINUTE
# What is nearly due goes along, in place of a second message a moment later.
_NEARLY = 5 * _MINUTE
RETRY = 10 * _MINUTE
# One person's newest waits. Their reminder speaks for the older ones too.
_EACH = 25


@dataclass
class Reminder:
    """One message: all that is due in one channel."""

    guild: str | None
    channel: str
    users: list[str] = field(default_factory=list)
    waits: list[Wait] = field(default_factory=list)
    marks: list[Reminded] = field(default_factory=list)


@dataclass
class DueReminders:
    """What is due in a game as of its entry `as_of`, and when to look again, if ever."""

    game: int
    as_of: int
    interval: int = 0
    reminders: list[Reminder] = field(default_factory=list)
    next_due: int | None = None


def set_timer(tx: Transaction) -> int | None:
    """Bring the game's timer forward to when anything that begins now would be due.

    It returns None unless that is sooner than the game's timer was.
    """
    if not (hours := tx.get_single(Settings).remind) or not tx.game:
        return None
    due = tx.call.at + hours * _HOUR
    return due if timers.bring_forward(tx.db, tx.game, due) else None


def believed(at: int, now: int) -> int:
    """Return a stored time, or 0 (long ago) for one from a clock that ran ahead."""
    return at if at < now + _HOUR else 0


def find_due(kinds: Registry, game: int, now: int, db: Connection) -> DueReminders:
    """Find the reminders that are due, without claiming them."""
    found, home = DueReminders(game, log.last_number(db, game)), timers.home(db, game)
    settings, gms = (games.get(db, game, kind.key_for()) for kind in (Settings, Gms))
    if not home or not isinstance(settings, Settings) or not settings.remind:
        return found
    recipients = gm_pings.recipients(db, game, gms if isinstance(gms, Gms) else Gms())
    found.interval, later = settings.remind * _HOUR, []
    by_channel: dict[str, Reminder] = {}
    absent = away.players(db, game)
    for wait, sent in _unfinished(db, game, kinds, now):
        users = [user for user in wait.pingable(recipients) if user not in absent]
        channel = _channel(wait, home[1])
        if not users or not channel:
            continue
        if (due := sent.at + found.interval) > now + _NEARLY:
            later.append(due)
            continue
        reminder = by_channel.setdefault(channel, Reminder(home[0], channel))
        reminder.users += [user for user in users if user not in reminder.users]
        reminder.waits.append(wait)
        reminder.marks.append(sent._replace(times=sent.times + 1, at=now))
        later += [now + found.interval] if sent.times + 1 < MOST else []
    found.reminders = list(by_channel.values())
    if later:
        # Waits that began minutes apart would otherwise have a message each.
        quiet = min(found.interval // 2, _HOUR) if by_channel else 0
        found.next_due = max(min(later), now + quiet)
    return found


def claim(found: DueReminders, db: Connection) -> bool:
    """Count its reminders as sent. If the game has moved on, it does nothing and returns False."""
    game, marks = found.game, [mark for reminder in found.reminders for mark in reminder.marks]
    if log.last_number(db, game) != found.as_of or (marks and not timers.home(db, game)):
        return False
    if any(mark.user not in wait_index.users(db, game, mark.root) for mark in marks):
        return False
    timers.mark_reminded(db, game, marks)
    timers.reset(db, game, found.next_due)
    return True


def reschedule(found: DueReminders, reminder: Reminder, due: int, db: Connection) -> None:
    """Give another time to a reminder that was claimed but never sent."""
    if timers.home(db, found.game):
        at = due - found.interval
        marks = (mark._replace(times=mark.times - 1, at=at) for mark in reminder.marks)
        timers.mark_reminded(db, found.game, marks)
        timers.bring_forward(db, found.game, due)


def _unfinished(
    db: Connection, game: int, kinds: Registry, now: int
) -> list[tuple[Wait, Reminded]]:
    """Return the waits that have a reminder left, each with its last one or its beginning."""
    stored = {k: e._replace(at=believed(e.at, now)) for k, e in timers.reminded(db, game).items()}
    current = waits.current(db, game, kinds, Audience(gm=True), _EACH)
    every = [replace(each, since=believed(each.since, now)) for each in current]
    # The newest wait that each person has been reminded of.
    newest: dict[str, int] = {}
    found = []
    for wait in sorted(every, key=lambda each: -each.since):
        sent = stored.get((wait.root, wait.user))
        # An earlier mark was for something else that the same story waited for.
        if sent and (sent.at > wait.since or not sent.times or not wait.since):
            newest.setdefault(wait.user, wait.since)
        elif wait.user in newest and wait.since < newest[wait.user]:
            continue
        else:
            sent = Reminded(wait.root, wait.user, 0, wait.since)
        if sent.times < MOST:
            found.append((wait, sent._replace(at=max(sent.at, wait.since))))
    order = {id(wait): index for index, wait in enumerate(every)}
    return sorted(found, key=lambda each: order[id(each[0])])


def _channel(wait: Wait, home: str) -> str | None:
    """Return the channel of a wait's card, or None for a secret, which can't be mentioned."""
    root, card = wait.story.root, wait.card
    channel = card.place.channel if card else home
    return channel if Audience(channel).sees(root) else None
