"""How much allies can add to a roll, in each edition of Fate."""

from bot.rules.harm import Edition

# Accelerated leaves it to the GM, and says that more than this get in each other's way.
_ACCELERATED_HELPERS = 2


def has_room(edition: Edition, rating: int, helpers: int) -> bool:
    """Return whether a roll at this rating can take one more helper."""
    if edition is Edition.CONDENSED:
        return helpers < rating
    return edition is Edition.CORE or helpers < _ACCELERATED_HELPERS


def can_help(edition: Edition, rating: int) -> bool:
    """Return whether an ally with this rating in the rolled skill is of any help."""
    return edition is Edition.ACCELERATED or rating >= 1
