"""Whatever can be played can be exported and imported, and a player can be forgotten from it."""

import json
import os

import pytest

from bot.features.archive.forgetting import job
from tests.support.archives import export, load, on_disk, unmarked
from tests.support.monkey import Monkey, edit_pinned_cards, words_of

# For a longer hunt: GAMES=200 pytest tests/features/archive/test_any_state.py
GAMES = int(os.environ.get("GAMES", "2"))


def waits(sim, player):
    query = "SELECT root, user FROM waiting JOIN games ON id = game WHERE channel = ? ORDER BY 1, 2"
    return sim.sql(query, str(player.channel.id))


async def comes_back(sim, secrets):
    data, there = await export(sim.gm, secrets=secrets), sim.gm.at(sim.new_channel())
    assert "Imported" in (await load(there, data)).text
    assert unmarked(await export(there, secrets=True)) == unmarked(data)
    assert not secrets or waits(sim, there) == waits(sim, sim.gm)
    await edit_pinned_cards(sim)
    return json.loads(data)


@pytest.mark.parametrize("seed", range(GAMES))
async def test_any_game_imports_and_survives_forgetting(sim, seed):
    redactor = sim.join("Xanthippe")
    await sim.gm("gm add", who=sim.gm)
    await sim.gm("game set", coop=True)
    monkey = Monkey(sim, seed, [redactor, sim.rogue])
    await monkey.seat()
    await monkey.play(50)
    public, before = await comes_back(sim, secrets=False), await comes_back(sim, secrets=True)

    await job.forget(sim.bot.session.db, str(redactor.id))
    for trace in (
        str(redactor.id),
        "Xanthippe",
        "xanthippe",
        words_of(redactor),
        words_of(redactor).lower(),
    ):
        dump = [row for table in ("entries", "pieces") for row in sim.sql(f"SELECT * FROM {table}")]
        assert not [row for row in dump if trace in str(row)]
        assert trace.encode() not in on_disk(sim)
    after = await comes_back(sim, secrets=True)
    assert [each.get("dice") for each in after["entries"]] == [
        each.get("dice") for each in before["entries"]
    ]
    assert len(json.loads(await export(sim.gm))["entries"]) == len(public["entries"])
    monkey.players = [sim.rogue]
    await monkey.play(10)
    await comes_back(sim, secrets=True)
