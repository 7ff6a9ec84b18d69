"""Tell what a line holds when no label says."""

import re

from bot.errors import Refusal
from bot.features.characters.reader import stunts
from bot.features.characters.reader.skill_names import is_known
from bot.features.characters.reader.skills import Found, Skills
from bot.rules import ladder

_RATED = re.compile(rf"[-+][0-9]|^(?:{ladder.WORDS})$", re.IGNORECASE)


def skills_in(words: str, skills: Skills, in_a_list: bool) -> Found | None:
    """Its skills, if that is plainly what it holds. In a list of other things, it takes more."""
    try:
        found = skills.examine(words)
    except Refusal:
        return None
    if not found.ratings or found.prose:
        return None
    known = [is_known(name) for name, _ in found.skills]
    # A sentence may hold a rating too.
    small = not any(known) and any(name[0].islower() for name, _ in found.skills)
    if in_a_list and small and not any(rating.knack for rating in found.ratings):
        return None
    if all(rating.worded and (rating.numbered or rating.heading) for rating in found.ratings):
        return found
    numbered = all(rating.numbered for rating in found.ratings)
    if any(known) and (numbered or not in_a_list or sum(known) > 1):
        return found
    signed = numbered and "+" in words and bool(known)
    return found if signed and (not in_a_list or len(known) > 1) else None


def is_stunt(words: str, skills: Skills) -> bool:
    """Whether it is a name that is no skill's, and then a rule."""
    name = stunts.name_of(words)
    if is_known(name) or _RATED.search(name) or not stunts.is_stunt(words):
        return False
    return not skills_in(words, skills, in_a_list=False)
