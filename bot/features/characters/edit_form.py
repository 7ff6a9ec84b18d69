"""/character edit: a sheet as a form, and what comes back from one, perhaps days later."""

from functools import partial

from msgspec.structs import replace

from bot import limits, text
from bot.engine import merge
from bot.engine.forms import LEAVES_THREAD, Answers, Field, Form, Option
from bot.engine.held_commands import Command, Doubt
from bot.engine.stories import Story, Transaction
from bot.errors import Refusal
from bot.features.characters import lookup, named_rolls, ownership, sheets, systems
from bot.features.characters.reader import ParsedSheet
from bot.features.characters.records import Character
from bot.features.characters.systems import SheetOptions
from bot.text import prose

# Discord's largest text box, and those that a form has besides the notes'.
_BOX, _BOXES = 4_000, ("sheet", "sheet2", "sheet3", "sheet4")
_MOST_FIELDS = 5
# The field that a GM's form has besides, and its two boxes.
_TICKS, _NPC, _HIDDEN = "ticks", "npc", "hidden"
_BOXES_TO_TICK = (
    Option(_NPC, "An NPC", "It belongs to the GMs"),
    Option(_HIDDEN, "Hidden", "Players see only the name and the harm"),
)


def form_for(tx: Transaction, name: str | None) -> tuple[Form, list[int]]:
    """Return the form for a named character, and its id's arguments. A new name makes one."""
    name = text.optional(name, "name", limits.NAME)
    own = ownership.owned_by(tx, tx.person, Character)
    # A GM who has several NPCs, and names none, is most likely making another.
    means_own = len(own) == 1 or not all(sheet.npc for sheet in own)
    if tx.named(Character, name) if name else means_own:
        return form_of(tx, lookup.find_controlled(tx, name, Character))
    hint = "Leave it empty to use the stat block's"
    if meant := name and not tx.person_named(name).id and lookup.near_miss(tx, name):
        hint = f"This makes a new character. If you meant {text.label(meant.name, 30)}, cancel"
    blank = sheets.blank(tx, name)
    fields = [Field("name", "Name", hint, name), *_fields(systems.of_game(tx).outline, "")]
    hidden = blank.npc and tx.call.place.guild is not None
    return _finished(tx, Form("New character", fields), npc=blank.npc, hidden=hidden), []


def form_of(tx: Transaction, sheet: Character) -> tuple[Form, list[int]]:
    """Return the form that edits a sheet, and for its id, which sheet that is and as of when."""
    written = "\n\n".join(filter(None, [sheet.write(), "\n".join(named_rolls.write(sheet))]))
    form = Form(f"Edit {text.label(sheet.name, 40)}", _fields(written, sheet.notes))
    return _finished(tx, form, npc=sheet.npc, hidden=sheet.hidden), [sheet.id, tx.last_number]


def _fields(written: str, notes: str) -> list[Field]:
    boxes = [""]
    for line in written.splitlines(keepends=True):
        # Leave room to type.
        if len(boxes[-1]) + len(line) > _BOX - 200:
            boxes.append("")
        boxes[-1] += line
    if len(boxes) > len(_BOXES):
        raise Refusal("That sheet is too long for a form. /character set changes it part by part.")
    hint = "Change it, or paste a whole stat block over it"
    return [
        Field(_BOXES[0], "Sheet", hint, boxes[0], limit=_BOX),
        *(
            Field(box, "Sheet, continued", default=words, limit=_BOX)
            for box, words in zip(_BOXES[1:], boxes[1:], strict=False)
        ),
        Field("notes", "Notes", "Extras, gear, anything else", notes, limit=limits.PROSE),
    ]


def _finished(tx: Transaction, form: Form, *, npc: bool, hidden: bool) -> Form:
    """Add the warning for a private thread, and a GM's boxes to tick."""
    if tx.channel_audience.thread and not hidden:
        form = form.with_warning(LEAVES_THREAD)
    if not tx.is_gm or len(form.fields) == _MOST_FIELDS:
        return form
    ticked = ",".join(box for box, is_ticked in ((_NPC, npc), (_HIDDEN, hidden)) if is_ticked)
    boxes = Field(_TICKS, "This character is", "", ticked, options=_BOXES_TO_TICK, checkboxes=True)
    return Form(form.title, [*form.fields, boxes])


def typed_in(answers: Answers) -> str:
    """Join the stat block from however many boxes it took."""
    return "\n".join(answers[box] for box in _BOXES if answers.get(box))


