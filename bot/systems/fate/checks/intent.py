"""/roll4df: deciding who is rolling and what the roll is for, and asking where that is in doubt."""

from dataclasses import replace as with_fields

from msgspec.structs import replace

from bot import text
from bot.engine import stories
from bot.engine.held_commands import NAME_ON_BUTTON, Command, Doubt
from bot.engine.records import Settings
from bot.engine.stories import Story, Transaction
from bot.errors import Refusal
from bot.features.characters import lookup, ownership
from bot.features.characters.records import Character
from bot.features.turns import roster
from bot.features.turns.records import Conflict, Fighter
from bot.rules import ladder
from bot.rules.actions import OPPONENT, Action
from bot.rules.harm import Edition
from bot.store import wait_index
from bot.store.entry import Audience
from bot.store.values import NOBODY, Person, Ref
from bot.systems.fate import aspects, skills
from bot.systems.fate.checks import defence, new_checks, records, throws
from bot.systems.fate.checks import state as open_checks
from bot.systems.fate.checks.state import CheckState
from bot.systems.fate.checks.throws import Attempt
from bot.systems.fate.sheet import NAMELESS_RATINGS, FateSheet

# The most characters or attacks that a question offers, and the most waits that are read for it.
_OFFERED, _WAITS_READ = 6, 20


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
        action, opponent, target = _action(self, conflict), self.opponent, NOBODY
        if self.target:
            opponent, target = _aim(tx, text.name(self.target, "target"), opponent)
        if opponent:
            _check_opposed(tx, opponent, action, self.diff, secret, "target" if target else "vs")
        else:
            _ask_if_defence(tx, self, action)
        throw = _who_rolls(tx, self, conflict)
        if target.is_same(throw.character):
            raise Refusal(f"{target} can't aim at themselves. Say who rolls with character.")
        if throw.character and (target or action is Action.ATTACK):
            _require_in_play(tx, throw.character)
        existing = bool(aspect) and aspects.exists(tx, tx.audience(secret), aspect)
        against = new_checks.difficulty(self.diff)
        check = records.Check(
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


def _edition(tx: Transaction, character: Ref) -> Edition:
    sheet = tx.find(FateSheet, character)
    return sheet.edition if sheet else tx.get_single(Settings).fate


def _ask_if_defence(tx: Transaction, command: RollCheck, action: Action) -> None:
    """Ask, if a roll that says nothing of its purpose comes from someone who has to defend."""
    may_be = action is Action.DEFEND or not (command.action or command.aspect or command.diff)
    if command.alone or command.secret or not may_be:
        return
    choices, chosen = dict[str, Command](), tx.person_named(command.attempt.character or "")
    audience = tx.channel_audience
    roots = wait_index.roots_waiting_on(tx.db, tx.game, tx.person.id, audience, _WAITS_READ)
    for story in open_checks.checks_among(tx, roots):
        root = story.root.number
        if story.audience == audience and len(choices) < _OFFERED and _awaits_defence(tx, story):
            state = CheckState.rolled(story)
            if not chosen or state.may_be(OPPONENT, chosen):
                attacker = text.label(state.roller.name, NAME_ON_BUTTON)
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


def _who_rolls(tx: Transaction, command: RollCheck, conflict: Conflict | None) -> records.Throw:
    """Prepare the throw for whoever is meant, or ask who that is."""
    attempt, aimed = command.attempt, bool(command.target)
    likely = _likely(tx, conflict, aimed=aimed)
    try:
        throw = throws.prepare(tx, tx.person, attempt, likely=likely)
    except skills.SeveralHaveIt as several:
        raise _which(tx, command, [likely, *several.characters]) from None
    was_named = attempt.character or attempt.stunt or skills.bare(attempt.skill) != attempt.skill
    if was_named or not conflict or likely.is_same(throw.character):
        return throw
    own = _fighting_for(tx)
    if not throw.character:
        # A GM rolls for much besides their NPCs.
        if aimed and own and not tx.is_gm:
            raise _which(tx, command, own)
    elif likely:
        raise _which(tx, command, [likely, throw.character])
    elif aimed and not tx.find(Fighter, throw.character):
        sheet = tx.find(FateSheet, throw.character)
        if own or (sheet and sheet.hidden):
            raise _which(tx, command, [*own[: _OFFERED - 1], throw.character])
    return throw


def _likely(tx: Transaction, conflict: Conflict | None, *, aimed: bool) -> Ref:
    """Return who is rolling if that isn't said: the one who is up, or this person's only one."""
    if conflict:
        own = _fighting_for(tx)
        if any(map(conflict.up.is_same, own)):
            return skills.acting_as(tx, conflict.up.name)
        if len(own) == 1 and (aimed or conflict.contest or not tx.is_gm):
            return own[0]
    party = ownership.player_characters(tx, FateSheet) if aimed else []
    own = [sheet.ref for sheet in party if sheet.owner.id == tx.person.id]
    return own[0] if len(own) == 1 else NOBODY


def _fighting_for(tx: Transaction) -> list[Ref]:
    """Return this person's fighters who can roll Fate dice."""
    own = roster.played_by(tx, tx.person)
    return [who for who in own if tx.find(FateSheet, who) or roster.nameless(tx, who)]


def _which(tx: Transaction, command: RollCheck, characters: list[Ref]) -> Doubt:
    """Make the question of who rolls. One with no sheet is offered at each usual rating."""
    choices, skill = dict[str, Command](), command.attempt.skill
    for who in list(dict.fromkeys(filter(None, characters)))[:_OFFERED]:
        attempt = with_fields(command.attempt, character=who.name)
        label = text.label(who.name, NAME_ON_BUTTON)
        if tx.find(FateSheet, who) or not skills.is_unrated(skill):
            joins = command.target and roster.running(tx) and not roster.side_of(tx, who)
            choices[f"{label}, joining in" if joins else label] = replace(command, attempt=attempt)
            continue
        for rating in NAMELESS_RATINGS:
            rated = with_fields(attempt, skill=f"{skill} ({rating:+})")
            choices[f"{label} at {ladder.show(rating)}"] = replace(command, attempt=rated)
    return Doubt("Who is rolling? Nothing has been rolled yet.", choices)


def _require_in_play(tx: Transaction, who: Ref) -> None:
    """Refuse an attack by or on someone who has been taken out, or has conceded this conflict."""
    known = tx.find(FateSheet, who) or tx.find(Fighter, who)
    if known and known.taken_out:
        said = f"{known.name} has already been taken out."
        raise Refusal(text.pluralise_verb(said, known.name, roster.is_mob(tx, who)))
    if not tx.find(Fighter, who) and any(map(who.is_same, roster.conceded(tx))):
        raise Refusal(f"{who} conceded this conflict. /conflict add brings them back in.")


def _aim(tx: Transaction, name: str, opponent: Person | None) -> tuple[Person, Ref]:
    """Return who answers for a target, and which character it is."""
    character, fighter = tx.named(Character, name), tx.named(Fighter, name)
    sheet = lookup.as_kind(tx, character, FateSheet) if character else None
    player = ownership.player_of(tx, sheet) if sheet else fighter.player if fighter else tx.person
    if opponent and opponent.id != player.id:
        raise Refusal("Give target or vs, not both: the target's player is the one who defends.")
    _require_in_play(tx, target := tx.person_named(name))
    if fighter and fighter.is_party:
        raise Refusal("Aim at one of the party, or roll with no target.")
    if known := sheet or fighter:
        if not opponent and not (sheet and sheet.members) and stories.may_be_outside(tx, player.id):
            raise Refusal(
                f"{player.name} plays {known.name}, and a ping would bring them into this private "
                f"thread. If that is fine, add vs:@{player.name}."
            )
        return player, known.ref
    if not tx.is_narrator:
        way_out = "A GM can bring in a nameless NPC with /conflict add."
        raise text.unknown("character", name, roster.targets(tx), way_out)
    if not target.id and (close := lookup.near_miss(tx, name, closely=True)):
        raise Refusal(
            f"There is nobody called “{name}”. Did you mean {close}? "
            "If it is a new NPC, bring them in with /conflict add or /character set."
        )
    return tx.person, target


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
