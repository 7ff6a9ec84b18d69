import json

import pytest


@pytest.mark.parametrize(
    ("dice", "faces", "title", "line", "on_card"),
    [
        ("D20", [17], "Rolled 17", "d20: 17. Total: 17.", ""),
        ("2d6 + 3", [4, 2], "Rolled 9", "2d6+3. 2d6: 4, 2. Total: 9.", "`4` `2` + 3"),
        ("d4−2d6", [1, 2, 3], "Rolled -4", "d4: 1. 2d6: 2, 3. Total: -4.", "`1` − (`2` `3`)"),
        ("d%", [100], "Rolled 100", "d100: 100. Total: 100.", ""),
        ("d66", [3, 5], "Rolled 35", "d66: 35. Total: 35.", "two d6, as tens and units"),
        ("4dF+2", ["++0-"], "Rolled 3", "4dF: [+][+][ ][-]. Total: 3.", "`[ ]` `[-]` + 2"),
        ("4d6kh3", [6, 1, 5, 3], "Rolled 14", "6, 5, 3 (dropped 1). Total: 14.", "`6` ~~1~~ `5`"),
        ("2d6!", [6, 2, 3], "Rolled 11", "2d6!: 6!, 2, 3. Total: 11.", "Each 6! adds a die"),
        ("3d10>=8", [8, 7, 10], "2 successes", "8, 7, 10. Total: 2.", "`8✓` `7` `10✓`"),
        ("2d10>8", [8, 9], "1 success", "8, 9. Total: 1.", "Each d10 showing 9 or more"),
    ],
)
async def test_every_die_is_shown_and_recorded(sim, rogue, dice, faces, title, line, on_card):
    sim.dice.next(*faces)
    shown = await rogue("roll", dice=dice, note="Damage")
    [recorded] = sim.lines()
    assert recorded.startswith("Roll: Damage. ") and recorded.endswith(line)
    assert shown.title == title and recorded in shown.text and on_card in shown.text


async def test_bad_dice_are_refused_unrolled(sim, rogue):
    assert "At “dex”" in (await rogue("roll", dice="d20+dex")).refusal
    assert "for ever" in (await rogue("roll", dice="1d1!")).refusal
    assert "@everyone" not in (await rogue("roll", dice="@everyone")).message.content.split()
    assert not sim.dice.rolled
    sim.dice.next(*[6] * 101)
    assert "nothing was recorded" in (await rogue("roll", dice="d6!")).refusal
    assert not sim.lines()


@pytest.mark.parametrize(
    ("dice", "faces"),
    [
        ("100d10000!kh1*1000000", [10_000] * 100 + [9_999] * 100),
        ("+".join(["9d9999!dl1"] * 9), ([9_999] * 11 + [9_998] * 9) * 9),
        ("+".join(["5d9999!dl1>1"] * 7), ([9_999] * 2 + [9_998] * 5) * 7),
        ("100dFkh99", [1] * 100),
        ("-".join(["1d9"] * 25), [9] * 25),
    ],
    ids=["most dice", "most groups", "most drawn", "Fate", "most terms"],
)
async def test_the_worst_rolls_fit_whole_even_when_void(sim, gm, dice, faces):
    sim.dice.next(*faces)
    shown = await gm("roll", dice=dice, note="*" * 500)
    [line] = sim.lines()
    assert not sim.dice.queued and "Total" in line and line in shown.text
    assert "…" not in shown.text.replace(shown.embed.author.name, "")
    await gm("entry void", number=1, reason="*" * 500)
    assert line in (await gm("entry show", number=1)).text


@pytest.mark.parametrize(
    ("command", "options", "kind"),
    [("roll", {"dice": "3d6!kh2"}, "Roll"), ("v20", {"pool": "4"}, "V20")],
)
async def test_both_are_full_members_of_the_record(sim, gm, rogue, scholar, command, options, kind):
    await rogue(command, note="Open", **options)
    assert (await rogue(command, note="Hidden", secret=True, **options)).private
    await rogue("oracle")
    assert (await scholar("history", kind=kind, private=True)).numbers == [1]
    assert (await gm("history", kind=kind, private=True)).numbers == [2, 1]
    for form in ("Markdown", "CSV", "JSON"):
        ((_, data),) = await (await scholar("game export", format=form)).files()
        assert b"Open" in data and b"Hidden" not in data
    await gm("entry void", number=1, reason="Wrong dice")
    assert (await gm("entry show", number=1)).title.startswith("Void")
    revealed = await gm("entry reveal", number=2)
    assert not revealed.private and sim.lines()[1] in revealed.text

    await sim.restart(days=3)
    (file,) = await (await gm("game export", format="JSON", secrets=True)).files()
    before, solo = sim.lines(), sim.dm()
    await solo("game import", file=file)
    assert sim.lines()[len(before) :][: len(before)] == before
    assert (await solo("entry show", number=2)).title == revealed.title


@pytest.mark.parametrize(
    "change",
    [
        {"total": 99},
        {"faces": []},
        {"faces": [[7, 0]]},
        {"faces": [[6, 1]]},
        {"expression": "1d1!"},
        {"expression": "2d6!\n"},
    ],
)
async def test_an_import_refuses_a_roll_that_could_not_have_fallen(sim, gm, change):
    sim.dice.next(3, 4)
    await gm("roll", dice="2d6!")
    ((name, data),) = await (await gm("game export", format="JSON")).files()
    game = json.loads(data)
    game["entries"][0]["fact"] |= change
    refused = await sim.dm()("game import", file=(name, json.dumps(game).encode()))
    assert "impossible" in refused.refusal
