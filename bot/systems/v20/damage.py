"""From an attack that has won to the wounds that it leaves: rolling damage, and soaking it."""

from dataclasses import replace as with_fields

from msgspec.structs import replace

from bot import text
from bot.engine.forms import Answers, Field, Form, menu
from bot.engine.stories import Move, NeedsForm, Story, Transaction, Verb
from bot.errors import Refusal
from bot.features.characters import lookup, named_rolls, ownership, party
from bot.features.characters.records import Answered
from bot.features.characters.trait_sheets import TraitSheet
from bot.rules import combat, health, traits
from bot.rules.combat import Attack
from bot.rules.health import Damage
from bot.store.entry import Category
from bot.systems.v20 import pool_state, pool_steps, pools, wounds
from bot.systems.v20.attempts import Attempt, with_options
from bot.systems.v20.records import V20, NoDamage, V20Sheet, Wounded


def attack_moves(story: Story) -> list[Move]:
    """Return the moves of a roll that has been answered: damage, if it may be an attack."""
    first, own = story.first(V20), (pool_state.roller(story),)
    is_won = (pool_state.net_successes(story) or 0) > 0
    if not (is_won and first.target) or any(map(story.last, (Answered, NoDamage))):
        return []
    if not first.attack:
        # A bare number and a hidden sheet have no working, so either may be an attack.
        is_physical = (
            not first.working or "Dexterity" in first.working or "Strength" in first.working
        )
        return [Move(_DAMAGE, "Roll damage", own)] if is_physical else []
    return [
        Move(_DAMAGE, "Roll damage", own, "roll damage", primary=True),
        Move(_NO_DAMAGE, "No damage", own),
    ]


def _damage_form(tx: Transaction, story: Story, answers: Answers) -> Form:
    (usual, harm), extra = _usual_damage(tx, story.first(V20)), _extra_dice(story)
    bonus = f"{text.count(extra, 'die', 'dice')} for extra successes"
    dice = Field("weapon", "The weapon's dice", f"Such as 4. I add {bonus}", required=True)
    if usual:
        pool = f"{usual} + {extra}" if extra else usual
        dice = Field("text", "Damage dice", f"It has {bonus}. Add any for a weapon", pool, True)
    kind = Field("harm", "Kind", "", harm.value, True, options=menu(Damage))
    auto = Field("auto", "Automatic successes", "Optional, as for Potence with blood")
    return Form("Roll damage", [dice, kind, auto, pool_steps.OWN_DICE])


def _extra_dice(story: Story) -> int:
    return combat.extra_dice(pool_state.net_successes(story) or 0)


def _usual_damage(tx: Transaction, attack: V20) -> tuple[str, Damage]:
    """Return an attack's damage and its kind: a roll such as "Claws damage", or else Strength."""
    found = tx.find(TraitSheet, attack.character)
    sheet = ownership.visible_sheet(tx, found) if found else None
    harm = Damage.BASHING if attack.attack is Attack.BRAWL else Damage.LETHAL
    if sheet is None:
        return "", harm
    typed = dict(enumerate(sheet.rolls, 1)).get(attack.named_roll, attack.traits)
    used = named_rolls.expand(sheet, typed)
    if used and (named := named_rolls.expand(sheet, f"{used.name} damage")) and not named.rest:
        return named.name, with_options(Attempt(named.formula), as_defaults=True).harm or harm
    held = [trait for trait in ("Strength", "Potence") if traits.rating(sheet.traits, trait)]
    return "" if attack.attack is Attack.RANGED else " + ".join(held), harm


def _roll_damage(tx: Transaction, story: Story, answers: Answers) -> Story:
    """Roll damage on a card of its own, which the target then soaks."""
    first, (roller, _), (defender, target) = story.first(V20), *pool_state.sides(story)
    party.require_same_readers(tx, story)
    if not (auto := answers["auto"].strip().lstrip("+") or "0").isdecimal():
        raise Refusal("Automatic successes are a number, such as 2.")
    pool = answers.get("text") or f"{answers.get('weapon', '')} + {_extra_dice(story)}"
    name, picked = pool_steps.present_name(tx, first.character), Damage(answers["harm"])
    asked = pool_steps.attempt({**answers, "text": pool}, name, damage=True)
    # A kind that is typed with the dice wins over the menu, unless the menu was changed.
    harm = None if picked is _usual_damage(tx, first)[1] else picked
    fact = pools.roll(
        tx, roller, with_fields(asked, difficulty=None, auto=int(auto[:3]), harm=harm)
    )
    target = lookup.by_id(tx, target.id, V20Sheet).ref
    fact = replace(fact, opponent=defender, target=target, harm=fact.harm or picked)
    rolled = pools.begin(tx, roller, fact, secret=False, by_hand=asked.dice is not None)
    party.record_answer(tx, story, roller, rolled)
    return rolled


