"""Making, changing, renaming and removing a character."""

import dataclasses

from msgspec.structs import replace

from bot import limits, text
from bot.engine import held_commands, merge
from bot.engine.held_commands import Command
from bot.engine.stories import Story, Transaction
from bot.errors import Refusal
from bot.features.characters import (
    lookup,
    named_rolls,
    ownership,
    party,
    reader,
    sheet_changes,
    systems,
)
from bot.features.characters.reader import ParsedSheet
from bot.features.characters.records import Character, SheetRemoved, SheetRenamed, SheetSaved, Tally
from bot.features.characters.systems import SheetOptions
from bot.store import log
from bot.store.entry import Category
from bot.text import prose

# A card has room for this much about the lines that had no place.
_REMARKS_ROOM, _QUOTED = 1000, 60
_MOST_WITHDRAWN = 500


class SaveSheet(Command, frozen=True):
    """A change to a sheet, whose author has been told who will read it."""

    name: str
    given: SheetOptions

    def run(self, tx: Transaction) -> Story:
        """Save the sheet."""
        return save(tx, self.name, self.given, confirmed=True)


def save(tx: Transaction, name: str, given: SheetOptions, *, confirmed: bool = False) -> Story:
    """Make or change a sheet. What is given is added or changed, and the rest stays."""
    name = text.name(name)
    if given.rename:
        if given != SheetOptions(rename=given.rename):
            raise Refusal("Give rename by itself, and change the rest of the sheet afterwards.")
        renamed = rename(tx, lookup.find_controlled(tx, name, Character), given.rename)
        if not confirmed:
            held_commands.confirm_sharing(tx, "a character's name", SaveSheet(name, given))
        return renamed
    before = tx.named(Character, name)
    if not before and given.skills and not given.system:
        systems.ask_if_anothers(
            tx, given.skills, lambda own: SaveSheet(name, dataclasses.replace(given, system=own))
        )
    sheet = lookup.require_control(tx, before) if before else blank(tx, name, given.system)
    readings = []
    if given.convert and systems.of_sheet(tx, sheet) is not systems.of_game(tx):
        sheet, read = _converted(tx, sheet)
        readings.append(read)
    skills, rolls = named_rolls.take_from((given.skills or "").replace(";", "\n"), can_remove=True)
    others = dataclasses.replace(given, skills=skills.replace("\n", ";")) if rolls else given
    sheet, more = systems.of_sheet(tx, sheet).read_options(tx, sheet, others, is_new=not before)
    sheet = replace(sheet, rolls=named_rolls.merged(sheet.rolls, rolls))
    if given.notes:
        notes = prose.optional(given.notes, "text of the notes")
        sheet = replace(sheet, notes="" if notes.lower() in text.NOTHING else notes)
    if given.hidden and not before:
        sheet = replace(sheet, npc=True)
    sheet = with_owner_and_hiding(tx, before, sheet, given)
    has_words = not before or given.skills or given.aspects or given.stunts or given.notes
    if has_words and not sheet.hidden and not confirmed:
        held_commands.confirm_sharing(tx, "a sheet that isn't hidden", SaveSheet(name, given))
    return store(tx, before, sheet, *readings, *more)


def blank(tx: Transaction, name: str, system: str = "") -> Character:
    """Return a new sheet of this game's system, or refuse if the game is full."""
    every = tx.get_all(Character)
    if len(every) >= limits.CHARACTERS:
        raise Refusal(f"A game has up to {limits.CHARACTERS} characters. Remove one first.")
    plays_one = any(not sheet.npc and sheet.owner.id == tx.person.id for sheet in every)
    # Someone on the list or in the conflict is the same person once they have a sheet.
    known = tx.person_named(name).id
    character_id = known if known and not tx.get(Character, known) else tx.new_id()
    sheet: Character = systems.of_game(tx, system).new_sheet(tx, character_id, name)
    return replace(sheet, npc=tx.is_gm if tx.call.place.guild else plays_one)


def _converted(tx: Transaction, old: Character) -> tuple[Character, ParsedSheet]:
    """Move a sheet to the game's system. What has no place there goes to the notes."""
    system = systems.of_game(tx)
    shared = {field: getattr(old, field) for field in Character.__struct_fields__}
    empty = replace(system.new_sheet(tx, old.id, old.name), **shared)
    sheet, read = system.read_ratings(tx, empty, old.rated)
    notes = filter(None, [sheet.notes, *old.unrated_lines()])
    return replace(sheet, notes="\n".join(notes)), read


