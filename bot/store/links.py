"""The channels that play in another's game, and the server that each game is in."""

from sqlite3 import Connection


def linked(db: Connection, game: int) -> dict[str, str]:
    """The ids of a game's linked channels, with the names that they had when they were linked."""
    query = "SELECT channel, name FROM links WHERE game = ? AND active ORDER BY name"
    return dict(db.execute(query, (game,)))


def link(db: Connection, game: int, channel: str, name: str) -> None:
    db.execute("INSERT OR REPLACE INTO links VALUES (?, ?, ?, 1)", (game, channel, name))


def unlink(db: Connection, game: int, channel: str) -> None:
    db.execute("UPDATE links SET active = 0 WHERE game = ? AND channel = ?", (game, channel))


def former_homes(db: Connection, channel: str, parent: str | None) -> list[str]:
    """The home channels of the games that a channel, or its parent, has been unlinked from."""
    rows = db.execute(
        "SELECT games.channel FROM links JOIN games ON id = game"
        " WHERE links.channel IN (?, ?) AND NOT active AND games.channel IS NOT NULL",
        (channel, parent),
    )
    return [home for (home,) in rows]


def hand_over(db: Connection, old: int, new: int) -> None:
    """Give a game's channels to the one that replaces it."""
    for table in ("links", "servers"):
        db.execute(f"UPDATE OR REPLACE {table} SET game = ? WHERE game = ?", (new, old))


def set_server(db: Connection, game: int, guild: str | None) -> None:
    """Note which server a game is in. A DM's is in none."""
    if guild:
        db.execute("INSERT OR IGNORE INTO servers (game, guild) VALUES (?, ?)", (game, guild))


def could_use_a_link(db: Connection, guild: str) -> bool:
    """Whether a server has several games, and has never heard about linking."""
    count, knows = db.execute(
        "SELECT count(*), max(knows_of_links) FROM servers JOIN games ON id = game"
        " WHERE guild = ? AND channel IS NOT NULL",
        (guild,),
    ).fetchone()
    return bool(count > 1 and not knows)


def mark_heard(db: Connection, guild: str) -> None:
    """On all of the server's games, so that erasing the newest doesn't forget it."""
    db.execute("UPDATE servers SET knows_of_links = 1 WHERE guild = ?", (guild,))
