"""Stat blocks as pages, PDFs and wikis mangle them."""

import textwrap

import pytest

from bot.features.characters.reader import (
    Boxes,
    ParsedSheet,
    ParsedStunt,
    read_aspects,
    read_block,
    read_skills,
    read_stunts,
)
from bot.rules import ladder
from bot.rules.harm import Slot, Track

FERRYMAN = """The Ferryman
High Concept: The only one left who knows a safe way over the marsh
Trouble: Owes the drowned more than he can ever pay them back
Aspects
Keeps a lantern lit; “Mind the eels, and sit down!”; Afraid of the open sea
Skills: Poling a boat +4, Telling tall stories +3, Notice +2, Fight +1, Will +1
Stunts
Fog Bank. Once per session, you may call up a fog that is a Fair (+2) obstacle to anyone who \
follows you with Notice. It lifts at dawn (like a mild consequence).
Long Pole: You get +2 to defend when you hold off someone who attacks with Fight. You need both \
hands for it.
Stress: Physical [1][2][3] Mental [1][2]
Consequences: Mild (2): ___ • Moderate (4): ___ • Severe (6): ___
Refresh: 2"""


@pytest.mark.parametrize("width", range(38, 100, 3))
def test_the_width_of_the_page_changes_nothing(width):
    whole = read_block(FERRYMAN)
    assert [(each.name, each.bonus) for each in whole.stunts] == [("Fog Bank", 0), ("Long Pole", 2)]
    assert (len(whole.aspects), len(whole.skills), len(whole.slots)) == (5, 5, 3)
    assert whole.stress == {Track.PHYSICAL: Boxes(3), Track.MENTAL: Boxes(2)}
    assert not (whole.unplaced or whole.consequences)
    read = read_block("\n".join(textwrap.fill(line, width) for line in FERRYMAN.splitlines()))
    assert read == whole


def test_a_list_typed_by_hand_is_not_joined():
    read = read_block("stunts:\nsea legs: +2 to keep my feet on a deck\niron gut\nrefresh 3")
    assert ([each.name for each in read.stunts], read.refresh) == (["sea legs", "iron gut"], 3)


@pytest.mark.parametrize(
    ("after", "refresh"),
    [
        ("- Refresh: 2\n- Stress: OOO\n- Mild (2):", 2),
        ("## Vitals\n- **Refresh:** 2", 2),
        ("## Allies\n- Tam: her brother", None),
        ("Countdown 3\nTrigger: The tide turns.", None),
        ("Power\nDrawback: Slow to wake", None),
        ("- (open)", None),
        ("\nTwo more may be taken for free", None),
    ],
)
def test_what_follows_the_stunts_is_not_one(after, refresh):
    read = read_block(f"## Stunts\n- Keys: I have the right one.\n{after}")
    assert (read.stunts, read.refresh) == (
        [ParsedStunt("Keys", 0, "I have the right one.")],
        refresh,
    )


def test_only_skills_are_read_with_no_heading_and_the_rest_is_named():
    read = read_block(
        "High Concept: Pirate\n\nNever Leaves a Friend\n\nGood (+3): Fight\n"
        "Dirty Trick: Gain +2 when I throw sand\nLuck: Once per session, reroll."
    )
    assert (read.aspects, read.skills, read.stunts) == (["Pirate"], {"Fight": 3}, [])
    assert len(read.unplaced) == 3


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        (
            "Stress: ☐☐☐ Physical / ☐☐☐☐ Mental",
            ParsedSheet(stress={Track.PHYSICAL: Boxes(3), Track.MENTAL: Boxes(4)}),
        ),
        (
            "Stunts:\nClaws -1: +2 to attack with Fight",
            ParsedSheet(stunts=[ParsedStunt("Claws", 2, "+2 to attack with Fight")]),
        ),
        ("Stunts:\nQuick Draw (p. 12)", ParsedSheet(stunts=[ParsedStunt("Quick Draw (p. 12)")])),
        ("Aspects\n| Personal: | Afraid of gulls |", ParsedSheet(aspects=["Afraid of gulls"])),
        ("Stunts: none yet", ParsedSheet()),
    ],
)
def test_marks_that_could_mislead(typed, expected):
    assert read_block(typed) == expected


async def test_a_skill_answers_to_its_name_without_the_brackets(sim, rogue):
    await rogue("character set", name="Wolf", skills="Good (+3): Bite (Fight)")
    await rogue("roll4df", skill="Bite", dice="0000")
    assert "Total: Good (+3)" in sim.lines()[-1]


@pytest.mark.parametrize(
    "typed",
    [
        "## High Concept & Trouble\n- High Concept: Pirate\n- Trouble: In debt",
        "== Aspects ==\n* '''In debt''' (Trouble)\n* [[Pirate]] (High Concept)",
        "Phase 1 Aspect: Pirate\nCrew Aspect: In debt",
        "Aspects • Pirate • In debt",
        "┌────────┐\n│ ASPECTS │\n│ Pirate │\n│ In debt │\n└────────┘",
    ],
)
def test_aspects_in_a_block(typed):
    read = read_block(typed)
    assert (read.aspects, read.unplaced) == (["Pirate", "In debt"], {})


