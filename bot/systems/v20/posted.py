"""A pool in a post, as in [[dex+stealth vs 7]] or [[dex+brawl vs Hunter, specialty]]."""

import re
from typing import Any

from bot import text
from bot.engine.stories import Story, Transaction
from bot.errors import Refusal
from bot.features.characters import ownership
from bot.features.characters.systems import PostedRoll
from bot.features.characters.trait_sheets import TraitSheet
from bot.rules import traits, v20
from bot.systems.v20 import pools
from bot.systems.v20.pool_rolls import RollPool

_DIFFICULTY = re.compile(r"(?:diff(?:iculty)? ?)?(\d+)", re.IGNORECASE)
_FLAGS = {"spec": "specialty", "speciality": "specialty", "wp": "willpower", "soak": "damage"}


def is_pool(tx: Transaction, posted: PostedRoll) -> bool:
    """Return whether brackets hold a trait that this person could roll, or have a difficulty."""
    sheets = [tx.named(TraitSheet, posted.character)] if posted.character else []
    sheets = sheets or list(ownership.owned_by(tx, tx.person, TraitSheet))
    visible = (ownership.visible_sheet(tx, sheet) for sheet in sheets if sheet)
    known = [*traits.ATTRIBUTES, *(name for sheet in visible for name in pools.rated(sheet))]
    try:
        terms = traits.split(posted.what)
    except Refusal:
        return False
    if _DIFFICULTY.fullmatch(posted.against):
        return True
    if len(terms) == 1 and not posted.against:
        # One word must be a whole trait, since [[man]] or [[per]] is as likely to be prose.
        return traits.key(terms[0]) in map(traits.key, known)
    starts = [start for start in map(traits.key, terms) if start]
    is_aimed = tx.person_named(posted.against).id
    return bool(is_aimed) or any(traits.key(name).startswith(tuple(starts)) for name in known)


def roll(posted: PostedRoll, tx: Transaction) -> Story:
    """Roll the pool, as /v20 would."""
    given: dict[str, Any] = {"character": posted.character}
    against = posted.against
    if number := _DIFFICULTY.fullmatch(against):
        given["difficulty"], against = v20.parse_difficulty(number[1]), ""
    for option in map(text.fold, posted.options):
        if number := _DIFFICULTY.fullmatch(option):
            given["difficulty"] = v20.parse_difficulty(number[1])
        elif (flag := _FLAGS.get(option, option)) in _FLAGS.values():
            given[flag] = True
        else:
            raise Refusal(
                f"After a comma I take specialty, willpower, damage or diff 7, and not “{option}”."
            )
    attempt = pools.Attempt(posted.what, **given)
    return RollPool(attempt, posted.note, opponent=posted.opponent, target=against).run(tx)
