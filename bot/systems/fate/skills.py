"""Turning a typed skill into a rating, and a typed stunt into a bonus."""

import re
from dataclasses import dataclass, replace

from bot import limits, text
from bot.engine.stories import Transaction
from bot.errors import Refusal
from bot.features.characters import lookup, named_rolls, ownership
from bot.features.turns import roster
from bot.features.turns.records import Conflict, Fighter
from bot.rules import ladder
from bot.store.values import NOBODY, Person, Ref
from bot.systems.fate.sheet import FateSheet, Stunt

# Close enough to be a slip of the thumb, where any other name would be allowed.
_TYPO = 0.75
# "Fight (+4), Warden" is autocomplete's label, which clients sometimes send for its value.
_LABEL = re.compile(r"(?P<skill>.*\S) ?\((?P<rating>[-+−]?[0-9]{1,3})\)(?:, (?P<who>.+))?")
_MODIFIED = re.compile(r"(?P<skill>.*[^\s0-9]) ?(?P<modifier>[-+−–] ?[0-9]{1,3})")
_WAY_OUT = "Use a ladder name such as Good, a number such as +3, or a character's skill."


@dataclass(frozen=True)
class Rated:
    """A typed skill as a rating. `note` says how it was read, where that isn't plain."""

    rating: int
    skill: str = ""
    character: Ref = NOBODY
    modifier: int = 0
    note: str = ""


class SeveralHaveIt(Refusal):
    """More than one of a person's characters has the skill that was typed."""

    def __init__(self, skill: str, characters: list[Ref]) -> None:
        names = " and ".join(map(str, characters[:5]))
        super().__init__(f"{names} have {skill}. Say which one with character.")
        self.characters = characters


def acting_as(tx: Transaction, name: str) -> Ref:
    """Return a character that this person controls, or a nameless NPC whom they run."""
    fighter = roster.nameless(tx, Ref(name=text.name(name)))
    if fighter and roster.runs_nameless(tx, fighter):
        return fighter.ref
    return lookup.find_controlled(tx, name, FateSheet).ref


def actors(tx: Transaction) -> list[str]:
    """List the names that `acting_as` takes, those in the conflict first, for autocomplete."""
    nameless = [
        fighter.name
        for fighter in tx.get_all(Fighter)
        if roster.nameless(tx, fighter.ref) and roster.runs_nameless(tx, fighter)
    ]
    names = [*nameless, *lookup.controlled_names(tx)]
    return sorted(names, key=lambda name: not tx.named(Fighter, name))


def rate(
    tx: Transaction, player: Person, typed: str, character: Ref = NOBODY, likely: Ref = NOBODY
) -> Rated:
    """Turn a typed skill into a rating.

    `character` was chosen. `likely` is who is meant if the skill leaves that open.
    """
    typed = text.required(typed, "skill", 2 * limits.NAME + 10)
    if (rating := ladder.read(typed)) is not None:
        return Rated(rating, character=character or likely)
    sheets = _sheets(tx, player, character)
    if not _having(sheets, typed):
        if rated := _named_roll(player, sheets, typed, likely):
            return rated
        named = _LABEL.fullmatch(typed) or _MODIFIED.fullmatch(typed)
        if (both := ladder.beside_skill(typed)) and not (named and _having(sheets, named["skill"])):
            return _labelled(tx, player, *both, character, likely)
        if found := _LABEL.fullmatch(typed):
            character = character or (acting_as(tx, found["who"]) if found["who"] else NOBODY)
            return _labelled(tx, player, found["skill"], found["rating"], character, likely)
        if found := _MODIFIED.fullmatch(typed):
            return _modified(_named(player, sheets, found["skill"], character, likely), found)
    return _named(player, sheets, typed, character, likely)