@pytest.mark.parametrize(
    ("typed", "remarks"),
    [
        ("Aspects Pirate; In debt", 0),
        ("Aspects • Pirate • In debt", 0),
        ("Trouble: In debt High Concept: Pirate", 0),
        ("Pirate; Trouble: In debt", 0),
        ("High Concept: Pirate Phase 1 Aspect: In debt Motivation: ____", 0),
        ("Aspects: Pirate, In debt", 0),
        ("High Concept: Pirate Trouble: In debt Skills: Fight +2", 1),
    ],
)
def test_aspects_on_one_line(typed, remarks):
    read = read_aspects(typed)
    assert (read.aspects, len(read.unplaced)) == (["Pirate", "In debt"], remarks)


@pytest.mark.parametrize(
    "typed",
    [
        "Skills (Pyramid) • Good (+3): Fight • Fair (+2): Will",
        "Skills 4dF+3 Good Fight 4dF+2 Fair Will",
        "Fight (+3 Good), Will (Fair +2)",
        "Guard (Fair) Aspects: Bored Skills: Fight +3, Will +2",
        "Good (+3): Fight Fair (+2): Will Stress: Physical [1][2]",
        "Good (+3): Fight Fair (+2): Will Stunts: Keys: I have them.",
        "Fight: Good (+3) Will: Fair (+2) All other skills are Mediocre.",
    ],
)
def test_skills_among_other_things(typed):
    assert read_skills(typed).skills == read_block(typed).skills == {"Fight": 3, "Will": 2}


@pytest.mark.parametrize(
    "typed", ["| Quick | Clever |\n|-|-|\n| +3 | Fair (+2) |", "Approaches\nQuick Clever\n+3 +2"]
)
def test_ratings_in_a_row_under_their_skills(typed):
    assert read_block(typed).skills == {"Quick": 3, "Clever": 2}


def test_an_entity_does_not_divide_a_name():
    assert read_block("Good (+3) Tooth &amp; Claw").skills == {"Tooth & Claw": 3}


@pytest.mark.parametrize(
    ("typed", "stress", "slots"),
    [
        ("Physical stress: 123\nSocial stress: OO", {Track.PHYSICAL: Boxes(3)}, None),
        ("Stress: 2 boxes; no consequences", {None: Boxes(2)}, []),
        ("Stress: 2\nConsequences: 1 mild, 1 severe", {None: Boxes(2)}, [Slot.MILD, Slot.SEVERE]),
        ("| Mental | ❏❏ | more with Will |", {Track.MENTAL: Boxes(2)}, None),
    ],
)
def test_harm(typed, stress, slots):
    read = read_block(typed)
    assert (read.stress, read.slots) == (stress, slots)


@pytest.mark.parametrize(
    ("typed", "stunts"),
    [
        ("Stunts Aim. +2 to Shoot. Quiet Step. I make no sound.", [("Aim", 2), ("Quiet Step", 0)]),
        ("Aim: +2 to Shoot. Costs a Fate Point. Not at night.", [("Aim", 2)]),
        ("1. Aim: +2 to Shoot 2. Keys: I have them.", [("Aim", 2), ("Keys", 0)]),
        ("- Aim: +2 to Shoot. - Keys: I have them.", [("Aim", 2), ("Keys", 0)]),
        ("Stunts [Refresh: 2] • Aim: +2 to Shoot • ____", [("Aim", 2)]),
        ("Flight (-1), Night Eyes [0]", [("Flight", 0), ("Night Eyes", 0)]),
    ],
)
def test_stunts_on_one_line(typed, stunts):
    assert [(each.name, each.bonus) for each in read_stunts(typed).stunts] == stunts


def test_a_plain_mook_has_no_boxes():
    read = read_block("Rat (Average)\nSkills: Fight +1\nStress: None (any hit takes it out)")
    assert (read.mook, read.stress) == (True, {None: Boxes(0)})


@pytest.mark.parametrize(
    "typed",
    ["Good (+3) Fight", "+3 Good Fight", "Fight +3 Good", "Fight: Good (+3)", "Fight (+3 Good)"],
)
def test_a_rating_is_told_from_the_skill_beside_it(typed):
    skill, rating = ladder.beside_skill(typed)
    assert (skill, ladder.read(rating)) == ("Fight", 3)
    assert not ladder.beside_skill("Good Looks +1") and not ladder.beside_skill("Fight +1")


@pytest.mark.parametrize("skills", ["Fight\n+4\nWill\n+3", "+4\nFight\n+3\nWill"])
def test_a_rating_on_a_line_of_its_own(skills):
    assert read_block(f"Skills\n{skills}").skills == {"Fight": 4, "Will": 3}


def test_ratings_under_skills_that_begin_with_a_foreign_one():
    assert read_block("Skills\nHexing\n+4\nWill\n+3").skills == {"Hexing": 4, "Will": 3}
