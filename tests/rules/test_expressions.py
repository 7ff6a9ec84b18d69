import random
from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.errors import Refusal
from bot.rules.expressions import bounds, parse, roll, totals

SEEDED = settings(derandomize=True, database=None, deadline=None, max_examples=150)


class Cup:
    """Gives the faces that it was handed, and after that rolls from a seed."""

    def __init__(self, *faces, seed=0):
        self.queued, self.asked, self.random = list(faces), [], random.Random(seed)

    def __call__(self, sides):
        self.asked.append(sides)
        return self.queued.pop(0) if self.queued else self.random.randint(1, sides)

    def fate(self, count):
        return tuple(self(3) - 2 for _ in range(count))


@pytest.mark.parametrize(
    ("typed", "canonical", "faces", "total"),
    [
        ("1D20", "d20", [17], 17),
        ("2 d 6 + 3", "2d6+3", [4, 2], 9),
        ("1d8+2d4−1", "1d8+2d4-1", [8, 1, 3], 11),
        ("d20 – d4", "1d20-1d4", [2, 4], -2),
        ("d20+-1", "1d20-1", [2], 1),
        ("２ｄ６＋１", "2d6+1", [1, 1], 3),
        ("d%", "d100", [100], 100),
        ("d66", "d66", [3, 5], 35),
        ("4df+2", "4dF+2", [3, 3, 2, 1], 3),
        ("4d6 KH 3", "4d6kh3", [1, 5, 6, 3], 14),
        ("4d6k3", "4d6kh3", [1, 5, 6, 3], 14),
        ("4d6d1", "4d6dl1", [1, 5, 6, 3], 14),
        ("4d6dh1", "4d6dh1", [1, 5, 6, 3], 9),
        ("2d20kl", "2d20kl1", [19, 4], 4),
        ("3d6!", "3d6!", [6, 6, 2, 1, 5], 20),
        ("2d6kh2!", "2d6!kh2", [6, 2, 3], 9),
        ("6d10 ≥ 8", "6d10>=8", [8, 7, 10, 1, 9, 2], 3),
        ("3d10>8", "3d10>8", [8, 9, 10], 2),
        ("3d10<=2", "3d10<=2", [1, 2, 3], 2),
        ("3d10<2", "3d10<2", [1, 2, 3], 1),
        ("3d10=2", "3d10=2", [1, 2, 3], 1),
        ("2d10!>=8+1", "2d10!>=8+1", [10, 8, 3], 3),
        ("3d6 x 10", "3d6*10", [1, 2, 3], 60),
        ("5×2d6+30", "2d6*5+30", [1, 2], 45),
        ("3d10 t7", "3d10>=7", [7, 6, 10], 2),
        ("3d10 t7 f1", "3d10>=7f1", [7, 1, 1], -1),
        ("2d6 e6", "2d6 e6", [6, 6, 2], 14),
        ("2d6 ie5", "2d6ie5", [5, 6, 2, 4], 17),
        ("2d6 ie6", "2d6!", [6, 6, 2, 4], 18),
        ("3d6r1", "3d6r1", [1, 1, 2, 1, 5], 8),
        ("3d6 r2 k2", "3d6 r2kh2", [2, 1, 4, 3], 7),
        ("(1d6+2)*3", "1d6*3+2*3", [4], 18),
        ("10-2*(d4-(1+d6))", "10-1d4*2+1*2+1d6*2", [4, 6], 16),
        ("d6*(1-3)", "-1d6*2", [4], -8),
    ],
)
def test_what_people_type(typed, canonical, faces, total):
    expression, cup = parse(typed), Cup(*faces)
    assert str(expression) == canonical
    assert roll(expression, cup).total == total
    assert len(cup.asked) == len(faces)


def test_each_die_says_what_became_of_it():
    [part] = roll(parse("3d6!kh2>=5"), Cup(6, 4, 4, 1)).parts
    assert [(d.face, d.exploded, d.dropped, d.success) for d in part.dice] == [
        (6, True, False, True),
        (4, False, False, False),
        (4, False, True, False),
        (1, False, True, False),
    ]


