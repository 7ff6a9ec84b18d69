"""Revealing a hidden story."""

from msgspec.structs import replace

from bot.engine import stories
from bot.engine.records import Reveal
from bot.engine.stories import Story, Transaction
from bot.errors import Refusal
from bot.store import log
from bot.store.entry import GMS_ONLY, Audience, Category


def reveal(tx: Transaction, number: int) -> Story:
    """Show a hidden story to the table, or inside its private thread, to that thread."""
    story = tx.story(number)
    root = story.root
    if story.audience == Audience():
        raise Refusal(f"#{number} is not hidden. /entry show posts it again.")
    if root.secret_to != tx.person.id:
        tx.require_gm("reveal what is not their own secret")
    thread = tx.channel_audience.thread
    if thread and root.private_thread not in (None, thread):
        raise Refusal(f"#{number} is another private thread's. Reveal it from the main channel.")
    if thread and not root.secret_to:
        raise Refusal(f"This thread already sees #{number}. Reveal it from the main channel.")
    if thread and not root.private_thread:
        if root.secret_to != GMS_ONLY and stories.may_be_outside(tx, root.secret_to or ""):
            raise Refusal(
                f"That would move #{number} into this thread, where its reader may not "
                "be. Once they have used a command here, reveal it again."
            )
        tx.note = "It now belongs to this thread. A GM can reveal it to the table from the channel."
    opened = [replace(entry, secret_to=None, private_thread=thread) for entry in story.entries]
    story.swap(opened)
    for entry in opened:
        log.mark(tx.db, tx.game, entry)
    return tx.add_step(story, Category.REVEAL, Reveal(), f"Reveal: #{root.number}.")
