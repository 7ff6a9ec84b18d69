"""The card of a conflict: who is in it, and what happened last."""

from bot import text
from bot.engine import cards
from bot.engine.reply import CardBody
from bot.engine.stories import Story
from bot.features.turns import lifecycle, records
from bot.text import escape

_CAST_ROOM = 1_200
_CONTEST = "Each side rolls once an exchange. Three victories win. `/request` asks the party."


def draw(story: Story) -> CardBody:
    """Draw a conflict.

    A long fight has too many steps to quote, so /status and /history have the rest.
    """
    start, latest = story.first(records.ConflictStart), story.entries[-1]
    if ended := next(
        (entry for entry in story.standing if isinstance(entry.fact, records.ConflictEnd)), None
    ):
        return CardBody(top=text.clip(cards.recorded_line(ended), 2 * _CAST_ROOM), record=())
    cast = "\n".join(text.clip(escape(line), _CAST_ROOM) for line in story.background.split("\n"))
    exchange = lifecycle.turn_of(story).exchange
    top = f"**{escape(lifecycle.name_of(start))}** · Exchange {exchange}\n{cast}"
    tip = "`/conflict add` brings in the opposition. " if latest is story.root else ""
    rolls = _CONTEST if start.contest else ""
    # The headline says what any other step says.
    is_scored = start.contest and isinstance(latest.fact, records.TurnPassed)
    top += f"\n{cards.recorded_line(latest)}" if is_scored else ""
    return CardBody(top=top.strip(), prompt=f"{tip}{rolls}".strip(), record=())
