"""Marking and healing a V20 sheet's health levels."""

from msgspec.structs import replace

from bot.errors import Refusal
from bot.play.engine.forms import Answers, Field, Form
from bot.play.engine.stories import Story, StoryKind, Transaction, any_order, no_moves
from bot.play.fate.characters import lookup
from bot.play.fate.conflicts import turns
from bot.rules import health
from bot.rules.health import Damage, Wounds
from bot.store.entry import Category
from bot.store.facts.dice import Wounded
from bot.store.pieces.fate import Character

_LEVELS = [str(count) for count in range(len(health.LEVELS) + 1)]


def form(tx: Transaction, tag: str) -> tuple[Form, str]:
    """Return the form that sets a sheet's damage, and the levels that it opens with, as digits."""
    sheet = lookup.find_controlled_by_tag(tx, tag)
    now = [str(sheet.wounds.get(each, 0)) for each in Damage]
    fields = [
        Field(each.name, each.value, "Levels in all. Lower it to heal", held)
        for each, held in zip(Damage, now, strict=True)
    ]
    return Form("Health", fields), "".join(now)


def submit(tx: Transaction, tag: str, opened: str, answers: Answers) -> Story:
    """Set the kinds of damage that were changed in the form, and leave the others as they are."""
    sheet = lookup.find_controlled_by_tag(tx, tag)
    wounds, moves = sheet.wounds, []
    for kind, was in zip(Damage, opened, strict=True):
        typed, now = answers.get(kind.name, "").strip() or "0", sheet.wounds.get(kind, 0)
        if typed not in _LEVELS:
            raise Refusal(f"{kind} damage is a number from 0 to {_LEVELS[-1]}.")
        if typed != was and str(now) not in (was, typed):
            raise Refusal(
                f"{sheet.name}'s {kind.lower()} damage went from {was} to {now} while that form "
                "was open, so I saved nothing. Press Health again, and give the total."
            )
        if typed != was:
            moves.append((int(typed) - now, kind))
    # Healing comes first, since it makes room.
    for levels, kind in sorted(moves):
        wounds = health.changed(wounds, kind, levels)
    if wounds == sheet.wounds:
        raise Refusal(f"That changes nothing. {sheet.name} is {health.describe(wounds)}.")
    fact = set_to(tx, sheet, wounds)
    return tx.record(
        Category.CHARACTER, fact, describe(fact), about=[sheet.owner], characters=[sheet.name]
    )


def set_to(tx: Transaction, sheet: Character, wounds: Wounds) -> Wounded:
    """Put wounds on a sheet. The caller writes the entry."""
    if health.is_incapacitated(wounds):
        turns.skip(tx, sheet.name)
    tx.change(sheet, replace(sheet, wounds=wounds))
    return Wounded(sheet.name, health.describe(wounds))


def describe(fact: Wounded) -> str:
    """Say how hurt someone now is."""
    return f"{fact.name} is {fact.health}"


KIND = StoryKind(
    roots=(Wounded,),
    steps=(),
    headline=lambda story: describe(story.first(Wounded)),
    moves=no_moves,
    is_valid=any_order,
)
