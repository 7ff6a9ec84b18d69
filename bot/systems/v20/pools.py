"""From a typed pool to rolled dice: whose traits they are, less wounds, and any Willpower."""

import dataclasses
from collections.abc import Iterable

from msgspec.structs import replace

from bot import limits, text
from bot.engine.stories import Story, Transaction
from bot.errors import Refusal
from bot.features.characters import lookup, named_rolls, ownership
from bot.features.characters.records import Character
from bot.features.characters.trait_sheets import TraitSheet
from bot.features.turns import turns
from bot.rules import combat, health, traits, v20
from bot.rules.expressions import notation
from bot.rules.health import Wounds
from bot.rules.traits import WILLPOWER, Term
from bot.rules.v20 import Outcome, Pool
from bot.store.entry import Category
from bot.store.values import NOBODY, Person
from bot.systems.v20.attempts import Attempt, with_options
from bot.systems.v20.records import V20, V20Sheet


class SeveralCouldRoll(Refusal):
    """The pool needs a sheet, and this person has several."""

    def __init__(self, names: list[str]) -> None:
        super().__init__(f"Say who rolls with character: {', '.join(names[:5])}.")
        self.names = names


class NearMiss(Refusal):
    """A trait that isn't on the sheet is an attribute, or is nearly one that is on it."""

    def __init__(self, term: Term) -> None:
        advice = f"Did you mean {term.near}?" if term.near else "/character edit adds it."
        super().__init__(f"There is no trait called “{term.trait}”. {advice}")
        self.term = term


def rated(sheet: TraitSheet, typed: str = "") -> dict[str, int]:
    """Return what a sheet can roll: traits, permanent Willpower, and any counter typed in full."""
    will, named = sheet.counter_named(WILLPOWER), set(map(traits.key, typed.split("+")))
    return sheet.traits | {
        name: (tally.most if name == will else None) or tally.value
        for name, tally in sheet.counters.items()
        if name == will or traits.key(name) in named
    }


def wounds_of(character: Character | None) -> Wounds:
    """Return a character's wounds. Any sheet of traits can roll a pool, but only V20's has any."""
    return character.wounds if isinstance(character, V20Sheet) else {}


def sheets_of(tx: Transaction, player: Person, character: str | None) -> list[TraitSheet]:
    """Return the named sheet, or else those that a player may be rolling for."""
    if character:
        return [lookup.find_controlled(tx, character, TraitSheet)]
    owned = ownership.owned_by(tx, player, TraitSheet)
    own = [sheet for sheet in owned if ownership.controls(tx, sheet)]
    return [sheet for sheet in own if turns.is_up(tx, sheet.ref)] or own


def completions(typed: str, sheets: Iterable[TraitSheet]) -> list[str]:
    """List the pool so far with each trait that could end it, for autocomplete."""
    before, plus, _ = typed.rpartition("+")
    start = f"{before.strip()} + " if plus else ""
    names = (name for sheet in sheets for name in rated(sheet))
    return [f"{start}{name}" for name in dict.fromkeys(names)]


def roll(tx: Transaction, player: Person, typed: Attempt) -> V20:
    """Roll a pool for a player, spending any Willpower. The caller writes the entry."""
    asked = with_options(dataclasses.replace(typed, pool=text.required(typed.pool, "pool")))
    sheet, attempt = _who_rolls(tx, player, asked), asked
    if named := sheet and named_rolls.expand(sheet, asked.pool):
        if notation.BEGINS_WITH_DICE.match(named.formula):
            raise Refusal(f"{named.name} has dice of its own. Roll it with /roll.")
        is_damage = asked.damage or named.name.lower().endswith(" damage")
        attempt = dataclasses.replace(asked, pool=named.formula + named.rest, damage=is_damage)
        attempt = with_options(attempt, as_defaults=True)
    terms = traits.terms(attempt.pool, rated(sheet, attempt.pool) if sheet else {})
    if not attempt.insists and (near := next((term for term in terms if term.is_doubtful), None)):
        raise NearMiss(near)
    attack = combat.attack_of(term.trait for term in terms)
    if attack and attempt.harm and any(term.trait.startswith("Dex") for term in terms):
        raise Refusal(
            "That is an attack, so leave the kind of damage out. Roll damage asks for it, "
            "or reads a line of the sheet such as Bite damage = str+1, lethal."
        )
    lost = _penalty(sheet, terms, attempt) if sheet and not attempt.damage else None
    size, working = sum(term.dice for term in terms) - (lost or 0), _working(terms, lost or 0)
    if size < 1 and (working or lost):
        raise Refusal(f"{working or 'Being so badly hurt'} leaves no dice to roll.")
    difficulty = v20.USUAL_DIFFICULTY if attempt.difficulty is None else attempt.difficulty
    options = attempt.specialty, attempt.willpower, attempt.damage
    pool = Pool(size, difficulty, *options, attempt.auto)
    if sheet and attempt.willpower:
        _spend_willpower(tx, sheet)
    if attempt.dice is not None:
        tx.require_own_dice()
    faces = v20.roll(pool, tx.roller) if attempt.dice is None else v20.parse(pool, attempt.dice)
    result = v20.judge(pool, faces)
    fact = V20(faces, difficulty, result.successes, result.outcome, "", *options)
    attack = None if attempt.damage else attack
    fact = replace(fact, harm=attempt.harm, auto=pool.auto, penalty=lost, attack=attack)
    if sheet and sheet.hidden:
        tx.withheld = f"{sheet.name} rolls {working or size}."
        place = list(sheet.rolls).index(named.name) + 1 if named else 0
        return replace(fact, character=sheet.ref, named_roll=place)
    who = sheet.ref if sheet else NOBODY
    return replace(fact, character=who, traits=asked.pool if working else "", working=working)


