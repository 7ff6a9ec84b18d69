"""A page costs the same however long the game is. Cost is counted in SQLite's own steps."""

from contextlib import closing

import pytest

from bot import app
from bot.engine.context import Call
from bot.engine.stories import Transaction
from bot.features.record import history, pending, recap
from bot.store import log, schema
from bot.store.entry import Category, Place
from bot.store.values import Person, Ref
from tests.tools.benchmark.seed import seed
from tests.wire.server import FIRST_SERVER


def page_of(beyond=None, **wanted):
    return lambda tx: history.history(tx, history.HistoryQuery(log.Filter(**wanted), beyond=beyond))


PAGES = {
    "newest": page_of(),
    "kind": page_of(category=Category.CHAOS),
    "points": page_of(category=Category.POINTS),
    "player": page_of(user="2"),
    "player, far back": page_of(user="2", beyond=900),
    "player and kind": page_of(user="2", category=Category.LIST),
    "character": page_of(character=Ref(7, "Nobody")),
    "scene": page_of(scene=2, user="2"),
    "pending": lambda tx: pending.pending(tx, 0),
    "recap": lambda tx: recap.recap(tx, recap.first_page(tx, None)),
    "recap of a scene": lambda tx: recap.recap(tx, recap.first_page(tx, 2)),
}


@pytest.fixture(scope="module")
def games(tmp_path_factory):
    paths = [tmp_path_factory.mktemp("game") / "fatebot.db" for _ in range(2)]
    for path, size in zip(paths, (3_000, 15_000), strict=True):
        seed(path, size, size)
    return paths


def steps(path, look, user, is_gm):
    place, taken = Place(str(FIRST_SERVER), str(FIRST_SERVER * 100)), []
    call = Call(0, Person(user, "Player"), 0, place, manages_channel=is_gm)
    with closing(schema.connect(path, writes=False)) as db:
        tx = Transaction(db, call, None, app.registry())
        db.set_progress_handler(lambda: taken.append(1), 1)
        look(tx)
    return len(taken)


@pytest.mark.parametrize("name", PAGES)
def test_five_times_the_entries_cost_no_more(games, name):
    for reader in (("2", False), ("99", False), ("99", True)):
        small, large = (steps(path, PAGES[name], *reader) for path in games)
        assert 0 < large <= small * 1.2, reader
