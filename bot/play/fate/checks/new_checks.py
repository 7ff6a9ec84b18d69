"""/roll4df: making a check, and aiming it."""

from msgspec.structs import replace

from bot import text
from bot.errors import Refusal
from bot.play.engine import threads
from bot.play.engine.stories import Story, Transaction
from bot.play.fate import aspects
from bot.play.fate.characters import ownership, skills
from bot.play.fate.checks import defence, steps, throws
from bot.play.fate.checks.state import CheckState
from bot.play.fate.checks.throws import Attempt
from bot.play.fate.conflicts import roster, turns
from bot.rules import ladder
from bot.rules.actions import ROLLER, Action
from bot.store.entry import Audience, Category
from bot.store.facts import checks as facts
from bot.store.pieces.conflicts import Conflict, Fighter
from bot.store.pieces.fate import Character
from bot.store.values import Person


def roll_check(
    tx: Transaction,
    attempt: Attempt,
    *,
    diff: str | None = None,
    note: str | None = None,
    secret: bool = False,
    action: Action | None = None,
    aspect: str | None = None,
    opponent: Person | None = None,
    target: str | None = None,
    trade: bool = False,
) -> Story:
    """Make a check, for /roll4df."""
    note = text.optional(note, "note")
    aspect = text.name(aspect, "aspect's name") if aspect else ""
    # What is rolled out of the table's sight takes no turn.
    conflict = roster.running(tx) if tx.audience(secret) == Audience() else None
    fights = bool(target) and not (conflict and conflict.contest)
    action = action or (
        Action.ADVANTAGE if aspect else Action.ATTACK if fights else Action.OVERCOME
    )
    if aspect and action is not Action.ADVANTAGE:
        raise Refusal("aspect names what Create an advantage makes. To invoke one, roll first.")
    if trade and action is not Action.ATTACK:
        raise Refusal("boost trades a shift of an attack's hit. Leave it out, or attack.")
    if target:
        opponent, target = _aim(tx, text.name(target, "target"), opponent)
    if opponent:
        _check_opposed(tx, opponent, action, diff, secret, "target" if target else "vs")
    likely = _likely(tx, conflict, aimed=bool(target))
    throw = throws.prepare(tx, tx.person, attempt, likely=likely)
    if target and text.fold(target) == text.fold(throw.character):
        raise Refusal(f"{target} can't aim at themselves. Say who rolls with character.")
    if conflict and target and not throw.character and not tx.is_gm and _own(tx, tx.person):
        raise Refusal(f"Say who rolls with character: {' or '.join(_own(tx, tx.person)[:5])}.")
    existing = bool(aspect) and aspects.exists(tx, tx.audience(secret), aspect)
    against = difficulty(diff)
    check = facts.Check(
        throw, note, against, action, aspect, existing, opponent, target or "", trade
    )
    if conflict and action is not Action.DEFEND:
        check = _take_turn(tx, conflict, check)
    story = begin(tx, tx.person, check, by_hand=bool(attempt.dice), secret=secret)
    return defence.defend_if_mob(tx, story) if target else story


def begin(
    tx: Transaction, roller: Person, check: facts.Check, *, by_hand: bool, secret: bool = False
) -> Story:
    """Roll a prepared check's dice, and write it as a story of its own."""
    check = replace(check, throw=throws.finish(tx, roller, check.throw, by_hand))
    mark_turn(tx, roller, check, tx.next_number)
    return tx.begin_story(
        Category.CHECK,
        check,
        throws.check_line(check, roller),
        secret=secret,
        by_hand=by_hand,
        about=[roller, *filter(None, [check.opponent])],
        characters=[check.throw.character, check.target],
    )


def mark_turn(tx: Transaction, roller: Person, check: facts.Check, root: int) -> None:
    """Count a rolled check in the conflict, if it is a turn. Its entry is written next."""
    if check.turn:
        effort = steps.effort(CheckState.start(check, roller), ROLLER) if check.contest else None
        turns.act(tx, check.throw.character, root, effort)
    if check.contest:
        tx.note = f"{tx.note}\n{roster.score(tx)}".strip()


