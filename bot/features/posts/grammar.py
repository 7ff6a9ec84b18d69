"""Which command a pair of brackets stands for, if any. docs/reference.md lists the forms."""

import re
from collections.abc import Callable
from enum import StrEnum
from functools import partial
from typing import NamedTuple, TypeVar

from bot import text
from bot.engine.records import Settings
from bot.engine.stories import Story, Transaction
from bot.errors import Refusal
from bot.features.characters import lookup, named_rolls, systems
from bot.features.characters.records import Character
from bot.features.characters.systems import PostedRoll
from bot.features.dice.rolls import RollDice
from bot.features.oracle import chaos, events, questions, scene_ends, scenes
from bot.features.posts import brackets
from bot.features.tables import tables
from bot.rules.expressions import notation
from bot.rules.mythic.chart import Mode, Odds
from bot.rules.mythic.scenes import Control
from bot.rules.oracle import OracleOdds

E = TypeVar("E", bound=StrEnum)
Act = Callable[[Transaction], Story]

_DICE = notation.BEGINS_WITH_DICE
_ROLL_WORD = re.compile(
    r"\A/?(?:roll(?:4df)?|r|v20):? |(?: check| roll| test)?\.?\Z", re.IGNORECASE
)
_AGAINST = re.compile(r"(?: check| roll)? (?:vs?\.?|versus|against)(?: the | |$)", re.IGNORECASE)
_OPPONENT = re.compile(r"(?: (?:vs?\.?|versus|against)|, ?(?:vs)?):? ?@", re.IGNORECASE)
_WORD = re.compile(r"[-+*] ?[^\W\d]{2}")
_BEFORE_NOTE = re.compile(r"(?<!\bauto)(?<!\bdiff):| [—–] ")
# Odds that come first, or last and before any question mark.
_ODDS_ELSEWHERE = (
    re.compile(r"(?P<odds>[^:,?]{1,20})[:,] ?(?P<question>.+\?)"),
    re.compile(r"(?P<question>.+)(?:, ?|\()(?P<odds>[^,()?]{1,20})\)? ?\??"),
)
_QUESTION_END = re.compile(r"(?<=[?？])(?=[^?？]*+$)")
# The two charts name these odds differently.
_SAME_ODDS = (("unlikely", "notlikely"), ("5050", "dontknow", "even"))


class Roll(NamedTuple):
    """What brackets ask for, and an example for whoever has got them wrong."""

    act: Act
    example: str
    # What it says of a mistake may give a hidden sheet away.
    reads_sheets: bool = False


def read(tx: Transaction, typed: str) -> Roll | None:
    """Return the roll that brackets hold, or None if they are just words.

    Nothing is changed or refused until the roll's `act` is called.
    """
    if brackets.is_out_of_character(typed):
        return None
    for pattern, act, example in _FORMS:
        if found := re.fullmatch(pattern, typed.rstrip(".!"), re.IGNORECASE):
            return Roll(partial(act, **found.groupdict("")), example)
    label, rest = (part.strip() for part in typed.partition(":")[::2])
    if rest and (character := tx.person_named(label)).id:
        return _dice_or_check(tx, rest, character.name, "") or _question(typed)
    # A label may come first, as in [[Stealth: 1d20+5]]. [[Weather: Fair]] is no roll.
    is_label = not (_DICE.match(label) or _AGAINST.search(label) or _QUESTION_END.search(label))
    is_labelled = is_label and (_DICE.match(rest) or _AGAINST.search(rest))
    if is_labelled and (roll := _dice_or_check(tx, rest, "", label)):
        meant = lookup.near_miss(tx, label, closely=True) if label else None
        # The command refuses the name, and says whom it is nearly.
        return _dice_or_check(tx, rest, label, "") if meant else roll
    return _dice_or_check(tx, typed, "", "") or _question(typed)


def _question(typed: str) -> Roll | None:
    is_asked = _QUESTION_END.search(typed) or _odds_elsewhere(typed, Odds)
    if is_asked and any(map(str.isalpha, typed)):
        return Roll(partial(_fate, typed=typed), _FATE_EXAMPLE)
    return None


