"""Rolling a check that has been prepared, and counting it as a turn."""

from msgspec.structs import replace

from bot.engine.stories import Story, Transaction
from bot.errors import Refusal
from bot.features.turns import roster, turns
from bot.features.turns.records import Conflict, Fighter
from bot.rules import ladder
from bot.rules.actions import ROLLER, Action
from bot.store.entry import Audience, Category
from bot.store.values import NOBODY, Person
from bot.systems.fate import aspects
from bot.systems.fate.checks import records, steps, throws
from bot.systems.fate.checks.state import CheckState


def begin(
    tx: Transaction, roller: Person, check: records.Check, *, by_hand: bool, secret: bool = False
) -> Story:
    """Roll a prepared check's dice, and write it as a story of its own."""
    check = replace(check, throw=throws.finish(tx, roller, check.throw, by_hand))
    state = CheckState.start(check, roller)
    apply_roll(tx, state, tx.next_number, tx.audience(secret))
    return tx.begin_story(
        Category.CHECK,
        check,
        throws.check_line(state),
        secret=secret,
        by_hand=by_hand,
        about=[roller, *filter(None, [check.opponent])],
        characters=[check.throw.character, check.target],
    )


def apply_roll(tx: Transaction, state: CheckState, root: int, audience: Audience) -> None:
    """Count a rolled check as a turn, and give it any boost. Its entry is written next."""
    check = state.check
    if check.turn and (fighter := roster.side_of(tx, check.throw.character)):
        turns.act(tx, fighter.ref, root, steps.effort(state, ROLLER) if check.contest else None)
    if check.contest:
        tx.add_note(roster.score(tx))
    if state.boost_for is not None:
        aspects.add_boost(tx, audience, state.boost_name(ROLLER, root), state.roller.person)


def for_contest(tx: Transaction, roller: Person, check: records.Check) -> records.Check:
    """Count a requested roll as its side's in the contest, if one is running and that is due."""
    now = roster.running(tx)
    if not now or not now.contest or check.action is not Action.OVERCOME or roster.winners(tx):
        return check
    due = turns.yet_to_act(tx) or roster.standing(tx)
    own = roster.played_by(tx, roller)
    who = check.throw.character or (own[0] if len(own) == 1 else NOBODY)
    if roster.side_of(tx, who) not in due:
        return check
    return take_turn(tx, now, replace(check, throw=replace(check.throw, character=who)))


def difficulty(typed: str | None) -> int | None:
    """Parse a typed difficulty, if there is one."""
    return ladder.parse(typed, "difficulty") if typed else None


def take_turn(tx: Transaction, conflict: Conflict, check: records.Check) -> records.Check:
    """Return the check, marked as its character's turn if it is one."""
    actor = check.throw.character
    # Whoever fights is in the fight.
    for who in (actor, check.target) if check.target else ():
        if who and not roster.side_of(tx, who):
            roster.join(tx, who)
    if target := tx.find(Fighter, check.target):
        # One who was only a name has an id now.
        check = replace(check, target=target.ref)
    fighter = roster.side_of(tx, actor)
    if fighter is None or roster.is_out(tx, fighter):
        return check
    if conflict.contest and check.action is not Action.OVERCOME:
        return check
    is_aside = check.action is Action.OVERCOME and not check.opponent and not conflict.contest
    if is_aside and conflict.up and not turns.is_up(tx, actor):
        tx.add_note(f"It is the turn of {conflict.up}, so this takes no turn.")
        return check
    turns.before_acting(tx, fighter)
    now, fighter = tx.get_single(Conflict), roster.find(tx, fighter.name)
    again = fighter.acted == now.exchange
    if now.contest and again:
        waiting = ", ".join(fighter.name for fighter in turns.yet_to_act(tx))
        helps = f" Allies can press Help +1 on #{fighter.roll}." if fighter.is_party else ""
        raise Refusal(
            f"{fighter.name} has rolled in exchange {now.exchange}. "
            f"Still to roll: {waiting}.{helps}"
        )
    out_of_turn = not turns.is_up(tx, actor) if now.up else again
    if out_of_turn and not again:
        tx.add_note(f"This is out of order, and takes the turn of {actor}.")
    return replace(check, contest=now.contest, turn=now.since, out_of_turn=out_of_turn)
