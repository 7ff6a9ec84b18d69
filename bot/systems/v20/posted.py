"""A pool in a post, as in [[dex+stealth vs 7]] or [[dex+brawl vs Hunter, specialty]]."""

from dataclasses import replace

from bot.engine.stories import Story, Transaction
from bot.errors import Refusal
from bot.features.characters import named_rolls, ownership
from bot.features.characters.systems import PostedRoll
from bot.features.characters.trait_sheets import TraitSheet
from bot.rules import traits
from bot.rules.expressions import notation
from bot.systems.v20 import pools
from bot.systems.v20.attempts import Attempt, with_options
from bot.systems.v20.pool_rolls import RollPool


def is_pool(tx: Transaction, posted: PostedRoll) -> bool:
    """Return whether brackets hold a trait that this person could roll, or have a difficulty."""
    if named_rolls.formula(tx, posted.what, posted.character):
        return True
    try:
        attempt = with_options(Attempt(posted.what))
        terms = traits.split(attempt.pool)
    except Refusal:
        return False
    is_opposed = posted.against[:1].isdigit() or tx.person_named(posted.against).id
    if is_opposed or posted.opponent or attempt.difficulty or posted.against.startswith("dif"):
        return True
    if notation.BEGINS_WITH_DICE.match(posted.what):
        return False
    sheets = [tx.named(TraitSheet, posted.character)] if posted.character else []
    sheets = sheets or list(ownership.owned_by(tx, tx.person, TraitSheet))
    visible = (ownership.visible_sheet(tx, sheet) for sheet in sheets if sheet)
    names = [*traits.ATTRIBUTES, *(name for sheet in visible for name in pools.rated(sheet))]
    known, starts = list(map(traits.key, names)), tuple(filter(None, map(traits.key, terms)))
    if len(terms) == 1 and not posted.against:
        # One word must be a whole trait, since [[man]] or [[per]] is as likely to be prose.
        return traits.key(terms[0]) in known
    return any(name.startswith(starts) for name in known)


def roll(posted: PostedRoll, tx: Transaction) -> Story:
    """Roll the pool, as /v20 would."""
    against = f"diff {posted.against}" if posted.against[:1].isdigit() else posted.against
    # Options may follow what it is against, which leaves only a target's name, if any.
    rest = with_options(Attempt(", ".join([f" {against}", *posted.options])))
    target, comma, unknown = rest.pool.partition(",")
    if comma:
        raise Refusal(
            f"“{unknown.strip()}” is none of specialty, willpower, diff 7, auto 2 and lethal. "
            "Put a colon before a note."
        )
    attempt = replace(rest, pool=posted.what, character=posted.character)
    return RollPool(attempt, posted.note, opponent=posted.opponent, target=target).run(tx)
