"""What earlier releases stored or posted must keep working. Never regenerate a fixture."""

import json
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from bot.features.archive import export
from bot.store import schema
from tests.support.sim import running

FIXTURES = Path(__file__).parents[2] / "fixtures"


def test_every_format_version_has_a_fixture():
    databases = {f"database-{n}.sql" for n in range(1, len(schema.migrations()) + 1)}
    exports = {f"export-{n}.json" for n in range(1, export.JSON_VERSION + 1)}
    assert databases | exports <= {path.name for path in FIXTURES.iterdir()}


@pytest.mark.parametrize(
    "dump", sorted(FIXTURES.glob("database-*.sql")), ids=lambda path: path.name
)
async def test_an_old_database_opens_whole_and_its_buttons_work(tmp_path, dump):
    path = tmp_path / "fatebot.db"
    with closing(sqlite3.connect(path)) as db:
        db.executescript(dump.read_text(encoding="utf-8"))
        # The simulator gives out the same ids in every run, which would look like replays.
        db.executescript("UPDATE entries SET interaction = -interaction")
        lines = [line for (line,) in db.execute("SELECT line FROM entries ORDER BY number")]
        number, at = db.execute("SELECT max(number), at FROM entries").fetchone()
    async with running(path) as sim:
        solo = sim.dm()
        message = await solo("help")
        sim.sql("UPDATE games SET channel = ?", str(message.message.channel_id))
        ((_, data),) = await (await solo("game export", format="JSON", secrets=True)).files()
        assert [entry["line"] for entry in json.loads(data)["entries"]] == lines
        assert len(json.loads(data)["state"]) == len(
            sim.sql("SELECT 1 FROM pieces UNION ALL SELECT 1 FROM row_sets")
        )
        await solo.press_id(message, f"f1:move:fail:{number}:{at}:{number}")
        assert sim.lines() == [*lines, "Chose: Fail."]


@pytest.mark.parametrize("file", sorted(FIXTURES.glob("export-*.json")), ids=lambda path: path.name)
async def test_an_old_export_imports_whole(sim, file):
    solo, entries = sim.dm(), json.loads(file.read_bytes())["entries"]
    await solo("game import", file=(file.name, file.read_bytes()))
    assert sim.lines() == [entry["line"] for entry in entries]
    for entry in entries:
        assert f"#{entry['root']} ·" in (await solo("entry show", number=entry["number"])).text
    assert "Mild: Cracked visor" in (await solo("character show", name="Warden")).text
    # A choice, a request and a compel.
    assert len((await solo("pending")).numbers) >= 3


async def test_the_manuals_example_imports(gm):
    manual = (FIXTURES.parents[1] / "docs" / "records.md").read_text(encoding="utf-8")
    example = manual.split("```json")[1].split("```")[0]
    await gm("game import", file=("example.json", example.encode()))
    assert (await gm("chaos show")).title == "Chaos is 6"
