"""Whole stat blocks, and the text that fills /character edit's form."""

import random
import re

import pytest

from bot import limits, text
from bot.errors import Refusal
from bot.features.characters import reader
from bot.features.characters.reader import Boxes, ParsedSheet, ParsedStunt, read_block, write_block
from bot.rules.harm import Slot, Track

WARDEN = ParsedSheet(
    title="The Warden",
    aspects=["Keeper of the Salt Gate", "Owes the Crown, Twice", "Never Sleeps"],
    skills={"Fight": 4, "Will": 3, "Notice": 3},
    stunts=[
        ParsedStunt("Shield Wall", 2, "When I hold a doorway against a crowd, I get +2 to defend."),
        ParsedStunt("Keys", 0, "Once a session, I have the right one."),
    ],
    refresh=2,
    stress={Track.PHYSICAL: Boxes(3), Track.MENTAL: Boxes(4)},
)
BOOK = """The Warden
High Concept: Keeper of the Salt Gate
Trouble: Owes the Crown, Twice
Other Aspects: Never Sleeps
SKILLS
Great (+4) Fight, Good (+3)
Will and Notice
STUNTS
Shield Wall: When I hold a doorway against a crowd, I get
+2 to defend.
Keys. Once a session, I have the right one.
Stress: 3 physical boxes, 4 mental boxes
REFRESH 2
"""
NOTE = """# The Warden

> [!note] Aspects
> - Never Sleeps
> - **Trouble:** *Owes the Crown, Twice*
> - **High Concept**: _Keeper of the Salt Gate_

| Skill | Rating |
|---|---|
| Fight | +4 |
| Will | +3 |
| Notice | +3 |

## Stunts
### Shield Wall
When I hold a doorway against a crowd, I get +2 to defend.

### Keys

Once a session, I have the right one.

## Stress
**Physical** [ ] [ ] [ ]
**Mental**
- [ ]
- [ ]
- [ ]
- [ ]

## Refresh
2
"""
FORUM = """[b]Name:[/b] The Warden
[b]Aspects[/b]
Keeper of the Salt Gate
Owes the Crown, Twice
Never Sleeps
+4 Fight
+3 Will, Notice
Stunts [Refresh: 2]
1. Shield Wall - When I hold a doorway against a crowd, I get +2 to defend.
2. Keys - Once a session, I have the right one.
Physical Stress: OOO Mental Stress: ☐☐☐☐
"""


@pytest.mark.parametrize(
    "pasted",
    [
        BOOK,
        NOTE,
        FORUM,
        BOOK.replace("\n", " ").replace("Keys.", "Keys:"),
        "\ufeff" + BOOK.replace("\n", "  \r\n").replace(" ", "\xa0"),
    ],
    ids=["book", "note", "forum", "one line", "other spaces"],
)
def test_one_character_in_many_layouts(pasted):
    assert read_block(pasted) == WARDEN


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        (
            "Aspects:\n- High Concept: Tired Ferryman\n- Background: raised by otters\n"
            "- Relationship: Owes Mo a Boat",
            ParsedSheet(aspects=["Tired Ferryman", "raised by otters", "Owes Mo a Boat"]),
        ),
        (
            "Ferryman\n*Never Lost*\n*Owes Mo a Boat*\nSkills: Fight +2",
            ParsedSheet("Ferryman", ["Never Lost", "Owes Mo a Boat"], {"Fight": 2}),
        ),
        (
            "Physical stress: [1][1][1]\nMental stress: [1][1][1]\nCorruption stress: [1][1]",
            ParsedSheet(
                stress=dict.fromkeys(Track, Boxes(3)),
                one_point=True,
                counters={"Corruption": (0, 2)},
            ),
        ),
        (
            "Skills: Fight +2\nExtras: Great axe",
            ParsedSheet(skills={"Fight": 2}, notes=["Extras: Great axe"]),
        ),
        (
            "stunts:\n- name: Oar Sweep\n  description: +2 to attack",
            ParsedSheet(stunts=[ParsedStunt("Oar Sweep", 2, "+2 to attack")]),
        ),
        (
            "Stunts:\n[list]\n[*][spoiler]Claws: climb 2*3 feet[/spoiler]\n[/list]",
            ParsedSheet(stunts=[ParsedStunt("||Claws||", 0, "||climb 2*3 feet||")]),
        ),
    ],
)
def test_each_line_finds_its_place(typed, expected):
    assert read_block(typed) == expected


