"""Characters: their sheets, their skills and their harm."""

import re

from msgspec.structs import replace

from bot import limits, text
from bot.errors import Refusal
from bot.play.story import Story
from bot.play.turn import Turn
from bot.rules import harm, ladder, sheet
from bot.rules.harm import Slot, Track
from bot.store.entry import Kind
from bot.store.pieces import Character, Stress
from bot.store.values import Person

# Close enough to be a slip of the thumb, where any other name would be allowed.
_TYPO = 0.75


def owned(turn: Turn, player: Person) -> list[Character]:
    return [each for each in turn.every(Character) if each.owner.id == player.id]


def behind(turn: Turn, player: Person, name: str) -> list[Character]:
    """The character who made a roll, or else all who might have."""
    character = turn.get(Character, name) if name else None
    return [character] if character else owned(turn, player)


def find(turn: Turn, name: str | None) -> Character:
    """The named character, or the only one that this person has."""
    if not name:
        own = owned(turn, turn.person)
        if len(own) == 1:
            return own[0]
        if own:
            raise Refusal(f"You have {len(own)} characters here. Say which by name.")
        raise Refusal("You have no character here. Give a name, or make one with /character set.")
    name = text.name(name)
    if character := turn.get(Character, name):
        return character
    names = [each.name for each in turn.every(Character)]
    raise text.unknown("character", name, names, "/character set makes one.")


def controlled(turn: Turn, name: str | None) -> Character:
    character = find(turn, name)
    if character.owner.id != turn.person.id and not turn.is_gm:
        raise Refusal(f"{character.name} is {character.owner.name}'s. Use one of your own.")
    return character


def rate(turn: Turn, player: Person, skill: str, name: str | None) -> tuple[str, str, int]:
    """The character's name and the skill's, where there are any, and the rating."""
    chosen = controlled(turn, name) if name else None
    skill = text.name(skill, "skill")
    if (rating := ladder.read(skill)) is not None:
        return chosen.name if chosen else "", "", rating
    sheets = [chosen] if chosen else owned(turn, player)
    known = [(each.name, *pair) for each in sheets for pair in each.skills.items()]
    matches = [each for each in known if text.fold(each[1]) == text.fold(skill)]
    if len(matches) > 1:
        names = " and ".join(each[0] for each in matches[:5])
        raise Refusal(f"{names} have {matches[0][1]}. Say which one with character.")
    if not matches:
        way_out = "Use a ladder name such as Good, a number such as +3, or a character's skill."
        names_known = [*ladder.NAMES.values(), *(each[1] for each in known)]
        raise text.unknown("skill", skill, names_known, way_out)
    return matches[0]


def refuse_typo(turn: Turn, player: Person, skill: str) -> None:
    known = [name for each in owned(turn, player) for name in each.skills]
    close = text.nearest(skill, [*known, *ladder.NAMES.values()], _TYPO)
    if close and text.fold(close) != text.fold(skill):
        raise Refusal(f"{player.name} has no skill called “{skill}”. Did you mean {close}?")


def save(
    turn: Turn, name: str, skills: str | None, aspects: str | None, refresh: int | None
) -> Story:
    """What is given replaces that part of the sheet, and the rest stays."""
    name = text.name(name)
    before = controlled(turn, name) if turn.get(Character, name) else None
    if before is None and len(turn.every(Character)) >= limits.CHARACTERS:
        raise Refusal(f"A game has up to {limits.CHARACTERS} characters. Remove one first.")
    after, parts = before or Character(name, turn.person), []
    if skills:
        after = replace(after, skills=sheet.parse_skills(skills))
        parts.append("Skills: " + ", ".join(f"{k} {v:+}" for k, v in after.skills.items()) + ".")
    if aspects:
        after = replace(after, aspects=_aspects(aspects))
        parts.append(f"Aspects: {text.sentence('; '.join(after.aspects) or 'none')}")
    if refresh is not None:
        if not 0 <= refresh <= limits.RATING:
            raise Refusal(f"Refresh runs from 0 to {limits.RATING}, not {refresh}.")
        after = replace(after, refresh=refresh)
        parts.append(f"Refresh: {refresh}.")
    if after == before:
        raise Refusal(f"That changes nothing on {after.name}. Give new skills, aspects or refresh.")
    turn.change(before, after)
    verb = "Updated" if before else "Created"
    return turn.edit(Kind.CHARACTER, f"{verb} {after.name}", " ".join(parts))


