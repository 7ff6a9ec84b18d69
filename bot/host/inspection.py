"""Looking at a database without Discord: exporting a game, and a check-up."""

import os
import platform
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from importlib import metadata
from pathlib import Path

from bot import app, text
from bot.config import Settings
from bot.errors import HostError
from bot.features.archive import export, memberships
from bot.host import backups
from bot.host.run import WIPED_DISK_WARNING
from bot.store import commits, files, games, log, schema, values
from bot.store.entry import Audience


def version() -> str:
    """Return the program's name and version."""
    return f"fatebot {metadata.version('fatebot')}"


@contextmanager
def _snapshot(path: Path) -> Iterator[sqlite3.Connection]:
    with (
        files.explained(f"Can't read {path}", "restore a backup if it is damaged"),
        closing(files.open_read_only(path)) as db,
        commits.transaction(db, writes=False),
    ):
        if schema.version(db, path) < len(schema.migrations()):
            raise HostError(f"{path} is not up to date; start fatebot once to upgrade it.")
        yield db


def list_games(database: Path) -> list[str]:
    """Return a line for each game in the database."""
    with _snapshot(database) as db:
        return [
            f"{channel}  {text.count(count, 'entry', 'entries')}"
            + (f", the last on {values.utc_time(last):%Y-%m-%d}" if last else "")
            for channel, count, last in games.overview(db)
        ]


def list_absent(database: Path) -> list[str]:
    """Return lines that say what `fatebot prune` could erase, and how to tell it to."""
    with _snapshot(database) as db:
        absent = memberships.absent(db)
    lines = []
    if removed := [server for server in absent if server.removed]:
        lines += ["These servers removed the bot:", *map(_server, removed)]
        lines.append("To erase their games, stop the bot and run `fatebot prune --erase`.")
    if others := [server for server in absent if not server.removed]:
        lines.append("The bot is not in these, but they may play through a user install:")
        lines += [*map(_server, others), "To erase one's games, name it: `--erase SERVER_ID`."]
    return lines


def _server(server: memberships.Absent) -> str:
    dates = {"last played": server.last_played, "removal seen": server.left_at}
    known = [f"{what} {values.utc_time(at):%Y-%m-%d}" for what, at in dates.items() if at]
    return f"  {server.id}  {', '.join([text.count(len(server.games), 'game'), *known])}"


def export_game(
    database: Path, channel: str, form: export.Format, secrets: bool, target: Path
) -> None:
    """Write one channel's game to a new file."""
    if target.exists():
        raise HostError(f"{target} already exists; choose another name with --output.")
    with _snapshot(database) as db:
        # A linked channel may have a game of its own, set aside, which is what the list shows.
        own = games.own_game(db, channel)
        found = games.find(db, channel)
        if found is None:
            raise HostError(f"No game is played in channel {channel}; `fatebot export` lists them.")
        with (
            files.explained(f"Can't write {target}", "check the path and the free space"),
            files.replacing(target) as draft,
        ):
            game = own if own and log.has_play(db, own) else found.id
            request = export.ExportRequest(app.registry(), game, form, Audience(gm=secrets))
            export.write(db, request, draft)


def doctor(settings: Settings) -> list[tuple[bool, str]]:
    """Return each finding, and whether it is fine.

    Nothing is changed, and Discord is not contacted.
    """
    libraries = f"discord.py {metadata.version('discord.py')}, SQLite {sqlite3.sqlite_version}"
    daily = backups.daily_files(settings)
    kept = f"the last {settings.backup_keep} days go in {settings.backup_dir}"
    latest = f"the latest is {daily[-1].name}" if daily else "none yet"
    findings = [
        (True, f"{version()}, Python {platform.python_version()}, {libraries}"),
        (bool(settings.token), f"DISCORD_TOKEN is {'set' if settings.token else 'not set'}"),
        _check_database(settings.database),
        (True, f"Backups: {kept}; {latest}" if settings.backup_keep else "Daily backups are off"),
    ]
    contact = (
        settings.contact or "not set, so /help topic:Privacy gives players no way to reach you"
    )
    findings.append((True, f"CONTACT is {contact}"))
    if settings.guild:
        findings.append((True, f"Commands also sync straight to server {settings.guild}"))
    return [*findings, (False, WIPED_DISK_WARNING)] if settings.disk_is_wiped else findings


def _check_database(path: Path) -> tuple[bool, str]:
    nearest = next(each for each in (path, *path.resolve().parents) if each.exists())
    if not os.access(nearest, os.W_OK) or (nearest != path and not nearest.is_dir()):
        return False, f"{path} can't be written; check DATABASE_PATH"
    if not path.exists():
        return True, f"{path} does not exist yet, and will be created at start"
    try:
        with _snapshot(path) as db:
            if faults := files.faults(db):
                return False, f"{path} is damaged ({faults[0]}); restore a backup"
            count = text.count(len(games.overview(db)), "game")
            return True, f"{path} is sound: format {schema.version(db, path)}, {count}"
    except HostError as error:
        return False, str(error)
