"""The /status card."""

import sqlite3
from contextlib import closing

import pytest

from bot import limits
from bot.features.turns.records import Fighter
from bot.rules.harm import Slot
from bot.store import games
from bot.store.values import Person
from bot.systems.fate.records import Aspect
from bot.systems.fate.sheet import FateSheet
from tests.support.sim import unescape


def sections(shown):
    """Each field's rows."""
    return {
        field.name: unescape(field.value).replace("*", "").replace("\xa0", " ").split("\n")
        for field in shown.embed.fields
    }


async def fight(sim):
    """Into its second exchange, with Mara hurt and the Ogre waiting for her defence."""
    gm, rogue, scholar = sim.gm, sim.rogue, sim.scholar
    await gm("scene start", title="The docks")
    await rogue("character set", name="Mara", skills="Fight 3, Athletics 2")
    await scholar("character set", name="Quill", skills="Shoot 2")
    await gm("character set", name="Ogre", skills="Fight 4", aspects="Fears fire", hidden=True)
    await gm("character set", name="Thugs", mook="Average", mob=4)
    await gm("character set", name="Ferryman", skills="Rapport 2")
    await gm("conflict start", title="Bridge brawl")
    await gm("conflict add", character="Ogre; Thugs", zone="On the bridge")
    await gm("conflict add", character="Lookout")
    await gm("aspect add", name="Thick fog", free_invokes=2)
    await gm("aspect add", name="Slick planks")
    await gm("conflict next", character="Ogre")
    sim.dice.next("0000", "0000")
    attack = (await gm("roll4df", skill="Fight", character="Ogre", target="Mara")).card
    await rogue.press(attack, "Defend with Athletics (+2)")
    mild = next(label for label in attack.buttons if label.startswith("Mild"))
    form = await rogue.press(attack, mild)
    await rogue.submit(form, **dict.fromkeys(form.fields, "Cracked rib"))
    await rogue("character stress", shifts=1)
    for name in ("Mara", "Quill", "Thugs", "Lookout", "Quill"):
        await gm("conflict next", character=name)
    await gm("character stress", name="Thugs", shifts=1)
    await gm("conflict next", character="Ogre")
    await gm("roll4df", skill="Fight", character="Ogre", target="Mara")


async def test_a_fight_can_be_followed_from_the_card(sim, rogue):
    await fight(sim)
    shown = await rogue("status")
    assert shown.title == "Exchange 2: Ogre is up" and not shown.private
    assert shown.buttons == ["Refresh", "Nudge", "Pin"]
    rows = sections(shown)
    assert shown.embed.description.startswith("Bridge brawl · Scene 1: The docks · Chaos 5")
    defence, turn = rows["Waiting for"]
    assert "Rogue to defend" in defence and "GM to play Ogre and pass the turn" in turn
    assert rows["Ogre · up now, has rolled"] == ["On the bridge"]
    assert rows["Mara (Rogue) · still to act"] == [
        "3 fate points",
        "Physical stress ■ □",
        "Mild: Cracked rib · 1 free invoke for GM",
    ]
    assert rows["Thugs · still to act"] == ["3 of 4 standing · On the bridge"]
    assert rows["Lookout · still to act"] == ["No sheet"]
    assert rows["Quill (Scholar) · acted"] == ["3 fate points"]
    assert rows["Aspects"] == ["Thick fog · 2 free invokes for anyone", "Slick planks"]
    assert rows["Other NPCs"] == ["Ferryman"] and rows["Other fate points"] == ["GM 3"]
    assert "Left out" not in shown.text
    assert "Fears fire" not in shown.text


async def test_refresh_outlives_a_restart_and_shows_who_is_out(sim, gm, rogue):
    await gm("character set", name="Thugs", mook="Average", mob=2)
    await gm("conflict start")
    await gm("conflict add", character="Thugs")
    shown = await rogue("status")
    assert shown.title == "Exchange 1: nobody is up"
    await gm("character stress", name="Thugs", shifts=5)
    await sim.restart(days=40)
    await rogue.press(shown, "Refresh")
    assert "Thugs · taken out" in sections(shown)
    await gm("conflict end")
    await rogue.press(shown, "Refresh")
    assert shown.title == "No scene yet" and "Thugs · taken out" in sections(shown)


