"""Find the games that know a person, and rewrite them a little at a time."""

import secrets
from collections.abc import Callable, Iterator
from functools import partial
from sqlite3 import Connection

from msgspec.structs import replace

from bot.engine import held_commands
from bot.engine.records import Gms
from bot.features.archive.forgetting import user_data
from bot.features.archive.forgetting.redaction import Redactor
from bot.store import bulk, games, log, values
from bot.store.database import Database
from bot.store.records import BasePiece


async def forget(db: Database, person: str) -> tuple[int, bool]:
    """Forget a person, and return how many games knew them and whether it is done.

    If it isn't, it goes on when the disk allows.
    """
    found = await db.read_long(partial(user_data.games_knowing, person))
    await db.write(partial(begin, person, found))
    return len(found), await resume(db)


def begin(person: str, found: list[int], db: Connection) -> None:
    """Put it on record, so that no crash can leave it half done."""
    for game in found:
        # Each game gets an alias of its own, so that the alias links no two games.
        user_data.begin(db, game, person, str(secrets.choice(values.ALIASES)))


async def resume(db: Database) -> bool:
    """Finish every forgetting that has begun, and return whether that is done already."""
    return not await db.read(user_data.unfinished) or await db.delete_in_steps(steps)


def steps(db: Connection) -> Iterator[None]:
    """Rewrite each game in which a forgetting has begun, yielding after every small step.

    Every step can be taken twice, and between any two the game can be played.
    """
    for game, person, alias in user_data.unfinished(db):
        redactor = Redactor(person, alias)
        # First, while the records still say what the person was called.
        yield from _typed_mentions(db, game, redactor)
        yield from _writing_on_pieces(db, game, redactor)
        for after, last in _windows(db, game):
            for root in user_data.roots(db, game, person, after, last):
                yield from _story(db, game, root, redactor)
            yield
        # Last, as until now a void could put them back from an entry's changes.
        for key in user_data.piece_keys(db, game, person):
            _piece(db, game, key, redactor)
            yield
        held_commands.drop_naming(db, game, person)
        yield from bulk.drop_user(game, person, alias, db)
        user_data.finish(db, game, person)
        yield


def _windows(db: Connection, game: int) -> Iterator[tuple[int, int]]:
    """Yield short ranges of entry numbers that cover the log, even as it grows."""
    done = 0
    while done < (last := log.last_number(db, game)):
        end = min(last, user_data.next_number(db, game, done) + user_data.WINDOW)
        yield done, end
        done = end


def _typed_mentions(db: Connection, game: int, redactor: Redactor) -> Iterator[None]:
    """Learn everyone's names, and then replace each @mention of the person."""
    for key in user_data.all_piece_keys(db, game):
        redactor.learn_names(games.get(db, game, key))
        yield
    for after, last in _windows(db, game):
        redactor.learn_names(user_data.people(db, game, after, last))
        yield
    for after, last in _windows(db, game):
        for number in user_data.with_mentions(db, game, redactor.id, after, last):
            entry = log.get(db, game, number)
            if entry and (cleaned := redactor.entry_without_mentions(entry)) != entry:
                log.rewrite(db, game, cleaned)
            yield
        yield
    yield from _rewrite_pieces(db, game, redactor.without_mentions)


def _writing_on_pieces(db: Connection, game: int, redactor: Redactor) -> Iterator[None]:
    """Remove what the person wrote on pieces.

    A sheet's notes can be on a sheet that is not theirs, in entries that never name them.
    """
    changing = []
    for after, last in _windows(db, game):
        for number in user_data.changing(db, game, after, last):
            if entry := log.get(db, game, number):
                redactor.learn_writing(entry)
                changing.append(number)
            yield
        yield
    if not redactor.authorship.found_any:
        return
    yield from _rewrite_pieces(db, game, redactor.piece_without_their_words)
    # Newest first, so that after a crash the earlier entries still say whose words are whose.
    for number in reversed(changing):
        entry = log.get(db, game, number)
        if entry and (cleaned := redactor.changes_without_their_words(entry)) != entry:
            log.rewrite(db, game, cleaned)
        yield
    # Again, in case a void put some back meanwhile.
    yield from _rewrite_pieces(db, game, redactor.piece_without_their_words)


def _rewrite_pieces(
    db: Connection, game: int, clean: Callable[[BasePiece], BasePiece]
) -> Iterator[None]:
    for key in user_data.all_piece_keys(db, game):
        piece = games.get(db, game, key)
        if piece and (cleaned := clean(piece)) != piece:
            games.remove(db, game, key)
            games.put(db, game, cleaned)
        yield


def _story(db: Connection, game: int, root: int, redactor: Redactor) -> Iterator[None]:
    """Remove the person from every entry of one story.

    A step may quote an earlier one, or name someone whom only the first entry records.
    """
    numbers = user_data.story_numbers(db, game, root)
    words: dict[str, str] = {}
    for found in redactor.words_in_story(filter(None, (log.get(db, game, n) for n in numbers))):
        words |= found
        yield
    # Newest first, so that after a crash what is quoted can still be found.
    for number in reversed(numbers):
        entry = log.get(db, game, number)
        if entry and (cleaned := redactor.entry(entry, words)) != entry:
            log.rewrite(db, game, cleaned)
        yield


def _piece(db: Connection, game: int, key: str, redactor: Redactor) -> None:
    if not (piece := games.get(db, game, key)):
        return
    piece = redactor.piece(piece)
    if isinstance(piece, Gms):
        # With none named, the server's usual GMs could read the secrets. So the last one stays.
        others = tuple(gm for gm in piece.named if gm.id != redactor.alias)
        piece = replace(piece, named=others or piece.named)
    games.remove(db, game, key)
    games.put(db, game, piece)
