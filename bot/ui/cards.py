"""Every kind of story's card. bot/play/kinds.py lists the kinds."""

from bot.play.counters import changes as counters
from bot.play.dice import expression_rolls
from bot.play.engine.stories import Story, StoryKind
from bot.play.fate import aspects
from bot.play.fate.characters import sheet_entries
from bot.play.fate.checks import kind as checks
from bot.play.fate.checks import requests
from bot.play.fate.conflicts import lifecycle
from bot.play.fate.points import compels, ledger
from bot.play.game import away, settings
from bot.play.kinds import KINDS
from bot.play.oracle import chaos, events, lists, questions, scene_ends, scenes, tables, uploads
from bot.play.record import format1_entries, notes
from bot.play.v20 import pool_requests, pool_rolls, wounds
from bot.ui.counters import cards as counter_cards
from bot.ui.dice import roll_card
from bot.ui.discord.card import CardBody, Draw, draw_plain
from bot.ui.fate import check_card, conflict_card
from bot.ui.fate.characters import change_card
from bot.ui.oracle import cards as oracle_cards
from bot.ui.record.notes import card as note_card
from bot.ui.v20 import pool_card

_DRAW: dict[StoryKind, Draw] = {
    aspects.KIND: draw_plain,
    away.KIND: draw_plain,
    chaos.KIND: oracle_cards.chaos,
    sheet_entries.KIND: change_card.draw,
    checks.KIND: check_card.draw,
    compels.KIND: draw_plain,
    lifecycle.KIND: conflict_card.draw,
    events.KIND: oracle_cards.event,
    expression_rolls.KIND: roll_card.draw,
    lists.KIND: oracle_cards.list_change,
    notes.KIND: note_card.draw,
    format1_entries.KIND: draw_plain,
    ledger.KIND: draw_plain,
    questions.KIND: oracle_cards.question,
    requests.PARTY: check_card.draw_request,
    scene_ends.KIND: oracle_cards.scene_end,
    scenes.KIND: oracle_cards.scene_start,
    settings.KIND: draw_plain,
    tables.KIND: oracle_cards.table,
    uploads.KIND: draw_plain,
    pool_rolls.KIND: pool_card.draw,
    pool_requests.KIND: pool_card.draw_request,
    wounds.KIND: draw_plain,
    counters.KIND: counter_cards.draw,
}
if _DRAW.keys() != set(KINDS.stories):
    raise TypeError("each kind of story needs a line here and in bot/play/kinds.py")


def draw(story: Story) -> CardBody:
    """Draw the body of a story's card, as its kind does."""
    return CardBody() if story.root.void else _DRAW[story.kind](story)
