"""One side's roll as it was typed, and the options that can be written beside a pool."""

import re
from dataclasses import dataclass, replace

from bot.errors import Refusal
from bot.rules.health import Damage

_OPTION = re.compile(
    r"(?: ?(?P<apart>[,(]) ?|(?<![-+]) )"
    r"(?:(?:at )?dif+(?:iculty)?:? ?(?P<difficulty>\d{1,3})"
    r"|autos?:? ?(?P<auto>\d{1,3})"
    r"|(?P<specialty>spec(?:iali?ty)?)"
    r"|(?P<harm>bashing|lethal|agg(?:ravated)?)(?: damage)?"
    # These two words can be in a pool too, so as options they need a comma or brackets.
    r"|(?P<willpower>wp|(?(apart)willpower|(?!)))"
    r"|(?P<damage>(?(apart)(?:damage|soak)|(?!)))"
    r")\b\)?",
    re.IGNORECASE,
)
_HARMS = {kind[0].lower(): kind for kind in Damage}


@dataclass(frozen=True)
class Attempt:
    """A pool and its options. A `difficulty` of None is the pool's own, or else the usual one."""

    pool: str
    difficulty: int | None = None
    specialty: bool = False
    willpower: bool = False
    damage: bool = False
    dice: str | None = None
    character: str | None = None
    # A trait that the sheet lacks counts as 0, even if it is nearly one that the sheet has.
    insists: bool = False
    auto: int = 0
    harm: Damage | None = None
    # The pool is a number that stands for traits, so wounds come off it.
    takes_wound_penalty: bool = False


def with_options(attempt: Attempt, *, as_defaults: bool = False) -> Attempt:
    """Take options such as ", diff 7" out of the pool, and set them.

    A named roll's are only defaults. Two difficulties that were both typed are refused.
    """
    # The books write damage as 5L or Strength + 1A.
    pool = re.sub(r"(?<=\d) ?([BLA])\b", lambda kind: f", {_HARMS[kind[1].lower()]}", attempt.pool)
    while found := _OPTION.search(pool):
        pool = pool[: found.start()] + pool[found.end() :]
        if found["difficulty"] and attempt.difficulty is None:
            attempt = replace(attempt, difficulty=int(found["difficulty"]))
        elif (
            found["difficulty"]
            and int(found["difficulty"]) != attempt.difficulty
            and not as_defaults
        ):
            raise Refusal(f"The difficulty is {attempt.difficulty}, so leave it out of the pool.")
        harm = _HARMS[found["harm"][0].lower()] if found["harm"] else None
        attempt = replace(
            attempt,
            specialty=attempt.specialty or bool(found["specialty"]),
            willpower=attempt.willpower or bool(found["willpower"]),
            damage=attempt.damage or bool(found["damage"] or harm),
            auto=attempt.auto or int(found["auto"] or 0),
            harm=attempt.harm or harm,
        )
    pool = re.sub(r"(?<=\d)(?: dice| ?d10s?)\b", "", pool.replace("&", "+"), flags=re.IGNORECASE)
    return replace(attempt, pool=re.sub(r"\(([-+] ?\d+)\)", r"\1", pool).strip())
