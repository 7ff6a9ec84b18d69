"""Where a game is played, and who runs it."""

from bot import limits, text
from bot.engine import ids
from bot.engine.records import Gms
from bot.engine.reply import Button, CardBody
from bot.engine.stories import Story, Transaction
from bot.features.game import channels, settings
from bot.features.game.records import PostsKept
from bot.text import escape

OPT_OUT = Button("Don't keep my posts", ids.make("opt_out"))
_KEPT = (
    "From now on, what is posted here and in any threads here goes into the game's recaps, "
    "search and exports. A private thread's posts stay with that thread.\n"
    "Edits and deletions follow, but a reply that has answered a card stays on it. A post that "
    "begins with `((`, `//` or `OOC` is skipped."
)


def draw_change(story: Story) -> CardBody:
    """Draw a change to how the game is run. Keeping posts is explained to everyone."""
    if story.root.fact == PostsKept(kept=True) and not story.root.imported:
        return CardBody(top=_KEPT, record=(), buttons=[OPT_OUT])
    return CardBody()


def where(tx: Transaction) -> str:
    """Return every channel of the game, as Markdown."""
    if tx.call.place.guild is None:
        return "this DM"
    *others, last = (f"<#{channel}>" for channel in channels.channel_ids(tx))
    return f"{', '.join(others)} and {last}" if others else last


def gms_in_a_sentence(tx: Transaction) -> str:
    """Return who runs a game in a server, as Markdown."""
    if named := tx.get_single(Gms).named:
        names = ", ".join(settings.gm_name(gm) for gm in named)
        return f"Its GMs: {escape(text.sentence(text.clip(names, limits.TEXT)))}"
    return f"Its GMs are whoever manages <#{tx.channel}> or has a GM role."
