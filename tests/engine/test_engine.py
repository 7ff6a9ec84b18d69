"""What keeps a new feature from being left half joined."""

import json
from dataclasses import replace

import aiosqlite
import discord
import pytest

from bot import app, internals
from bot.engine.stories import Feature, Registry
from bot.errors import HostError
from bot.features.oracle import chaos
from bot.store import games
from bot.store.records import BaseFact, BasePiece
from bot.systems.fate.checks.state import CheckState


def stored(sim, column):
    return [json.loads(value or "[]") for (value,) in sim.sql(f"SELECT {column} FROM entries")]


def final_types(base):
    for kind in base.__subclasses__():
        yield from final_types(kind) if kind.__subclasses__() else [kind]


def test_every_fact_and_piece_belongs_to_a_feature():
    kinds = app.registry()
    steps = {fact for feature in kinds.features for fact in feature.steps}
    in_stories = {fact for kind in kinds.cards for fact in (*kind.roots, *kind.steps)}
    assert set(final_types(BaseFact)) == steps | in_stories
    assert set(final_types(BasePiece)) == set(kinds.pieces)


def test_a_fact_cannot_begin_two_kinds_of_story():
    twin = Feature(stories={replace(chaos.KIND): None})
    with pytest.raises(TypeError, match="only one kind of story"):
        Registry([*app.registry().features, twin], app.registry)


async def test_every_single_piece_is_loaded_with_its_game(sim, gm):
    await gm("oracle")
    singles = [kind() for kind in app.registry().pieces if kind.is_single()]

    def save_and_find(db):
        for piece in singles:
            games.put(db, 1, piece)
        return games.find(db, str(sim.channel.id)).pieces

    found = await sim.bot.session.db.write(save_and_find)
    assert found == sorted(singles, key=lambda piece: piece.key) and len(singles) > 4


async def test_every_die_is_recorded_and_typed_ones_are_not(sim, gm):
    sim.dice.next(11, 60, 7, 8, "+-00", "++++")
    await gm("fate", question="Q")
    await gm.fill(await gm("roll4df", skill="1"), "Invoke", text="Luck", effect="Reroll")
    await gm("oracle", d10=4)
    assert stored(sim, "dice") == [
        [{"sides": 100, "faces": [11]}],
        [{"sides": 100, "faces": [60, 7, 8]}],
        [{"sides": 3, "faces": [1, -1, 0, 0], "fate": True}],
        [{"sides": 3, "faces": [1, 1, 1, 1], "fate": True}],
        [],
    ]


async def test_an_entry_knows_who_pressed_and_whom_it_is_about(sim, gm, rogue):
    await gm.press(await gm("request", player=rogue, skill="Good"), "Roll")
    await gm("points give", player=rogue)
    assert sim.sql("SELECT DISTINCT user FROM entries") == [(str(gm.id),)]
    assert stored(sim, "about") == [[{"id": str(rogue.id), "name": "Rogue"}]] * 3


async def test_a_change_that_reaches_no_entry_is_rolled_back(sim, gm, monkeypatch, caplog):
    def unlogged(tx, by, reason):
        story = chaos.set_to(tx, 7, None)
        chaos.move(tx, 9, "")
        return story

    monkeypatch.setattr(chaos, "step", unlogged)
    assert "Sorry" in (await gm("chaos up")).refusal and sim.sql("SELECT * FROM pieces") == []
    caplog.clear()


async def test_a_click_replays_its_check_once_before_and_once_after(rogue, monkeypatch):
    shown, started, start = await rogue("roll4df", skill="0", diff="9"), [], CheckState.start
    monkeypatch.setattr(CheckState, "start", lambda *given: started.append(1) or start(*given))
    await rogue.press(shown, "Fail")
    assert len(started) == 2


@pytest.mark.parametrize(
    ("owner", "name"),
    [
        (aiosqlite.Connection, "_execute"),
        (aiosqlite.Connection, "_conn"),
        (discord.Member, "_roles"),
    ],
)
def test_a_library_without_a_private_name_that_we_need_stops_the_start(monkeypatch, owner, name):
    internals.require(discord.Member)
    monkeypatch.delattr(owner, name)
    with pytest.raises(HostError, match=name):
        internals.require(discord.Member)
