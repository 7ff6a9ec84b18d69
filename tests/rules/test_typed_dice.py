import pytest

from bot.rules import dice
from bot.rules.dice import Notation


@pytest.mark.parametrize(
    ("typed", "total", "reading"),
    [
        ("1 1 1 0", 3, Notation.NUMBERS),
        ("+1 1 1 1", 4, Notation.NUMBERS),
        ("1 1 1 1", -4, Notation.D6),
        ("2356", 1, Notation.D6),
        ("+ - 0 0", 0, None),
        ("0000", 0, None),
        ("—++", 0, None),
    ],
)
def test_typed_digits_say_how_they_were_read(typed, total, reading):
    assert (sum(dice.parse(typed)), dice.reading(typed)) == (total, reading)