def _dice_or_check(tx: Transaction, typed: str, character: str, label: str) -> Roll | None:
    opponent = None
    if found := _OPPONENT.search(typed):
        after = typed[found.end() :]
        opponent = next((one for one in tx.call.mentioned if after.startswith(one.name)), None)
        typed = typed[: found.start()] + after.removeprefix(opponent.name) if opponent else typed
    whole, note = [*_BEFORE_NOTE.split(_ROLL_WORD.sub("", typed), 1), ""][:2]
    whole, note = _ROLL_WORD.sub("", whole), f"{label} {note.strip()}".strip()
    roll, *options = (part.strip() for part in whole.split(","))
    what, against = [*_AGAINST.split(roll, 1), ""][:2]
    if " " not in what:
        against = against.rstrip("?")
    if not what or _QUESTION_END.search(what + against):
        return None
    sheet = tx.named(Character, character) if character else None
    system = systems.of_sheet(tx, sheet) if sheet else systems.of_game(tx)
    posted = PostedRoll(character, what, against, list(filter(None, options)), note, opponent)
    formula = named_rolls.formula(tx, what, character)
    is_named_dice = bool(formula and _DICE.match(formula))
    if not is_named_dice and (act := system.read_posted_roll(tx, posted)):
        return Roll(act, system.posted_roll, reads_sheets=True)
    if is_named_dice or _DICE.match(whole):
        command = RollDice(whole, note, character=character)
        return Roll(command.run, "[[2d6+3: damage]]", is_named_dice or bool(_WORD.search(whole)))
    return None


def _secret(tx: Transaction) -> Story:
    raise Refusal("A post and its card are public. For a secret, use a command with secret:True.")


def _fate(tx: Transaction, typed: str) -> Story:
    question, odds = _question_and_odds(typed, Odds.EVEN)
    return questions.ask_fate(tx, question, odds, Mode.STORY, None, secret=False)


def _oracle(tx: Transaction, typed: str) -> Story:
    question, odds = _question_and_odds(typed, OracleOdds.DONT_KNOW)
    return questions.ask_oracle(tx, question, odds, None, secret=False)


def _question_and_odds(typed: str, usual: E) -> tuple[str, E]:
    if found := _odds_elsewhere(typed, type(usual)):
        return found
    question, *odds = _QUESTION_END.split(typed)
    if not odds and (alone := _choice(typed, type(usual))):
        return "", alone
    if not _letters("".join(odds)):
        return question, usual
    if chosen := _choice(odds[0], type(usual)):
        return question, chosen
    raise Refusal(f"Only the odds go after the question mark: {', '.join(type(usual))}.")


def _odds_elsewhere(typed: str, kind: type[E]) -> tuple[str, E] | None:
    for found in filter(None, (pattern.fullmatch(typed) for pattern in _ODDS_ELSEWHERE)):
        if odds := _choice(found["odds"], kind):
            return found["question"], odds
    return None


def _choice(typed: str, kind: type[E]) -> E | None:
    wanted = _letters(typed).removeprefix("odds")
    names = next((same for same in _SAME_ODDS if wanted in same), (wanted,))
    return next((choice for choice in kind if _letters(choice) in names), None)


def _letters(words: str) -> str:
    return "".join(filter(str.isalnum, text.fold(words)))


def _chaos(tx: Transaction, move: str, reason: str) -> Story:
    if move.isdecimal():
        return chaos.set_to(tx, int(move), reason)
    if by := {"up": 1, "+1": 1, "down": -1, "-1": -1}.get(move.lower()):
        return chaos.step(tx, by, reason)
    raise Refusal("Chaos goes up, down, or to a number from 1 to 9.")


def _end_scene(tx: Transaction, typed: str) -> Story:
    control = _choice(typed, Control)
    if not control and (typed or tx.get_single(Settings).oracle):
        raise Refusal(f"Say how the characters fared: {', '.join(Control)}.")
    return scene_ends.end(tx, control)


_FATE_EXAMPLE = "[[Is the door locked? Likely]]"
# Each pattern's groups are its function's arguments.
_FORMS: tuple[tuple[str, Callable[..., Story], str], ...] = (
    (r"fate ?: ?(?P<typed>.*)", _fate, _FATE_EXAMPLE),
    (
        r"oracle(?: ?: ?| (?=.*\?)|$)(?P<typed>.*)",
        _oracle,
        "[[oracle: Is it raining? Not likely]]",
    ),
    (
        r"chaos(?::? ?(?:set )?(?:to )?(?P<move>up\w?|dow\w*|[-+]?\d{1,9})"
        r"(?:(?: ?[:,] ?| )(?P<reason>.*))?)?",
        _chaos,
        "[[chaos up]]",
    ),
    (r"table ?: ?(?P<name>.*)", partial(tables.roll, secret=False), "[[table: Weather]]"),
    (r"(?:secret|gm|private) ?:.*(?:\?|\dd|d\d| vs).*", _secret, ""),
    (r"(?:random )?event", partial(events.event, secret=False), "[[event]]"),
    (
        r"meaning(?: ?: ?(?P<table>.*))?",
        partial(events.meaning, secret=False),
        "[[meaning: Places]]",
    ),
    (
        r"(?:new |start |next )?scene ?: ?(?P<title>.*)",
        partial(scenes.start, d10=None),
        "[[scene: The crypt]]",
    ),
    (
        r"(?:end scene|scene end)(?: ?[:,] ?| |$)(?P<typed>.*)",
        _end_scene,
        "[[end scene: In control]]",
    ),
)
