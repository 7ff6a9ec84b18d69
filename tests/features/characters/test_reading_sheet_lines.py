"""Skills, aspects and stunts, as /character set's options take them."""

import pytest

from bot.errors import Refusal
from bot.features.characters.reader import ParsedStunt, read_aspects, read_skills, read_stunts
from bot.rules import ladder


@pytest.mark.parametrize(
    ("typed", "skills"),
    [
        ("Great (+4) Fight and Shoot Good (+3) Will", {"Fight": 4, "Shoot": 4, "Will": 3}),
        ("APPROACHES Careful: Fair (+2)", {"Careful": 2}),
        ("Skills Good (+3): Will", {"Will": 3}),
        ("Good (+3) Athletics Physique", {"Athletics": 3, "Physique": 3}),
        ("Good Looks +1", {"Good Looks": 1}),
        ("Fight +2, Poor Impulse Control: 1", {"Fight": 2, "Poor Impulse Control": 1}),
        ("+3 Good Fight, (+2) Fair Will, +1 (Average) Lore", {"Fight": 3, "Will": 2, "Lore": 1}),
        ("Fight +3 Good, Will 2 Fair", {"Fight": 3, "Will": 2}),
        ("Good / +3 - Fight / Shoot", {"Fight": 3, "Shoot": 3}),
        ("Fight Good / +2 Will", {"Fight": 3, "Will": 2}),
        ("Fight +2 and Will +1", {"Fight": 2, "Will": 1}),
        ("Fair: Notice, Will, and Lore", {"Notice": 2, "Will": 2, "Lore": 2}),
        ("Fight and Shoot +2", {"Fight": 2, "Shoot": 2}),
        ("Cloak and Dagger +2", {"Cloak and Dagger": 2}),
        ("Fair (+2) Will to Fight", {"Will to Fight": 2}),
        ("Fair (+2) at Picking Locks", {"Picking Locks": 2}),
        ("Lore (Poison, Great Houses) +2", {"Lore (Poison, Great Houses)": 2}),
        ("Superb (+5): none Great (+4): Lore", {"Lore": 4}),
        ("Stress Management +2, Stunts +1", {"Stress Management": 2, "Stunts": 1}),
        ("Physical: +2, Mental: Good, Powers: 1", {"Physical": 2, "Mental": 3, "Powers": 1}),
        ("Fight Good Will Fair", {"Fight": 3, "Will": 2}),
        ("Good Piloting Fair Guns", {"Piloting": 3, "Guns": 2}),
    ],
)
def test_skills_with_one_reading(typed, skills):
    read = read_skills(typed)
    assert (read.skills, read.mook, read.unplaced) == (skills, None, {})


@pytest.mark.parametrize(
    ("typed", "skills"),
    [
        (
            "Skilled (+2) at: Biting, hiding Bad (-2) at: Planning",
            {"Biting": 2, "hiding": 2, "Planning": -2},
        ),
        ("Good at (+2): Biting", {"Biting": 2}),
        ("Bad at: fighting fair, poor light", {"fighting fair": -2, "poor light": -2}),
        ("Skilled (+2): Hit and run", {"Hit and run": 2}),
    ],
)
def test_a_mooks_skills(typed, skills):
    read = read_skills(typed)
    assert (read.skills, read.mook) == (skills, True)


@pytest.mark.parametrize(
    ("typed", "left"),
    [
        ("Fair (+2) Fight Stress: 2 boxes", ["Stress: 2 boxes"]),
        ("Fair (+2) Fight [Note: 3 physical stress boxes]", ["[Note: 3 physical stress boxes]"]),
        ("Fight +2, Weapon:2", ["Weapon: 2"]),
        ("Fight +2 STRESS O O Refresh: 3", ["STRESS O O", "Refresh: 3"]),
        ("Warden Aspects: Grim Skills: Fight +2", ["Warden", "Aspects: Grim"]),
    ],
)
def test_what_is_not_a_skill_is_left_and_said(typed, left):
    read = read_skills(typed)
    assert (read.skills, list(read.unplaced)) == ({"Fight": 2}, left)


