"""Keeping a channel's posts as notes, which follow their edits and deletions."""

from collections.abc import Iterable
from sqlite3 import Connection

from msgspec.structs import replace

from bot import limits
from bot.engine.stories import Transaction
from bot.features.characters import ownership
from bot.features.characters.records import Character
from bot.features.game import kept_channels
from bot.features.posts import heard_posts, opt_outs
from bot.features.posts.heard_posts import Heard, NothingToDo
from bot.features.posts.records import IncomingPost
from bot.features.record import notes, posts
from bot.features.record.records import Note, NoteRemoved, Post, post_of
from bot.store import log
from bot.store.entry import Audience, Category
from bot.store.values import Ref
from bot.text import prose

# How many notes in a proxy's name are looked through for who posts under it.
_RECENT = 20


def keep_or_update(tx: Transaction, post: IncomingPost) -> bool:
    """Keep a post if its channel's are kept, or else bring its note up to date.

    Returns whether it is the first to be kept in a DM, whose person has yet to be told.
    """
    if post.words is None:
        raise NothingToDo
    heard = heard_posts.find_or_make(tx, post.id)
    original = heard_posts.find(tx.db, post.original) if post.original else None
    if original and original.note and not heard.note:
        # The copy takes over its original's note, which the proxy is about to delete or just has.
        heard_posts.save(tx.db, original._replace(note=0))
        heard = heard._replace(game=original.game, original=original.message, note=original.note)
        heard_posts.save(tx.db, heard)
    elif not heard.note:
        return _keep_new(tx, post, heard._replace(original=post.original), original)
    elif not post.is_edit:
        raise NothingToDo
    _follow_edit(tx, post, heard)
    return False


def _keep_new(tx: Transaction, post: IncomingPost, heard: Heard, original: Heard | None) -> bool:
    since, words = kept_channels.since(tx), post.prose(tx)
    is_first_in_dm = bool(since and tx.call.is_alone and not kept_channels.is_chosen(tx))
    is_wanted = bool(since and post.id >= since)
    if answer := (original or heard).answer:
        # The journal tells an answer with its card. Only what that cuts short needs a note.
        is_wanted = _is_cut_short(tx, answer, words)
    if (
        not (is_wanted and words)
        or (is_first_in_dm and post.is_edit)
        or opt_outs.covers(tx.db, tx.person.id, post.id)
        or posts.note_number(tx.db, tx.game, str(post.id), tx.user_audience)
    ):
        raise NothingToDo
    source = Post(str(post.id), post.at, tx.person, live=not (post.missed_until or post.is_edit))
    story = notes.keep(tx, Note(words, post.proxy or _own_character(tx), source))
    heard_posts.save(tx.db, heard._replace(game=tx.game, note=story.root.number))
    if is_first_in_dm:
        kept_channels.choose(tx, True)
    return is_first_in_dm


def _is_cut_short(tx: Transaction, answer: int, words: str) -> bool:
    step = log.get(tx.db, tx.game, answer)
    return not (step and step.fact.prose) and len(prose.excerpt(words, limits.PROSE)) > limits.TEXT


def _own_character(tx: Transaction) -> str:
    """Return this person's only character. A GM's posts are the narrator's, whatever they play."""
    own = [sheet for sheet in ownership.owned_by(tx, tx.person, Character) if not sheet.npc]
    return own[0].name if len(own) == 1 and (tx.call.is_alone or not tx.is_gm) else ""


def _follow_edit(tx: Transaction, post: IncomingPost, heard: Heard) -> None:
    entry = log.get(tx.db, heard.game, heard.note)
    # Someone may have pressed Remove or Correct, or have been forgotten.
    if not entry or not notes.is_written_by(entry, tx.person.id):
        raise NothingToDo
    steps = log.steps(tx.db, heard.game, entry.number)
    if any(isinstance(step.fact, NoteRemoved) for step in steps) or (steps and post.missed_until):
        raise NothingToDo
    assert isinstance(entry.fact, Note) and entry.fact.post
    note = Note(
        post.prose(tx),
        post.proxy or entry.fact.character,
        replace(entry.fact.post, message=str(post.id)),
    )
    if note == entry.fact:
        raise NothingToDo
    log.rewrite(tx.db, heard.game, notes.reworded(tx, entry, note))


def follow_deletions(messages: Iterable[int], db: Connection) -> bool:
    """Erase the words of these posts, and return whether any had been kept."""
    erased = False
    for heard in filter(None, (heard_posts.find(db, message) for message in messages)):
        entry = log.get(db, heard.game, heard.note)
        if entry and entry.fact.prose:
            log.rewrite(db, heard.game, notes.emptied(entry))
            erased = True
    return erased


def author_of_copy(tx: Transaction, post: IncomingPost) -> tuple[str | None, int]:
    """Return who wrote a proxy's post, if that can be told, and the id of its original or 0.

    Failing a record, it is whoever last posted under that name, or plays that character.
    """
    if heard := heard_posts.find(tx.db, post.id):
        return heard.user, heard.original
    wanted = log.Filter(Category.NOTE, character=Ref(name=post.proxy))
    recent = log.page(tx.db, tx.game, Audience(gm=True), wanted, _RECENT)
    earlier, sheet = next(filter(None, map(post_of, recent)), None), tx.named(Character, post.proxy)
    person = earlier.author if earlier else ownership.player_of(tx, sheet) if sheet else None
    return person.id if person else None, 0
