import asyncio
import sqlite3
from contextlib import closing

import pytest

from bot.errors import HostError, Refusal
from bot.store import games, schema
from bot.store.database import Database


@pytest.fixture
def path(tmp_path):
    return tmp_path / "new folder" / "fatebot.db"


@pytest.fixture
async def db(path):
    opened = Database(path)
    await opened.open()
    yield opened
    await opened.close()


def query(path, sql):
    with closing(sqlite3.connect(path)) as db, db:
        return db.execute(sql).fetchall()


def add_migration(monkeypatch, script):
    scripts = [*schema.migrations(), script]
    monkeypatch.setattr(schema, "migrations", lambda: scripts)


async def test_writes_are_durable_and_the_file_private(db, path):
    def modes(db):
        return [
            db.execute(f"PRAGMA {name}").fetchone()[0] for name in ("journal_mode", "synchronous")
        ]

    assert await db.write(modes) == ["wal", 2]
    assert path.stat().st_mode & 0o077 == 0


async def test_a_failure_in_a_shared_commit_undoes_only_itself(db, path):
    def work(number):
        def run(db):
            games.create(db, str(number))
            if number % 3 == 0:
                raise Refusal("No.")

        return run

    done = await asyncio.gather(*(db.write(work(n)) for n in range(200)), return_exceptions=True)
    kept = [(str(n),) for n in range(200) if n % 3]
    assert query(path, "SELECT channel FROM games ORDER BY id") == kept
    assert [each is None for each in done] == [bool(n % 3) for n in range(200)]


async def test_a_cancelled_write_leaves_the_database_usable(db):
    waiting = asyncio.create_task(db.write(lambda db: games.create(db, "1")))
    await asyncio.sleep(0)
    waiting.cancel()
    assert await db.write(lambda db: games.create(db, "2"))


async def test_when_the_disk_fills_only_saved_work_is_reported_saved(db, path):
    await db.write(lambda db: db.execute("PRAGMA max_page_count = 30").fetchall())
    writes = (db.write(lambda db, n=n: games.create(db, f"{n:>2000}")) for n in range(100))
    done = await asyncio.gather(*writes, return_exceptions=True)
    refused = [each for each in done if isinstance(each, Refusal)]
    assert refused and "disk is full" in str(refused[0])
    assert query(path, "SELECT count(*) FROM games") == [(100 - len(refused),)]


def test_a_migration_is_backed_up_first(path, monkeypatch):
    schema.prepare(path)
    query(path, "INSERT INTO games (channel) VALUES ('1')")
    old = len(schema.migrations())
    add_migration(monkeypatch, "ALTER TABLE games ADD note TEXT;\nUPDATE games SET note = 'a;b';")
    schema.prepare(path)
    assert query(path, "SELECT * FROM games") == [(1, "1", "a;b")]
    assert query(path.with_name(f"fatebot.db.format-{old}.bak"), "SELECT * FROM games") == [
        (1, "1")
    ]


def test_a_failed_migration_changes_nothing(path, monkeypatch):
    schema.prepare(path)
    before = query(path, "SELECT * FROM sqlite_master"), query(path, "PRAGMA user_version")
    add_migration(monkeypatch, "CREATE TABLE half (a);\nSELECT * FROM missing;")
    with pytest.raises(HostError):
        schema.prepare(path)
    assert (
        query(path, "SELECT * FROM sqlite_master"),
        query(path, "PRAGMA user_version"),
    ) == before


@pytest.mark.parametrize(
    ("change", "cause"),
    [("PRAGMA user_version = 99", "newer fatebot"), ("PRAGMA application_id = 7", "not a fatebot")],
)
def test_a_newer_or_foreign_database_is_refused_untouched(path, change, cause):
    schema.prepare(path)
    query(path, "PRAGMA journal_mode = DELETE")
    query(path, change)
    before = path.read_bytes()
    with pytest.raises(HostError, match=cause):
        schema.prepare(path)
    assert path.read_bytes() == before and list(path.parent.iterdir()) == [path]


def test_a_new_file_that_litestream_reached_first_is_used(path):
    path.parent.mkdir()
    query(path, "PRAGMA journal_mode = WAL")
    query(path, "CREATE TABLE _litestream_seq (id INTEGER PRIMARY KEY, seq INTEGER)")
    query(path, "CREATE TABLE _litestream_lock (id INTEGER)")
    schema.prepare(path)
    assert query(path, "SELECT * FROM games") == query(path, "SELECT * FROM _litestream_seq") == []


async def test_only_the_writer_writes_or_checkpoints(db):
    def powers(db):
        names = "query_only", "wal_autocheckpoint"
        return [db.execute(f"PRAGMA {name}").fetchone()[0] for name in names]

    assert await db.read(powers) == await db.read_long(powers) == [1, 0]
    assert await db.write(powers) == [0, 1000]


async def test_slow_writes_keep_their_order_across_commits(db, monkeypatch):
    monkeypatch.setattr("bot.store.commits.BATCH_SECONDS", -1)
    order = []
    await asyncio.gather(*(db.write(lambda _, n=n: order.append(n)) for n in range(5)))
    assert order == [0, 1, 2, 3, 4]


async def test_others_write_between_the_steps_of_long_work(db, path, monkeypatch):
    monkeypatch.setattr("bot.store.commits.STEP_SECONDS", -1)

    def steps(db):
        for number in range(5):
            yield games.create(db, f"long {number}")

    async def other():
        for number in range(5):
            await db.write(lambda db, n=number: games.create(db, f"other {n}"))

    await asyncio.gather(db.write_in_steps(steps), other())
    order = [channel for (channel,) in query(path, "SELECT channel FROM games ORDER BY id")]
    assert len(order) == 10 and order.index("long 0") < order.index("other 3") < order.index(
        "long 4"
    )