@pytest.mark.parametrize(
    ("typed", "skills"),
    [
        ("Fight +3 Good Looks +1", {"Fight": 3, "Good Looks": 1}),
        ("Good Looks +3", {"Good Looks": 3}),
        ("+3 Good Looks", {"Looks": 3}),
        ("Great (+4): Good Looks", {"Good Looks": 4}),
        ("The Good Stuff +2", {"The Good Stuff": 2}),
        ("Fair (+2) Street Lore", {"Street Lore": 2}),
        ("Fair: Guns and Blades", {"Guns": 2, "Blades": 2}),
        ("Fair: Tooth & Claw", {"Tooth & Claw": 2}),
        ("Fair: Lore Will Deep Diving", {"Lore": 2, "Will": 2, "Deep Diving": 2}),
        ("Fair: Peck/Scratch", {"Peck": 2, "Scratch": 2}),
        ("Fight Will +2", {"Fight": 2, "Will": 2}),
        ("Good at: Biting", {"Biting": 2}),
    ],
)
def test_the_likelier_of_two_readings_is_taken(typed, skills):
    read = read_skills(typed)
    assert read.skills == skills


@pytest.mark.parametrize("typed", ["Good Fight +1", "Fight +1 +2", "+2 Good: Fight +1 +1", "R2 +1"])
def test_skills_with_no_fair_reading_are_refused(typed):
    with pytest.raises(Refusal, match="I can't read"):
        read_skills(typed)


@pytest.mark.parametrize(
    ("typed", "aspects"),
    [
        ("High Concept: Pirate Trouble: In debt", ["Pirate", "In debt"]),
        ("Pirate • In debt", ["Pirate", "In debt"]),
        ("**High Concept:** Pirate, **Trouble:** In debt", ["Pirate", "In debt"]),
        ("Aspects: Tall, dark; Rich | Rich", ["Tall, dark", "Rich"]),
        ("Double Trouble: Twins", ["Double Trouble: Twins"]),
        ("*Yawn*; Secretly ||a spy||", ["*Yawn*", "Secretly ||a spy||"]),
        (";", []),
    ],
)
def test_aspects(typed, aspects):
    assert read_aspects(typed).aspects == aspects


@pytest.mark.parametrize(
    ("typed", "stunts"),
    [
        ("Dead eye +2: from cover; Quiet step", [("Dead eye", 2, "from cover"), ("Quiet step",)]),
        ("dead eye (+2); quiet step", [("dead eye", 2), ("quiet step",)]),
        ("Dead eye+2 • +1 Lucky • Limp -1", [("Dead eye", 2), ("Lucky", 1), ("Limp", -1)]),
        ("Dead eye: +2 to Shoot", [("Dead eye", 2, "+2 to Shoot")]),
        ("Dead eye +2 from cover", [("Dead eye", 2, "+2 from cover")]),
        ("Dead eye. I get +2 to Shoot.", [("Dead eye", 2, "I get +2 to Shoot.")]),
        ("Catch-22: a Fair (+2) obstacle", [("Catch-22", 0, "a Fair (+2) obstacle")]),
        (
            "Axe: Weapon:2 up close. Mail: Armor:1.",
            [("Axe", 0, "Weapon:2 up close."), ("Mail", 0, "Armor:1.")],
        ),
        (
            "Feint: once; after that it costs a point",
            [("Feint", 0, "once; after that it costs a point")],
        ),
        ("none", []),
    ],
)
def test_stunts(typed, stunts):
    read = read_stunts(typed)
    assert read.stunts == [ParsedStunt(*each) for each in stunts]


def test_a_stunt_with_no_name_is_named_and_one_with_no_one_bonus_has_none():
    read = read_stunts(
        "Because I am quick, I get +2 to dodge arrows; Moody: +1 by day, +2 by night"
    )
    assert [(each.name, each.bonus) for each in read.stunts] == [
        ("Because I am quick, I get +2 to…", 2),
        ("Moody", 0),
    ]


@pytest.mark.parametrize(
    ("read", "typed", "cause"),
    [
        (read_stunts, "Aim +99", "-20 to"),
        (read_stunts, "Aim +1; aim +2", "Two stunts"),
        (read_stunts, "Aim: " + "x" * 501, "Shorten it to 500"),
        (read_stunts, ";".join(f"Trick {n}" for n in range(99)), "99 stunts"),
        (read_aspects, ";".join(map(str, range(11))), "up to 10 aspects"),
    ],
)
def test_limits_are_named(read, typed, cause):
    with pytest.raises(Refusal, match=cause):
        read(typed)


@pytest.mark.parametrize(
    "typed", ["Good +3", "+3 Good", "3 good", "(+3) Good", "+3 (Good)", "Good [+3]", "Good / +3"]
)
def test_a_ratings_name_and_number_come_in_either_order(typed):
    assert ladder.read(typed) == 3
    assert (
        read_skills(f"Fight {typed}").skills
        == read_skills(f"{typed}: Fight").skills
        == {"Fight": 3}
    )
    with pytest.raises(Refusal, match=r"Good is \+3, not \+2"):
        ladder.read(typed.replace("3", "2"))
