"""/roll4df: deciding who is rolling and what the roll is for, and asking where that is in doubt."""

from dataclasses import replace as with_fields

from msgspec.structs import replace

from bot import text
from bot.errors import Refusal
from bot.play.engine import threads
from bot.play.engine.held_commands import Command, Doubt
from bot.play.engine.stories import Story, Transaction
from bot.play.fate import aspects
from bot.play.fate.characters import lookup, mobs, ownership, skills
from bot.play.fate.checks import defence, new_checks, open_checks, throws
from bot.play.fate.checks.state import CheckState
from bot.play.fate.checks.throws import Attempt
from bot.play.fate.conflicts import roster
from bot.rules import ladder
from bot.rules.actions import OPPONENT, Action
from bot.rules.harm import Edition
from bot.store import wait_index
from bot.store.entry import Audience
from bot.store.facts import checks as facts
from bot.store.pieces.conflicts import Conflict, Fighter
from bot.store.pieces.fate import Character
from bot.store.pieces.game import Settings
from bot.store.values import Person

# The most characters or attacks that a question offers, and the most waits that are read for it.
_OFFERED, _WAITS_READ = 6, 20
_NAME_ON_BUTTON = 50


class RollCheck(Command, frozen=True):
    """/roll4df with all its options."""

    attempt: Attempt
    diff: str | None = None
    note: str | None = None
    secret: bool = False
    action: Action | None = None
    aspect: str | None = None
    opponent: Person | None = None
    target: str | None = None
    trade: bool = False
    # Its roller has said that it is no answer to anyone's roll.
    alone: bool = False

    def run(self, tx: Transaction) -> Story:
        """Make the check, unless there is a question to ask first."""
        note, secret = text.optional(self.note, "note"), self.secret
        aspect = text.name(self.aspect, "aspect's name") if self.aspect else ""
        # What is rolled out of the table's sight takes no turn.
        conflict = roster.running(tx) if tx.audience(secret) == Audience() else None
        action, opponent, target = _action(self, conflict), self.opponent, ""
        if self.target:
            opponent, target = _aim(tx, text.name(self.target, "target"), opponent)
        if opponent:
            _check_opposed(tx, opponent, action, self.diff, secret, "target" if target else "vs")
        else:
            _ask_if_defence(tx, self, action)
        throw = _who_rolls(tx, self, conflict)
        if target and text.fold(target) == text.fold(throw.character):
            raise Refusal(f"{target} can't aim at themselves. Say who rolls with character.")
        if throw.character and (target or action is Action.ATTACK):
            _require_in_play(tx, throw.character)
        existing = bool(aspect) and aspects.exists(tx, tx.audience(secret), aspect)
        against = new_checks.difficulty(self.diff)
        check = facts.Check(
            throw, note, against, action, aspect, existing, opponent, target, self.trade
        )
        if existing and _edition(tx, throw.character) is Edition.ACCELERATED:
            check = replace(check, accelerated=True)
        if conflict and action is not Action.DEFEND:
            check = new_checks.take_turn(tx, conflict, check)
        by_hand = bool(self.attempt.dice)
        story = new_checks.begin(tx, tx.person, check, by_hand=by_hand, secret=secret)
        return defence.defend_if_mob(tx, story) if target else story


class DefendAgainst(Command, frozen=True):
    """A /roll4df that turned out to be the defence against entry `root`."""

    root: int
    attempt: Attempt

    def run(self, tx: Transaction) -> Story:
        """Roll the defence, if it is still due."""
        story = tx.story(self.root)
        if not _awaits_defence(tx, story):
            raise Refusal(f"#{self.root} no longer waits for your defence, so nothing was rolled.")
        story.kind.check_presser(tx, story)
        return defence.defend(tx, story, self.attempt)


def _action(command: RollCheck, conflict: Conflict | None) -> Action:
    fights = bool(command.target) and not (conflict and conflict.contest)
    action = command.action or (
        Action.ADVANTAGE if command.aspect else Action.ATTACK if fights else Action.OVERCOME
    )
    if command.aspect and action is not Action.ADVANTAGE:
        raise Refusal("aspect names what Create an advantage makes. To invoke one, roll first.")
    if command.trade and action is not Action.ATTACK:
        raise Refusal("boost trades a shift of an attack's hit. Leave it out, or attack.")
    return action


def _edition(tx: Transaction, character: str) -> Edition:
    sheet = tx.get(Character, character) if character else None
    return sheet.edition if sheet else tx.get_single(Settings).fate


def _ask_if_defence(tx: Transaction, command: RollCheck, action: Action) -> None:
    """Ask, if a roll that says nothing of its purpose comes from someone who has to defend."""
    may_be = action is Action.DEFEND or not (command.action or command.aspect or command.diff)
    if command.alone or command.secret or not may_be:
        return
    choices, chosen = dict[str, Command](), text.fold(command.attempt.character or "")
    audience = tx.channel_audience
    roots = wait_index.roots_waiting_on(tx.db, tx.game, tx.person.id, audience, _WAITS_READ)
    for story in open_checks.among(tx, roots):
        root = story.root.number
        if story.audience == audience and len(choices) < _OFFERED and _awaits_defence(tx, story):
            state = CheckState.rolled(story)
            if not chosen or text.fold(state.character(OPPONENT)) in ("", chosen):
                attacker = text.label(state.roller.name, _NAME_ON_BUTTON)
                label = f"Defend against {attacker} (#{root})"
                choices[label] = DefendAgainst(root, command.attempt)
    if choices:
        choices["Roll it on its own"] = replace(command, alone=True)
        no_note = " A defence keeps no note." if command.note else ""
        raise Doubt(f"Is this your defence? Nothing has been rolled yet.{no_note}", choices)


