"""Counts for /stats. SQLite does the counting, so that the bot stays free meanwhile."""

import json
from collections import Counter
from dataclasses import dataclass, field
from sqlite3 import Connection

from bot.store.entry import Audience


@dataclass
class Tally:
    """How often each result came up."""

    fate_dice: Counter[int] = field(default_factory=Counter)
    d100: Counter[int] = field(default_factory=Counter)
    d10: Counter[int] = field(default_factory=Counter)
    imported: int = 0


def dice(db: Connection, game: int, audience: Audience, user: str | None) -> Tally:
    seen, values = audience.sql
    rows = db.execute(
        f"""
        SELECT kind, coalesce(
            json_extract(fact, '$.d100'), json_extract(fact, '$.d10'),
            json_extract(fact, '$.throw.faces'), json_extract(fact, '$.faces')
        ) AS rolled, count(*), sum(imported)
        FROM entries WHERE game = ? AND {seen} AND NOT by_hand AND user = coalesce(?, user)
        GROUP BY +kind, rolled HAVING rolled IS NOT NULL
        """,
        (game, *values, user),
    )
    tally = Tally()
    for kind, rolled, times, imported in rows:
        tally.imported += imported
        if isinstance(rolled, str):
            tally.fate_dice[sum(json.loads(rolled))] += times
        else:
            (tally.d100 if kind == "Fate" else tally.d10)[rolled] += times
    return tally


def chaos(db: Connection, game: int, audience: Audience) -> list[tuple[int, int]]:
    """When the Chaos Factor moved, and to what."""
    seen, values = audience.sql
    return db.execute(
        "SELECT at, json_extract(fact, '$.after') AS cf FROM entries INDEXED BY by_kind"
        f" WHERE game = ? AND kind = 'Chaos' AND NOT void AND {seen} AND cf IS NOT NULL"
        " ORDER BY number",
        (game, *values),
    ).fetchall()