def with_owner_and_hiding(
    tx: Transaction, before: Character | None, sheet: Character, given: SheetOptions
) -> Character:
    """Apply the `hidden`, `owner` and `npc` options to a sheet."""
    if given.hidden is not None and given.hidden != sheet.hidden:
        tx.require_gm("hide or show a sheet")
        if sheet.owner.id != tx.person.id and not tx.reads_secrets:
            raise Refusal(f"In a group DM, only {sheet.owner.name} can hide {sheet.name}'s sheet.")
        sheet = replace(sheet, hidden=given.hidden)
    if given.owner:
        if given.owner.id != sheet.owner.id:
            tx.require_gm("give a character to someone else")
        stays_npc = sheet.npc and given.owner_is_gm and (sheet.hidden or before)
        sheet = replace(sheet, owner=given.owner, npc=bool(sheet.headcount or stays_npc))
    if given.npc is not None and given.npc != sheet.npc:
        tx.require_gm("say whether a character is an NPC")
        if sheet.headcount and not given.npc:
            raise Refusal("A mook or a mob is always an NPC. Give mook:No as well.")
        owner = tx.person if given.npc and not given.owner else sheet.owner
        sheet = replace(sheet, npc=given.npc, owner=owner)
    if before and before.npc and sheet.npc and not given.owner:
        return sheet
    owner_is_gm = given.owner_is_gm if given.owner else tx.is_gm and sheet.owner.id == tx.person.id
    return replace(sheet, run_by_owner=sheet.npc and not owner_is_gm)


def store(
    tx: Transaction,
    before: Character | None,
    after: Character,
    *readings: ParsedSheet,
    pasted: bool = False,
) -> Story:
    """Save a sheet. The lines that its readings found no place for go to its notes."""
    for read in readings:
        after = _with_counters(after, read)
    held = set(after.notes.splitlines())
    left_over = (item for read in readings for item in read.unplaced.items())
    if unplaced := {line: why for line, why in left_over if line not in held}:
        notes = "\n".join([after.notes, *unplaced])
        after = replace(after, notes=prose.optional(notes, "text of the notes"))
    if after == before:
        hint = " npc:False makes an NPC a player character." if after.npc and not readings else ""
        raise Refusal(f"That changes nothing on {after.name}.{hint}")
    said = [_say_whose(tx, before, after), sheet_changes.apply(tx, before, after)]
    tx.note = "\n".join(filter(None, [*said, *_remarks(unplaced)]))
    secret = after.hidden or bool(before and before.hidden)
    if before and after.hidden and not before.hidden:
        _withdraw_earlier(tx, after)
    dropped = sheet_changes.dropped(before, after)
    # Anyone may come to read a line, since a secret can be revealed. So it holds no hidden part.
    if secret:
        details = ["The sheet is hidden" if after.hidden else "The sheet is hidden no longer"]
    else:
        details = [f"{label}: {words}" for label, words in sheet_changes.changed(before, after)]
        details += [f"Dropped: {', '.join(dropped)}"] if dropped else []
    fact = SheetSaved(after.name, not before, bool(dropped), pasted, len(unplaced))
    audience = secret and ownership.secret_audience(tx, after)
    saved = sheet_changes.record(tx, after, fact, *details, secret=audience)
    if before and before.owner.id != after.owner.id:
        party.hand_over(tx, after, before.owner, after.owner)
    return saved


def rename(tx: Transaction, sheet: Character, name: str) -> Story:
    """Rename a character. Old entries keep the old name, and /history finds them under the new."""
    name = text.name(name)
    other = tx.person_named(name)
    if other.id not in (0, sheet.id) or name == sheet.name:
        raise Refusal(f"There is already someone called {other}. Pick another name.")
    tx.rename(sheet.ref, name)
    renamed = replace(sheet, name=name)
    fact, both = SheetRenamed(name, sheet.name), [renamed.ref, sheet.ref]
    said = sheet_changes.describe(fact)
    story = tx.record(Category.CHARACTER, fact, said, about=[sheet.owner], characters=both)
    party.tell_features(tx, renamed.ref)
    return story


def remove(tx: Transaction, name: str) -> Story:
    """Take a character out of the game."""
    sheet = lookup.find_controlled(tx, name, Character)
    sheet_changes.apply(tx, sheet, None)
    return sheet_changes.record(tx, sheet, SheetRemoved(sheet.name))


def _with_counters(sheet: Character, read: ParsedSheet) -> Character:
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


def _withdraw_earlier(tx: Transaction, sheet: Character) -> None:
    """Make secrets of the entries that spelled out a sheet before it was hidden."""
    secret_to = ownership.secret_audience(tx, sheet).user
    for category in (Category.CHARACTER, Category.COUNTER):
        wanted = log.Filter(category, character=sheet.ref)
        for change in log.page(tx.db, tx.game, tx.user_audience, wanted, _MOST_WITHDRAWN):
            before, after = sheet_changes.versions(change)
            if change.secret_to or not after or after.id != sheet.id:
                continue
            if not before or _changes_a_secret(before, after):
                for entry in tx.story_of(change).entries:
                    log.mark(tx.db, tx.game, replace(entry, secret_to=secret_to))


def _changes_a_secret(before: Character, after: Character) -> bool:
    changed = set(merge.changes(before, after))
    seen = set(merge.changes(before.without_secrets(), after.without_secrets()))
    return changed != seen or type(before) is not type(after)


def _remarks(unplaced: dict[str, str]) -> list[str]:
    """Name the lines that went to the notes, as far as there is room."""
    named, room = ["These had no place, so they are in the notes:"], _REMARKS_ROOM
    for line, why in unplaced.items():
        said = f"“{text.clip(line, _QUOTED)}” {why}".strip()
        if (room := room - len(said)) < 0:
            return [*named, f"And {len(unplaced) - len(named) + 1} more."]
        named.append(said)
    return named if unplaced else []