def _awaits_defence(tx: Transaction, story: Story) -> bool:
    return any(
        move.verb is defence.DEFEND and tx.person.id in move.waits_on for move in story.moves
    )


def _who_rolls(tx: Transaction, command: RollCheck, conflict: Conflict | None) -> facts.Throw:
    """Prepare the throw for whoever is meant, or ask who that is."""
    attempt, aimed = command.attempt, bool(command.target)
    likely = _likely(tx, conflict, aimed=aimed)
    try:
        throw = throws.prepare(tx, tx.person, attempt, likely=likely)
    except skills.SeveralHaveIt as several:
        raise _which(tx, command, [likely, *several.characters]) from None
    was_named = attempt.character or attempt.stunt or skills.bare(attempt.skill) != attempt.skill
    if was_named or not conflict or (likely and throw.character == likely):
        return throw
    own = roster.played_by(tx, tx.person)
    if not throw.character:
        # A GM rolls for much besides their NPCs.
        if aimed and own and not tx.is_gm:
            raise _which(tx, command, own)
    elif likely:
        raise _which(tx, command, [likely, throw.character])
    elif aimed and not tx.get(Fighter, throw.character):
        sheet = tx.get(Character, throw.character)
        if own or (sheet and sheet.hidden):
            raise _which(tx, command, [*own[: _OFFERED - 1], throw.character])
    return throw


def _likely(tx: Transaction, conflict: Conflict | None, *, aimed: bool) -> str:
    """Return who is rolling if that isn't said: the one who is up, or this person's only one."""
    if conflict:
        own = roster.played_by(tx, tx.person)
        if conflict.up in own:
            return skills.acting_as(tx, conflict.up)
        if len(own) == 1 and (aimed or conflict.contest or not tx.is_gm):
            return own[0]
    party = ownership.player_characters(tx) if aimed else []
    own = [each.name for each in party if each.owner.id == tx.person.id]
    return own[0] if len(own) == 1 else ""


def _which(tx: Transaction, command: RollCheck, names: list[str]) -> Doubt:
    """Make the question of who rolls. One with no sheet is offered at each usual rating."""
    choices, skill = dict[str, Command](), command.attempt.skill
    for name in list(dict.fromkeys(filter(None, names)))[:_OFFERED]:
        attempt, label = (
            with_fields(command.attempt, character=name),
            text.label(name, _NAME_ON_BUTTON),
        )
        if tx.get(Character, name) or not skills.is_unrated(skill):
            joins = command.target and roster.running(tx) and not roster.side_of(tx, name)
            choices[f"{label}, joining in" if joins else label] = replace(command, attempt=attempt)
            continue
        for rating in roster.NAMELESS_RATINGS:
            rated = with_fields(attempt, skill=f"{skill} ({rating:+})")
            choices[f"{label} at {ladder.show(rating)}"] = replace(command, attempt=rated)
    return Doubt("Who is rolling? Nothing has been rolled yet.", choices)


def _require_in_play(tx: Transaction, name: str) -> None:
    """Refuse an attack by or on someone who has been taken out, or has conceded this conflict."""
    known = tx.get(Character, name) or tx.get(Fighter, name)
    if known and known.taken_out:
        said = f"{known.name} has already been taken out."
        raise Refusal(mobs.agree(said, known.name, roster.is_mob(tx, name)))
    if not tx.get(Fighter, name) and text.fold(name) in map(text.fold, roster.conceded(tx)):
        raise Refusal(f"{name} conceded this conflict. /conflict add brings them back in.")


def _aim(tx: Transaction, name: str, opponent: Person | None) -> tuple[Person, str]:
    """Return who answers for a target, and its proper name."""
    sheet, fighter = tx.get(Character, name), tx.get(Fighter, name)
    player = ownership.player_of(tx, sheet) if sheet else fighter.player if fighter else tx.person
    if opponent and opponent.id != player.id:
        raise Refusal("Give target or vs, not both: the target's player is the one who defends.")
    _require_in_play(tx, name)
    if fighter and fighter.is_party:
        raise Refusal("Aim at one of the party, or roll with no target.")
    if known := sheet or fighter:
        if not opponent and not (sheet and sheet.members) and threads.may_be_outside(tx, player.id):
            raise Refusal(
                f"{player.name} plays {known.name}, and a ping would bring them into this private "
                f"thread. If that is fine, add vs:@{player.name}."
            )
        return player, known.name
    if (now := lookup.name_now(tx, name)) != name:
        raise Refusal(f"{name} is now called {now}. Nothing was rolled.")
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
