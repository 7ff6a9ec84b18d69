"""Making, changing and removing a character's sheet."""

from dataclasses import dataclass
from dataclasses import replace as with_fields
from itertools import chain

from msgspec.structs import replace

from bot import limits, text
from bot.errors import Refusal
from bot.play.engine import held_commands
from bot.play.engine.held_commands import Command
from bot.play.engine.stories import Story, Transaction
from bot.play.fate.characters import (
    additions,
    injuries,
    lookup,
    ownership,
    renaming,
    sheet_diff,
    sheet_entries,
    stress_tracks,
)
from bot.play.fate.checks import handover
from bot.play.fate.conflicts import absences, turns
from bot.play.fate.points import pools
from bot.readers import sheets as reader
from bot.readers.sheets import Reading
from bot.rules import tracks
from bot.rules.harm import Track
from bot.rules.systems import System
from bot.rules.tracks import Quality
from bot.store import log
from bot.store.entry import Category
from bot.store.facts import characters as facts
from bot.store.pieces.counters import Tally
from bot.store.pieces.fate import Character
from bot.store.pieces.game import Settings
from bot.store.values import Person
from bot.text import prose

# A card has room for this much about the lines that had no place.
_REMARKS_ROOM, _QUOTED = 1000, 60
_MOST_WITHDRAWN = 500
NOTHING = ("none", "-")


@dataclass(frozen=True)
class SheetOptions:
    """/character set's options. None leaves that part of the sheet as it is."""

    skills: str | None = None
    aspects: str | None = None
    refresh: int | None = None
    stunts: str | None = None
    notes: str | None = None
    owner: Person | None = None
    hidden: bool | None = None
    mook: Quality | None = None
    mob: int | None = None
    npc: bool | None = None
    rename: str | None = None
    # Move the sheet to the edition that the game now plays.
    convert: bool = False
    # Whether `owner` is a GM of this game.
    owner_is_gm: bool = False


class SaveSheet(Command, frozen=True):
    """/character set, once its author knows who will read it."""

    name: str
    given: SheetOptions

    def run(self, tx: Transaction) -> Story:
        """Save the sheet."""
        return save(tx, self.name, self.given, confirmed=True)


def save(tx: Transaction, name: str, given: SheetOptions, *, confirmed: bool = False) -> Story:
    """Make or change a sheet, for /character set.

    What is given is added to the sheet or changes what it names, and the rest stays.
    """
    name = text.name(name)
    if given.rename:
        if given != SheetOptions(rename=given.rename):
            raise Refusal("Give rename by itself, and change the rest of the sheet afterwards.")
        renamed = renaming.rename(tx, name, given.rename)
        if not confirmed:
            held_commands.confirm_sharing(tx, "a character's name", SaveSheet(name, given))
        return renamed
    before = lookup.find_controlled(tx, name) if tx.get(Character, name) else None
    sheet, readings = before or blank(tx, name), []
    members = _members(sheet, given)
    is_fate = sheet.system is System.FATE
    if not is_fate and (members or given.refresh is not None or given.convert):
        raise Refusal(
            f"{sheet.name} has no Fate sheet, so leave out mook, mob, refresh and convert."
        )
    if given.skills and not is_fate:
        readings.append(read := reader.read_traits(given.skills.replace(";", "\n")))
        if read.title or not (read.skills or read.counters):
            raise Refusal("I can't read those traits. Write them like “Strength 3, Brawl 2”.")
        read.unplaced = dict.fromkeys(read.notes, "")
        sheet = additions.with_skills(sheet, read.skills)
    elif given.skills:
        readings.append(read := reader.read_skills(given.skills))
        sheet = additions.with_skills(sheet, read.skills)
        if read.mook and not before and given.mook is None and tx.is_narrator:
            members = members or 1
    if given.aspects:
        readings.append(read := reader.read_aspects(given.aspects))
        sheet = additions.with_aspects(sheet, read)
    if given.stunts:
        readings.append(read := reader.read_stunts(given.stunts))
        is_none = given.stunts.strip().lower() in NOTHING
        sheet = replace(sheet, stunts=()) if is_none else additions.with_stunts(sheet, read)
    if given.notes:
        notes = prose.optional(given.notes, "text of the notes")
        sheet = replace(sheet, notes="" if notes.lower() in NOTHING else notes)
    if given.refresh is not None:
        if not 0 <= given.refresh <= limits.RATING:
            raise Refusal(f"Refresh runs from 0 to {limits.RATING}, not {given.refresh}.")
        sheet = replace(sheet, refresh=given.refresh)
    if members != sheet.members:
        tx.require_narrator("make or change a mook or a mob")
    sheet = _of_quality(with_members(before, sheet, members), given.mook)
    if given.convert and sheet.edition is not (edition := tx.get_single(Settings).fate):
        if any(sheet.track(each).marked for each in sheet.tracks):
            raise Refusal(f"{sheet.name} has stress marked. Convert the sheet once that is clear.")
        sheet = stress_tracks.with_usual_tracks(replace(sheet, edition=edition))
    if given.hidden and not before:
        sheet = replace(sheet, npc=True)
    sheet = with_owner_and_hiding(tx, sheet, given, is_new=not before)
    has_words = not before or given.skills or given.aspects or given.stunts or given.notes
    if has_words and not sheet.hidden and not confirmed:
        held_commands.confirm_sharing(tx, "a sheet that isn't hidden", SaveSheet(name, given))
    return store(tx, before, sheet, *readings)