def test_no_word_is_dropped_wherever_it_stands():
    rng = random.Random(0)
    for pasted in (BOOK, NOTE, FORUM) * 150:
        words = re.split(r"(?<=\s)", pasted)
        words.insert(
            rng.randrange(len(words)), rng.choice(["zebra ", "Zebra\n", "\nZebra: 2\n", "(zebra) "])
        )
        assert "zebra" in repr(read_block("".join(words))).lower(), "".join(words)


def test_a_mook():
    read = read_block(
        "Rat Swarm\nEverywhere at Once, Afraid of Fire\n\nSkilled (+2) at: Biting,\nhiding\n\n"
        "Bad at (-2):\n\nPlanning\n\nA note on rats\nSize\nSmall (-1)\nStress: None\nMob: 4"
    )
    assert read.aspects == ["Everywhere at Once", "Afraid of Fire"]
    assert read.skills == {"Biting": 2, "hiding": 2, "Planning": -2}
    assert (read.mook, read.mob, read.stress) == (True, 4, {None: Boxes(0)})
    assert list(read.unplaced) == ["A note on rats", "Size Small (-1)"]


def test_a_quality_makes_a_mook_unless_it_has_consequences():
    assert read_block("Guard (Fair)\nSkills: Fight +2").mook
    assert not read_block("Guard (Fair)\nSkills: Fight +2\nConsequences: mild").mook


@pytest.mark.parametrize(
    ("typed", "stress", "one_point"),
    [
        ("Stress: [1][2][3]", {None: Boxes(3)}, False),
        ("Stress 1 2 3", {None: Boxes(3)}, False),
        ("Stress: [1] [1] [1] [1]", {None: Boxes(4)}, True),
        ("Stress: two boxes", {None: Boxes(2)}, None),
        ("Physical: 1[x] 2[ ]", {Track.PHYSICAL: Boxes(2, (1,))}, False),
        ("Stress: physical 2, mental 3", {Track.PHYSICAL: Boxes(2), Track.MENTAL: Boxes(3)}, None),
        ("Mental stress (Will): ☐☒", {Track.MENTAL: Boxes(2, (2,))}, None),
    ],
)
def test_stress(typed, stress, one_point):
    assert read_block(typed) == ParsedSheet(stress=stress, one_point=one_point)


def test_notes_and_extras():
    read = read_block("Extras: a boat\nNotes\n- Armor: old mail\nHates rain.\nRefresh: 1")
    assert read == ParsedSheet(
        notes=["Extras: a boat", "Armor: old mail", "Hates rain."], refresh=1
    )


def test_consequences():
    read = read_block("Consequences\nMild (2): Bruised\n4 Moderate: ___\nSevere (6): none")
    assert read.slots == [Slot.MILD, Slot.MODERATE, Slot.SEVERE]
    assert read.consequences == [(Slot.MILD, "Bruised")] and not read.unplaced


@pytest.mark.parametrize(
    "line",
    [
        "Stress: [2]",
        "Stress: 11",
        "Stress: as many as it has heads",
        "Refresh: 99",
        "Refresh: lots",
        "Mob: 0",
        "Lore +99",
        "Fight +1",
        "Lore +1, Will",
        "Fate points: 3",
        "XP 5",
        "She lives under the gate",
        "Aspect: " + "x" * 101,
        "Mild: " + "x" * 101,
        "She was a Good friend to all. Nobody knew.",
    ],
)
def test_a_line_that_cannot_be_read_is_listed_and_stops_nothing(line):
    read = read_block(f"Skills: Fight +2\n{line}\nStunts: Keys")
    assert (read.skills, read.stunts, len(read.unplaced)) == (
        {"Fight": 2},
        [ParsedStunt("Keys")],
        1,
    )
    assert (read.aspects, read.stress, read.refresh, read.consequences) == ([], {}, None, [])


def test_a_point_under_an_aspect_or_a_stunt_is_not_another():
    read = read_block("Aspects\n- Thief\n  - Compel: greed\nStunts\n- Aim\n  - +2 outdoors\n- Keys")
    assert (read.aspects, list(read.unplaced)) == (["Thief"], ["Compel: greed"])
    assert read.stunts == [ParsedStunt("Aim", 2, "+2 outdoors"), ParsedStunt("Keys")]


def test_a_line_that_may_be_wrapped_is_joined():
    read = read_block("Aspects: Thief; Owes the\nCrown")
    assert read.aspects == ["Thief", "Owes the Crown"]


