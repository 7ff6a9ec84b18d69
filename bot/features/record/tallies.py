"""Counts for /stats, from the record of dice that each entry keeps."""

from collections import defaultdict
from dataclasses import dataclass, field
from itertools import chain
from sqlite3 import Connection

import msgspec

from bot.rules.fairness import Run
from bot.store.entry import Audience

# Entries read at a time. SQLite joins their dice into one text, which is decoded in one call:
# few enough calls to be quick, and each short enough that the bot stays free meanwhile.
_BATCH = 250


class _Dice(msgspec.Struct, gc=False):
    """The same as `entry.Dice`, without the checks that it passed on its way in."""

    sides: int
    faces: list[int]
    fate: bool = False


_decode = msgspec.json.Decoder(list[list[_Dice]]).decode


@dataclass
class DiceCounts:
    """The rolls of each kind of die."""

    # By their sides.
    numbered: dict[int, Run] = field(default_factory=dict)
    # Fate dice count by the throw when there are four, and otherwise one by one.
    fate_throws: Run = field(default_factory=Run.of_fate_throws)
    fate_dice: Run = field(default_factory=lambda: Run.of_die(3, lowest=-1))
    # How many of the entries counted came from a file.
    imported: int = 0


def _count(tally: DiceCounts, entries: list[list[_Dice]]) -> None:
    numbered: defaultdict[int, list[int]] = defaultdict(list)
    throws: list[int] = []
    singles: list[int] = []
    for each in chain.from_iterable(entries):
        if not each.fate:
            numbered[each.sides] += each.faces
        elif len(each.faces) == 4:
            throws.append(sum(each.faces))
        else:
            singles += each.faces
    tally.fate_throws.add(throws)
    tally.fate_dice.add(singles)
    for sides, faces in numbered.items():
        if sides not in tally.numbered:
            tally.numbered[sides] = Run.of_die(sides)
        tally.numbered[sides].add(faces)


def dice(db: Connection, game: int, audience: Audience, user: str | None) -> DiceCounts:
    """Count every die that the bot rolled, or those for one user, whoever pressed the button."""
    seen, values = audience.sql
    query = f"""
        SELECT max(number), '[' || group_concat(dice) || ']', sum(imported) FROM (
            SELECT number, dice, imported FROM entries
            WHERE game = ? AND number > ? AND dice IS NOT NULL AND {seen}
                AND (? IS NULL OR ? = coalesce(json_extract(about, '$[0].id'), user))
            ORDER BY number LIMIT {_BATCH}
        )"""
    tally, last = DiceCounts(), 0
    while True:
        last, rolled, imported = db.execute(query, (game, last, *values, user, user)).fetchone()
        if last is None:
            return tally
        _count(tally, _decode(rolled))
        tally.imported += imported


def chaos(db: Connection, game: int, audience: Audience) -> list[tuple[int, int]]:
    """Return when the Chaos Factor moved, and to what."""
    seen, values = audience.sql
    return db.execute(
        "SELECT at, json_extract(fact, '$.after') AS cf FROM entries INDEXED BY by_kind"
        f" WHERE game = ? AND kind = 'Chaos' AND NOT void AND {seen} AND cf IS NOT NULL"
        " ORDER BY number",
        (game, *values),
    ).fetchall()