@pytest.mark.parametrize(
    ("typed", "fault"),
    [
        (" ", "no dice"),
        ("7", "no dice in “7”"),
        ("2d6+", "After “2d6+”"),
        ("2d", "After “2d”: the number of sides"),
        ("2d6 3", "At “3”, after “2d6”: a + or - is missing"),
        ("9d6 d8", "At “d8”, after “9d6”: a + or - is missing"),
        ("2d6²", "At “²”"),
        ("d20+5 dex", "At “dex”, after “d20+5”: that isn't dice, and words go in the note"),
        ("(2d6+6*5", "closing bracket"),
        ("2(d6)", "brackets come in pairs"),
        ("((d6*1000)*1000)*2", "up to 1,000,000"),
        ("4d6rr1", "rerolled once"),
        ("4d6r7", "one of its faces"),
        ("4d6 ie1", "for ever"),
        ("4d6f1", "after a target"),
        ("51d6r6", "100 extra dice"),
        ("d6/2", "division"),
        ("d1,000", "whole"),
        ("d6*d6", "only by a number"),
        ("d20+5>=15", "At “>=15”"),
        ("2d6>=8", "none of these could meet it"),
        ("6d10>=", "After “6d10>=”"),
        ("4d6kh5", "can't keep 5 of 4 dice"),
        ("4d6kh0", "can't keep 0 of 4 dice"),
        ("4d6dl4", "can't drop 4 of 4 dice"),
        ("4d6kh3kl1", "At “kl1”"),
        ("0d6", "1 to 100 dice"),
        ("d8+101d6", "At “101d6”, after “d8+”: a roll has 1 to 100 dice"),
        ("60d6+41d8", "101 dice"),
        ("d0", "1 to 10,000 sides"),
        ("d10001", "1 to 10,000 sides"),
        ("d6+1000001", "up to 1,000,000"),
        ("1d1!", "for ever"),
        ("4dF!", "don't explode"),
        ("3d6!!", "At “!”"),
        ("51d2!", "100 extra dice"),
        ("d6" + "+1" * 50, "102 characters"),
        ("+".join(["d%"] * 30), "Written in full"),
        pytest.param("9" * 6000, "6,000 characters", id="long"),
    ],
)
def test_a_refusal_points_at_the_fault_and_gives_an_example(typed, fault):
    with pytest.raises(Refusal) as refused:
        parse(typed)
    assert fault in str(refused.value)
    assert parse(str(refused.value).split()[-1]).dice


def test_explosions_are_limited_across_the_whole_roll():
    assert roll(parse("d6!"), Cup(*[6] * 100, 1)).total == 601
    with pytest.raises(Refusal, match="100 extra dice"):
        roll(parse("d6!+d6!"), Cup(*[6] * 60, 1, *[6] * 41, 1))


@pytest.mark.parametrize(
    "typed",
    ["2d6", "1d8+1d12", "d66", "4dF", "3d4kh2", "3d4dh1-d3*5", "3d4>=3", "2d4>=1", "2d3=2", "d1+4"],
)
def test_totals_agree_with_brute_force(typed):
    expression, probe = parse(typed), Cup()
    roll(expression, probe)
    every = product(*(range(1, sides + 1) for sides in probe.asked))
    rolled = {roll(expression, Cup(*faces)).total for faces in every}
    assert totals(expression, 100) == tuple(sorted(rolled))


def test_totals_give_up_on_the_endless_and_the_wide():
    assert len(totals(parse("d10000"), 10_000)) == 10_000
    for typed in ("3d6!", "2d10000", "100d10000*1000000"):
        assert totals(parse(typed), 10_000) is None


@st.composite
def tokens(draw):
    """A legal expression, as the pieces between which spaces may go."""
    made = []
    for _ in range(draw(st.integers(1, 3))):
        count = draw(st.integers(2, 30))
        sides = draw(st.sampled_from(["4", "6", "20", "66", "%", "F", "10000"]))
        made += [draw(st.sampled_from("+-−–")), str(count), "d", sides]
        if sides not in ("66", "F") and draw(st.booleans()):
            made.append("!")
        if draw(st.booleans()):
            keep = draw(st.sampled_from(["kh", "kl", "k", "dl", "dh"]))
            made += [keep, str(draw(st.integers(1, count - 1)))]
        if sides != "66" and draw(st.booleans()):
            made += [draw(st.sampled_from([">=", "<=", "="])), "1"]
        if draw(st.booleans()):
            made += [draw(st.sampled_from("+-*x")), str(draw(st.integers(0, 99)))]
    return made


@SEEDED
@given(tokens(), st.integers(0, 999))
def test_case_and_spacing_change_nothing_and_every_roll_adds_up(pieces, seed):
    cup, expression = Cup(seed=seed), parse("".join(pieces))
    pick = cup.random.choice
    loose = "".join(pick((each.upper(), each.lower())) + pick(("", " \t")) for each in pieces)
    assert parse(loose) == expression == parse(str(expression))
    result = roll(expression, cup)
    shown = [(p.term.of, die) for p in result.parts for die in p.dice]
    assert len(cup.asked) == sum(2 if len(dice.faces) == 36 else 1 for dice, _ in shown)
    assert all(die.face in dice.faces for dice, die in shown)
    possible = totals(expression, 2_000)
    assert possible is None or result.total in possible


def test_any_text_is_refused_or_rolls_within_bounds():
    chance, accepted = random.Random(10), 0
    pieces = [
        *"dddd+-*x!kKhl<>=%F ().İ٣²\0rtef",
        "1",
        "2",
        "6",
        "66",
        "00",
        "100",
        "d6",
        "2d8",
        "9" * 9,
    ]
    for _ in range(20_000):
        typed = "".join(chance.choices(pieces, k=chance.randint(0, 7)))
        try:
            expression = parse(typed)
        except Refusal as refusal:
            assert "Try" in str(refusal) and len(str(refusal)) < 400
            continue
        accepted += 1
        assert parse(str(expression)) == expression
        rolled = sum(len(part.dice) for part in roll(expression, Cup()).parts)
        assert 1 <= rolled <= bounds.DICE + bounds.EXPLOSIONS
    assert accepted > 200
