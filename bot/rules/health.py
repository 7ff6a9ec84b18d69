"""V20's seven health levels."""

from enum import StrEnum

# Each level, and the dice that it takes off a pool. Nobody acts at the last.
LEVELS = (
    ("Bruised", 0),
    ("Hurt", 1),
    ("Injured", 1),
    ("Wounded", 2),
    ("Mauled", 2),
    ("Crippled", 5),
    ("Incapacitated", 5),
)


class Damage(StrEnum):
    """From lightest to worst. The values are stored."""

    BASHING = "Bashing"
    LETHAL = "Lethal"
    AGGRAVATED = "Aggravated"


Wounds = dict[Damage, int]


def changed(wounds: Wounds, kind: Damage, levels: int) -> Wounds:
    """Mark damage, or with a negative number, heal it.

    On a full track worse damage pushes lighter out, and more bashing turns bashing to lethal.
    """
    now = {kind: wounds.get(kind, 0) for kind in Damage}
    now[kind] = max(now[kind] + levels, 0)
    if kind is Damage.BASHING:
        now[Damage.LETHAL] += max(sum(now.values()) - len(LEVELS), 0)
    room, kept = len(LEVELS), {}
    for each in reversed(Damage):
        if fits := min(now[each], room):
            kept[each], room = fits, room - fits
    return kept


def penalty(wounds: Wounds) -> int:
    """Return how many dice the wounds take off a pool."""
    return _level(wounds)[1] if wounds else 0


def is_incapacitated(wounds: Wounds) -> bool:
    """Return whether every level is marked."""
    return sum(wounds.values()) >= len(LEVELS)


def describe(wounds: Wounds) -> str:
    """Say how hurt someone is, such as "Hurt (−1): 1 lethal, 1 bashing"."""
    if not wounds:
        return "Unhurt"
    name, dice = _level(wounds)
    cost = f" (−{dice})" if dice and not is_incapacitated(wounds) else ""
    marks = (f"{wounds[kind]} {kind.lower()}" for kind in reversed(Damage) if kind in wounds)
    return f"{name}{cost}: {', '.join(marks)}"


def _level(wounds: Wounds) -> tuple[str, int]:
    return LEVELS[min(sum(wounds.values()), len(LEVELS)) - 1]