def blank(tx: Transaction, name: str) -> Character:
    """Return a new sheet of this game's edition, or refuse if the game is full."""
    every, in_dm = tx.get_all(Character), tx.call.place.guild is None
    if len(every) >= limits.CHARACTERS:
        raise Refusal(f"A game has up to {limits.CHARACTERS} characters. Remove one first.")
    plays_one = any(not sheet.npc and sheet.owner.id == tx.person.id for sheet in every)
    npc = plays_one if in_dm else tx.is_gm
    game = tx.get_single(Settings)
    return Character(name, tx.person, npc=npc, edition=game.fate, system=game.system)


def with_members(before: Character | None, sheet: Character, members: int) -> Character:
    """Return the sheet with this many members, and the tracks that it now calls for."""
    if members != sheet.members:
        npc = bool(members) or sheet.npc
        # A mob that shrinks loses its fallen first.
        fallen = max(sheet.fallen - max(sheet.members - members, 0), 0)
        is_out = 0 < fallen == members
        sheet = replace(sheet, members=members, fallen=fallen, taken_out=is_out, npc=npc)
    if before is None or bool(before.members) != bool(members):
        return stress_tracks.with_usual_tracks(sheet)
    return stress_tracks.following_skills(before, sheet)


def store(
    tx: Transaction,
    before: Character | None,
    after: Character,
    *read: Reading,
    pasted: bool = False,
) -> Story:
    """Save a sheet. The lines that its readings found no place for go to its notes."""
    for each in read:
        after = _with_counters(after, each)
    held = set(after.notes.splitlines())
    unplaced = {
        line: why for each in read for line, why in each.unplaced.items() if line not in held
    }
    if unplaced:
        notes = "\n".join([after.notes, *unplaced])
        after = replace(after, notes=prose.optional(notes, "text of the notes"))
    if after.npc and after.run_by_owner is None and not (before and before.npc):
        is_this_gms = tx.is_gm and after.owner.id == tx.person.id
        after = replace(after, run_by_owner=not is_this_gms)
    if after == before:
        hint = ["npc:False makes an NPC a player character."] if after.npc and not read else []
        raise Refusal(" ".join([f"That changes nothing on {after.name}.", *hint]))
    tx.change(before, after)
    points = pools.follow_sheet(tx, before, after)
    secret = after.hidden or bool(before and before.hidden)
    if before and after.hidden and not before.hidden:
        _withdraw_earlier(tx, after)
    dropped = sheet_diff.dropped(before, after)
    # Anyone may come to read a line, since a secret can be revealed. So it holds no hidden part.
    parts = {} if secret else sheet_diff.changed(before, after)
    if dropped and not secret:
        parts["Dropped"] = ", ".join(dropped)
    details = [f"{label}: {words}" for label, words in parts.items()]
    if secret:
        details.append("The sheet is hidden" if after.hidden else "The sheet is hidden no longer")
    said = [_say_whose(tx, before, after), points, sheet_diff.stunts_remark(before, after)]
    tx.note = "\n".join(filter(None, [*said, *_remarks(unplaced)]))
    fact = facts.SheetSaved(after.name, not before, bool(dropped), pasted, len(unplaced))
    audience = secret and ownership.secret_audience(tx, after)
    saved = sheet_entries.record(tx, after, fact, *details, secret=audience)
    if before and before.owner.id != after.owner.id:
        turns.follow_owner(tx, after.name)
        handover.follow_player(tx, after.name, before.owner, after.owner)
    return saved


def _with_counters(sheet: Character, read: Reading) -> Character:
    """Add the counters that a paste gave. One that exists keeps what the paste left unsaid."""
    counters = dict(sheet.counters)
    for typed, (value, most) in read.counters.items():
        name = sheet.counter_named(typed) or typed
        had = counters.get(name, Tally(most or 0))
        value, most = had.value if value is None else value, most or had.most
        counters[name] = Tally(value if most is None else min(value, most), most)
    reader.refuse_excess("counters", len(counters), limits.COUNTERS)
    return replace(sheet, counters=counters)


