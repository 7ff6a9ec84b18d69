"""The channels that play in another's game, and the server that each game is in."""

from sqlite3 import Connection


def linked(db: Connection, game: int) -> dict[str, str]:
    """Map the ids of a game's linked channels to the names that they had when linked."""
    query = "SELECT channel, name FROM links WHERE game = ? AND active ORDER BY name"
    return dict(db.execute(query, (game,)))


def link(db: Connection, game: int, channel: str, name: str) -> None:
    """Make a channel play in a game."""
    db.execute("INSERT OR REPLACE INTO links VALUES (?, ?, ?, 1)", (game, channel, name))


def unlink(db: Connection, game: int, channel: str) -> None:
    """End a link, keeping its row for the buttons on old messages."""
    db.execute("UPDATE links SET active = 0 WHERE game = ? AND channel = ?", (game, channel))


def former_homes(db: Connection, channel: str, parent: str | None) -> list[str]:
    """Return the home channels of the games that a channel or its parent was unlinked from."""
    rows = db.execute(
        "SELECT games.channel FROM links JOIN games ON id = game"
        " WHERE links.channel IN (?, ?) AND NOT active AND games.channel IS NOT NULL",
        (channel, parent),
    )
    return [home for (home,) in rows]


def hand_over(db: Connection, old: int, new: int) -> None:
    """Give a game's channels to the one that replaces it."""
    for table in ("links", "servers", "kept_channels", "pinned_cards"):
        db.execute(f"UPDATE OR REPLACE {table} SET game = ? WHERE game = ?", (new, old))


def set_server(db: Connection, game: int, guild: str | None) -> None:
    """Note which server a game is in. A DM's is in none."""
    if guild:
        db.execute("INSERT OR IGNORE INTO servers (game, guild) VALUES (?, ?)", (game, guild))


def count_games(db: Connection, guild: str) -> int:
    """Return how many games a server has."""
    query = (
        "SELECT count(*) FROM servers JOIN games ON id = game WHERE guild = ? AND channel NOTNULL"
    )
    return int(db.execute(query, (guild,)).fetchone()[0])
