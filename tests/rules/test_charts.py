"""Every case, against figures and bands that share nothing with the code."""

import csv
from collections import Counter
from fractions import Fraction
from itertools import product
from pathlib import Path

import pytest

from bot.errors import Refusal
from bot.rules import actions, dice, fairness, ladder, meaning, oracle
from bot.rules.mythic import chart, events, scenes
from bot.rules.mythic.chart import Odds, Ruleset

DATA = Path(__file__).parent.parent / "data"
DOUBLES = [11, 22, 33, 44, 55, 66, 77, 88, 99]


def rows(name):
    return list(csv.DictReader((DATA / name).read_text().splitlines()))


def bands(*widths):
    names = ("Exceptional Yes", "Yes", "No", "Exceptional No")
    return [name for name, width in zip(names, widths, strict=True) for _ in range(width)]


def house_cells():
    for row, cf in product(rows("house_chart.csv"), range(1, 10)):
        yes = int(row[f"cf{cf}"])
        # Count whole fives of each side. The house formula adds face 100 to the No side's.
        best, worst = len(range(5, yes + 1, 5)), min(len(range(5, 101 - yes, 5)) + 1, 100 - yes)
        yield row["odds"], cf, yes, bands(best, yes - best, 100 - yes - worst, worst)


def second_edition_cells():
    for row in rows("mythic2e_chart.csv"):
        best, yes = int(row["exc_yes_max"] or 0), int(row["yes_max"])
        worst = 101 - int(row["exc_no_min"] or 101)
        yield row["odds"], int(row["cf"]), yes, bands(best, yes - best, 100 - yes - worst, worst)


@pytest.mark.parametrize(
    ("ruleset", "cells"), [(Ruleset.HOUSE, house_cells), (Ruleset.MYTHIC_2E, second_edition_cells)]
)
def test_all_8100_cases(ruleset, cells):
    cases = set()
    for odds, cf, threshold, answers in cells():
        for face, answer in enumerate(answers, start=1):
            expected = chart.Verdict(cf, threshold, answer, face in DOUBLES[:cf])
            assert chart.ask(ruleset, Odds(odds), cf, face) == expected, (odds, cf, face)
            cases.add((odds, cf, face))
    assert len(cases) == 8100


def test_the_house_bands_at_fifty():
    answers = [chart.ask(Ruleset.HOUSE, Odds.EVEN, 5, face).answer for face in range(1, 101)]
    assert answers == bands(10, 40, 39, 11)


def test_all_50_oracle_cases():
    key = {
        "X": "No, and further bad news",
        "n": "No",
        "b": "Yes, but…",
        "y": "Yes",
        "A": "Yes, and…",
    }
    table = {
        "Slim to none": "XXXXnnnbby",
        "Not Likely": "XXnnnbbyyy",
        "Don't Know": "nnnbbyyyAA",
        "Likely": "nbbyyyAAAA",
        "Very Likely": "byyyAAAAAA",
    }
    for odds, letters in table.items():
        modifier = oracle.MODIFIERS[oracle.OracleOdds(odds)]
        assert [oracle.answer(d10 + modifier) for d10 in range(1, 11)] == [key[x] for x in letters]


def test_all_81_throws_come_up_once_and_read_back():
    throws = [dice.throw(lambda sides, face=face: face) for face in range(1, 82)]
    assert len(set(throws)) == 81
    sums = Counter(map(sum, throws))
    assert [sums[total] for total in range(-4, 5)] == [1, 4, 10, 16, 19, 16, 10, 4, 1]
    for marks in product("+- ", repeat=4):
        written = "".join(f"[{mark}]" for mark in marks)
        faces = dice.parse(written)
        assert sum(faces) == marks.count("+") - marks.count("-") and dice.show(faces) == written


@pytest.mark.parametrize(
    ("typed", "total"),
    [
        ("+-0+", 1),
        ("+ - 0 0", 0),
        ("2 3 5 6", 1),
        ("2,3,5,6", 1),
        ("2356", 1),
        ("—0+", -1),
        ("1111", -4),
    ],
)
def test_typed_dice(typed, total):
    assert sum(dice.parse(typed)) == total


@pytest.mark.parametrize("typed", ["+-0", "+-0++", "2 3 5", "2 3 5 7", "abcd", " "])
def test_other_dice_are_refused(typed):
    with pytest.raises(Refusal):
        dice.parse(typed)


def test_typed_ratings():
    typed = {"Good": 3, "good": 3, "+3": 3, "3": 3, "Good (+3)": 3, "−1": -1, "–1": -1, "=0": 0}
    assert {each: ladder.parse(each, "skill") for each in typed} == typed
    with pytest.raises(Refusal, match=r"Good is \+3, not \+2"):
        ladder.parse("Good (+2)", "skill")
    assert [ladder.show(n) for n in (-3, -2, 8, 9)] == [
        "-3",
        "Terrible (-2)",
        "Legendary (+8)",
        "+9",
    ]


def test_outcomes_and_their_chances():
    named = [actions.outcome(shifts) for shifts in range(-1, 4)]
    assert named == ["Failure", "Tie", "Success", "Success", "Success with style"]
    assert list(actions.chances(0, 0).values()) == [Fraction(n, 81) for n in (31, 19, 26, 5)]


def test_every_face_of_every_built_in_table_has_exactly_one_row():
    words = [meaning.words(role) for role in meaning.PAIRS]
    for table in (*words, *map(events.focus_table, Ruleset), scenes.ADJUSTMENTS):
        assert table.die == (10 if table is scenes.ADJUSTMENTS else 100)
        for face in range(1, table.die + 1):
            assert [row.text for row in table.rows if row.low <= face <= row.high] == [
                table.at(face)
            ]
    assert [len({row.text.lower() for row in table.rows}) for table in words] == [100] * 3


def test_the_focus_tables_match_their_source():
    for row in rows("event_focus.csv"):
        table = events.focus_table(
            Ruleset.HOUSE if row["ruleset"] == "house" else Ruleset.MYTHIC_2E
        )
        assert {table.at(face) for face in range(int(row["min"]), int(row["max"]) + 1)} == {
            row["focus"]
        }
        assert (events.list_for(row["focus"]) or "").lower() == row["list"]


def test_scenes():
    assert "".join(scenes.opening(d10, 5)[:2] for d10 in range(1, 11)) == "AlInAlInAl" + "As" * 5
    assert [scenes.chaos_after(each, cf) for cf in (1, 9) for each in scenes.Control] == [
        1,
        2,
        1,
        8,
        9,
        9,
    ]


def test_fairness_matches_the_chi_squared_table():
    # A statistic of 13.28 on four degrees of freedom is the 1% point; these counts give 13.2.
    assert fairness.chance_of_spread([31, 9, 23, 19, 18], [1] * 5) == pytest.approx(
        0.0123, abs=1e-3
    )
    assert fairness.chance_of_spread([29, 0, 0, 0, 0], [1] * 5) is None
