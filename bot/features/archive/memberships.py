"""Which servers the bot has left, and which games were played in them."""

import json
from collections.abc import Collection
from dataclasses import dataclass, field
from sqlite3 import Connection


@dataclass
class Absent:
    """A server that has games, and not the bot. With no `left_at`, it may never have had it."""

    id: str
    left_at: int | None
    last_played: int = 0
    games: list[int] = field(default_factory=list)

    @property
    def removed(self) -> bool:
        """Play that came later was through someone's own install of the bot."""
        return self.left_at is not None and self.last_played <= self.left_at


def joined(db: Connection, server: str) -> None:
    """Note that the bot is in a server."""
    db.execute(
        "INSERT INTO memberships VALUES (?, NULL)"
        " ON CONFLICT (guild) DO UPDATE SET left_at = NULL WHERE left_at IS NOT NULL",
        (server,),
    )


def left(db: Connection, server: str, at: int) -> None:
    """Note when a server removed the bot."""
    db.execute("INSERT OR REPLACE INTO memberships VALUES (?, ?)", (server, at))


def drop(db: Connection, server: str) -> None:
    """Forget a server."""
    db.execute("DELETE FROM memberships WHERE guild = ?", (server,))


def only_in(db: Connection, present: Collection[str], at: int) -> None:
    """Catch up with what happened while the bot was off."""
    for server in present:
        joined(db, server)
    db.execute(
        "UPDATE memberships SET left_at = ? WHERE left_at IS NULL"
        " AND guild NOT IN (SELECT value FROM json_each(?))",
        (at, json.dumps(list(present))),
    )


def absent(db: Connection) -> list[Absent]:
    """Return the servers that have games but not the bot, longest unplayed first."""
    rows = db.execute(
        """
        SELECT servers.guild, left_at, servers.game, coalesce((SELECT at FROM entries
            WHERE game = servers.game AND NOT imported ORDER BY number DESC LIMIT 1), 0)
        FROM servers JOIN games ON id = servers.game LEFT JOIN memberships USING (guild)
        WHERE channel IS NOT NULL AND (left_at IS NOT NULL OR memberships.guild IS NULL)
        """
    )
    found: dict[str, Absent] = {}
    for server, left_at, game, at in rows:
        each = found.setdefault(server, Absent(server, left_at))
        each.games.append(game)
        each.last_played = max(each.last_played, at)
    return sorted(found.values(), key=lambda each: each.last_played)