def test_a_second_character_is_not_mixed_into_the_first():
    read = read_block(BOOK + "\nThe Hound\nHigh Concept: Good Dog\nSkills: Athletics +2")
    assert (read.aspects, read.skills) == (WARDEN.aspects, WARDEN.skills)
    assert "second character" in list(read.unplaced.values())[-1]


def test_an_ordinary_sheet_is_written_plainly():
    sheet = ParsedSheet(
        aspects=["Tall, dark"],
        skills={"Will": 1, "Sleight of Hand": 1, "Fight": 3},
        stunts=[ParsedStunt("Dead eye", 2, "from cover"), ParsedStunt("Quiet step")],
        slots=[Slot.MILD, Slot.MILD_MENTAL],
        refresh=3,
    )
    assert write_block(sheet).split("\n\n") == [
        "Aspects:\n- Tall, dark",
        "Skills:\n- Will +1\n- Sleight of Hand +1\n- Fight +3",
        "Stunts:\n- Dead eye +2: from cover\n- Quiet step",
        "Refresh: 3\nConsequences: mild, mild (mental)",
    ]


WORDS = "Fight Will Good Fair and at none Stress Stunts Trouble Skills Refresh Mild Mob Élan Note:"
MARKS = "+2 -1 3 (+2) : ; , . / | || * _ # - ( ) [ ] ⟦ ⟧ \\ • “ ” <b> O 火 Because"
SCRAPS = [*WORDS.split(), *MARKS.split(), *[" "] * 25]


def _words(rng, most=6):
    return text.optional("".join(rng.choices(SCRAPS, k=rng.randint(1, most))), "name") or "x"


def _names(rng, most):
    return list(
        {text.fold(n): n for n in (_words(rng) for _ in range(rng.randint(0, most)))}.values()
    )


@pytest.mark.parametrize("seed", range(4))
def test_what_is_written_reads_back_the_same(seed):
    rng = random.Random(seed)
    for _ in range(50):
        mob = rng.choice([None, None, 2, limits.MOB])
        tracks = rng.choice([[], [None], [Track.PHYSICAL, Track.MENTAL]])
        sheet = ParsedSheet(
            aspects=_names(rng, 4),
            skills={name: rng.randint(-20, 20) for name in _names(rng, 5)},
            stunts=[
                ParsedStunt(name, rng.choice([0, 2, -1]), rng.choice(["", _words(rng, 12)]))
                for name in _names(rng, 3)
            ],
            slots=rng.sample(list(Slot), rng.randint(0, 4)),
            refresh=rng.randint(0, limits.RATING),
            stress={each: Boxes(rng.randint(0, limits.STRESS_BOXES)) for each in tracks},
            mook=bool(mob) or rng.random() < 0.2 or None,
            mob=mob,
        )
        assert read_block(write_block(sheet)) == sheet


def test_any_text_is_read_or_refused():
    rng = random.Random(0)
    for _ in range(400):
        typed = "".join(rng.choices([*SCRAPS, *"\n\n\n\t\ud800"], k=rng.randint(0, 40)))
        for read in (read_block, reader.read_skills, reader.read_aspects, reader.read_stunts):
            try:
                found = read(typed)
            except Refusal as refusal:
                str(refusal).encode()
                continue
            names = [*found.aspects, *found.skills, *(each.name for each in found.stunts)]
            assert all(0 < len(name) <= limits.NAME for name in names)
            "".join([*names, *found.notes, *found.unplaced]).encode()


@pytest.mark.parametrize("line", ["Consequences: Mild (zebra)", "Refresh (zebra): 2"])
def test_words_in_brackets_are_kept(line):
    assert "zebra" in repr(read_block(f"Skills: Fight +2\n{line}").unplaced)


def test_a_part_may_come_twice():
    read = read_block("Aspects:\n- Ferryman\nSkills:\n- Fight +2\nAspects:\n- Owes Mo")
    assert read.aspects == ["Ferryman", "Owes Mo"]


@pytest.mark.parametrize(
    ("pasted", "aspects"),
    [
        ("Aspects:\n- Ferryman\n## History\nBorn at sea", ["Ferryman"]),
        ("High Concept:\nFerryman", ["Ferryman"]),
        ("Aspects:\n- Double Trouble: Twins", ["Double Trouble: Twins"]),
    ],
)
def test_where_aspects_begin_and_end(pasted, aspects):
    assert read_block(pasted).aspects == aspects
