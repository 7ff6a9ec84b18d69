"""A reply to a card is its answer: a cost, or a narration."""

from contextlib import suppress

from bot.engine import presses
from bot.engine.records import Replied
from bot.engine.stories import Move, Story, Transaction
from bot.errors import Refusal
from bot.features.posts import heard_posts
from bot.features.posts.heard_posts import Heard, NothingToDo
from bot.features.posts.records import IncomingPost, RepliedTo
from bot.store import log


def answer(tx: Transaction, post: IncomingPost) -> Story:
    """Answer the card that a post replies to, or bring its answer up to date."""
    heard = heard_posts.find_or_make(tx, post.original or post.id)
    if heard.answer and (post.is_edit or post.proxy):
        story = _reword(tx, heard, post.prose(tx))
    elif post.replied_to and not (heard.answer or heard.note or post.is_overtaken(tx)):
        story = _answer_first(tx, post, post.replied_to)
    else:
        raise NothingToDo
    heard_posts.save(tx.db, heard._replace(game=tx.game, answer=tx.last_number))
    return story


def _answer_first(tx: Transaction, post: IncomingPost, replied_to: RepliedTo) -> Story:
    words = post.prose(tx)
    for story in _stories(tx, replied_to):
        for move in (move for move in story.moves if move.takes_reply):
            if post.words is None and (waiting := _waiting_on_narrator(tx, story)):
                assert waiting.verb.dismiss
                waiting.verb.dismiss(tx, story)
                return tx.add_step(
                    story, story.root.category, Replied(str(post.id)), "Answered in a post."
                )
            if words and move.verb.reply and _may(tx, story, move):
                with suppress(Refusal):
                    return move.verb.reply(tx, story, words)
    raise NothingToDo


def _stories(tx: Transaction, replied_to: RepliedTo) -> list[Story]:
    """Return the stories of a message that may take words typed here."""
    found = []
    for root, stamp in replied_to.roots.items():
        with suppress(Refusal):
            story = presses.find(tx, root, stamp) if stamp else tx.story(root)
            if stamp or any(entry.place.message == replied_to.message for entry in story.entries):
                found.append(story)
    # A form warns before words leave a private thread. A reply can't, so it does nothing.
    here = [story for story in found if story.audience == tx.channel_audience]
    # Of several cards, a reply is for the one that waits. A message's first answer is its last.
    is_answered = any(step.fact.replaces_earlier for story in here for step in story.standing)
    return [story for story in here if story.waits_on] or ([] if is_answered else here)


def _waiting_on_narrator(tx: Transaction, story: Story) -> Move | None:
    waiting = (move for move in story.moves if move.waits and move.verb.dismiss and not move.owners)
    return next(waiting, None) if tx.is_narrator else None


def _may(tx: Transaction, story: Story, move: Move) -> bool:
    try:
        presses.require_permission(tx, story, move)
    except Refusal:
        return False
    return True


def _reword(tx: Transaction, heard: Heard, words: str) -> Story:
    """Give an answer its reply's new words, unless something has taken its place."""
    # This switches `tx` to the answer's game, which the channel may have left since.
    has_entered = any(tx.game == heard.game for _ in tx.enter_each_game())
    step = log.get(tx.db, tx.game, heard.answer) if has_entered else None
    if step and words and not step.void and step.fact.replaces_earlier:
        story = tx.story_of(step)
        moves = [move for move in story.moves if move.verb.reply and _may(tx, story, move)]
        if moves and not story.is_reworded(step) and story.audience == tx.channel_audience:
            assert moves[0].verb.reply
            with suppress(Refusal):
                return moves[0].verb.reply(tx, story, words)
    raise NothingToDo
