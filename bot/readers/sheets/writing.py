"""Write a sheet as a stat block that reads back as the same sheet."""

from collections.abc import Callable

from bot.errors import Refusal
from bot.readers.sheets.block import read_block
from bot.readers.sheets.lines import exactly
from bot.readers.sheets.parsed_sheet import Reading, Stunt


def write_block(sheet: Reading) -> str:
    """All but the notes and the harm taken, which a form keeps apart.

    Text that would be misread, such as a skill called Stress, is put between ⟦ and ⟧.
    """
    if _reads_back(plain := _write(sheet, _plain), sheet):
        return plain
    alone = [
        *((each, Reading(aspects=[each])) for each in sheet.aspects),
        *((each, Reading(skills={each: rating})) for each, rating in sheet.skills.items()),
        *((each.name, Reading(stunts=[Stunt(each.name, 1, "a")])) for each in sheet.stunts),
        *((each.text, Reading(stunts=[each._replace(name="A")])) for each in sheet.stunts),
    ]
    awkward = {words for words, part in alone if not _reads_back(_write(part, _plain), part)}
    careful = _write(sheet, lambda words: exactly(words) if words in awkward else words)
    return careful if _reads_back(careful, sheet) else _write(sheet, exactly)


def _plain(words: str) -> str:
    return words


def _reads_back(written: str, sheet: Reading) -> bool:
    try:
        return read_block(written) == sheet
    except Refusal:
        return False


def _write(sheet: Reading, keep: Callable[[str], str]) -> str:
    figures = [f"Refresh: {sheet.refresh}"] if sheet.refresh is not None else []
    figures += [f"Mob: {sheet.mob}"] if sheet.mob else ["Mook: yes"] if sheet.mook else []
    figures += [
        f"{f'{track} stress' if track else 'Stress'}: {each.boxes}"
        for track, each in sheet.stress.items()
    ]
    if sheet.slots is not None:
        figures.append(f"Consequences: {', '.join(sheet.slots).lower() or 'none'}")
    parts = [
        ["Aspects:", *(f"- {keep(each)}" for each in sheet.aspects)],
        ["Skills:", *(f"- {keep(name)} {rating:+}" for name, rating in sheet.skills.items())],
        ["Stunts:", *(f"- {_stunt(each, keep)}" for each in sheet.stunts)],
        figures,
    ]
    return "\n\n".join("\n".join(part) for part in parts if part)


def _stunt(stunt: Stunt, keep: Callable[[str], str]) -> str:
    # A bonus of 0 is spelled out where the wording would suggest another.
    bonus = f" {stunt.bonus:+}" if stunt.bonus or "+" in stunt.text else ""
    return keep(stunt.name) + bonus + (f": {keep(stunt.text)}" if stunt.text else "")
