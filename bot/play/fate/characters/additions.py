"""Adding typed skills, aspects and stunts to a sheet, or changing those that they name."""

from msgspec.structs import replace

from bot import limits, text
from bot.readers.sheets import Reading, refuse_excess
from bot.rules import traits
from bot.rules.systems import System
from bot.store.pieces.fate import Character, Stunt


def with_skills(sheet: Character, typed: dict[str, int]) -> Character:
    """Return the sheet with these skills or traits. Fate's are kept best first."""
    skills = dict(sheet.skills)
    for name, rating in typed.items():
        known = _same_skill(sheet, name) or name
        # A bare name keeps the specialty that the sheet has.
        spelling = name if "(" in name else known
        skills = {spelling if old == known else old: value for old, value in skills.items()}
        skills[spelling] = rating
    if sheet.system is not System.FATE:
        refuse_excess("traits", len(skills), limits.TRAITS)
        return replace(sheet, skills=skills)
    refuse_excess("skills", len(skills), limits.SKILLS)
    return replace(sheet, skills=dict(sorted(skills.items(), key=lambda skill: -skill[1])))


def _same_skill(sheet: Character, name: str) -> str | None:
    """Find the skill that a name means.

    Brawl and Brawl (claws) are one trait. Crafts (wood) and Crafts (iron) are two.
    """
    if same := [known for known in sheet.skills if text.fold(known) == text.fold(name)]:
        return same[0]
    alike = [known for known in sheet.skills if traits.key(known) == traits.key(name)]
    has_one_specialty = len(alike) == 1 and ("(" in name) != ("(" in alike[0])
    return alike[0] if has_one_specialty and sheet.system is not System.FATE else None


def with_aspects(sheet: Character, typed: Reading) -> Character:
    """Return the sheet with these aspects. High Concept replaces the first, Trouble the second."""
    held = list(sheet.aspects)
    for place, label in enumerate(("concept", "trouble")):
        if label in typed.labelled and place < len(held):
            held[place] = typed.labelled[label]
    aspects = {text.fold(name): name for name in (*held, *typed.aspects)}
    refuse_excess("aspects", len(aspects), limits.CHARACTER_ASPECTS)
    return replace(sheet, aspects=tuple(aspects.values()))


def with_stunts(sheet: Character, typed: Reading) -> Character:
    """Return the sheet with these stunts. One that it has keeps whatever was left unsaid."""
    stunts = {text.fold(stunt.name): stunt for stunt in sheet.stunts}
    for name, bonus, wording in typed.stunts:
        had = stunts.get(text.fold(name), Stunt(name))
        stunts[text.fold(name)] = Stunt(name, bonus or had.bonus, wording or had.text)
    refuse_excess("stunts", len(stunts), limits.STUNTS)
    return replace(sheet, stunts=tuple(stunts.values()))
