"""Large databases: 1,000 entries are really played, and SQL copies them."""

import random
import time
from contextlib import closing
from functools import partial

from bot.play import chaos, checks, moves, questions, scenes, settling
from bot.play.turn import Call, Turn
from bot.rules.mythic.chart import Mode, Odds
from bot.rules.mythic.scenes import Control
from bot.rules.oracle import OracleOdds
from bot.store import games, pieces, schema, waiting
from bot.store.entry import Place
from bot.store.values import Person
from tests.wire.server import FIRST_SERVER

BLOCK = 1_000
PLAYERS = 5


def seed(path, in_game, in_all):
    """The first server's game gets `in_game` entries, and the rest go to games of 1,000."""
    schema.prepare(path)
    with closing(schema.connect(path)) as db, db:
        db.execute("PRAGMA cache_size = -500000")
        db.execute("BEGIN")
        _play(db)
        scene = games.get(db, 1, "scene")
        db.execute("CREATE TEMP TABLE block AS SELECT * FROM entries")
        db.execute("CREATE TEMP TABLE waits AS SELECT * FROM waiting")
        for copy in range(1, in_all // BLOCK):
            same_game = copy < in_game // BLOCK
            game = 1 if same_game else games.create(db, str(copy))
            _copy(db, game, copy * BLOCK * same_game, copy * scene.number * same_game)
        games.put(db, 1, pieces.Scene(scene.number * in_game // BLOCK))


def _play(db):
    dice = random.Random(1)
    place = Place(str(FIRST_SERVER), str(FIRST_SERVER * 100), "1")
    for interaction in range(1, BLOCK + 1):
        player = Person(str(interaction % PLAYERS + 1), "Player")
        call = Call(interaction, player, int(time.time() * 1000), place, manages_channel=True)
        turn = Turn(db, call, partial(dice.randint, 1))
        if turn.last_number == BLOCK:
            return
        story = _move(turn, dice.random() if turn.last_number < BLOCK - 2 else 1)
        waiting.update(db, 1, story.root.number, add=moves.waits(story))


def _move(turn, luck):
    question = f"Does the ferryman know about the thing in crate {turn.last_number}"
    if luck < 0.04:
        running = turn.the(pieces.Scene).open
        return scenes.end(turn, Control.MIXED) if running else scenes.start(turn, "A scene", None)
    if luck < 0.06:
        return chaos.set_to(turn, turn.the(pieces.Chaos).cf % 9 + 1, None)
    if luck < 0.45:
        return questions.ask_fate(turn, question, Odds.EVEN, Mode.STORY, None, secret=luck < 0.1)
    if luck < 0.85:
        story = checks.roll_check(turn, checks.Attempt("Good"), diff="Fair", note="Pick the lock")
        choice = moves.CHOICES.get(moves.moves(story)[0].verb)
        return settling.choose(turn, story, choice) if choice and luck < 0.8 else story
    return questions.ask_oracle(turn, question, OracleOdds.LIKELY, None, secret=False)


def _copy(db, game, numbers, scene_numbers):
    changed = {
        "game": str(game),
        "number": f"number + {numbers}",
        "root": f"root + {numbers}",
        "scene": f"scene + {scene_numbers}",
        "interaction": f"interaction + {game * 10**9 + numbers}",
    }
    for table, source in (("entries", "block"), ("waiting", "waits")):
        columns = [changed.get(row[1], row[1]) for row in db.execute(f"PRAGMA table_info({table})")]
        db.execute(f"INSERT INTO {table} SELECT {', '.join(columns)} FROM {source}")
