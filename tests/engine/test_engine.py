"""What keeps a new feature from being left half joined."""

import json
from pathlib import Path
from typing import get_args

import aiosqlite
import discord
import pytest

from bot import internals
from bot.errors import HostError
from bot.play.engine.piece_kinds import PieceKinds
from bot.play.engine.stories import Registry
from bot.play.fate.checks.state import CheckState
from bot.play.kinds import KINDS
from bot.play.oracle import chaos
from bot.store import games
from bot.store.facts import Fact
from bot.store.facts.base import BaseFact
from bot.store.pieces import Piece
from bot.store.pieces.base import BasePiece


def stored(sim, column):
    return [json.loads(value or "[]") for (value,) in sim.sql(f"SELECT {column} FROM entries")]


def test_every_fact_and_piece_can_be_read_back():
    assert set(BaseFact.__subclasses__()) == set(get_args(Fact))
    assert set(BasePiece.__subclasses__()) == set(get_args(Piece))


def test_a_fact_with_no_kind_or_with_two_is_refused():
    rest = KINDS.pieces, KINDS.current_scene
    with pytest.raises(TypeError, match="Compel must begin one kind"):
        Registry([kind for kind in KINDS.stories if "Compel" not in kind.roots[0].__name__], *rest)
    with pytest.raises(TypeError, match="Chaos must begin one kind"):
        Registry([*KINDS.stories, chaos.KIND], *rest)


def test_a_piece_with_no_kind_or_with_two_is_refused():
    first, *others = KINDS.pieces.all
    for kinds in (others, [first, first, *others]):
        with pytest.raises(TypeError, match=f"{first.type.__name__} needs exactly one PieceKind"):
            PieceKinds(*kinds)


def test_only_the_store_runs_sql():
    root = Path(__file__).parents[2]
    sources = [*root.glob("bot/**/*.py"), *root.glob("cogs/*.py")]
    running = [each for each in sources if ".execute" in each.read_text(encoding="utf-8")]
    assert {each.parent for each in running} == {root / "bot" / "store"}


async def test_every_single_piece_is_loaded_with_its_game(sim, gm):
    await gm("oracle")
    singles = [kind() for kind in get_args(Piece) if kind.is_single()]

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
