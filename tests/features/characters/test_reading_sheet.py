import pytest

from bot.errors import Refusal
from bot.features.characters.reader import read_skills


def parse_skills(typed):
    return read_skills(typed).skills


@pytest.mark.parametrize(
    "typed",
    [
        "Shoot +4, Notice +2, Will +2",
        "Shoot Great, Notice Fair, Will fair",
        "Great (+4): Shoot Fair (+2): Notice, Will",
        "Great: Shoot\nFair: Notice, Will",
        "Great (+4) Shoot; Fair (+2) Notice and Will",
        "+4 Shoot, +2 Notice, +2 Will",
        "Shoot: 4, Notice: 2, Will: 2",
        "Shoot 4 Notice 2 Will 2",
        "Shoot (+4), Notice (+2), Will (+2)",
        "Shoot+4 / Notice+2 / Will+2",
        "Skills:\n- **Shoot** +4\n- **Notice** +2\n- **Will** +2",
        "| Skill | Rating |\n|---|---|\n| Shoot | +4 |\n| Notice | +2 |\n| Will | +2 |",
        "Shoot\t4\r\nNotice\t2\r\nWill\t2",
        "Shoot - Great (+4), Notice - Fair (+2), Will - Fair (+2)",
        "Shoot = 4; Notice = 2; Will = 2",
    ],
)
def test_ordinary_forms(typed):
    assert parse_skills(typed) == {"Shoot": 4, "Notice": 2, "Will": 2}


def test_any_names_and_negative_ratings():
    assert parse_skills("Sleight of Hand +1, Élan −1") == {"Sleight of Hand": 1, "Élan": -1}


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("Fight +1\nNotice", "line 2.*Notice has no rating"),
        ("Fight +1, fight +2", "both"),
        ("Fight +99", "-20 to"),
        ("Good (+2): Fight", "Good is"),
        (",", "no skills"),
    ],
)
def test_the_fault_is_named(typed, cause):
    with pytest.raises(Refusal, match=cause):
        parse_skills(typed)
