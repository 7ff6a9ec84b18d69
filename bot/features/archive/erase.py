"""Erasing a game. It is detached from its channel at once, and its rows are deleted afterwards."""

from typing import NamedTuple

from bot.engine.context import Call
from bot.engine.records import Gms
from bot.engine.session import Session
from bot.engine.stories import Transaction
from bot.errors import Refusal
from bot.features.archive import workspace
from bot.features.archive.forgetting import job as forgetting
from bot.store import bulk, games, links
from bot.store.database import Database


class Remains(NamedTuple):
    """What an erase leaves, so that whoever erased can import again into the same place."""

    own_game: bool
    gms: Gms


def check_erase(tx: Transaction) -> tuple[int, int]:
    """Refuse unless this person may erase the game, and return its id and last entry.

    The confirmation must still match both.
    """
    tx.require_known_gm("erase the game")
    if not tx.game:
        raise Refusal("Nothing is stored about a game here, so there is nothing to erase.")
    if tx.call.in_group_dm and games.starter(tx.db, tx.game) not in (None, tx.person.id):
        raise Refusal("In a group DM, only whoever began the game can erase it.")
    return tx.game, tx.last_number


def remains(tx: Transaction) -> Remains:
    """Work out what an erase here would leave.

    Erasing a game that has no entries leaves nothing at all.
    """
    call = tx.call
    if not tx.last_number:
        return Remains(False, Gms())
    own_game = call.parent is not None and tx.channel == call.place.channel
    gm_anyway = call.place.guild is None or call.manages_channel or call.has_gm_role
    return Remains(own_game, Gms() if gm_anyway else tx.get_single(Gms))


async def erase_game(session: Session, call: Call, confirmed: tuple[int, int]) -> bool:
    """Put the game out of everyone's reach, and return whether its rows are deleted too."""

    def detach(tx: Transaction) -> None:
        if check_erase(tx) != confirmed:
            raise Refusal("The game has changed since I asked. Nothing was erased; ask again.")
        left = remains(tx)
        games.attach(tx.db, tx.game, None)
        if left.own_game or left.gms.named:
            empty = games.create(tx.db, tx.channel)
            links.set_server(tx.db, empty, call.place.guild)
            if left.gms.named:
                games.put(tx.db, empty, left.gms)

    await session.write(call, detach)
    return await delete_rows(session.db, confirmed[0])


async def delete_rows(db: Database, game: int) -> bool:
    """Delete a detached game, and return whether that is done already."""
    return not game or await db.delete_in_steps(lambda writer: bulk.delete_game(game, writer))


async def finish_interrupted_work(db: Database) -> None:
    """Finish what a crash interrupted. Only at start, when no import is under way."""
    workspace.clear(db.path)
    for game in await db.read(bulk.detached):
        await delete_rows(db, game)
    await forgetting.resume(db)
    await db.scrub()
