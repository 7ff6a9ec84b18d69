"""Marking and healing a V20 sheet's health levels."""

from msgspec.structs import replace

from bot.engine import merge
from bot.engine.forms import Answers, Field, Form
from bot.engine.stories import Story, StoryKind, Transaction
from bot.errors import Refusal
from bot.features.characters import lookup
from bot.features.turns import turns
from bot.rules import health
from bot.rules.health import Damage, Wounds
from bot.store.entry import Category
from bot.systems.v20.records import V20Sheet, Wounded

_LEVELS = [str(count) for count in range(len(health.LEVELS) + 1)]


def form(tx: Transaction, character_id: str) -> Form:
    """Return the form that sets a sheet's damage."""
    sheet = lookup.require_control(tx, lookup.by_id(tx, character_id, V20Sheet))
    hint = "Levels in all. Lower it to heal"
    fields = [Field(kind.name, kind.value, hint, str(sheet.wounds.get(kind, 0))) for kind in Damage]
    return Form("Health", fields)


def submit(tx: Transaction, character_id: str, opened_at: int, answers: Answers) -> Story:
    """Set the kinds of damage that were changed in the form, and leave the others as they are."""
    now = lookup.require_control(tx, lookup.by_id(tx, character_id, V20Sheet))
    opened = tx.get_as_of(now, opened_at)
    typed = {kind: answers.get(kind.name, "").strip() or "0" for kind in Damage}
    for kind, levels in typed.items():
        if levels not in _LEVELS:
            raise Refusal(f"{kind} damage is a number from 0 to {_LEVELS[-1]}.")
    edited = replace(opened, wounds={kind: int(n) for kind, n in typed.items() if int(n)})
    try:
        merged = merge.merge(opened, edited, now, as_totals=True)
    except merge.Clash:
        raise Refusal(
            f"{now.name} became {health.describe(now.wounds)} while that form was open, so I "
            "saved nothing. Press Health again, and give the totals."
        ) from None
    moves = [(merged.wounds.get(kind, 0) - now.wounds.get(kind, 0), kind) for kind in Damage]
    wounds = now.wounds
    # Healing comes first, since it makes room on the track.
    for levels_moved, kind in sorted(moves):
        wounds = health.changed(wounds, kind, levels_moved)
    if wounds == now.wounds:
        raise Refusal(f"That changes nothing. {now.name} is {health.describe(wounds)}.")
    fact = set_to(tx, now, wounds)
    return tx.record(
        Category.CHARACTER, fact, describe(fact), about=[now.owner], characters=[now.ref]
    )


def set_to(tx: Transaction, sheet: V20Sheet, wounds: Wounds) -> Wounded:
    """Put wounds on a sheet. The caller writes the entry."""
    if health.is_incapacitated(wounds):
        turns.skip(tx, sheet.ref)
    tx.change(sheet, replace(sheet, wounds=wounds))
    return Wounded(sheet.name, health.describe(wounds))


def describe(fact: Wounded) -> str:
    """Say how hurt someone now is."""
    return f"{fact.name} is {fact.health}"


KIND = StoryKind(
    roots=(Wounded,),
    headline=lambda story: describe(story.first(Wounded)),
)
