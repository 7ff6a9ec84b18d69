"""A check or an attack in a post, as in [[Burglary vs Great]] or [[Fight vs Warden]]."""

import re

from msgspec.structs import replace

from bot import text
from bot.engine.stories import Story, Transaction
from bot.errors import Refusal
from bot.features.characters import lookup
from bot.features.characters.systems import PostedRoll
from bot.rules import ladder
from bot.systems.fate import skills
from bot.systems.fate.checks.intent import RollCheck
from bot.systems.fate.checks.throws import Attempt

_FATE_DICE = re.compile(r"4 ?df ?(?P<skill>[-+−] ?\d+)?", re.IGNORECASE)
_CREATE = re.compile(r"(?:create|advantage) (?P<aspect>.+)", re.IGNORECASE)


def is_check(tx: Transaction, posted: PostedRoll) -> bool:
    """Return whether brackets name a skill or a rating, or are against a rating or a character."""
    # A number by itself is more often a footnote.
    is_rating = _is_rating(posted.what) and (posted.against or not posted.what.isdigit())
    is_opposed = _is_rating(posted.against) or tx.person_named(posted.against).id
    if re.search(r"\dd|\bd\d", posted.what, re.IGNORECASE):
        return bool(posted.against and _FATE_DICE.fullmatch(posted.what))
    return bool(is_rating or is_opposed or skills.is_known(tx, posted.what, posted.character))


def roll(posted: PostedRoll, tx: Transaction) -> Story:
    """Make the check, as /roll4df would."""
    dice = _FATE_DICE.fullmatch(posted.what)
    skill, against = (dice["skill"] or "0") if dice else posted.what, posted.against
    command = RollCheck(Attempt(skill), note=posted.note)
    stunt = None
    for option in posted.options:
        if created := _CREATE.fullmatch(option):
            command = replace(command, aspect=created["aspect"])
        elif stunt:
            raise Refusal("A check takes one stunt. Put a colon before a note.")
        else:
            stunt = option
    command = replace(command, attempt=Attempt(skill, character=posted.character, stunt=stunt))
    if player := next((one for one in tx.call.mentioned if against == f"@{one.name}"), None):
        return replace(command, opponent=player).run(tx)
    if against and not _is_rating(against) and _is_someone(tx, against):
        return replace(command, target=against).run(tx)
    return replace(command, diff=against).run(tx)


def _is_rating(typed: str) -> bool:
    try:
        return ladder.read(typed) is not None
    except Refusal:
        return True


def _is_someone(tx: Transaction, name: str) -> bool:
    """Return whether a name is a character's, or so nearly one that the attack is refused."""
    name = text.name(name)
    return bool(tx.person_named(name).id or lookup.near_miss(tx, name, closely=True))