def _do_no_damage(tx: Transaction, story: Story, answers: Answers) -> Story:
    return tx.add_step(story, Category.V20, NoDamage(), "No damage.")


def soak_moves(story: Story) -> list[Move]:
    """Return the moves of a damage roll."""
    if story.last(Wounded) or not pool_state.rolls(story)[0].successes:
        return []
    other = (pool_state.opponent(story),)
    return [
        Move(_SOAK, "Soak", other, "soak", primary=True),
        Move(_SOAK_WITH, "Soak another way", other),
        Move(_NO_SOAK, "Take it all", other),
    ]


def resolve_moves(tx: Transaction, story: Story) -> list[Move]:
    """Return a story's moves, without Soak for someone who plainly can't."""
    first, moves = story.first(V20), story.moves
    if not (first.harm and any(move.verb is _SOAK for move in moves)):
        return moves
    sheet = tx.find(V20Sheet, first.target)
    if not sheet or sheet.hidden or not _cannot_soak(sheet, first.harm):
        return moves
    # Soak is only hidden, so that it still answers on a card drawn before the sheet changed.
    soak, another_way, take_all, *rest = moves
    take_all = with_fields(take_all, waits="take it", primary=True)
    return [take_all, another_way, *rest, with_fields(soak, hidden=True)]


def _soak_pool(sheet: V20Sheet, harm: Damage) -> list[str]:
    usual = combat.soak_traits(sheet.what_they_are, harm)
    if "Stamina" in usual and named_rolls.has_roll(sheet, "Soak"):
        return ["Soak"]
    return [trait for trait in usual if traits.rating(sheet.traits, trait) > 0]


def _cannot_soak(sheet: V20Sheet, harm: Damage) -> bool:
    """Return whether the rules leave them no dice. A missing Stamina is only a gap in the sheet."""
    return "Stamina" not in combat.soak_traits(sheet.what_they_are, harm) and not _soak_pool(
        sheet, harm
    )


def _soak_form(tx: Transaction, story: Story, answers: Answers) -> Form:
    return pool_steps.answer_form("Soak", story)


def _soak(tx: Transaction, story: Story, answers: Answers) -> Story:
    first, sheet = story.first(V20), tx.find(V20Sheet, story.first(V20).target)
    assert first.harm
    if answers.get("text"):
        asked = pool_steps.attempt(answers, sheet.name if sheet else "", damage=True)
    elif sheet and _cannot_soak(sheet, first.harm):
        return _mark(tx, story)
    elif sheet and (held := _soak_pool(ownership.visible_sheet(tx, sheet), first.harm)):
        asked = Attempt(" + ".join(held), damage=True, character=sheet.name)
    else:
        raise NeedsForm("No Stamina to soak with. Give a pool, or Take it all")
    return _mark(tx, pool_steps.add_roll(tx, story, pool_state.opponent(story), asked, "Soak:"))


def _mark(tx: Transaction, story: Story) -> Story:
    """Mark what the soak, if there was one, has left."""
    (first, *soaked), sheet = pool_state.rolls(story), tx.find(V20Sheet, story.first(V20).target)
    assert first.harm
    levels = max(first.successes - sum(roll.successes for roll in soaked), 0)
    halved = bool(levels and sheet and combat.is_halved(sheet.what_they_are, first.harm))
    levels //= 2 if halved else 1
    if sheet and levels and health.is_incapacitated(sheet.wounds):
        tx.note = "They were Incapacitated already, so torpor or death is the table's call."
    fact = Wounded(first.target.name, "no longer on a sheet")
    if sheet:
        fact = wounds.set_to(tx, sheet, health.changed(sheet.wounds, first.harm, levels))
    # To say why would give a hidden vampire away.
    fact = replace(fact, levels=levels, halved=halved and not (sheet and sheet.hidden))
    why = ", halved" if fact.halved else ""
    line = f"Marked: {levels} {first.harm.lower()}{why}. {wounds.describe(fact)}."
    return tx.add_step(story, Category.V20, fact, line)


_DAMAGE = Verb("damage", _roll_damage, _damage_form)
_NO_DAMAGE = Verb("no_damage", _do_no_damage)
_SOAK = Verb("soak", _soak, _soak_form, form_if_needed=True)
_SOAK_WITH = Verb("soak_with", _soak, _soak_form)
_NO_SOAK = Verb("no_soak", lambda tx, story, answers: _mark(tx, story))
