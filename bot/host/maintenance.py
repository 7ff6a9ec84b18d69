"""Changing the database without Discord: forgetting, pruning and importing.

Each holds the bot's lock, since only one connection may write. So the bot must be stopped.
"""

import sqlite3
import sys
from collections import deque
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import fields
from pathlib import Path

from bot import app
from bot.errors import HostError, Refusal
from bot.features.archive import memberships, workspace, zips
from bot.features.archive.forgetting import job, user_data
from bot.features.archive.importing import parse, transfer, validate
from bot.store import bulk, commits, files, games, links, log, schema
from bot.text import encodings


@contextmanager
def _changing(path: Path) -> Iterator[sqlite3.Connection]:
    """Open the database for one transaction, which leaves no copy of what it deletes."""
    if not path.is_file():
        raise HostError(f"There is no database at {path}.")
    with closing(files.lock(path)):
        schema.prepare(path)
        with (
            files.explained(f"Can't change {path}", "nothing was changed"),
            closing(schema.connect(path)) as db,
        ):
            with commits.transaction(db):
                yield db
            if not files.rebuild_large(db) or not files.truncate_wal(db):
                print(
                    f"{path} is in use or short of space, so its files may keep scraps of what "
                    "was deleted. Stop whatever reads it, make room, and run this again.",
                    file=sys.stderr,
                )


def forget(database: Path, person: str) -> int:
    """Forget a person, and return how many games knew them."""
    with _changing(database) as db:
        found = user_data.games_knowing(person, db)
        job.begin(person, found, db)
        deque(job.steps(db), maxlen=0)
    return len(found)


def prune(database: Path, named: Sequence[str]) -> list[memberships.Absent]:
    """Erase the games of these servers, or with none, of all that removed the bot."""
    with _changing(database) as db:
        absent = memberships.absent(db)
        if unknown := set(named) - {server.id for server in absent}:
            raise HostError(
                f"Server {min(unknown)} is not one that `fatebot prune` lists; nothing was erased."
            )
        voided = [server for server in absent if (server.id in named if named else server.removed)]
        for server in voided:
            for game in server.games:
                deque(bulk.delete_game(game, db), maxlen=0)
            memberships.drop(db, server.id)
    return voided


def import_game(
    database: Path, channel: str, server: str | None, paths: Sequence[Path]
) -> tuple[int, list[str]]:
    """Load an export of any size, and return its number of entries and any remarks on it."""
    if missing := [path for path in paths if not path.is_file()]:
        raise HostError(f"There is no file at {missing[0]}.")
    unlimited = parse.Limits(*(2**42 for _ in fields(parse.Limits)))
    with _changing(database) as db, workspace.make_folder(database) as folder:
        found = games.find(db, channel)
        if found and log.has_play(db, found.id):
            raise HostError(f"Channel {channel} already has a game; erase it with /game erase.")
        try:
            encoding = zips.encoding_of(paths, unlimited.unpacked)
            count = validate.build(app.registry(), paths, encoding, Path(folder, "game"), unlimited)
        except Refusal as refusal:
            raise HostError(str(refusal)) from None
        game = games.create(db, None)
        with closing(sqlite3.connect(Path(folder, "game"))) as source:
            deque(bulk.copy(source, game, db), maxlen=0)
        if found:
            links.hand_over(db, found.id, game)
            deque(bulk.delete_game(found.id, db), maxlen=0)
        games.attach(db, game, found.channel if found else channel)
        links.set_server(db, game, server)
        said = [*transfer.remarks(db, game, channel), encodings.describe_guess(encoding)]
    return count, list(filter(None, said))
