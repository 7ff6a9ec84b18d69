"""Rolling Fate dice: a check, a defence, and a GM's request."""

from dataclasses import dataclass

from msgspec.structs import replace

from bot import text
from bot.errors import Refusal
from bot.play import aspects, characters
from bot.play.contest import Contest
from bot.play.story import Story
from bot.play.turn import Turn
from bot.rules import dice, ladder
from bot.rules.actions import OPPONENT, ROLLER, Action
from bot.store import facts
from bot.store.entry import Kind
from bot.store.values import Person


@dataclass(frozen=True)
class Attempt:
    """One side's roll, as it was typed."""

    skill: str
    modifier: int = 0
    dice: str | None = None
    character: str | None = None


class NeedsRating(Refusal):
    """The requested skill is on none of the player's sheets."""


def roll_check(
    turn: Turn,
    attempt: Attempt,
    *,
    diff: str | None = None,
    note: str | None = None,
    secret: bool = False,
    action: Action | None = None,
    aspect: str | None = None,
    opponent: Person | None = None,
) -> Story:
    note = text.optional(note, "note")
    aspect = text.name(aspect, "aspect's name") if aspect else ""
    action = action or (Action.ADVANTAGE if aspect else Action.OVERCOME)
    if aspect and action is not Action.ADVANTAGE:
        raise Refusal("aspect names what Create an advantage makes. To invoke one, roll first.")
    if opponent:
        _check_opposed(turn, opponent, action, diff, secret)
    difficulty = _difficulty(diff)
    existing = bool(aspect) and aspects.exists(turn, turn.audience(secret), aspect)
    throw = _throw(turn, turn.person, attempt)
    check = facts.Check(throw, note, difficulty, action, aspect, existing, opponent)
    line = _check_line(check, turn.person)
    return turn.begin(Kind.CHECK, check, line, secret=secret, by_hand=bool(attempt.dice))


def defend(turn: Turn, story: Story, attempt: Attempt) -> Story:
    contest = Contest.of(story)
    assert contest and contest.check.opponent
    defence = facts.Defence(_throw(turn, contest.check.opponent, attempt))
    contest.take(defence)
    line = (
        f"Defence: {text.sentence(contest.sides[OPPONENT].name)} {_skill(defence.throw)} "
        f"{dice_part(defence.throw.faces)} {contest.describe(OPPONENT)}"
    )
    return turn.add(story, Kind.CHECK, defence, line, by_hand=bool(attempt.dice))


def request(turn: Turn, player: Person, skill: str, diff: str | None, note: str | None) -> Story:
    turn.need_gm("request a roll")
    skill, note = text.name(skill, "skill"), text.optional(note, "note")
    difficulty, rating = _difficulty(diff), ladder.read(skill)
    if rating is None:
        characters.refuse_typo(turn, player, skill)
    parts = (
        f"Request: {player.name} to roll {skill if rating is None else ladder.show(rating)}.",
        text.sentence(note),
        _difficulty_part(difficulty),
    )
    fact = facts.Request(player, skill, note, difficulty)
    return turn.begin(Kind.CHECK, fact, " ".join(filter(None, parts)))


def roll_requested(turn: Turn, story: Story, attempt: Attempt | None = None) -> Story:
    """With no attempt, roll the skill that was asked for."""
    asked = story.root.fact
    assert isinstance(asked, facts.Request)
    try:
        throw = _throw(turn, asked.player, attempt or Attempt(asked.skill))
    except Refusal as refusal:
        raise refusal if attempt else NeedsRating(asked.skill) from None
    if not throw.skill_name and ladder.read(asked.skill) is None:
        throw = replace(throw, skill_name=asked.skill)
    check = facts.Check(throw, asked.note, asked.difficulty)
    by_hand = bool(attempt and attempt.dice)
    return turn.add(story, Kind.CHECK, check, _check_line(check, asked.player), by_hand=by_hand)


def dice_part(faces: dice.Faces) -> str:
    return f"4dF: {dice.show(faces)} ({sum(faces):+})."


def _check_opposed(
    turn: Turn, opponent: Person, action: Action, diff: str | None, secret: bool
) -> None:
    if diff:
        raise Refusal("Give diff or vs, not both: the other side's total is the difficulty.")
    if secret:
        raise Refusal(
            f"{opponent.name} couldn't see a secret roll to answer it. Drop secret or vs."
        )
    if action is Action.DEFEND:
        raise Refusal("To defend against someone, press Defend on their roll. /pending has it.")
    if opponent.id == turn.person.id and not turn.is_gm:
        raise Refusal("You can't oppose yourself. For an NPC, name the GM in vs.")


def _difficulty(typed: str | None) -> int | None:
    return ladder.parse(typed, "difficulty") if typed else None


def _throw(turn: Turn, player: Person, attempt: Attempt) -> facts.Throw:
    modifier = ladder.within_limit(attempt.modifier, "modifier")
    character, skill_name, skill = characters.rate(turn, player, attempt.skill, attempt.character)
    if attempt.dice:
        turn.need_own_dice()
    faces = dice.parse(attempt.dice) if attempt.dice else dice.throw(turn.roll)
    return facts.Throw(skill, faces, modifier, skill_name, character)


def _skill(throw: facts.Throw) -> str:
    name = f"{throw.skill_name}, " if throw.skill_name else ""
    modifier = f" Modifier: {throw.modifier:+}." if throw.modifier else ""
    return f"Skill: {name}{ladder.show(throw.skill)}.{modifier}"


def _difficulty_part(difficulty: int | None) -> str:
    return "" if difficulty is None else f"Difficulty: {ladder.show(difficulty)}."


def _check_line(check: facts.Check, roller: Person) -> str:
    parts = (
        "Check:",
        text.sentence(check.note),
        check.throw.character and f"Character: {text.sentence(check.throw.character)}",
        "" if check.action is Action.OVERCOME else f"Action: {check.action}.",
        check.aspect and f"Aspect: {text.sentence(check.aspect)}",
        f"Against: {text.sentence(check.opponent.name)}" if check.opponent else "",
        _skill(check.throw),
        _difficulty_part(check.difficulty),
        dice_part(check.throw.faces),
        Contest.start(check, roller).describe(ROLLER),
    )
    return " ".join(filter(None, parts))