def for_contest(tx: Transaction, roller: Person, check: facts.Check) -> facts.Check:
    """Count a requested roll as its side's in the contest, if one is running and that is due."""
    now = roster.running(tx)
    if not now or not now.contest or check.action is not Action.OVERCOME or roster.winners(tx):
        return check
    due = turns.yet_to_act(tx) or roster.standing(tx)
    own = _own(tx, roller)
    name = check.throw.character or (own[0] if len(own) == 1 else "")
    if tx.get(Fighter, name) not in due:
        return check
    return _take_turn(tx, now, replace(check, throw=replace(check.throw, character=name)))


def difficulty(typed: str | None) -> int | None:
    """Parse a typed difficulty, if there is one."""
    return ladder.parse(typed, "difficulty") if typed else None


def _aim(tx: Transaction, name: str, opponent: Person | None) -> tuple[Person, str]:
    """Return who answers for a target, and its proper name."""
    sheet, fighter = tx.get(Character, name), tx.get(Fighter, name)
    player = ownership.player_of(tx, sheet) if sheet else fighter.player if fighter else tx.person
    if opponent and opponent.id != player.id:
        raise Refusal("Give target or vs, not both: the target's player is the one who defends.")
    if known := sheet or fighter:
        if known.taken_out:
            raise Refusal(f"{known.name} has already been taken out.")
        if not opponent and not (sheet and sheet.members) and threads.may_be_outside(tx, player.id):
            raise Refusal(
                f"{player.name} plays {known.name}, and a ping would bring them into this private "
                f"thread. If that is fine, add vs:@{player.name}."
            )
        return player, known.name
    if not tx.is_narrator:
        way_out = "A GM can bring in a nameless NPC with /conflict add."
        raise text.unknown("character", name, roster.targets(tx), way_out)
    if close := roster.near_miss(tx, name):
        raise Refusal(
            f"There is nobody called “{name}”. Did you mean {close}? "
            "If it is a new NPC, bring them in with /conflict add or /character set."
        )
    return tx.person, name


def _check_opposed(
    tx: Transaction, opponent: Person, action: Action, diff: str | None, secret: bool, option: str
) -> None:
    if diff:
        raise Refusal(f"Give diff or {option}, not both: the other side's total is the difficulty.")
    if secret:
        raise Refusal(
            f"{opponent.name} couldn't see a secret roll to answer it. Drop secret or {option}."
        )
    if action is Action.DEFEND:
        raise Refusal("To defend against someone, press Defend on their roll. /pending has it.")
    if opponent.id == tx.person.id and not tx.is_gm and option == "vs":
        raise Refusal("You can't oppose yourself. For an NPC, give its name as target.")


def _own(tx: Transaction, player: Person) -> list[str]:
    """Return a player's characters who are standing in the conflict."""
    return [each.name for each in roster.standing(tx) if roster.player_of(tx, each).id == player.id]


def _likely(tx: Transaction, conflict: Conflict | None, *, aimed: bool) -> str:
    """Return who is rolling if that isn't said: the one who is up, or this person's only one."""
    if conflict:
        own = _own(tx, tx.person)
        if conflict.up in own:
            return skills.acting_as(tx, conflict.up)
        # A GM rolls for much besides their NPCs.
        if len(own) == 1 and (aimed or conflict.contest or not tx.is_gm):
            return own[0]
    party = ownership.player_characters(tx) if aimed else []
    own = [each.name for each in party if each.owner.id == tx.person.id]
    return own[0] if len(own) == 1 else ""


def _take_turn(tx: Transaction, conflict: Conflict, check: facts.Check) -> facts.Check:
    actor = check.throw.character
    # Whoever fights is in the fight.
    for name in (actor, check.target) if check.target else ():
        if name and not tx.get(Fighter, name):
            roster.join(tx, name)
    fighter = tx.get(Fighter, actor) if actor else None
    if fighter is None or (conflict.contest and check.action is not Action.OVERCOME):
        return check
    if roster.is_out(tx, fighter):
        return replace(check, out_of_turn=True)
    turns.before_acting(tx, actor)
    now, fighter = tx.get_single(Conflict), roster.find(tx, actor)
    again = fighter.acted == now.exchange
    if now.contest and again:
        waiting = ", ".join(each.name for each in turns.yet_to_act(tx))
        raise Refusal(f"{actor} has rolled in exchange {now.exchange}. Still to roll: {waiting}.")
    out_of_turn = not turns.is_up(tx, actor) if now.up else again
    return replace(check, contest=now.contest, turn=now.since, out_of_turn=out_of_turn)
