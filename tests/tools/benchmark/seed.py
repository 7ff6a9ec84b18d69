"""Large databases: 1,000 entries are really played, and SQL copies them."""

import random
import time
from contextlib import closing
from functools import partial

from bot import app
from bot.engine.context import Call
from bot.engine.stories import Transaction
from bot.features.oracle import chaos, questions, scene_ends, scenes
from bot.features.oracle.records import Chaos, Scene
from bot.rules.mythic.chart import Mode, Odds
from bot.rules.mythic.scenes import Control
from bot.rules.oracle import OracleOdds
from bot.store import games, schema, wait_index
from bot.store.entry import Place
from bot.store.values import Person
from bot.systems.fate.checks import results, throws
from bot.systems.fate.checks.intent import RollCheck
from tests.wire.server import FIRST_SERVER

BLOCK = 1_000
PLAYERS = 5
COPIED = ("entries", "waiting", "subjects", "changed")


def seed(path, in_game, in_all):
    """The first server's game gets `in_game` entries, and the rest go to games of 1,000."""
    schema.prepare(path)
    with closing(schema.connect(path)) as db, db:
        db.execute("PRAGMA cache_size = -500000")
        db.execute("BEGIN")
        _play(db)
        scene = games.get(db, 1, "scene")
        for table in COPIED:
            db.execute(f"CREATE TEMP TABLE first_{table} AS SELECT * FROM {table}")
        for copy in range(1, in_all // BLOCK):
            same_game = copy < in_game // BLOCK
            game = 1 if same_game else games.create(db, str(copy))
            _copy(db, game, copy * BLOCK * same_game, copy * scene.number * same_game)
        games.put(db, 1, Scene(scene.number * in_game // BLOCK))


def _play(db):
    dice = random.Random(1)
    place = Place(str(FIRST_SERVER), str(FIRST_SERVER * 100), "1")
    for interaction in range(1, BLOCK + 1):
        player = Person(str(interaction % PLAYERS + 1), "Player")
        call = Call(interaction, player, int(time.time() * 1000), place, manages_channel=True)
        tx = Transaction(db, call, partial(dice.randint, 1), app.registry())
        if tx.last_number == BLOCK:
            return
        story = _move(tx, dice.random() if tx.last_number < BLOCK - 2 else 1)
        wait_index.update(db, 1, story.root.number, add=story.waits_on)


def _move(tx, luck):
    question = f"Does the ferryman know about the thing in crate {tx.last_number}"
    if luck < 0.04:
        running = tx.get_single(Scene).open
        return scene_ends.end(tx, Control.MIXED) if running else scenes.start(tx, "A scene", None)
    if luck < 0.06:
        return chaos.set_to(tx, tx.get_single(Chaos).cf % 9 + 1, None)
    if luck < 0.45:
        return questions.ask_fate(tx, question, Odds.EVEN, Mode.STORY, None, secret=luck < 0.1)
    if luck < 0.85:
        story = RollCheck(throws.Attempt("Good"), "Fair", "Pick the lock").run(tx)
        verb = story.moves[0].verb
        return verb.act(tx, story, {}) if verb in results.CHOOSE.values() and luck < 0.8 else story
    return questions.ask_oracle(tx, question, OracleOdds.LIKELY, None, secret=False)


def _copy(db, game, numbers, scene_numbers):
    changed = {
        "game": str(game),
        "number": f"number + {numbers}",
        "root": f"root + {numbers}",
        "scene": f"scene + {scene_numbers}",
        "interaction": f"interaction + {game * 10**9 + numbers}",
    }
    for table in COPIED:
        columns = [changed.get(row[1], row[1]) for row in db.execute(f"PRAGMA table_info({table})")]
        db.execute(f"INSERT INTO {table} SELECT {', '.join(columns)} FROM first_{table}")