async def test_a_contest_shows_victories(sim, gm, rogue, scholar):
    await rogue("character set", name="Mara")
    await scholar("character set", name="Quill")
    await gm("conflict start", kind="Contest")
    assert (await gm("status")).title == "Exchange 1: each side rolls"
    for title, score in (("Exchange 1: everyone has acted", 2), ("Exchange 2: Mara wins", 4)):
        await rogue("roll4df", skill="4", dice="0 0 0 0")
        await scholar("roll4df", skill="0", dice="0 0 0 0")
        shown = await gm("status")
        assert shown.title == title
        assert sections(shown)["Mara (Rogue) · acted"] == [
            f"{score} of 3 victories · 3 fate points"
        ]


async def test_outside_a_conflict(sim, gm, rogue, scholar):
    empty = await rogue("status")
    assert empty.title == "No scene yet" and "Chaos 5" in empty.text
    assert not sections(empty) and not sim.sql("SELECT * FROM games")
    await gm("scene start", title="Wrong place")
    await gm("entry void", number=1, reason="Oops")
    await gm("scene start", title="The *ferry*")
    await rogue("character set", name="Mara")
    await rogue("character set", name="Pip", refresh=2)
    await scholar("points spend")
    await gm("request", skill="Notice", player=scholar)
    shown = await rogue("status")
    assert shown.title == "Scene 1: The *ferry*"
    rows = sections(shown)
    assert (rows["Mara (Rogue)"], rows["Pip (Rogue)"]) == (["3 fate points"], ["2 fate points"])
    assert (
        rows["Other fate points"] == ["Scholar 2"] and "Scholar to roll" in rows["Waiting for"][0]
    )
    assert not sim.pings()[1:]


async def test_it_shows_only_what_may_be_seen_where_it_is(sim, gm, rogue, scholar):
    inside = gm.at(sim.thread(gm, rogue, private=True))
    await inside("scene start", title="The plot")
    await inside("aspect add", name="Poisoned cup")
    await inside("points compel", player=rogue, text="Drink it")
    await gm(
        "roll4df", skill="4", diff="0", action="Create an advantage", aspect="Trap", secret=True
    )
    shown = await scholar("status")
    before = shown.text
    await gm.press(shown, "Refresh")
    assert shown.text == before and shown.title == "Scene 1" and "Waiting for" not in before
    assert "Poisoned" not in before and "Trap" not in before
    there = await inside("status")
    assert there.title == "Scene 1: The plot" and "Poisoned cup" in there.text
    assert len(sections(there)["Waiting for"]) == 1 and "Trap" not in there.text


@pytest.mark.parametrize("filler", ["", "*_" * 48, "||" + "🐉" * 90 + "||"], ids=len)
async def test_a_full_game_fits_and_says_what_it_left_out(sim, gm, rogue, filler):
    await gm("conflict start", title=f"T{filler}")
    for _ in range(7):
        await gm("request", skill="Notice", player=rogue)
    owner = Person(str(rogue.id), f"R{filler}")
    with closing(sqlite3.connect(sim.path)) as db, db:
        for n in range(limits.CHARACTERS):
            name, hurt = f"{n:03}{filler}", dict.fromkeys(Slot, f"H{filler}")
            games.put(db, 1, FateSheet(n + 1, name, owner, consequences=hurt, npc=n % 2 == 0))
            if n < limits.IN_CONFLICT:
                games.put(db, 1, Fighter(n + 1, name, owner, zone=f"Z{filler}"))
        for n in range(100, 100 + limits.ASPECTS_IN_PLAY):
            games.put(db, 1, Aspect(f"{n}{filler}", n, free=(owner,) * limits.FREE_INVOKES))
            copy = "INSERT INTO entries SELECT * FROM one"
            db.execute("CREATE TEMP TABLE IF NOT EXISTS one AS SELECT * FROM entries LIMIT 1")
            db.execute("UPDATE one SET number = ?1, root = ?1, interaction = NULL", (n,))
            db.execute(copy)
    shown = await rogue("status")
    rows = sections(shown)
    crowd = [each.value for each in shown.embed.fields if each.name.startswith("Characters")]
    listed = "\n".join(crowd).replace("*", "").split("\n")
    named = sum(row[:3].isdigit() for row in listed)
    assert named >= (5 if filler else limits.IN_CONFLICT) and rows["Aspects"]
    assert f"{200 - named} characters" in shown.text
    assert shown.embed.description.endswith(
        f"{200 - len(rows['Aspects'])} aspects (`/aspect list`)."
    )
    assert rows["Waiting for"][-1] == "More are in `/pending`."


async def test_a_secret_roll_shows_nobody_as_having_acted(gm, rogue):
    await rogue("character set", name="Mara")
    await gm("conflict start", kind="Contest")
    before = (await gm("status")).text
    await rogue("roll4df", skill="2", secret=True)
    assert (await gm("status")).text == before
