"""The card of a conflict: who is in it, and what happened last."""

from bot import text
from bot.play.engine.stories import Story
from bot.play.fate.conflicts import lifecycle
from bot.store.facts import conflicts as facts
from bot.text import escape
from bot.ui.discord import card, reply
from bot.ui.discord.card import CardBody

_CAST_ROOM = 1_200
_CONTEST = "Each side rolls once an exchange. Three victories win. `/request` asks the party."


def draw(story: Story) -> CardBody:
    """Draw a conflict.

    A long fight has too many steps to quote, so /status and /history have the rest.
    """
    start, latest = story.first(facts.ConflictStart), story.entries[-1]
    if ended := next((e for e in story.standing if isinstance(e.fact, facts.ConflictEnd)), None):
        return CardBody(top=text.clip(card.recorded_line(ended), 2 * _CAST_ROOM), record=())
    zones = dict.fromkeys(start.fighters, "")
    for entry in story.standing:
        if isinstance(entry.fact, facts.Joined):
            zones[entry.fact.name] = entry.fact.zone
        elif isinstance(entry.fact, facts.Left):
            zones.pop(entry.fact.name, None)
    cast = [escape(f"{name} ({zone})" if zone else name) for name, zone in zones.items()]
    shown = reply.fitting(cast, 2, _CAST_ROOM)
    if len(shown) < len(cast):
        cast = [*shown, f"and {len(cast) - len(shown)} more in `/status`"]
    exchange = lifecycle.turn_of(story).exchange
    top = f"**{escape(lifecycle.name_of(start))}** · Exchange {exchange}\n{', '.join(cast)}"
    tip = "`/conflict add` brings in the opposition. " if latest is story.root else ""
    rolls = _CONTEST if start.contest else ""
    # The headline says what any other step says.
    is_scored = start.contest and isinstance(latest.fact, facts.TurnPassed)
    top += f"\n{card.recorded_line(latest)}" if is_scored else ""
    return CardBody(
        top=f"{top}\n{escape(story.background)}".strip(), prompt=f"{tip}{rolls}".strip(), record=()
    )