def _named_roll(player: Person, sheets: list[FateSheet], typed: str, likely: Ref) -> Rated | None:
    """Rate a named roll such as Sneak = Stealth+2, with any modifier that is typed after it."""
    found = [(sheet, roll) for sheet in sheets if (roll := named_rolls.expand(sheet, typed))]
    found = [(sheet, roll) for sheet, roll in found if sheet.ref.is_same(likely)] or found
    if len(found) > 1:
        raise SeveralHaveIt(found[0][1].name, [sheet.ref for sheet, _ in found])
    if not found:
        return None
    sheet, roll = found[0]
    skill, *modifiers = re.split(r"(?=[-+−] ?\d)", roll.formula + roll.rest)
    if not (rated := _having([sheet], skill.strip())):
        raise Refusal(f"{roll.name} is not a skill and a bonus. If it has dice, use /roll.")
    return replace(rated[0], modifier=sum(ladder.parse(typed, "modifier") for typed in modifiers))


def bare(typed: str) -> str:
    """Return the skill in one of autocomplete's labels, or else the text as it is."""
    found = _LABEL.fullmatch(typed)
    return found["skill"] if found and found["who"] else typed


def is_unrated(typed: str) -> bool:
    """Return whether a typed skill is only a name, so that its rating must come from a sheet."""
    rated = ladder.beside_skill(typed) or _LABEL.fullmatch(typed) or _MODIFIED.fullmatch(typed)
    return ladder.read(typed) is None and not rated


def is_known(tx: Transaction, typed: str, character: str) -> bool:
    """Return whether this, less any modifier, is a skill of the character's or of this person's."""
    modified = _MODIFIED.fullmatch(typed)
    sheets = _sheets(tx, tx.person, Ref(name=character))
    is_named = any(named_rolls.expand(sheet, typed) for sheet in sheets)
    return is_named or bool(_having(sheets, modified["skill"] if modified else typed))


def refuse_typo(tx: Transaction, players: list[Person], skill: str) -> None:
    """Ask first about a name that is nearly one of these players' skills."""
    sheets = [sheet for player in players for sheet in _sheets(tx, player, NOBODY)]
    if not _having(sheets, skill) and not _MODIFIED.fullmatch(skill):
        who = f"{players[0].name} has no" if len(players) == 1 else "Nobody has a"
        if close := _near(sheets, skill):
            raise Refusal(f"{who} skill called “{skill}”. Did you mean {close}?")


def stunt(tx: Transaction, player: Person, character: Ref, typed: str) -> tuple[FateSheet, Stunt]:
    """Return the stunt of this name or label, and whose it is."""
    pairs = [(sheet, one) for sheet in _sheets(tx, player, character) for one in sheet.stunts]
    for sheet, one in pairs:
        if text.fold(text.one_line(typed)) in map(text.fold, (one.name, stunt_label(one))):
            return sheet, one
    names = [one.name for _, one in pairs]
    raise text.unknown("stunt of yours", typed, names, "/character set stunts: adds them.")


def stunt_label(one: Stunt) -> str:
    """Return a stunt's name with its bonus in brackets."""
    return f"{one.name} ({one.bonus:+})" if one.bonus else one.name


def stunt_labels(tx: Transaction, character: str) -> dict[str, str]:
    """Map the label of each usable stunt to its name, for autocomplete."""
    sheets = _sheets(tx, tx.person, Ref(name=character))
    return {stunt_label(one): one.name for sheet in sheets for one in sheet.stunts}


def rating_labels() -> dict[str, str]:
    """Map each rung's label to its name, for autocomplete."""
    return {ladder.show(rating): name for rating, name in ladder.NAMES.items()}


def labels(tx: Transaction, player: Person, character: str) -> dict[str, str]:
    """List the skills of whoever may be rolling, and then the ladder, for autocomplete."""
    sheets, own = _sheets(tx, player, Ref(name=character)), dict[str, str]()
    up = tx.get_single(Conflict).up
    for sheet in sorted(sheets, key=lambda each: each.id != up.id):
        # Leave room for the ladder.
        if len(own) + limits.SKILLS + len(ladder.NAMES) > limits.SUGGESTIONS:
            break
        for skill, rating in sheet.skills.items():
            label = f"{skill} ({rating:+}), {sheet.name}"
            # Among several characters, the value has to say which.
            own[label] = label if len(sheets) > 1 and len(label) <= limits.NAME else skill
    if player.id == tx.person.id:
        own |= named_rolls.suggestions(tx, character, dice=False)
    return own | rating_labels()


