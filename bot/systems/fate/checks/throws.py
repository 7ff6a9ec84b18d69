"""One side's dice: from what was typed to a throw, and from a throw to words."""

from collections.abc import Sequence
from dataclasses import dataclass

from msgspec.structs import replace

from bot import text
from bot.engine.forms import Answers, Field, Option
from bot.engine.stories import Transaction
from bot.errors import Refusal
from bot.features.characters import ownership
from bot.rules import dice, ladder
from bot.rules import skills as defences
from bot.rules.actions import ROLLER, Action
from bot.store.values import NOBODY, Person, Ref
from bot.systems.fate import skills
from bot.systems.fate.checks import records
from bot.systems.fate.checks.state import CheckState
from bot.systems.fate.sheet import FateSheet


@dataclass(frozen=True)
class Attempt:
    """One side's roll, as it was typed."""

    skill: str
    modifier: int = 0
    dice: str | None = None
    character: str | None = None
    stunt: str | None = None


def prepare(
    tx: Transaction, player: Person, attempt: Attempt, *, who: Ref = NOBODY, likely: Ref = NOBODY
) -> records.Throw:
    """Make a throw that has no dice yet.

    `who` must make it, and `likely` does if that is left open.
    """
    who = who or (skills.acting_as(tx, attempt.character) if attempt.character else NOBODY)
    rated = skills.rate(tx, player, attempt.skill, who, likely)
    tx.note = rated.note
    modifier = ladder.within_limit(attempt.modifier + rated.modifier, "modifier")
    throw = records.Throw(rated.rating, (0, 0, 0, 0), modifier, rated.skill, rated.character)
    if attempt.stunt:
        sheet, stunt = skills.stunt(tx, player, rated.character, attempt.stunt)
        throw = replace(throw, character=sheet.ref, stunt=stunt.name, stunt_bonus=stunt.bonus)
    if attempt.dice:
        tx.require_own_dice()
        throw = replace(throw, faces=dice.parse(attempt.dice), reading=dice.reading(attempt.dice))
    return throw


def finish(tx: Transaction, player: Person, throw: records.Throw, by_hand: bool) -> records.Throw:
    """Roll the dice, and add what the character's sheet says."""
    sheet = tx.find(FateSheet, throw.character)
    if sheet is None:
        npc = tx.is_gm and player.id == tx.person.id and tx.call.place.guild is not None
        throw = replace(throw, npc=npc or bool(throw.character))
    else:
        npc = sheet.npc
        throw = replace(throw, npc=npc, teamwork=sheet.teamwork(throw.skill), mob=sheet.is_mob)
    if sheet and sheet.hidden:
        # The total shows the numbers anyway. The names stay on the sheet.
        used = " with ".join(filter(None, [throw.skill_name, throw.stunt]))
        if ownership.controls(tx, sheet):
            tx.withheld = f"{sheet.name} rolls {used or ladder.show(throw.skill)}."
        kinds = defences.harm(throw.skill_name)
        throw = replace(
            throw,
            skill_name="",
            stunt=throw.stunt and "Hidden",
            met_with=defences.met_with(throw.skill_name),
            harm=kinds[0] if len(kinds) == 1 else None,
        )
    return throw if by_hand else replace(throw, faces=tx.roller.fate(4))


def fields(
    hint: str, sheets: Sequence[FateSheet], skill: str = "", who: bool = True
) -> list[Field]:
    """Return the fields of a form for a roll, which `attempt` reads."""
    stunts = {one.name: one for sheet in sheets for one in sheet.stunts}
    options = [Option(name, skills.stunt_label(one), one.text) for name, one in stunts.items()]
    character = Field("character", "Character", "Optional: one of yours, or an NPC for a GM")
    return [
        Field("text", "Skill", hint, skill, required=True),
        *([Field("stunt", "Stunt", "Optional", options=options)] if options else []),
        Field("modifier", "Modifier", "Optional, such as +1"),
        *([character] if who else []),
        Field("dice", "Your own dice", "Optional, such as + - 0 0. Leave it empty and I'll roll"),
    ]


def attempt(answers: Answers) -> Attempt:
    """Read the answers to `fields`."""
    given = {key: text.one_line(value) for key, value in answers.items()}
    modifier = ladder.read(given.get("modifier") or "0")
    if modifier is None:
        raise Refusal("The modifier should be a number, such as +1 or -2.")
    return Attempt(
        given["text"], modifier, given.get("dice"), given.get("character"), given.get("stunt")
    )


def skill_part(throw: records.Throw) -> str:
    """Return the part of a recorded line that gives the skill and what is added to it."""
    name = f"{throw.skill_name}, " if throw.skill_name else ""
    parts = (
        f"Skill: {name}{ladder.show(throw.skill)}.",
        throw.stunt and f"Stunt: {throw.stunt} ({throw.stunt_bonus:+}).",
        f"Teamwork: {throw.teamwork:+}." if throw.teamwork else "",
        f"Modifier: {throw.modifier:+}." if throw.modifier else "",
    )
    return " ".join(filter(None, parts))


def dice_part(faces: dice.Faces) -> str:
    """Return the part of a recorded line that gives the dice."""
    return f"4dF: {dice.show(faces)} ({sum(faces):+})."


def difficulty_part(difficulty: int | None) -> str:
    """Return the part of a recorded line that gives the difficulty, if there is one."""
    return "" if difficulty is None else f"Difficulty: {ladder.show(difficulty)}."


def check_line(state: CheckState) -> str:
    """Return a check's recorded line, with the dice, the total and the result as they stand."""
    check, invoked = state.check, state.bonus(ROLLER)
    against = check.target.name or (check.opponent.marked if check.opponent else "")
    parts = (
        "Check:",
        text.sentence(check.note),
        check.throw.character.name and f"Character: {text.sentence(check.throw.character.name)}",
        "" if check.action is Action.OVERCOME else f"Action: {check.action}.",
        check.aspect and f"Aspect: {text.sentence(check.aspect)}",
        against and f"Against: {text.sentence(against)}",
        "Out of turn." if check.out_of_turn else "",
        skill_part(check.throw),
        difficulty_part(state.difficulty),
        dice_part(state.roller.faces),
        f"Invokes: {invoked:+}." if invoked else "",
        f"Help: {len(state.helpers):+}." if state.helpers else "",
        state.describe(ROLLER),
    )
    return " ".join(filter(None, parts))
