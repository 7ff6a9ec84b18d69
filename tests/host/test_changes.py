import asyncio
from contextlib import closing
from pathlib import Path

import pytest

from bot.store import files
from tests.support.archives import export, load, on_disk, unmarked


async def test_forget_needs_the_bot_stopped_and_leaves_no_trace(sim, rogue, fatebot):
    await rogue("oracle", question="A zebra")
    with closing(files.lock(sim.path)):
        assert "stop it first" in fatebot("forget", rogue.id)[1]
    await sim.bot.session.db.close()
    assert fatebot("forget", f"<@{rogue.id}>")[1].startswith(f"Forgot {rogue.id} in 1 game.")
    assert len(sim.lines()) == 1 and b"zebra" not in on_disk(sim) and b"Rogue" not in on_disk(sim)
    assert fatebot("forget", rogue.id) == (0, f"No game knows {rogue.id}.\n")


@pytest.mark.parametrize("typed", ["Rogue", "1", "12 34"])
def test_forget_takes_only_an_id(fatebot, capsys, typed):
    with pytest.raises(SystemExit):
        fatebot("forget", typed)
    assert "not a Discord id" in capsys.readouterr().err


async def test_prune_lists_first_and_spares_user_installs(sim, gm, fatebot):
    await gm("oracle", question="A zebra")
    await load(sim.dm(), (await export(gm)).replace(b"zebra", b"horse"))
    with sim.user_install():
        await gm.at(sim.new_channel())("oracle", question="Installed")
    assert "No server" in fatebot("prune", "--erase")[1]
    await sim.wait(60)
    sim.bot.dispatch("guild_remove", sim.bot.get_guild(sim.guild.id))
    while not sim.sql("SELECT 1 FROM memberships WHERE left_at"):
        await asyncio.sleep(0)
    removed, others = fatebot("prune")[1].split("user install")
    assert f"{sim.guild.id}  1 game" in removed and "4242  1 game" in others
    assert len(sim.lines()) == 3
    await sim.bot.session.db.close()
    assert fatebot("prune", "--erase")[1].startswith("Erased 1 game of 1 server.")
    assert len(sim.lines()) == 2 and b"zebra" not in on_disk(sim)
    assert "not one that" in fatebot("prune", "--erase", 99)[1]
    fatebot("prune", "--erase", 4242)
    assert ["horse" in line for line in sim.lines()] == [True]


async def test_a_start_catches_up_with_removals_and_returns(sim, gm, fatebot):
    await gm("oracle")
    sim.sql("INSERT OR REPLACE INTO memberships VALUES (?, 9e12), ('77', NULL)", str(sim.guild.id))
    await sim.restart()
    assert sim.sql("SELECT guild FROM memberships WHERE left_at") == [("77",)]
    assert "No server" in fatebot("prune")[1]


async def test_a_host_can_import_and_export_every_format(sim, gm, fatebot):
    await gm("oracle", question="A zebra")
    data, there = await export(gm), gm.at(sim.new_channel())
    Path("game.json").write_bytes(data)
    assert "already has a game" in fatebot("import", gm.channel.id, "game.json")[1]
    assert "no file at" in fatebot("import", there.channel.id, "other.json")[1]
    assert fatebot("import", there.channel.id, "game.json")[1].startswith("Imported 1 entry")
    assert unmarked(await export(there)) == unmarked(data)
    assert fatebot("export", there.channel.id, "--format", "HTML", "-o", "game.html")[0] == 0
    assert "A zebra" in Path("game.html").read_text(encoding="utf-8")


def test_doctor_says_whether_there_is_a_contact(fatebot, monkeypatch):
    monkeypatch.delenv("CONTACT", raising=False)
    assert "CONTACT is not set" in fatebot("doctor")[1]
    monkeypatch.setenv("CONTACT", "host@example.org")
    assert "CONTACT is host@example.org" in fatebot("doctor")[1]
