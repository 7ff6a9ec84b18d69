"""Several cards in one message, for a post that made several rolls."""

from collections.abc import Sequence
from dataclasses import replace
from math import ceil

from bot import text
from bot.engine import ids, reply
from bot.engine.reply import Button, Embed, Menu, Reply
from bot.store.entry import Entry

# Discord's limits on a whole message.
_ROWS, _BUTTONS_IN_A_ROW, _CHARACTERS = 5, 5, 6_000
# What a title and a subject, and a footer, keep of themselves in a crowded message.
_HEADING, _FOOTER = 100, 300


def combine(cards: Sequence[tuple[Entry, Reply]], pings: Sequence[str]) -> Reply:
    """Join the cards of these roots. Each button says which card it is for."""
    controls = [
        [replace(button, label=f"#{root.number} {button.label}") for button in card.buttons]
        for root, card in cards
    ]
    while _rows(controls) > _ROWS:
        # The busiest card gets one button, which opens a private copy that has them all.
        busiest = max(range(len(cards)), key=lambda index: _slots(controls[index]))
        root = cards[busiest][0]
        controls[busiest] = [Button(f"Open #{root.number}", ids.make("open", root.number, root.at))]
    embeds = [card.embed for _, card in cards if card.embed]
    if sum(map(_length, embeds)) > _CHARACTERS:
        embeds = [_shortened(embed, _CHARACTERS // len(embeds)) for embed in embeds]
    # Two events that fall on one thread have the same button, and Discord refuses twins.
    buttons = list({button.id: button for own in controls for button in own}.values())
    return Reply("", embeds[0], buttons, pings=pings, more_embeds=embeds[1:])


def _slots(controls: Sequence[Button | Menu]) -> int:
    return sum(_BUTTONS_IN_A_ROW if isinstance(control, Menu) else 1 for control in controls)


def _rows(controls: Sequence[Sequence[Button | Menu]]) -> int:
    return ceil(sum(map(_slots, controls)) / _BUTTONS_IN_A_ROW)


def _length(embed: Embed) -> int:
    title = text.title(embed.title, reply.TITLE)
    return len(title) + len(embed.subject) + len(embed.body) + len(embed.footer)


def _shortened(embed: Embed, room: int) -> Embed:
    bare = replace(
        embed,
        title=text.label(embed.title, _HEADING),
        subject=text.label(embed.subject, _HEADING),
        footer=text.label(embed.footer, _FOOTER),
        body="",
    )
    return replace(bare, body=text.clip(embed.body, room - _length(bare)))
