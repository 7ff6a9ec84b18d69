"""Which channels have their posts kept. A thread follows its parent, unless it has chosen."""

from sqlite3 import Connection

from bot.engine.context import GameContext


def since(game: GameContext) -> int | None:
    """Return the id of the message from which posts are kept here, or None if they are not."""
    call = game.call
    row = game.db.execute(
        "SELECT since FROM kept_channels WHERE game = ?1 AND channel IN (?2, ?3)"
        " ORDER BY channel != ?2",
        (game.game, call.place.channel, call.parent),
    ).fetchone()
    if row:
        return int(row[0]) if row[0] else None
    return 1 if call.is_alone else None


def is_chosen(game: GameContext) -> bool:
    """Return whether this channel has a setting of its own."""
    query = "SELECT 1 FROM kept_channels WHERE game = ? AND channel = ?"
    return bool(game.db.execute(query, (game.game, game.call.place.channel)).fetchone())


def choose(game: GameContext, keep: bool) -> None:
    """Keep this channel's posts from now on, or stop."""
    row = game.game, game.call.place.channel, game.call.interaction if keep else None
    game.db.execute("INSERT OR REPLACE INTO kept_channels VALUES (?, ?, ?)", row)


def stop(db: Connection, game: int, channel: str | None = None) -> None:
    """Stop keeping posts in one of a game's channels, or in all of them."""
    query = "DELETE FROM kept_channels WHERE game = ? AND channel = coalesce(?, channel)"
    db.execute(query, (game, channel))


def every(db: Connection) -> dict[int, tuple[bool, int | None]]:
    """Map each channel that has a setting to whether it is a DM, and where its keeping began."""
    rows = db.execute(
        "SELECT kept.channel, guild IS NULL, since FROM kept_channels AS kept"
        " JOIN games ON id = kept.game AND games.channel IS NOT NULL"
        " LEFT JOIN servers USING (game) ORDER BY since"
    )
    return {int(channel): (bool(is_dm), start) for channel, is_dm, start in rows}
