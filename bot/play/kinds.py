"""Every kind of story and of piece. bot/ui/cards.py gives each kind of story its card."""

from bot.play.counters import changes as counters
from bot.play.dice import expression_rolls
from bot.play.engine.piece_kinds import PieceKinds
from bot.play.engine.stories import Registry
from bot.play.fate import aspects
from bot.play.fate.characters import piece_kinds as character_pieces
from bot.play.fate.characters import sheet_entries
from bot.play.fate.checks import kind as checks
from bot.play.fate.checks import requests
from bot.play.fate.conflicts import lifecycle
from bot.play.fate.conflicts import piece_kinds as conflict_pieces
from bot.play.fate.points import compels, ledger
from bot.play.fate.points import piece_kinds as point_pieces
from bot.play.game import away, settings
from bot.play.game import piece_kinds as game_pieces
from bot.play.oracle import chaos, events, lists, questions, scene_ends, scenes, tables, uploads
from bot.play.oracle import piece_kinds as oracle_pieces
from bot.play.record import format1_entries, notes
from bot.play.v20 import pool_requests, pool_rolls, wounds

_STORIES = (
    aspects.KIND,
    chaos.KIND,
    sheet_entries.KIND,
    checks.KIND,
    compels.KIND,
    lifecycle.KIND,
    events.KIND,
    expression_rolls.KIND,
    lists.KIND,
    notes.KIND,
    format1_entries.KIND,
    ledger.KIND,
    questions.KIND,
    requests.PARTY,
    scene_ends.KIND,
    scenes.KIND,
    settings.KIND,
    away.KIND,
    tables.KIND,
    uploads.KIND,
    pool_rolls.KIND,
    pool_requests.KIND,
    wounds.KIND,
    counters.KIND,
)
_PIECES = PieceKinds(
    aspects.PIECE_KIND,
    counters.PIECE_KIND,
    *character_pieces.ALL,
    *conflict_pieces.ALL,
    *game_pieces.ALL,
    *oracle_pieces.ALL,
    *point_pieces.ALL,
)
KINDS = Registry(_STORIES, _PIECES, scenes.current)
