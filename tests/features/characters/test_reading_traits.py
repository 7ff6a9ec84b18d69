"""A trait is a name and then a rating, wherever it stands and whatever lies between."""

import pytest

from bot.features.characters.reader import read_traits, write_traits

VAMPIRE = (
    "Strength 3   Charisma 2   Perception 3\nDexterity 4   Manipulation 2   Intelligence 2\n"
    "Stamina 2   Wits 3\nBrawl 3\nHumanity 6\nSelf-Control/Instinct 3"
)


@pytest.mark.parametrize(
    "rating",
    [" - 3", " (3)", "....3", " XXXOO", " ***", " ooo", " OOOoo", ": [x][x][x][ ]", "-3", "\n3"],
)
def test_whatever_lies_between(rating):
    read = read_traits(f"Wits 1\n**Strength**{rating}")
    assert (read.skills, read.notes, read.unplaced) == ({"Wits": 1, "Strength": 3}, [], {})


@pytest.mark.parametrize("between", ["   ", "\t", " / ", "/", " | ", ", "])
@pytest.mark.parametrize("colon", [" ", ": ", "\t"])
def test_several_on_a_line(between, colon):
    traits = {"Strength": 3, "Animal Ken": 2, "Potence": 1}
    read = read_traits(between.join(f"{name}{colon}{n}" for name, n in traits.items()))
    assert (read.skills, read.notes) == (traits, [])
    assert read_traits(write_traits(traits)).skills == traits


def test_a_rating_on_the_next_line():
    read = read_traits("Strength 3, Dexterity\n4, Law 2 Occult 2")
    assert read.skills == {"Strength": 3, "Dexterity": 4, "Law": 2, "Occult": 2}


@pytest.mark.parametrize(
    ("typed", "counters"),
    [
        ("Blood Points: 9/12", {"Blood": (9, 12)}),
        ("Bloodpool: 9 of 12", {"Blood": (9, 12)}),
        ("Vitae 9/12", {"Blood": (9, 12)}),
        ("Maximum Blood Pool: 12", {"Blood": (None, 12)}),
        ("Blood Pool " + "●" * 13, {"Blood": (13, 13)}),
        ("Strength 3/5\nWillpower 6/10", {"Willpower": (None, 6)}),
        ("Willpower 6/4", {"Willpower": (4, 6)}),
        ("Willpower 4/6", {"Willpower": (4, 6)}),
    ],
)
def test_counters(typed, counters):
    assert read_traits(typed).counters == counters


@pytest.mark.parametrize(
    "line", ["Bruised [X]", "Lethal: 2", "Health: Wounded", "Merits: Iron Will (3)", "Strength 4"]
)
def test_a_rated_line_that_has_no_place_is_named(line):
    read = read_traits(f"Strength 3\nv20\nHurt -1 [ ]\n{line}")
    assert (read.skills, list(read.unplaced)) == ({"Strength": 3}, [line])


async def test_a_missing_attribute_is_named_and_asks_before_it_is_rolled(sim, gm, rogue):
    await gm("game set", system="V20")
    saved = await rogue.submit(await rogue("character edit", name="Ivy"), sheet=VAMPIRE)
    assert "asks first: Appearance." in saved.text
    assert "Pool: 7" in (await rogue("v20", pool="dex+brawl")).text
    assert "Pool: 3" in (await rogue("v20", pool="Instinct")).text
    asked = await rogue("v20", pool="app+brawl")
    assert asked.buttons == ["Count it as 0", "Cancel"]
    await rogue.press(asked, "Count it as 0")
    assert "Pool: 3" in sim.lines()[-1]


async def test_a_vampire_in_a_fate_game_asks_which_system(sim, rogue, scholar):
    asked = await rogue.submit(await rogue("character edit", name="Ivy"), sheet=VAMPIRE)
    assert sim.lines() == []
    await sim.restart()
    await rogue.press(asked, "Make it a V20 sheet")
    assert "Pool: 7" in (await rogue("v20", pool="dex+brawl")).text
    traits = "Strength 1, Dexterity 1, Stamina 1, Wits 1, Charisma 1"
    await scholar.press(
        await scholar("character set", name="Bo", skills=traits), "Make it a Fate sheet"
    )
    assert "Average (+1): Strength" in (await scholar("character show")).text


@pytest.mark.parametrize(
    ("typed", "traits"),
    [
        ("Strength OOO\nDexterity OO\nHealth: X", {"Strength": 3, "Dexterity": 2}),
        ("Strength ●●●oo\nBrawl ooooo", {"Strength": 3, "Brawl": 0}),
        ("Humanity ***** **", {"Humanity": 7}),
        ("Strength\tStamina\n3\t4", {"Strength": 3, "Stamina": 4}),
        ("Paths: Path of Blood 4, Lure of Flames 2", {"Path of Blood": 4, "Lure of Flames": 2}),
        ("Height: 6'2\"\nPhysical (7)\nTalents 13\nWits: 1 + 2 = 3", {}),
    ],
)
def test_no_rating_goes_to_the_wrong_name(typed, traits):
    read = read_traits(typed)
    assert (read.skills, read.counters) == (traits, {})


@pytest.mark.parametrize(
    ("typed", "counters"),
    [
        ("Willpower 6\nWillpower 4", {"Willpower": (4, 6)}),
        ("Willpower\nPermanent: 6\nTemporary: 4", {"Willpower": (4, 6)}),
        ("Blood Pool/Max per Turn: 15/3", {"Blood": (15, None)}),
    ],
)
def test_a_counter_in_two_parts(typed, counters):
    read = read_traits(typed)
    assert (read.skills, read.counters) == ({}, counters)


@pytest.mark.parametrize(
    "typed",
    [
        "3 Strength\n2 Wits",
        "●●● Strength\n●● Wits",
        "3 Strength, 2 Wits",
        "Brawl x3",
        "Brawl,4,Melee,1",
    ],
)
def test_a_rating_that_is_not_read_is_named(typed):
    read = read_traits(f"Attributes\n{typed}")
    assert (read.skills, list(read.unplaced)) == ({}, typed.split("\n"))
