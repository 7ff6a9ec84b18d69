"""The options that several commands take for a V20 pool."""

from bot.rules import v20

POOL_OPTIONS = {
    "pool": f"How many d10s are in the V20 pool, 1 to {v20.MOST_DICE}",
    "specialty": "Each 10 is two successes",
    "willpower": "Adds one success that can't be cancelled",
    "damage": "A damage or soak roll: 1s cancel nothing, and it can't botch",
}
