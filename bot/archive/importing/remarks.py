"""What an import could not bring back, for whoever imported it to know."""

from sqlite3 import Connection

from bot.store import links, log
from bot.store.entry import Audience, Category
from bot.store.facts.game import Link

_NO_SECRETS = (
    "The file has no secrets in it. If the game had secret rolls, private threads or hidden "
    "sheets, they come only in a GM's export that includes secrets."
)
# Only a crafted file has more entries than this about its links, GMs and settings.
_MOST_READ = 1_000


def about(db: Connection, game: int, home: str) -> list[str]:
    """Return sentences about a game that has just been imported into the channel `home`."""
    remarks = [] if log.has_hidden(db, game) else [_NO_SECRETS]
    newest_first = log.page(db, game, Audience(gm=True), log.Filter(Category.GAME), _MOST_READ)
    latest = {e.fact.channel: e.fact for e in reversed(newest_first) if isinstance(e.fact, Link)}
    playing = {home, *links.linked(db, game)}
    lost = [f"#{e.name}" for e in latest.values() if e.linked and e.channel not in playing]
    if lost:
        remarks.append(
            f"These channels played in that game, and are not linked now: {', '.join(lost)}. Use "
            "/game link in each before anyone rolls there, or it will start a game of its own."
        )
    return remarks
