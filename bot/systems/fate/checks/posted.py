"""A check or an attack in a post, as in [[Burglary vs Great]] or [[Fight vs Warden]]."""

import re
from dataclasses import replace as with_fields

from msgspec.structs import replace

from bot import text
from bot.engine.stories import Story, Transaction
from bot.errors import Refusal
from bot.features.characters import lookup
from bot.features.characters.systems import PostedRoll
from bot.features.turns import roster
from bot.rules import ladder
from bot.rules.actions import Action
from bot.systems.fate import skills
from bot.systems.fate.checks.intent import RollCheck
from bot.systems.fate.checks.throws import Attempt

_FATE_DICE = re.compile(r"\b4 ?df ?(?P<rating>[-+−] ?\d+)?", re.IGNORECASE)
_OTHER_DICE = re.compile(r"\dd|\bd\d", re.IGNORECASE)
_CREATE = re.compile(r"(?:create(?: an)? advantage|create|advantage)\b(.*)", re.IGNORECASE)
_MODIFIER = re.compile(r"[-+−] ?\d{1,3}")


def is_check(tx: Transaction, posted: PostedRoll) -> bool:
    """Return whether brackets name a skill or a rating, or are against a rating or a character."""
    what, is_opposed = posted.what, bool(posted.against or posted.opponent)
    if _FATE_DICE.search(what):
        return is_opposed or skills.is_known(tx, _FATE_DICE.sub("", what).strip(), posted.character)
    if _OTHER_DICE.search(what):
        return False
    # A number by itself is more often a footnote.
    is_rating = _is_rating(what) and (is_opposed or not what.isdigit())
    is_aimed = _is_rating(posted.against) or tx.person_named(posted.against).id or posted.opponent
    return bool(is_rating or is_aimed or skills.is_known(tx, what, posted.character))


def roll(posted: PostedRoll, tx: Transaction) -> Story:
    """Make the check, as /roll4df would."""
    attempt = Attempt(_skill(posted.what), character=posted.character)
    command = RollCheck(attempt, note=posted.note, opponent=posted.opponent)
    stunts = {text.fold(name) for name in skills.stunt_labels(tx, posted.character).values()}
    for option in posted.options:
        if created := _CREATE.fullmatch(option):
            named, note = created[1].strip(), command.note
            command = replace(command, aspect=named or note, note=note if named else "")
            command = replace(command, action=Action.ADVANTAGE)
        elif _MODIFIER.fullmatch(option):
            attempt = with_fields(
                attempt, modifier=attempt.modifier + ladder.parse(option, "bonus")
            )
        elif text.fold(option) in stunts and not attempt.stunt:
            attempt = with_fields(attempt, stunt=option)
        else:
            raise Refusal(
                f"“{option}” is no stunt of yours, bonus, or “create” and an aspect. "
                "Put a colon before a note."
            )
    command, against = replace(command, attempt=attempt), posted.against
    if not against or _is_rating(against):
        return replace(command, diff=against).run(tx)
    if _is_someone(tx, against):
        return replace(command, target=against).run(tx)
    names = [*ladder.NAMES.values(), *roster.targets(tx)]
    raise text.unknown("difficulty or character", against, names, "/conflict add brings in an NPC.")


def _skill(what: str) -> str:
    """Return the skill without any dice. The 3 of 4dF+3 is its rating."""
    if not (dice := _FATE_DICE.search(what)):
        return what
    name, rating = _FATE_DICE.sub("", what).strip(" +"), (dice["rating"] or "").replace(" ", "")
    return f"{name} ({rating})" if name and rating else name or rating or "0"


def _is_rating(typed: str) -> bool:
    try:
        return ladder.read(typed) is not None
    except Refusal:
        return True


def _is_someone(tx: Transaction, name: str) -> bool:
    """Return whether a name is a character's, or so nearly one that the attack is refused."""
    name = text.name(name)
    return bool(tx.person_named(name).id or lookup.near_miss(tx, name, closely=True))