def _say_whose(tx: Transaction, before: Character | None, after: Character) -> str:
    """Say which a character is, where the bot has chosen between an NPC and a player's own."""
    if before and before.npc and after.npc and before.owner.id != after.owner.id:
        return f"{after.name} is still an NPC. npc:False makes them {after.owner.name}'s own."
    if before and not after.npc and before.owner.id != after.owner.id == tx.person.id:
        return f"{after.name} is now your player character. npc:True makes them an NPC."
    if not before and not after.npc and tx.call.place.guild is None:
        return f"{after.name} is your player character. If not, use /character set npc:True."
    return ""


def remove(tx: Transaction, name: str) -> Story:
    """Take a character out of the game."""
    character = lookup.find_controlled(tx, name)
    absences.remove_character(tx, character)
    for wording in character.consequences.values():
        injuries.follow_invokes(tx, character, wording, None)
    tx.change(character, None)
    pools.follow_sheet(tx, character, None)
    return sheet_entries.record(tx, character, facts.SheetRemoved(character.name))


def _members(sheet: Character, given: SheetOptions) -> int:
    if given.mob is None:
        return 0 if given.mook is Quality.NO else sheet.members or int(given.mook is not None)
    if not 1 <= given.mob <= limits.MOB:
        raise Refusal(f"A mob has 1 to {limits.MOB} members, not {given.mob}.")
    if given.mook is Quality.NO:
        raise Refusal("A mob is made of mooks. Leave out mob, or mook:No.")
    return given.mob


def _of_quality(sheet: Character, quality: Quality | None) -> Character:
    if quality is None or quality is Quality.NO:
        return sheet
    rating = tracks.QUALITY_RATINGS[quality]
    # With no skills at all, its quality would count for nothing in a fight.
    sheet = replace(sheet, skills=sheet.skills or {"Fight": rating})
    return stress_tracks.resized(sheet, {Track.PHYSICAL: tracks.mook_boxes(rating)})


def with_owner_and_hiding(
    tx: Transaction, sheet: Character, given: SheetOptions, *, is_new: bool
) -> Character:
    """Apply the `hidden`, `owner` and `npc` options to a sheet."""
    if given.hidden is not None and given.hidden != sheet.hidden:
        tx.require_gm("hide or show a sheet")
        if sheet.owner.id != tx.person.id and not tx.reads_secrets:
            raise Refusal(f"In a group DM, only {sheet.owner.name} can hide {sheet.name}'s sheet.")
        # A sheet from release 0.1 doesn't say whose it is, and a hidden one has to.
        is_npc = not ownership.is_player_character(tx, sheet)
        sheet = replace(sheet, hidden=given.hidden, npc=is_npc)
    if given.owner:
        if given.owner.id != sheet.owner.id:
            tx.require_gm("give a character to someone else")
        stays_npc = sheet.npc and given.owner_is_gm and (sheet.hidden or not is_new)
        sheet = replace(sheet, owner=given.owner, npc=bool(sheet.members or stays_npc))
    if given.npc is not None and given.npc != sheet.npc:
        tx.require_gm("say whether a character is an NPC")
        if sheet.members and not given.npc:
            raise Refusal("A mook or a mob is always an NPC. Give mook:No as well.")
        sheet = replace(
            sheet, npc=given.npc, owner=sheet.owner if given.owner or not given.npc else tx.person
        )
    if not sheet.npc:
        return replace(sheet, run_by_owner=None)
    if given.owner:
        return replace(sheet, run_by_owner=not given.owner_is_gm)
    return sheet


def _withdraw_earlier(tx: Transaction, sheet: Character) -> None:
    """Make secrets of the entries that spelled out a sheet before it was hidden."""
    reader = ownership.secret_audience(tx, sheet).user
    former = tuple(sheet.former_names.items())
    wanted = log.Filter(character=sheet.name, former_names=former)
    pages = [
        log.page(
            tx.db, tx.game, tx.user_audience, with_fields(wanted, category=each), _MOST_WITHDRAWN
        )
        for each in (Category.CHARACTER, Category.COUNTER)
    ]
    keys = {sheet.key, *map(Character.key_for, sheet.former_names)}
    for entry in chain.from_iterable(pages):
        before, after = sheet_diff.versions(entry)
        if entry.secret_to or entry.root != entry.number or not after or after.key not in keys:
            continue
        if not before or _private_parts(before) != _private_parts(after):
            for each in tx.story_of(entry).entries:
                log.mark(tx.db, tx.game, replace(each, secret_to=reader))


def _private_parts(sheet: Character) -> tuple[object, ...]:
    return sheet.skills, sheet.aspects, sheet.stunts, sheet.notes, sheet.refresh, sheet.counters


def _remarks(unplaced: dict[str, str]) -> list[str]:
    """Name the lines that went to the notes, as far as there is room."""
    named, room = ["These had no place, so they are in the notes:"], _REMARKS_ROOM
    for line, why in unplaced.items():
        said = f"“{text.clip(line, _QUOTED)}” {why}".strip()
        if (room := room - len(said)) < 0:
            return [*named, f"And {len(unplaced) - len(named) + 1} more."]
        named.append(said)
    return named if unplaced else []
