"""The one place where dice are rolled, so that every die is on record."""

from bot.rules import dice
from bot.rules.dice import Faces, Roller
from bot.store.entry import Dice


class RecordingRoller:
    """Rolls dice, and keeps them until the next entry takes them."""

    def __init__(self, roll: Roller) -> None:
        self._roll = roll
        self._rolled: list[tuple[int, list[int], bool]] = []

    def __call__(self, sides: int, /) -> int:
        """Roll one die, from 1 up to `sides`."""
        face = self._roll(sides)
        if self._rolled and self._rolled[-1][::2] == (sides, False):
            self._rolled[-1][1].append(face)
        else:
            self._rolled.append((sides, [face], False))
        return face

    def fate(self, count: int, /) -> Faces:
        """Roll one throw of Fate dice."""
        if count == 4:
            faces = dice.throw(self._roll)
        else:
            faces = tuple(self._roll(3) - 2 for _ in range(count))
        self._rolled.append((3, list(faces), True))
        return faces

    def take_rolled(self) -> tuple[Dice, ...]:
        """Return all that was rolled since the last call, and start afresh."""
        rolled, self._rolled = self._rolled, []
        return tuple(Dice(sides, tuple(faces), fate) for sides, faces, fate in rolled)
