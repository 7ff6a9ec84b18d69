"""Moving a pasted line that had no place from a sheet's notes to its aspects or stunts."""

from msgspec.structs import replace

from bot import limits, text
from bot.errors import Refusal
from bot.play.engine.forms import Option
from bot.play.engine.stories import Story
from bot.play.fate.characters import sheet_diff
from bot.readers import sheets as reader
from bot.rules.systems import System
from bot.store.facts.characters import SheetSaved
from bot.store.pieces.fate import Character, Stunt

_ASPECT, _STUNT = "Aspect", "Stunt"
# A menu has 25 options, and a line may take two. Later lines move up as these are moved.
_OFFERED = 12


def options(story: Story) -> list[Option]:
    """Return the menu's options, for the story's lines that are still in the notes."""
    lines, sheet = _lines(story), sheet_diff.latest(story)
    held = set(sheet.notes.splitlines()) if lines and sheet else set()
    left = [(at, line) for at, line in enumerate(lines) if line in held][:_OFFERED]
    return [
        Option(f"{kind}-{at}", f"{kind}: {line}")
        for at, line in left
        for kind in ([_ASPECT, _STUNT] if len(line) <= limits.NAME else [_STUNT])
    ]


def move(story: Story, sheet: Character, picked: str) -> Character:
    """Return the present sheet, with the picked line moved."""
    kind, _, at = picked.partition("-")
    notes = sheet.notes.splitlines()
    if all(each.value != picked for each in options(story)) or _lines(story)[int(at)] not in notes:
        raise Refusal(f"That line is no longer in {sheet.name}'s notes.")
    line = _lines(story)[int(at)]
    notes.remove(line)
    aspects, stunts = list(sheet.aspects), list(sheet.stunts)
    if kind == _ASPECT:
        aspects += [] if line in aspects else [line]
    else:
        stunts += (Stunt(*each) for each in reader.read_stunts(line).stunts)
    reader.refuse_excess("aspects", len(aspects), limits.CHARACTER_ASPECTS)
    reader.refuse_excess("stunts", len(stunts), limits.STUNTS)
    if len({text.fold(each.name) for each in stunts}) < len(stunts):
        raise Refusal(f"{sheet.name} has a stunt of that name already.")
    rest = "\n".join(notes).strip()
    return replace(sheet, aspects=tuple(aspects), stunts=tuple(stunts), notes=rest)


def _lines(story: Story) -> list[str]:
    count, saved = story.first(SheetSaved).unplaced, sheet_diff.versions(story.root)[1]
    return (
        saved.notes.splitlines()[-count:] if count and saved and saved.system is System.FATE else []
    )