class CreateSheet(Command, frozen=True):
    """The form of a new character, whose author has answered a question about it."""

    answers: dict[str, str]
    system: str

    def run(self, tx: Transaction) -> Story:
        """Save the sheet."""
        return create(tx, self.answers, self.system)


def create(tx: Transaction, answers: Answers, system: str = "") -> Story:
    """Save the form of a new character."""
    if not system:
        systems.ask_if_anothers(tx, typed_in(answers), partial(CreateSheet, dict(answers)))
    sheet, read = _read(tx, sheets.blank(tx, "", system), answers, is_new=True)
    name = text.name(answers.get("name") or read.title)
    if existing := tx.named(Character, name):
        raise Refusal(f"{existing.name} already has a sheet. /character edit opens it.")
    sheet = replace(sheet, id=sheets.blank(tx, name).id, name=name)
    return _store(tx, None, sheet, read, _ticks_changed(answers, None))


class ReplaceSheet(Command, frozen=True):
    """A form with another name at its top, whose author has said that it is this character's."""

    character_id: int
    opened_at: int
    answers: dict[str, str]

    def run(self, tx: Transaction) -> Story:
        """Save the sheet."""
        return change(tx, self.character_id, self.opened_at, self.answers, confirmed=True)


def change(
    tx: Transaction, character_id: int, opened_at: int, answers: Answers, *, confirmed: bool = False
) -> Story:
    """Save what was changed in the form, and keep what others have changed meanwhile."""
    now = lookup.require_control(tx, lookup.by_id(tx, character_id, Character))
    opened = tx.get_as_of(now, opened_at)
    edited, read = _read(tx, opened, answers, is_new=False)
    if read.title and text.fold(now.name) not in text.fold(read.title) and not confirmed:
        # The notes and the boxes in the form are the other character's.
        pasted = {box: answers.get(box, "") for box in _BOXES}
        ticks = {_TICKS: f"{_NPC},{_HIDDEN}"} if tx.is_gm and tx.call.place.guild else {}
        choices: dict[str, Command] = {
            "Make a new character": CreateSheet(pasted | ticks, ""),
            "Replace the sheet": ReplaceSheet(character_id, opened_at, dict(answers)),
        }
        raise Doubt(f"That begins with “{read.title}”, but the form was {now.name}'s.", choices)
    try:
        merged = merge.merge(opened, edited, now, as_totals=True)
        clashing = "" if tx.kinds.is_valid(merged) else "sheet"
    except merge.Clash as clash:
        clashing = clash.fields
    if clashing:
        raise Refusal(
            f"{now.name}'s {clashing} changed while that form was open, so I saved nothing. "
            "/character edit opens the sheet as it is now."
        )
    return _store(tx, now, merged, read, _ticks_changed(answers, opened))


def _read(
    tx: Transaction, opened: Character, answers: Answers, *, is_new: bool
) -> tuple[Character, ParsedSheet]:
    system, (typed, rolls) = systems.of_sheet(tx, opened), named_rolls.take_from(typed_in(answers))
    sheet, read = system.read_form(tx, opened, typed, is_new=is_new)
    sheet = replace(sheet, rolls=named_rolls.merged({}, rolls))
    notes = prose.optional("\n".join([answers.get("notes", ""), *read.notes]), "text of the notes")
    # The box may have held only the start of long notes.
    is_untouched = notes == text.clip(opened.notes, limits.PROSE)
    return replace(sheet, notes=opened.notes if is_untouched else notes), read


def _ticks_changed(answers: Answers, opened: Character | None) -> SheetOptions:
    """Return the boxes that were ticked or cleared, or for a new character, both boxes."""
    if _TICKS not in answers:
        return SheetOptions()
    npc, hidden = _NPC in answers[_TICKS], _HIDDEN in answers[_TICKS]
    return SheetOptions(
        npc=None if opened and opened.npc == npc else npc,
        hidden=None if opened and opened.hidden == hidden else hidden,
    )


def _store(
    tx: Transaction,
    before: Character | None,
    after: Character,
    read: ParsedSheet,
    ticks: SheetOptions,
) -> Story:
    if read.title and text.fold(after.name) != text.fold(read.title):
        read.leave(read.title, f"The name stays {after.name}.")
    after = sheets.with_owner_and_hiding(tx, before, after, ticks)
    return sheets.store(tx, before, after, read, pasted=True)
