"""Fate's own skills and approaches, and what each is likely to be met with."""

from collections.abc import Mapping

from bot.rules.harm import Track
from bot.text import fold

CORE = frozenset(
    {
        *("academics", "athletics", "burglary", "contacts", "crafts", "deceive", "drive"),
        *("empathy", "fight", "investigate", "lore", "notice", "physique", "provoke"),
        *("rapport", "resources", "shoot", "stealth", "will"),
    }
)
APPROACHES = frozenset({"careful", "clever", "flashy", "forceful", "quick", "sneaky"})

_USUAL = ("Athletics", "Fight", "Will")
_AGAINST = {
    "fight": ("Athletics", "Fight"),
    "shoot": ("Athletics",),
    "physique": ("Physique", "Athletics", "Fight"),
    "athletics": ("Athletics", "Physique"),
    "provoke": ("Will",),
    "rapport": ("Will", "Empathy"),
    "deceive": ("Empathy", "Will"),
    "empathy": ("Deceive", "Will"),
    "stealth": ("Notice",),
    "burglary": ("Notice",),
    "notice": ("Stealth",),
    "investigate": ("Deceive", "Stealth"),
    "drive": ("Drive", "Athletics"),
}
_HARM = {
    **dict.fromkeys(("fight", "shoot", "physique", "athletics", "drive"), Track.PHYSICAL),
    **dict.fromkeys(("provoke", "rapport", "deceive", "empathy", "will"), Track.MENTAL),
}
_MOST = 3


def met_with(attack: str) -> tuple[str, ...]:
    """Return the skills that usually meet this one, or none if it is a table's own."""
    return _AGAINST.get(fold(attack), ())


def likely(
    attack: str, skills: Mapping[str, int], known: tuple[str, ...] = ()
) -> list[tuple[str, int]]:
    """Return at least one skill to offer a defender, with its rating, best first.

    `known` is the result of `met_with`, for an attack whose skill is not named.
    """
    own = {fold(name): (name, rating) for name, rating in skills.items()}
    known = known or met_with(attack)
    usual = known or _USUAL
    found = [own[fold(name)] for name in usual if fold(name) in own]
    is_guess = not found or not known
    found = found or [pair for name, pair in own.items() if name not in CORE and pair[1] >= 0]
    # Anyone can dodge, so Will or Sailing is not the only offer against a sword.
    if not found or (is_guess and own.keys() & CORE and fold(usual[0]) not in own):
        found.append((usual[0], 0))
    return sorted(found, key=lambda pair: -pair[1])[:_MOST]


def harm(*skills: str) -> list[Track]:
    """Return the kind of harm that the first telling skill points to, or else both."""
    return next(([_HARM[fold(skill)]] for skill in skills if fold(skill) in _HARM), list(Track))
