"""A character's sheet, and the list of characters."""

from itertools import groupby

from bot import text
from bot.play.engine.stories import Transaction
from bot.play.fate.characters import lookup, mobs, ownership, sheet_diff
from bot.play.fate.points import pools
from bot.rules import health, ladder
from bot.rules.harm import Slot, Track
from bot.rules.systems import System
from bot.store.pieces.fate import STARTING_POINTS, Character
from bot.text import escape, prose
from bot.ui.discord import ids, reply
from bot.ui.discord.paged_list import PagedList, row
from bot.ui.discord.reply import Button, Reply

# A few screens of a phone, and well inside Discord's limit.
_PAGE = 2_000


def _rows(tx: Transaction) -> list[str]:
    rows = [
        row(
            each.name,
            " · ".join(filter(None, [ownership.player_of(tx, each).name, *_standing(each)])),
        )
        for each in tx.get_all(Character)
    ]
    return rows or ["None. /character set makes one."]


CHARACTERS = PagedList("sheets", "Characters", _rows)


def character(tx: Transaction, name: str | None) -> Reply:
    """Draw /character show. Those who may see a hidden sheet are shown it privately."""
    if not name and len(ownership.owned_by(tx, tx.person)) != 1:
        return CHARACTERS.show(tx)
    sheet = lookup.find_character(tx, name)
    return page(tx, sheet, 0, private=sheet.hidden and ownership.controls(tx, sheet))


def page(tx: Transaction, sheet: Character, number: int, *, private: bool) -> Reply:
    """Draw one page of a sheet, for a message that only this person sees, or for anyone."""
    whole = not sheet.hidden or (private and ownership.controls(tx, sheet))
    sheet, tag = sheet if whole else sheet.for_players(), lookup.button_tag(sheet)
    points = pools.pool_of(tx, sheet.owner, sheet.name).points if whole else None
    pages = _pages(_sections(sheet, points))
    number = min(max(number, 0), len(pages) - 1)
    footer = f"{'Run' if sheet.npc else 'Played'} by {ownership.player_of(tx, sheet).name}"
    buttons = []
    if len(pages) > 1:
        footer += f" · Page {number + 1} of {len(pages)}"
        buttons = [
            Button("Previous", ids.make("sheet", tag, number - 1), disabled=not number),
            Button("Next", ids.make("sheet", tag, number + 1), disabled=number == len(pages) - 1),
        ]
    if whole:
        buttons.append(Button("Edit", ids.make("sheet_edit", tag)))
    if sheet.system is System.V20:
        buttons.append(Button("Health", ids.make("health", tag)))
    if sheet.taken_out or sheet.fallen:
        buttons.append(Button("Bring back", ids.make("sheet_back", tag)))
    return Reply("", reply.embed(sheet.name, pages[number], footer=footer), buttons, private)


def boxes(sheet: Character, track: Track) -> str:
    """Draw a track, box by box. A numbered box shows what it is worth."""
    stress = sheet.track(track)
    drawn = (
        f"`{'' if sheet.one_point_boxes else box}[{'x' if box in stress.marked else ' '}]`"
        for box in range(1, stress.boxes + 1)
    )
    return " ".join(drawn) or "no boxes"


def _standing(sheet: Character) -> list[str]:
    left = mobs.standing(sheet)
    return [
        "Taken out" if sheet.taken_out else "",
        sheet_diff.mook_label(sheet) + (f", {left} left" if left and sheet.fallen else ""),
        "Hidden sheet" if sheet.hidden else "",
    ]


def first_page(sheet: Character) -> str:
    """Draw as much of a whole sheet as fits on a card."""
    first, *more = _pages(_sections(sheet, None))
    return f"{first}\n*`/character show` has the rest.*" if more else first


def _sections(sheet: Character, points: int | None) -> dict[str, list[str]]:
    top, is_fate = _standing(sheet), sheet.system is System.FATE
    if not is_fate:
        top.append(health.describe(sheet.wounds) if sheet.system is System.V20 else "")
    elif points is not None and not sheet.npc:
        top.append(f"{text.count(points, 'fate point')}, refresh {sheet.refresh}")
    elif sheet.refresh != STARTING_POINTS or not (sheet.npc or sheet.hidden):
        top.append(f"refresh {sheet.refresh}")
    ranked = sorted(sheet.skills.items(), key=lambda skill: -skill[1])
    rated = [escape(f"{name} {rating}") for name, rating in sheet.skills.items()]
    return {
        "": [" · ".join(filter(None, top)) or ("NPC" if sheet.npc else "Player character")],
        "Counters": [escape(f"{name} {tally}") for name, tally in sheet.counters.items()],
        "Traits": [] if is_fate else [", ".join(each) for each in _batches(rated)],
        "Aspects": [escape(aspect) for aspect in sheet.aspects],
        "Stress" if sheet.members else "Stress and consequences": _harm(sheet)
        if is_fate or _is_marked(sheet)
        else [],
        "Skills": [
            f"{ladder.show(rating)}: {', '.join(names)}"
            for rating, group in groupby(ranked if is_fate else (), key=lambda skill: skill[1])
            for names in _batches([escape(name) for name, _ in group])
        ],
        "Stunts": [
            f"__{escape(sheet_diff.stunt_name(each))}__{each.text and ': '}{escape(each.text)}"
            for each in sheet.stunts
        ],
        "Notes": prose.pages(sheet.notes, _PAGE - 100) if sheet.notes else [],
    }


def _is_marked(sheet: Character) -> bool:
    return bool(sheet.consequences) or any(each.marked for each in sheet.stress.values())


def _harm(sheet: Character) -> list[str]:
    held = sheet.consequences
    rows = [f"{sheet_diff.track_name(sheet, each)}: {boxes(sheet, each)}" for each in sheet.tracks]
    if sheet.members:
        falls = f"{sheet.track(Track.PHYSICAL).boxes + 1}-shift hit takes"
        return [f"{boxes(sheet, Track.PHYSICAL)} · A {falls} {'one' if sheet.is_mob else 'it'} out"]
    rows += [f"{slot}: {escape(held[slot])}" for slot in Slot if slot in held]
    free = ", ".join(slot.lower() for slot in sheet.slots if slot not in held)
    return [*rows, f"Free slots: {free or 'none'}"]


def _batches(names: list[str]) -> list[list[str]]:
    """Split names into rows that each fit a page."""
    batches = []
    while names:
        batches.append(reply.fitting(names, 2, _PAGE - 100))
        names = names[len(batches[-1]) :]
    return batches


def _pages(sections: dict[str, list[str]]) -> list[str]:
    """Lay the sections out as pages.

    Rows are never cut, and a section that runs on is headed again.
    """
    pages = [""]
    for title, rows in sections.items():
        heading = f"\n\n**{title}**" if title else ""
        for each in rows:
            if len(pages[-1]) + len(heading) + len(each) > _PAGE:
                pages.append("")
                heading = heading or f"**{title}, continued**"
            pages[-1] += f"{heading}\n{each}"
            heading = ""
    return [each.strip() for each in pages]