def _penalty(sheet: TraitSheet, terms: list[Term], attempt: Attempt) -> int | None:
    """Return the dice that wounds take off a pool, or None if they don't touch it."""
    applies = attempt.takes_wound_penalty or traits.feels_wounds(terms)
    if sheet.is_out and (applies or not any(term.trait for term in terms)):
        raise Refusal(f"{sheet.name} is Incapacitated, and can't act. Their sheet has Health.")
    return health.penalty(wounds_of(sheet)) if applies else None


def _who_rolls(tx: Transaction, player: Person, attempt: Attempt) -> TraitSheet | None:
    has_traits = any(map(str.isalpha, attempt.pool))
    if not (has_traits or attempt.character or attempt.willpower):
        return None
    sheets = sheets_of(tx, player, attempt.character)
    sheets = [sheet for sheet in sheets if named_rolls.expand(sheet, attempt.pool)] or sheets
    if not (has_traits or attempt.character):
        # A GM's bare number may be for anyone.
        sheets = [sheet for sheet in sheets if sheet.counter_named(WILLPOWER) and not sheet.npc]
    if len(sheets) > 1:
        raise SeveralCouldRoll([sheet.name for sheet in sheets])
    if has_traits and not sheets:
        # This refuses what is no pool at all, for which a sheet wouldn't help.
        traits.split(attempt.pool)
        raise Refusal(
            f"{player.name} has no sheet of traits, so give the pool as a number. "
            "After /game set system:V20, /character edit makes one, and /character set "
            "convert:True converts one."
        )
    return sheets[0] if sheets else None


def _working(terms: list[Term], lost: int) -> str:
    """Say how a pool adds up, or nothing if it is only a number."""
    if not any(term.trait for term in terms):
        return ""
    parts = (
        f"{term.trait} {term.dice}{' (not on the sheet)' if term.missing else ''}".strip()
        for term in terms
    )
    said = text.clip(" + ".join(parts).replace("+ -", "− "), limits.TEXT - 20)
    return f"{said} − {lost} for wounds" if lost else said


def _spend_willpower(tx: Transaction, sheet: Character) -> None:
    if not (name := sheet.counter_named(WILLPOWER)):
        tx.note = "" if sheet.hidden else f"{sheet.name} has no Willpower counter to spend from."
        return
    tally = sheet.counters[name]
    if not tally.value:
        raise Refusal(f"{sheet.name} has no Willpower left. Roll without it.")
    left = replace(tally, value=tally.value - 1)
    tx.change(sheet, replace(sheet, counters=sheet.counters | {name: left}))
    tx.note = "" if sheet.hidden else f"{sheet.name} has Willpower {left}."


def begin(tx: Transaction, roller: Person, fact: V20, *, secret: bool, by_hand: bool) -> Story:
    """Write a roll as a story of its own."""
    # Damage has a kind only where someone takes it.
    fact = fact if fact.target else replace(fact, harm=None)
    return tx.begin_story(
        Category.V20,
        fact,
        line(fact),
        secret=secret,
        by_hand=by_hand,
        about=[roller, *filter(None, [fact.opponent])],
        characters=[fact.character, fact.target],
    )


def line(fact: V20, opening: str = "V20:", *, is_extended: bool = False) -> str:
    """Return a roll's recorded line. One roll of an extended action has no degree of success."""
    is_partial = (fact.need or is_extended) and fact.successes
    against = fact.target.name or (fact.opponent.marked if fact.opponent else "")
    parts = [
        opening,
        text.sentence(fact.note),
        fact.character.name and f"Character: {text.sentence(fact.character.name)}",
        against and f"Against: {text.sentence(against)}",
        f"Pool: {len(fact.faces)}{fact.working and f' ({fact.working})'}.",
        f"Difficulty: {fact.difficulty}.",
        f"Needs: {fact.need}." if fact.need else "",
        *(f"{name}." for name in flags(fact.pool)),
        f"{fact.harm}." if fact.harm else "",
        f"d10: {', '.join(map(str, fact.faces))}.",
        f"Successes: {fact.successes}.",
        "" if is_partial else f"{outcome_name(fact.outcome)}.",
    ]
    return " ".join(filter(None, parts))


def flags(pool: Pool) -> list[str]:
    """Return the names of the flags that are set."""
    named = {"Specialty": pool.specialty, "Willpower": pool.willpower, "Damage": pool.damage}
    named[f"{pool.auto} automatic"] = bool(pool.auto)
    return [name for name, is_set in named.items() if is_set]


def outcome_name(outcome: Outcome) -> str:
    """Return an outcome's name, such as "Botch" or "Moderate success"."""
    failed = outcome in (Outcome.BOTCH, Outcome.FAILURE)
    return outcome.capitalize() + ("" if failed else " success")