def _sheets(tx: Transaction, player: Person, character: Ref) -> list[FateSheet]:
    sheets = (
        [tx.find(FateSheet, character)] if character else ownership.owned_by(tx, player, FateSheet)
    )
    return [ownership.visible_sheet(tx, sheet) for sheet in sheets if sheet]


def _having(sheets: list[FateSheet], skill: str) -> list[Rated]:
    """Return each sheet's skill of this name. One called Bite (Fight) answers to Bite as well."""
    found, wanted = [], text.fold(skill)
    for sheet in sheets:
        named = [name for name in sheet.skills if text.fold(name).partition(" (")[0] == wanted]
        exact = [name for name in sheet.skills if text.fold(name) == wanted]
        for name in exact or (named if len(named) == 1 else []):
            found.append(Rated(sheet.skills[name], name, sheet.ref))
    return found


def _near(sheets: list[FateSheet], skill: str) -> str | None:
    known = [name for sheet in sheets for name in sheet.skills]
    return text.nearest(skill, [*known, *ladder.NAMES.values()], _TYPO)


def _within(sheets: list[FateSheet], typed: str) -> str | None:
    """Find a skill among other words, as in "Fight hard" or "Fight+2+1"."""
    words = set(re.findall(r"\w+", text.fold(typed)))
    return next(
        (name for sheet in sheets for name in sheet.skills if text.fold(name) in words), None
    )


def _named(player: Person, sheets: list[FateSheet], skill: str, chosen: Ref, likely: Ref) -> Rated:
    skill = text.name(skill, "skill")
    matches = _having(sheets, skill)
    matches = [match for match in matches if match.character.is_same(likely)] or matches
    if len(matches) > 1:
        raise SeveralHaveIt(matches[0].skill, [match.character for match in matches])
    if matches:
        return matches[0]
    unknown = f"There is no skill called “{skill}”."
    if re.search(r"\w ?\+ ?[^\W\d]", skill):
        raise Refusal(f"{unknown} For a pool of traits, use /v20, or pick V20 in /setup.")
    if close := _near(sheets, skill) or _within(sheets, skill):
        raise Refusal(f"{unknown} Did you mean {close}? If not, type “{skill} (+0)”.")
    # A sum such as 3+1 is no skill's name.
    if not any(sheet.skills for sheet in sheets) or not any(map(str.isalpha, skill)):
        raise Refusal(f"{unknown} {_WAY_OUT} /character edit makes a sheet.")
    character = chosen or likely or (sheets[0].ref if len(sheets) == 1 else NOBODY)
    note = f"{skill} is not on {character or player.name}'s sheet, so it is {ladder.show(0)}."
    hidden = any(sheet.hidden for sheet in sheets)
    return Rated(0, skill, character, note="" if hidden else note)


def _labelled(
    tx: Transaction, player: Person, skill: str, typed: str, chosen: Ref, likely: Ref
) -> Rated:
    rating, sheets = ladder.parse(typed, "rating"), _sheets(tx, player, chosen)
    known = _having(sheets, skill)
    if not known:
        only = sheets[0].ref if len(sheets) == 1 and not sheets[0].npc else NOBODY
        return Rated(rating, text.name(skill, "skill"), chosen or likely or only)
    if same := [each.character for each in known if each.rating == rating]:
        return _named(player, [s for s in sheets if s.ref in same], skill, chosen, likely)
    first = known[0]
    raise Refusal(
        f"{first.character} has {first.skill} at {first.rating:+}, not {rating:+}. "
        f"Type {first.skill}, or {first.skill}+1 for a modifier."
    )


def _modified(base: Rated, found: re.Match[str]) -> Rated:
    modifier = ladder.parse(found["modifier"], "modifier")
    note = f"{base.note} The {modifier:+} was read as a modifier, on top of the skill."
    return replace(base, modifier=modifier, note=note.strip())