def _aspects(typed: str) -> tuple[str, ...]:
    # Not commas, which aspects often hold.
    names = (text.optional(each, "aspect", limits.NAME) for each in re.split(r"[;|\n]", typed))
    aspects = tuple(dict.fromkeys(filter(None, names)))
    if len(aspects) > limits.CHARACTER_ASPECTS:
        raise Refusal(f"A character has up to {limits.CHARACTER_ASPECTS} aspects. Drop some.")
    return aspects


def remove(turn: Turn, name: str) -> Story:
    character = controlled(turn, name)
    turn.change(character, None)
    return turn.edit(Kind.CHARACTER, f"Removed {character.name}")


def stress(
    turn: Turn,
    name: str | None,
    track: Track | None,
    shifts: int | None,
    boxes: int | None,
    clear: bool,
) -> Story:
    if (shifts is not None) + (boxes is not None) + clear != 1:
        raise Refusal("Give one of these: shifts to mark a box, clear, or a number of boxes.")
    before, one_track = controlled(turn, name), track or Track.PHYSICAL
    if shifts is not None:
        absorbed, said = mark_stress(turn, before.name, one_track, shifts)
        left = f"{text.count(shifts - absorbed, 'shift')} left" if shifts > absorbed else ""
        return turn.edit(Kind.CHARACTER, said.removesuffix("."), left)
    if boxes is None:
        tracks = {each: Stress(before.track(each).boxes) for each in ([track] if track else Track)}
        said = f"{before.name} clears {track.lower() if track else 'all'} stress"
    elif 0 <= boxes <= limits.STRESS_BOXES:
        marked = tuple(box for box in before.track(one_track).marked if box <= boxes)
        tracks = {one_track: Stress(boxes, marked)}
        said = f"{before.name} has {text.count(boxes, f'{one_track.lower()} box', 'boxes')}"
    else:
        raise Refusal(f"A stress track has 0 to {limits.STRESS_BOXES} boxes, not {boxes}.")
    turn.change(before, replace(before, stress=before.stress | tracks))
    return turn.edit(Kind.CHARACTER, said)


def mark_stress(turn: Turn, name: str, track: Track, shifts: int) -> tuple[int, str]:
    """The shifts that the box absorbs, and a sentence that says so."""
    if shifts < 1:
        raise Refusal("Stress is 1 shift or more.")
    before = controlled(turn, name)
    now = before.track(track)
    box = harm.box_for(shifts, now.boxes, now.marked)
    if box is None:
        raise Refusal(f"{before.name} has no {track.lower()} stress box free. Take a consequence.")
    marked = Stress(now.boxes, tuple(sorted((*now.marked, box))))
    turn.change(before, replace(before, stress=before.stress | {track: marked}))
    return box, f"{before.name} marks {track.lower()} stress box {box}."


def consequence(
    turn: Turn, name: str | None, wording: str | None, slot: Slot | None, clear: bool
) -> Story:
    before = controlled(turn, name)
    if not clear:
        _, said = take_consequence(turn, before.name, wording or "", slot)
        return turn.edit(Kind.CHARACTER, said.removesuffix("."))
    taken = before.consequences
    if slot is None and len(taken) == 1:
        (slot,) = taken
    if slot is None or slot not in taken:
        held = ", ".join(taken) or "none"
        raise Refusal(f"Give a slot that {before.name} has a consequence in: {held}.")
    rest = {each: wording for each, wording in taken.items() if each is not slot}
    turn.change(before, replace(before, consequences=rest))
    return turn.edit(Kind.CHARACTER, f"{before.name} recovers from {taken[slot]}")


def take_consequence(
    turn: Turn, name: str, wording: str, slot: Slot | None = None
) -> tuple[Slot, str]:
    before, wording = controlled(turn, name), text.name(wording, "consequence")
    slot = slot or harm.lowest_free_slot(before.consequences)
    if slot is None:
        raise Refusal(f"{before.name} has no consequence slot free, and may be taken out.")
    if slot in before.consequences:
        raise Refusal(f"{before.name}'s {slot.lower()} slot is taken. Clear it, or pick another.")
    turn.change(before, replace(before, consequences=before.consequences | {slot: wording}))
    return slot, f"{before.name} takes a {slot.lower()} consequence: {text.sentence(wording)}"
