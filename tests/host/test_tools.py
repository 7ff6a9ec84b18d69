import sqlite3
import subprocess
from contextlib import closing
from datetime import date
from pathlib import Path

import pytest

from bot import config
from bot.host import backups
from bot.store import files, schema
from tests.wire.process import FATEBOT

DATABASE = Path("fatebot.db")


def lines(path):
    with closing(sqlite3.connect(path)) as db:
        return [line for (line,) in db.execute("SELECT line FROM entries")]


async def test_backup_while_running_and_restore_keeping_the_old(sim, gm, fatebot):
    await gm("chaos up")
    assert fatebot("backup", "saved.db")[0] == 0
    assert "already exists" in fatebot("backup", "saved.db")[1]
    await gm("chaos up")
    with closing(files.lock(DATABASE)):
        assert fatebot("restore", "saved.db") == (
            1,
            "Another fatebot is running on fatebot.db; stop it first.\n",
        )
    await sim.bot.session.db.close()
    assert fatebot("restore", "saved.db")[0] == 0
    (old,) = Path().glob("fatebot.db.before-restore-*")
    assert lines(DATABASE) == ["Chaos: 5 → 6."] and len(lines(old)) == 2


@pytest.mark.parametrize("fault", ["missing", "empty", "text", "cut short", "damaged", "newer"])
def test_a_bad_backup_is_not_restored(fatebot, fault):
    schema.prepare(DATABASE)
    good, bad = DATABASE.read_bytes(), Path("bad.db")
    contents = {
        "empty": b"",
        "text": b"hello" * 100,
        "cut short": good[:9000],
        "damaged": good[:-4096] + b"\xff" * 4096,
        "newer": good[:60] + (99).to_bytes(4) + good[64:],
    }
    if fault in contents:
        bad.write_bytes(contents[fault])
    status, said = fatebot("restore", bad)
    assert status == 1 and "bad.db" in said and said.count("\n") == 1
    assert DATABASE.read_bytes() == good and not list(Path().glob("*before-restore*"))


def test_daily_backups_rotate_and_spare_other_files():
    schema.prepare(DATABASE)
    backups.backup(DATABASE, Path("backups/mine.db"))
    Path("backups/.fatebot-daily-2029-12-31.db.123.part").touch()
    for day in (*range(1, 11), 10):
        backups.rotate(config.load(), date(2030, 1, day))
    kept = [f"fatebot-daily-2030-01-{day:02}.db" for day in range(4, 11)]
    assert sorted(path.name for path in Path("backups").iterdir()) == [*kept, "mine.db"]


async def test_export_without_discord(sim, gm, fatebot):
    await gm("oracle", question="Open")
    await gm("oracle", question="zebra", secret=True)
    assert f"{sim.channel.id}  2 entries" in fatebot("export")[1]
    assert fatebot("export", sim.channel.id, "--format", "Markdown")[0] == 0
    journal = Path(f"fatebot-{sim.channel.id}.md").read_text()
    assert "Open" in journal and "zebra" not in journal
    fatebot("export", sim.channel.id, "--secrets", "-o", "all.json")
    ((_, sent),) = await (await gm("game export", format="JSON", secrets=True)).files()
    assert Path("all.json").read_bytes() == sent
    assert "No game is played" in fatebot("export", "123")[1]


def test_doctor(fatebot, monkeypatch):
    status, said = fatebot("doctor")
    assert status == 1 and "DISCORD_TOKEN is not set" in said and not DATABASE.exists()
    monkeypatch.setenv("DISCORD_TOKEN", "very.secret")
    schema.prepare(DATABASE)
    status, said = fatebot("doctor")
    assert status == 0 and "is sound" in said and "fatebot 0." in said and "very.secret" not in said
    DATABASE.write_bytes(DATABASE.read_bytes()[:-4096] + b"\xff" * 4096)
    status, said = fatebot("doctor")
    assert status == 1 and "damaged" in said


def test_doctor_prints_any_contact_to_a_pipe():
    # Windows writes to a pipe in its code page.
    settings = {"DISCORD_TOKEN": "a.b", "CONTACT": "田中", "PYTHONIOENCODING": "cp1252"}
    done = subprocess.run([FATEBOT, "doctor"], env=settings, capture_output=True, check=False)
    assert (done.returncode, done.stderr) == (0, b"") and b"u7530" in done.stdout


async def test_a_game_that_is_set_aside_can_be_exported(fatebot, sim, gm, monkeypatch):
    side = sim.new_channel()
    await gm.at(side)("oracle", question="Stray")
    await gm.press(await gm.at(side)("game link", channel=sim.channel), "Link this channel")
    monkeypatch.setenv("DATABASE_PATH", str(sim.path))
    assert fatebot("export", side.id, "-o", "aside.json")[0] == 0
    assert "Stray" in Path("aside.json").read_text()
